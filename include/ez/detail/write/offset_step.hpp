// The one step that adds to a value: `by`, `punch` or `shake`, on any kind of place.
#pragma once

#include <ez/detail/write/access.hpp>
#include <ez/detail/write/offset_part.hpp>
#include <ez/detail/write/offset_shapes.hpp>
#include <ez/detail/write/offset_size.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <object Offset>
class offset_step final : public place_step {
public:
    using T = typename Offset::value_type;
    static constexpr bool is_from = false;

    explicit offset_step(Offset&& given) : offset_step(given, std::make_index_sequence<part_count>{}) {}

    void release(scheduler_state& world) noexcept override {
        withdraw(world, false);
        for (part_type& part : parts_) part.release(world);
        free_place_step(pool_of(world), *this);
    }

    void enter(step_context& at) override {
        if constexpr (is_asked) {
            if (!ask(at)) return;
        }
        const bool contested = is_contested(at.world, *this);
        if (contested) end_unbound_rivals(at.world, range());
        const shares last = Shape::lasting && !at.forward && !at.changed ? shares_at(at.world, step_end) : shares{};
        if (at.changed || !find_place(at.world, *this)) return;
        T value = read();
        T under = value;
        if (Shape::lasting && contested && !at.changed) read_under(at.world, &at.root, this, view_at(address, under));
        if (at.changed) return;
        [[maybe_unused]] const bool starts_over = is.touched && folded_;
        if constexpr (is_asked) asked_.source.fresh = false;
        start_offset(at, *this);
        join(at.world, value);
        if constexpr (Shape::lasting) {
            const loop_position where = position_in_loops(*this);
            each_part([&](part_type& part, std::size_t i) {
                if (at.forward) part.begin(at, *this, where, part_of(under, i), starts_over);
                else part.reopen(at, *this, amount_of(part, last, i));
            });
        }
    }

    void leave(step_context& at) override {
        const shares last = shares_at(at.world, at.forward ? step_end : step_start);
        if (runs_curve() && (at.changed || !may_touch(at.world, *this) || at.changed)) return;
        if (!find_place(at.world, *this)) return;
        T value = read();
        if (at.changed) return;
        end_offset(at, *this);
        folded_ = at.forward;
        each_part([&](part_type& part, std::size_t i) {
            part.draw(part_of(value, i), amount_of(part, last, i));
            if constexpr (Shape::lasting) {
                // Other turns may be waiting on it.
                if (at.forward || quaternion<T>) part.fold(at.world);
                if (!at.forward) folded_ = part.give_back(at.world, position_in_loops(*this)) || folded_;
            }
            part.part(at.world, &part_of(value, i));
        });
        write(at.world, value);
    }

    void draw(scheduler_state& world, moment now) override {
        const shares present = shares_at(world, now);
        if ((runs_curve() && !may_touch(world, *this)) || !find_place(world, *this)) return;
        T value = read();
        if (is_property != 0 && !may_touch(world, *this)) return;
        each_part([&](part_type& part, std::size_t i) { part.draw(part_of(value, i), amount_of(part, present, i)); });
        write(world, value);
    }

    EZ_DETAIL_COLD void undo(step_context& at) override {
        if constexpr (Shape::lasting) change_base(at, [&](part_type& part, std::size_t /*i*/) { part.undo(at.world); });
        else take_off(at.world, owner_of(*parent));
    }

    EZ_DETAIL_COLD void repeat([[maybe_unused]] step_context& at, [[maybe_unused]] double times) override {
        if constexpr (Shape::lasting) {
            const shares last = shares_at(at.world, step_end);
            if (at.changed) return;
            change_base(at, [&](part_type& part, std::size_t i) {
                // Each pass of an integer is rounded by itself.
                auto once = amount_of(part, last, i);
                if constexpr (std::integral<U>) once = static_cast<double>(shifted(std::int64_t{0}, once));
                part.shift(at.world, math::scaled(once, times));
            });
        }
    }

    void join_batch(scheduler_state& world, const timing& when, moment now) override {
        join_others(world, *this, when);
        draw(world, now);
    }

    void redraw(scheduler_state& world, moment /*shown*/, moment wanted) override { draw(world, wanted); }

    /// A `by` stays where it is, so its place is not even read.
    bool withdraw(scheduler_state& world, bool may_write) noexcept override {
        if (is.batched) leave_batch(world, *this);
        bool remains = false;
        each_part([&](part_type& part, std::size_t /*i*/) {
            if constexpr (Shape::lasting) attempt(world, [&] { part.fold(world); });
            if (may_write && !Shape::lasting) remains = true;
            else attempt(world, [&] { part.part(world, nullptr); });
        });
        return remains;
    }

    EZ_DETAIL_COLD void take_off(scheduler_state& world, const sequence_state& owner) override {
        bool any = false;
        each_part([&](part_type& /*part*/, std::size_t /*i*/) { any = true; });
        if (!any || owner.silenced || !find_place(world, *this) || owner.silenced) return;
        T value = read();
        if (owner.silenced || (owner.live && state == phase::active)) return;
        each_part([&](part_type& part, std::size_t i) { part.part(world, &part_of(value, i)); });
        write_place(world, *this, value);
        if (!owner.silenced) read_back(world);
    }

    void move_to(scheduler_state& world, std::uint64_t new_address) noexcept override {
        address = new_address;
        for (std::size_t i = 0; i < part_count; ++i) parts_[i].move_to(world, address + i * sizeof(U));
    }

    [[nodiscard]] bool turns() const noexcept override { return Shape::lasting && quaternion<T>; }
    [[nodiscard]] bool finds_length() const noexcept override { return measures; }
    [[nodiscard]] bool asks() const noexcept override { return is_asked; }

private:
    using Shape = decltype(Offset::shape);
    using U = component_type<T>;
    using math = offset_math<U>;
    using part_type = std::conditional_t<Shape::lasting, lasting_part<U>, offset_part<U, false>>;

    static constexpr bool is_asked = !std::same_as<decltype(Offset::asked), nothing>;
    static constexpr bool measures = requires(Offset & given) { given.asked.pace.speed; };
    static constexpr std::size_t part_count = number<U> ? layout<T>::count : 1;
    using shares = std::array<double, !Shape::by_part ? 1 : (quaternion<T> ? 3 : part_count)>;

    template <std::size_t... I>
    offset_step(Offset& given, std::index_sequence<I...> /*parts*/)
        : place_step(extent_of<T>,
                     !is_asked && measurable<T> && plain_bytes<T> && std::is_trivially_copy_assignable_v<T>),
          parts_{part_type{given.size[I]}...},
          shape_(given.shape),
          asked_(std::move(given.asked)) {}

    bool ask(step_context& at) requires is_asked {
        return asked_.source.ask(at, *this, [&](auto given) {
            const auto sizes = size_from<typename decltype(asked_)::place_value>(given);
            for (std::size_t i = 0; i < part_count; ++i)
                parts_[i].resize(sizes ? (*sizes)[i] : math::scaled(parts_[i].size(), 0));
            if constexpr (measures)
                set_found_length(at, *this, sizes ? time_to_add(*sizes, rate_for(given, asked_.pace)) : 0);
            return sizes.has_value();
        });
    }

    EZ_DETAIL_INLINE static U& part_of(T& value, [[maybe_unused]] std::size_t i) noexcept {
        if constexpr (number<U>) return *number_address(&value, i);
        else return value;
    }

    [[nodiscard]] EZ_DETAIL_INLINE bool runs_curve() const noexcept { return Shape::lasting && has_user_curve(*this); }

    EZ_DETAIL_INLINE shares shares_at([[maybe_unused]] const scheduler_state& world, moment now) {
        shares all{};
        if constexpr (Shape::lasting) all[0] = static_cast<double>(ease_step(world, *this, now.progress));
        else shape_(now, length, all);
        return all;
    }

    EZ_DETAIL_INLINE static typename math::delta amount_of(const part_type& part, const shares& all,
                                                           [[maybe_unused]] std::size_t i) {
        if constexpr (quaternion<T> && Shape::by_part)
            return {part.size()[0] * all[0], part.size()[1] * all[1], part.size()[2] * all[2]};
        else return math::scaled(part.size(), all[Shape::by_part ? i : 0]);
    }

    /// Calls `fn` for the parts that are on their channels.
    template <callable<part_type&, std::size_t> F>
    EZ_DETAIL_INLINE void each_part(F fn) {
        for (std::size_t i = 0; i < part_count; ++i) {
            if (parts_[i].joined()) fn(parts_[i], i);
        }
    }

    void join(scheduler_state& world, T& value) {
        for (std::size_t i = 0; i < part_count; ++i) {
            // An earlier answer may have moved a part that this one does not.
            if (is_asked || parts_[i].moves()) parts_[i].join(world, *this, address + i * sizeof(U), part_of(value, i));
        }
    }

    /// Has `change` move the base of each part, while the playhead is not in the step.
    template <callable<part_type&, std::size_t> F>
    void change_base(step_context& at, F change) {
        if (!find_place(at.world, *this)) return;
        T value = read();
        if (!may_touch(at.world, *this) || state == phase::active) return;
        join(at.world, value);
        each_part([&](part_type& part, std::size_t i) {
            change(part, i);
            part.part(at.world, &part_of(value, i));
        });
        write(at.world, value);
    }

    EZ_DETAIL_INLINE T read() { return read_place(*this); }

    EZ_DETAIL_INLINE void write(scheduler_state& world, const T& value) {
        write_place(world, *this, value);
        if (is_property != 0 && may_touch(world, *this)) read_back(world);
    }

    /// A setter may round or clamp, and that must not be taken for a write of the game's.
    EZ_DETAIL_NOINLINE void read_back(scheduler_state& world) {
        if (is_property == 0 || !is_contested(world, *this) || !find_place(world, *this)) return;
        T shown = read();
        note_shown(world, view_at(address, shown));
    }

    bool folded_ = false;  ///< Its last pass is still in the value.
    part_type parts_[part_count];
    EZ_DETAIL_NO_UNIQUE_ADDRESS Shape shape_;
    EZ_DETAIL_NO_UNIQUE_ADDRESS decltype(Offset::asked) asked_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
