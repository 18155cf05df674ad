// The mathematics of the curves that take parameters, for t in [0, 1].
#pragma once

#include <ez/easing/formulas.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// Where `ease::steps` jumps, as in CSS.
enum class jump : std::uint8_t {
    end,    ///< At the end of each interval.
    start,  ///< At the start of each interval.
    none,   ///< Between intervals only: 0 and 1 are both held.
    both,   ///< At both ends as well.
};

namespace detail {

/// One coordinate of a cubic Bezier curve from 0 to 1 with inner control values `a` and `b`.
constexpr double bezier_at(double a, double b, double s) noexcept {
    return ((((1 + 3 * (a - b)) * s) + 3 * (b - 2 * a)) * s + 3 * a) * s;
}

constexpr double bezier_slope(double a, double b, double s) noexcept {
    return (3 * (1 + 3 * (a - b)) * s + 6 * (b - 2 * a)) * s + 3 * a;
}

/// Newton's method inside a shrinking bracket, which takes over where the curve is vertical.
constexpr float solve_bezier(double x1, double y1, double x2, double y2, double x) noexcept {
    if (x <= 0 || x >= 1) return static_cast<float>(x);
    double low = 0;
    double high = 1;
    double s = x;
    for (int i = 0; i < 64; ++i) {
        const double miss = bezier_at(x1, x2, s) - x;
        const double slope = bezier_slope(x1, x2, s);
        if (abs_of(miss) <= 1e-11 * slope) break;
        (miss < 0 ? low : high) = s;
        const double guess = slope > 0 ? s - miss / slope : low;
        s = guess > low && guess < high ? guess : (low + high) / 2;
    }
    return static_cast<float>(bezier_at(y1, y2, s));
}

constexpr float staircase(float count, jump where, float t) noexcept {
    // Multiplied as floats, so that 0.7f of ten steps is on the seventh.
    auto step = static_cast<float>(floor_of(static_cast<double>(t * count)));
    if (where == jump::start || where == jump::both) step += 1;
    float jumps = count;
    if (where == jump::none) jumps -= 1;
    if (where == jump::both) jumps += 1;
    return min_of(step / jumps, 1.0F);
}

/// Penner's elastic curve as a cosine and a sine, which needs no arc sine for its phase.
constexpr float elastic_out(float amplitude, float period, float t) noexcept {
    if (t <= 0 || t >= 1) return t;
    const float turns = t / period;
    return 1 + decay(t) *
                   (square_root(amplitude * amplitude - 1) * cosine_of_turns(turns + 0.75F) - cosine_of_turns(turns));
}

constexpr float flicker(std::uint64_t seed, float t) noexcept {
    return t <= 0 || t >= 1 ? t : static_cast<float>(noise(seed, __builtin_bit_cast(std::uint32_t, t)));
}

}  // namespace detail
}  // namespace ez::inline EZ_DETAIL_VERSION
