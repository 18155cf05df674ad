// The one step that adds to a value: `by`, `punch` or `shake`, on any kind of place.
#pragma once

#include <ez/detail/write/offset_part.hpp>
#include <ez/detail/write/offset_shapes.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <place W, object Shape>
class offset_step final : public place_step {
public:
    using T = value_at<W>;
    static_assert(measurable<T> || has_operators<T>,
                  "ez: by, punch and shake need a type made of numbers, or one with +, - and * float.");

    template <object Size>
    offset_step(W where, const Size& amount, Shape how)
        : offset_step(std::move(where), amount, std::move(how), std::make_index_sequence<part_count>{}) {}

    void release(scheduler_state& world) noexcept override {
        withdraw(world, false);
        for (part_type& part : parts_) part.release(world);
        world.memory.destroy(this);
    }

    void enter(step_context& at) override {
        const bool contested = is_contested(at.world, *this);
        if (contested) end_unbound_rivals(at.world, range());
        const shares last = Shape::lasting && !at.forward && !at.changed ? shares_at(step_end) : shares{};
        if (at.changed) return;
        T value = read();
        T under = value;
        if (Shape::lasting && contested && !at.changed) read_under(at.world, &at.root, this, view_at(address, under));
        if (at.changed) return;
        if (at.forward) starts_over_ = is.touched && folded_;
        commit_enter(*this, at.forward);
        join(at.world, value);
        if constexpr (Shape::lasting) {
            const loop_position where = position_in_loops(*this);
            each_part([&](part_type& part, std::size_t i) {
                if (at.forward) part.begin(at, *this, where, part_of(under, i), starts_over_);
                else part.reopen(at, *this, amount_of(part, last, i));
            });
        }
    }

    void leave(step_context& at) override {
        const shares last = shares_at(at.forward ? step_end : step_start);
        if (!shape_.pure() && (at.changed || !may_touch(at.world, *this) || at.changed)) return;
        T value = read();
        if (at.changed) return;
        commit_leave(*this, at.forward);
        if (is.batched) at.world.batched.remove(*this);
        folded_ = at.forward || (starts_over_ && position_in_loops(*this).repeating != nullptr);
        each_part([&](part_type& part, std::size_t i) {
            part.draw(part_of(value, i), amount_of(part, last, i));
            if constexpr (Shape::lasting) {
                if (at.forward) part.fold(at.world);
                else if (folded_) part.give_back(at.world);
            }
            part.part(at.world, &part_of(value, i));
        });
        write(at.world, value);
    }

    void draw(scheduler_state& world, moment now) override {
        const shares present = shares_at(now);
        if (!shape_.pure() && !may_touch(world, *this)) return;
        T value = read();
        if (!std::is_pointer_v<W> && !may_touch(world, *this)) return;
        each_part([&](part_type& part, std::size_t i) { part.draw(part_of(value, i), amount_of(part, present, i)); });
        write(world, value);
    }

    EZ_DETAIL_COLD void undo(step_context& at) override {
        if constexpr (Shape::lasting) change_base(at, [&](part_type& part, std::size_t /*i*/) { part.undo(at.world); });
        else take_off(at.world, owner_of(*parent));
    }

    EZ_DETAIL_COLD void repeat([[maybe_unused]] step_context& at, [[maybe_unused]] double times) override {
        if constexpr (Shape::lasting) {
            const shares last = shares_at(step_end);
            if (at.changed) return;
            change_base(at, [&](part_type& part, std::size_t i) {
                // Each pass of an integer is rounded by itself.
                auto once = amount_of(part, last, i);
                if constexpr (std::integral<U>) once = static_cast<double>(shifted(std::int64_t{0}, once));
                part.shift(at.world, math::scaled(once, times));
            });
        }
    }

    void join_batch(scheduler_state& world, const timing& when) override {
        world.batched.add(*this, when);
        draw(world, when.at(world.now().at[when.clock], length));
    }

    void redraw(scheduler_state& world, moment /*shown*/, moment wanted) override { draw(world, wanted); }

    /// A `by` stays where it is, so its place is not even read.
    bool withdraw(scheduler_state& world, bool may_write) noexcept override {
        if (is.batched) world.batched.remove(*this);
        bool remains = false;
        each_part([&](part_type& part, std::size_t /*i*/) {
            if constexpr (Shape::lasting) world.attempt([&] { part.fold(world); });
            if (may_write && !Shape::lasting) remains = true;
            else world.attempt([&] { part.part(world, nullptr); });
        });
        return remains;
    }

    EZ_DETAIL_COLD void take_off(scheduler_state& world, const sequence_state& owner) override {
        bool any = false;
        each_part([&](part_type& /*part*/, std::size_t /*i*/) { any = true; });
        if (!any || owner.silenced) return;
        T value = read();
        if (owner.silenced || (owner.live && state == phase::active)) return;
        each_part([&](part_type& part, std::size_t i) { part.part(world, &part_of(value, i)); });
        place_.write(bytes(), value);
        if (!owner.silenced) read_back(world);
    }

    [[nodiscard]] bool turns() const noexcept override { return Shape::lasting && quaternion<T>; }

private:
    using U = component_type<T>;
    using math = offset_math<U>;
    using part_type = std::conditional_t<Shape::lasting, lasting_part<U>, offset_part<U, false>>;

    static constexpr std::size_t part_count = number<U> ? layout<T>::count : 1;
    using shares = std::array<double, !Shape::by_part ? 1 : (quaternion<T> ? 3 : part_count)>;

    template <object Size, std::size_t... I>
    offset_step(W where, const Size& amount, Shape how, std::index_sequence<I...> /*parts*/)
        : place_step(0, sizeof(T)),
          place_(std::move(where)),
          parts_{part_type{size_of_part(amount, I)}...},
          shape_(std::move(how)) {
        address = place_.address(where);  // NOLINT(bugprone-use-after-move): only a pointer is read
        is.pure = std::is_pointer_v<W> && measurable<T> && plain_bytes<T> && std::is_trivially_copy_assignable_v<T> &&
                  shape_.pure();
    }

    template <object Size>
    static typename math::delta size_of_part(const Size& amount, [[maybe_unused]] std::size_t i) {
        if constexpr (number<U>) return math::of_size(component(amount, i));
        else return math::of_size(amount);
    }

    EZ_DETAIL_INLINE static U& part_of(T& value, [[maybe_unused]] std::size_t i) noexcept {
        if constexpr (number<U>) return *component_address(&value, i);
        else return value;
    }

    EZ_DETAIL_INLINE shares shares_at(moment now) {
        shares all{};
        shape_(now, length, all);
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
            if (parts_[i].moves()) parts_[i].join(world, *this, address + i * sizeof(U), part_of(value, i));
        }
    }

    /// Has `change` move the base of each part, while the playhead is not in the step.
    template <callable<part_type&, std::size_t> F>
    void change_base(step_context& at, F change) {
        T value = read();
        if (!may_touch(at.world, *this) || state == phase::active) return;
        join(at.world, value);
        each_part([&](part_type& part, std::size_t i) {
            change(part, i);
            part.part(at.world, &part_of(value, i));
        });
        write(at.world, value);
    }

    EZ_DETAIL_INLINE T read() { return place_.read(bytes()); }

    EZ_DETAIL_INLINE void write([[maybe_unused]] scheduler_state& world, const T& value) {
        place_.write(bytes(), value);
        if (!std::is_pointer_v<W> && may_touch(world, *this)) read_back(world);
    }

    /// A setter may round or clamp, and that must not be taken for a write of the game's.
    void read_back([[maybe_unused]] scheduler_state& world) {
        if constexpr (!std::is_pointer_v<W>) {
            if (!is_contested(world, *this)) return;
            T shown = read();
            note_shown(world, view_at(address, shown));
        }
    }

    bool folded_ = false;       ///< Its last pass is still in the value.
    bool starts_over_ = false;  ///< That was so when it last started.
    EZ_DETAIL_NO_UNIQUE_ADDRESS stored_place<W> place_;
    part_type parts_[part_count];
    EZ_DETAIL_NO_UNIQUE_ADDRESS Shape shape_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
