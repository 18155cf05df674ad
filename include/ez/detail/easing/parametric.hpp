// The mathematics of the curves that take parameters, for t in [0, 1].
#pragma once

#include <ez/detail/easing/formulas.hpp>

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

/// Halley's method inside a shrinking bracket, which takes over where the curve is vertical.
EZ_DETAIL_NOINLINE constexpr float solve_bezier(double x1, double y1, double x2, double y2, double x) noexcept {
    const double cubic = 1 + 3 * (x1 - x2);
    const double square = 3 * (x2 - 2 * x1);
    double low = 0;
    double high = 1;
    double s = x;
    for (int i = 0; i < 64; ++i) {
        const double half_bend = 3 * cubic * s + square;
        const double slope = (half_bend + square) * s + 3 * x1;
        const double miss = ((cubic * s + square) * s + 3 * x1) * s - x;
        const double divisor = slope * slope - miss * half_bend;
        const double change = divisor > 0 ? miss * slope / divisor : 1;
        // What is left of the error is about the cube of the change, over the square of the slope.
        if (miss == 0 || change * change * max_of(change, -change) < 1e-11 * slope * slope)
            return static_cast<float>(bezier_at(y1, y2, miss == 0 ? s : s - change));
        (miss < 0 ? low : high) = s;
        s = s - change > low && s - change < high ? s - change : (low + high) / 2;
    }
    return static_cast<float>(bezier_at(y1, y2, s));
}

/// The control points of a CSS curve, or of several side by side.
template <real V>
struct control_points {
    /// Three rounds of Halley's method. `found` is above 0 if they have come to the point, and the curve is not so
    /// steep there that floats lose it.
    EZ_DETAIL_INLINE constexpr V solve_in_floats(V x, V& found) const noexcept {
        const V linear = 3.0F * x1;
        const V square = 3.0F * x2 - 2.0F * linear;
        const V cubic = 1.0F - linear - square;
        V s = x;
        V slope = x;
        V change = x;
        EZ_DETAIL_UNROLL
        for (int round = 0; round < 3; ++round) {
            const V inner = cubic * s + square;
            const V half_bend = 2.0F * (cubic * s) + inner;
            const V miss = (inner * s + linear) * s - x;
            slope = (half_bend + square) * s + linear;
            const V divisor = slope * slope - miss * half_bend;
            change = miss * slope / EZ_DETAIL_SELECT(divisor > 0.01F, divisor, all_lanes<V>(0.01F));
            s -= change;
        }
        const V r = 1.0F - s;
        found = EZ_DETAIL_SELECT(slope > 0.3F, EZ_DETAIL_SELECT(change * change < 4e-6F, s * r, V{}), V{});
        // Each half counts from its own end, so that rounding never takes the curve past that.
        const V both = 3.0F * s * r;
        return EZ_DETAIL_SELECT(s < 0.5F, s * s * s + both * (y1 * r + y2 * s),
                                1.0F - (r * r * r + both * ((1.0F - y1) * r + (1.0F - y2) * s)));
    }

    V x1, y1, x2, y2;
};

constexpr float bezier_curve_at(const control_points<float>& curve, float x) noexcept {
    if (x <= 0 || x >= 1) return x;
    float found = 0;
    const float quick = curve.solve_in_floats(x, found);
    const auto wide = [](float value) { return static_cast<double>(value); };
    return found > 0 ? quick : solve_bezier(wide(curve.x1), wide(curve.y1), wide(curve.x2), wide(curve.y2), wide(x));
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
