// The channel of one component of a known type, and the arithmetic of offsets on it.
#pragma once

#include <ez/detail/write/ownership.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// What offsets move one by one: each number of a flat type, and any other type as a whole.
template <object T>
using component_type = std::conditional_t<flat<T> && !quaternion<T>, typename layout<T>::scalar, T>;

/// For a type with +, - and * float.
template <class U>
struct offset_math {
    using delta = U;
    static constexpr bool commutes = true;

    static delta of_size(const U& size) { return size; }
    static delta scaled(const delta& d, double share) { return static_cast<U>(d * static_cast<float>(share)); }
    static delta sum(const delta& a, const delta& b) { return static_cast<U>(a + b); }
    static delta joined(const delta& first, const delta& then) { return sum(first, then); }
    static delta between(const U& from, const U& to) { return static_cast<U>(to - from); }
    static U moved(const U& value, const delta& d) { return static_cast<U>(value + d); }
    static bool is_zero(const delta& /*d*/) noexcept { return false; }
    static bool is_near(const U& /*a*/, const U& /*b*/, const delta& /*way*/) noexcept { return false; }

    static bool same([[maybe_unused]] const U& a, [[maybe_unused]] const U& b) {
        if constexpr (std::equality_comparable<U>) return a == b;
        else return false;
    }
};

template <number U>
struct offset_math<U> {
    using delta = double;
    static constexpr bool commutes = true;

    static delta scaled(delta d, double share) noexcept { return d * share; }
    static delta sum(delta a, delta b) noexcept { return a + b; }
    static delta joined(delta first, delta then) noexcept { return first + then; }
    static delta between(U from, U to) noexcept { return difference(from, to); }
    static U moved(U value, delta d) noexcept { return shifted(value, d); }
    static bool is_zero(delta d) noexcept { return d == 0; }
    static bool same(U a, U b) noexcept { return a == b; }

    /// Whether they differ only by the rounding of adding `way` and taking it off.
    static bool is_near(U a, U b, delta way) noexcept {
        return abs_of(difference(a, b)) <= 2 * static_cast<double>(std::numeric_limits<U>::epsilon()) *
                                               (abs_of(static_cast<double>(b)) + abs_of(way));
    }
};

/// Punches and shakes add up as angular velocities do. The turns of `by` multiply.
template <quaternion U>
struct offset_math<U> {
    using delta = axis_angle;
    static constexpr bool commutes = false;

    /// Half a turn keeps its axis, though rounding may have put it just past half.
    static delta of_size(const U& size) noexcept {
        rotation turn = rotation::of(size);
        if (abs_of(turn.w) < 1e-6) turn.w = 0;
        return turn.shortest_turn();
    }
    static delta scaled(const delta& d, double share) noexcept { return add_scaled({}, d, share); }
    static delta sum(const delta& a, const delta& b) noexcept { return add_scaled(a, b, 1); }
    static delta joined(const delta& first, const delta& then) noexcept {
        return (rotation::of_turn(then) * rotation::of_turn(first)).shortest_turn();
    }
    static delta between(const U& from, const U& to) noexcept { return turn_between(from, to); }
    static U moved(const U& value, const delta& d) noexcept { return displaced(value, d); }
    static bool is_zero(const delta& d) noexcept { return d == delta{}; }
    static bool same(const U& a, const U& b) noexcept { return components_of(a) == components_of(b); }
    static bool is_near(const U& a, const U& b, const delta& /*way*/) noexcept { return norm(between(a, b)) < 1e-5; }
};

/// The base is kept apart from the offsets, so that it comes back bit for bit.
template <object U>
struct offset_channel final : channel {
    using math = offset_math<U>;
    using delta = typename math::delta;

    /// The offsets of one kind.
    struct total {
        delta sum;
        std::uint32_t count = 0;
    };

    offset_channel(std::uint64_t first, const U& found, const delta& zero)
        : channel(first, sizeof(U), type_info_of<U>),
          base(found),
          shown(found),
          lasting{zero},
          passing{zero},
          of_a_pass(zero) {}

    void release(pool& memory) noexcept override { memory.destroy(this); }
    void read_base(void* value) override { absorb(*static_cast<U*>(value)), *static_cast<U*>(value) = base; }
    void write_base(void* value) override { base = *static_cast<U*>(value), *static_cast<U*>(value) = show(); }
    void note_shown(const void* value) override { shown = *static_cast<const U*>(value); }
    void add_offsets_to(void* value) const override { *static_cast<U*>(value) = with_offsets(*static_cast<U*>(value)); }
    void clear_passing() override { passing.sum = math::scaled(passing.sum, 0), reopened = false; }

    void reopen_passing() override {
        if (std::exchange(reopened, true)) passing.sum = of_a_pass;
        else of_a_pass = passing.sum;
    }

    /// Moves the base by what the game has written since the last `show`.
    EZ_DETAIL_INLINE void absorb(const U& found) {
        if (math::same(found, shown)) return;
        // A game that writes the same value every frame means that value, not a change.
        if (std::integral<U> || !steady || !math::same(found, base)) {
            bool outright = math::same(shown, base);
            if constexpr (number<U>) outright = outright || !is_finite(shown);
            if (outright) base = found;
            else if constexpr (math::commutes) base = math::moved(base, math::between(shown, found));
            else base = math::moved(math::moved(found, math::scaled(passing.sum, -1)), math::scaled(lasting.sum, -1));
        }
        shown = found;
    }

    [[nodiscard]] EZ_DETAIL_INLINE U with_offsets(const U& value) const {
        if constexpr (math::commutes) return math::moved(value, math::sum(lasting.sum, passing.sum));
        else return math::moved(math::moved(value, lasting.sum), passing.sum);
    }

    EZ_DETAIL_INLINE const U& show() { return shown = lasting.count + passing.count == 0 ? base : with_offsets(base); }

    U base;
    U shown;
    total lasting;    ///< Of `by`.
    total passing;    ///< Of `punch` and `shake`.
    delta of_a_pass;  ///< In the additions of a writer, once `reopened`: `passing` as it was at its end.
    bool reopened = false;
    bool steady = true;  ///< No `by` has used it, whose motion a game may well cancel exactly.
};

template <object U>
struct offset_ledger : ledger {
    explicit offset_ledger(const typename offset_math<U>::delta& zero) : sum(zero), sum_at_overwrite(zero) {}

    /// To be called before `sum` changes.
    void catch_up() {
        if (std::exchange(overwrites_seen, overwrites) != overwrites) sum_at_overwrite = sum;
    }

    typename offset_math<U>::delta sum;
    typename offset_math<U>::delta sum_at_overwrite;
    std::uint32_t overwrites_seen = 0;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
