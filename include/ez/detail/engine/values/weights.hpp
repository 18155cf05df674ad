// The weights of springs, rotations, punches and shakes. Each is written once, for one float and for a vector of them.
#pragma once

#include <ez/detail/engine/values/lanes.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// sin(2 pi x), as exact for a small `x` as its own digits are.
template <real V>
V sine_of_turns(V x) noexcept {
    const V rest = x - truncated(x + EZ_DETAIL_SELECT(x < 0.0F, all_lanes<V>(-0.5F), all_lanes<V>(0.5F)));
    return sine_near_zero<V>(
        EZ_DETAIL_SELECT(rest > 0.25F, 0.5F - rest, EZ_DETAIL_SELECT(rest < -0.25F, -0.5F - rest, rest)));
}

/// e^-x for x >= 0.
template <real V>
V fading(V x) noexcept {
    return decay<V>(EZ_DETAIL_SELECT(x < 60.0F, x, all_lanes<V>(60.0F)) * 0.144269504F);
}

/// A spring that swings `turns` times while it fades by `drag`.
template <real V>
void swinging_weights(V t, V drag, V turns, V& w0, V& w1) noexcept {
    const V left = fading<V>(drag * t);
    w0 = left * cosine_of_turns<V>(turns * t);
    w1 = left * sine_of_turns<V>(turns * t);
}

/// A spring that creeps: one part fades by `slow`, and the other by `gap` more.
template <real V>
void creeping_weights(V t, V slow, V gap, V& w0, V& w1) noexcept {
    const V x = gap * t;
    // The series keeps the digits that the difference would lose.
    const V series = x * (1.0F + x * (-1 / 2.0F + x * (1 / 6.0F + x * (-1 / 24.0F + x * (1 / 120.0F - x / 720.0F)))));
    const V left = fading<V>(slow * t);
    w1 = left * EZ_DETAIL_SELECT(x < 0.3F, series, 1.0F - fading<V>(x));
    w0 = left - 0.5F * w1;
}

/// A rotation that has gone the share `w0` of an angle.
template <real V>
EZ_DETAIL_INLINE void turning_weights(V turns, V& w0, V& w1) noexcept {
    // Half a turn less gives the other quaternion of the same rotation, so the angle is kept within a quarter.
    const V angle = turns * w0;
    const V halves = truncated(2.0F * angle + EZ_DETAIL_SELECT(angle < 0.0F, all_lanes<V>(-0.5F), all_lanes<V>(0.5F)));
    const V rest = angle - 0.5F * halves;
    w0 = sine_near_zero<V>(0.25F - EZ_DETAIL_SELECT(rest < 0.0F, -rest, rest));
    w1 = sine_near_zero<V>(rest);
}

/// Swings that die away. The first reaches the full size, at which the wave itself has only `peak`.
template <real V>
V punching_weight(V t, V swings, V peak, V rebound) noexcept {
    const V wave = sine_of_turns<V>(swings * t) * (1.0F - t) * (1.0F - t) / peak;
    return EZ_DETAIL_SELECT(wave < 0.0F, wave * rebound, EZ_DETAIL_SELECT(wave < 1.0F, wave, all_lanes<V>(1.0F)));
}

/// A shake goes smoothly from one random point, or knot, to the next. These are their weights at `between` them.
template <real V>
void shaking_weights(V t, V between, V knots, V fade, V& w0, V& w1) noexcept {
    // What does not fade still comes to rest, within the time of one knot.
    const V knots_left = (1.0F - t) * knots;
    const V size =
        (1.0F - t) * fade + (1.0F - fade) * EZ_DETAIL_SELECT(knots_left < 1.0F, knots_left, all_lanes<V>(1.0F));
    w1 = size * (between * between * (3.0F - 2.0F * between));
    w0 = size - w1;
}

/// One number of a knot after the first, from -1 to 1. `key` is the seed, scrambled.
[[nodiscard]] inline float noise_at(std::uint64_t key, std::uint64_t knot, std::size_t part) noexcept {
    const std::uint64_t bits = scramble(key + knot * 64 + part);
    return static_cast<float>(static_cast<std::int64_t>(bits - (std::uint64_t{1} << 63U))) * 0x1p-63F;
}

/// What a kernel writes for two weights.
inline void put_swung(const lane_plan& plan, float w0, float w1, void* cell) noexcept {
    for (std::size_t i = 0; i < plan.kind.width; ++i) {
        const float part_way = plan.rows[0][i] + plan.rows[1][i] * w0;
        static_cast<float*>(cell)[i] = part_way + plan.rows[2][i] * w1;
    }
}

inline void put_turned(const lane_plan& plan, float share, void* cell) noexcept {
    float across = 0;
    turning_weights(plan.parameters[angle_parameter], share, across);
    put_swung(plan, share, across, cell);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
