// `to` and `from`: a blend between two values.
#pragma once

#include <ez/timeline/steps/writer.hpp>
#include <optional>

namespace ez::detail {

/// What a `to` needs in the later passes of a loop.
template <object T>
struct loop_memory : annex {
    explicit loop_memory(const T& any) : from(any), to(any) {}

    T from;  ///< With `to`, the ends in the present lap of an incremental loop.
    T to;
    std::optional<T> replaced;  ///< What a later pass of a restart loop found, to put back in reverse.
    std::uint64_t lap = 0;
};

/// `value` moved by the way from `a` to `b`.
template <object T>
T carried(const T& value, const T& a, const T& b) {
    if constexpr (measurable<T>) return displaced(value, displacement_between(a, b));
    else return static_cast<T>(value + (b - a));
}

struct fixed_pace {};

/// Whether a `to` has a batch to join, given that its curve turns out to be a named one.
template <class W, class End, class E>
concept batchable_to = std::is_pointer_v<W> && std::same_as<End, value_at<W>> && batch_shape<value_at<W>>()
!= 0 && (named<E> || std::same_as<E, easing>);

/// Whether a `to` may be left outside the batches, and so is a closure too.
template <class W, class End, class E>
concept direct_to = std::is_pointer_v<W> && !(batchable_to<W, End, E> && named<E>);

struct no_closure {};

template <measurable T>
ticks time_to_cover(const T& from, const T& to, per_second rate) noexcept {
    return duration_ticks(static_cast<float>(lesser(norm(displacement_between(from, to)) / rate.speed, 1e30)));
}

/// `End` is the value's type or a `follow`; `Pace` is `fixed_pace` or `per_second`.
template <place W, object End, easing_function E, object Pace>
struct to_step final : writing_step<to_step<W, End, E, Pace>, W>,
                       std::conditional_t<direct_to<W, End, E>, closure, no_closure> {
    using T = value_at<W>;

    to_step(W written, T first, End last, E eased_by, Pace rate)
        : writing_step<to_step, W>(std::move(written)),
          from_(std::move(first)),
          end_(std::move(last)),
          curve_(std::move(eased_by)),
          pace_(rate) {}

    ticks measure(const cue& now) override {
        if constexpr (std::same_as<Pace, per_second>) {
            this->look(now);
            return time_to_cover(this->read(now.world), goal(), pace_);
        } else {
            return this->length;
        }
    }

    bool heat(stage& world, const timing& when) override {
        if constexpr (batchable) {
            const loop_memory<T>* lap = later_lap(world);
            const T& from = lap != nullptr ? lap->from : from_;
            const T& to = lap != nullptr ? lap->to : end_;
            if (suits_batch(from, to) && this->undisputed(world)) return join_batch(world, when, from, to), false;
        }
        return writer<W>::heat(world, when);
    }

    closure* as_closure([[maybe_unused]] const stage& world) override {
        if constexpr (direct_to<W, End, E>) {
            static constexpr tween_type directly{{0, nullptr}, &draw_directly, &draw_mixed_closures};
            if (later_lap(world) != nullptr || !this->undisputed(world)) return nullptr;
            this->direct = true;
            this->type = &directly;
            return this;
        } else {
            return nullptr;
        }
    }

    bool launch([[maybe_unused]] stage& world, [[maybe_unused]] const timing& when,
                [[maybe_unused]] float progress) override {
        if constexpr (batchable && std::same_as<Pace, fixed_pace>) {
            if (this->overlapped != 0 || this->remembers != 0 || world.moved.any_active() || world.moved.any_tallies())
                return false;
            const T first = this->captured ? from_ : *this->target();
            if (!suits_batch(first, end_) || !world.owners.template add_if_free<sizeof(T), alignof(T)>(*this))
                return false;
            from_ = first;
            this->captured = true;
            join_batch(world, when, first, end_);
            *this->target() = blend(first, end_, eased(curve_, progress));
            return true;
        } else {
            return false;
        }
    }

    EZ_DETAIL_INLINE void begin(const cue& now) {
        if (!this->captured) {
            from_ = this->read(now.world);
            this->captured = true;
        }
        if (this->parent->holder() != nullptr) begin_pass(now);
    }

    EZ_DETAIL_NOINLINE T sample(stage& world, ticks elapsed) {
        const loop_memory<T>* lap = later_lap(world);
        return blend(lap != nullptr ? lap->from : from_, lap != nullptr ? lap->to : goal(),
                     eased(curve_, progress_of(elapsed, this->length)));
    }

    EZ_DETAIL_INLINE T value_after(stage& world) {
        return this->remembers != 0 ? sample(world, endless) : blend(from_, goal(), eased(curve_, 1));
    }

    T value_before(stage& world) {
        const loop_memory<T>* memory = recall(world);
        return memory != nullptr && memory->replaced && is_repeating(*this) ? *memory->replaced : sample(world, -1);
    }

    EZ_DETAIL_INLINE void clean_up(stage& world) noexcept {
        if (this->remembers != 0) drop_memory(world);
    }

private:
    static constexpr bool follows = !std::same_as<End, T>;
    static constexpr bool batchable = batchable_to<W, End, E>;

    static void draw_directly(closure& header, float progress) {
        auto& self = static_cast<to_step&>(header);
        *self.target() = blend(self.from_, self.goal(), eased(self.curve_, progress));
    }

    [[nodiscard]] const T& goal() const noexcept {
        if constexpr (follows) return *end_.target;
        else return end_;
    }

    [[nodiscard]] std::uint64_t memory_key() const noexcept { return key_of(this) + 1; }

    [[nodiscard]] EZ_DETAIL_INLINE loop_memory<T>* recall(const stage& world) const noexcept {
        return this->remembers != 0 ? static_cast<loop_memory<T>*>(find_annex(world, memory_key())) : nullptr;
    }

    [[nodiscard]] EZ_DETAIL_INLINE const loop_memory<T>* later_lap(const stage& world) const noexcept {
        const loop_memory<T>* memory = recall(world);
        return memory != nullptr && memory->lap != 0 ? memory : nullptr;
    }

    EZ_DETAIL_COLD void drop_memory(stage& world) noexcept {
        loop_memory<T>* memory = recall(world);
        world.annexes.erase(*memory);
        world.memory.destroy(memory);
        this->remembers = 0;
    }

    EZ_DETAIL_COLD void begin_pass(const cue& now) {
        const std::uint64_t lap = lap_of(*this);
        const bool repeats = now.forward && is_repeating(*this);
        loop_memory<T>* memory = recall(now.world);
        if (!repeats && lap == (memory != nullptr ? memory->lap : 0)) return;
        if (memory == nullptr) {
            memory = now.world.memory.make<loop_memory<T>>(from_);
            memory->filed_as = memory_key();
            now.world.annexes.insert(*memory);
            this->remembers = 1;
        }
        const T found = this->read(now.world);
        if (repeats) memory->replaced = found;
        if constexpr (!follows && (measurable<T> || has_operators<T>)) {
            if (std::exchange(memory->lap, lap) == lap) return;
            const T reached = blend(from_, end_, eased(curve_, 1));
            memory->from = now.forward ? found : carried(found, reached, from_);
            memory->to = carried(memory->from, from_, end_);
        }
    }

    [[nodiscard]] EZ_DETAIL_INLINE bool suits_batch(const T& from, const T& to) const noexcept {
        if constexpr (!named<E>) {
            if (detail_data(curve_).named_index() == named_count) return false;
        }
        bool finite = true;
        for (std::size_t i = 0; i < count_of<T>; ++i) finite &= is_finite(component(to, i) - component(from, i));
        return finite;
    }

    EZ_DETAIL_INLINE void join_batch(stage& world, const timing& when, const T& from, const T& to) {
        constexpr std::uint32_t shape = batch_shape<T>();
        batch_kind sort{0, shape, nullptr, &store_chunk<shape>};
        if constexpr (named<E>) {
            sort.curve = E::index;
            sort.ease = &ease_chunk<E::index>;
        } else {
            sort.curve = detail_data(curve_).named_index();
            sort.ease = ease_kernels<named_indices>::at[sort.curve];
        }
        float ends[2][floats_in(shape)];
        std::memcpy(ends[0], &from, sizeof ends[0]);
        std::memcpy(ends[1], &to, sizeof ends[1]);
        world.hot.add(*this, sort, when, ends[0], ends[1]);
    }

    T from_;
    End end_;
    [[no_unique_address]] E curve_;
    [[no_unique_address]] Pace pace_;
};

}  // namespace ez::detail
