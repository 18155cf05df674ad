// The mathematics of the named curves, for t in [0, 1], on a float or on a vector of them.
// Sine and exp2 are series of our own, so that they vectorise and work in constant expressions.
#pragma once

#include <ez/detail/core/simd.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// sin(2 pi x) for |x| <= 1/4, within 2e-7.
template <real V>
EZ_DETAIL_INLINE constexpr V sine_near_zero(V x) noexcept {
    const V s = x * x;
    return x * (6.28318531F +
                s * (-41.3417022F + s * (81.6052493F + s * (-76.7058598F + s * (42.0586939F + s * -15.0946426F)))));
}

/// cos(2 pi x) for x >= 0.
template <real V>
EZ_DETAIL_INLINE constexpr V cosine_of_turns(V x) noexcept {
    const V rest = x - truncated(x + 0.5F);
    return sine_near_zero<V>(0.25F - EZ_DETAIL_SELECT(rest < 0.0F, -rest, rest));
}

/// 2^(-10 x) for x in [0, 1].
template <real V>
EZ_DETAIL_INLINE constexpr V decay(V x) noexcept {
    const V whole = truncated(x * -10.0F - 0.5F);
    const V f = x * -10.0F - whole;
    return power_of_two(whole) *
           (1.0F + f * (0.693147181F +
                        f * (0.240226507F +
                             f * (0.0555041087F + f * (0.00961812911F + f * (0.00133335581F + f * 0.000154035304F))))));
}

enum class family : std::uint8_t { quadratic, cubic, quart, quint, sine, expo, circ, back, elastic, bounce };

inline constexpr float back_overshoot = 1.70158F;

template <real V>
EZ_DETAIL_INLINE constexpr V back_in(V t, float overshoot) noexcept {
    return t * t * ((overshoot + 1.0F) * t - overshoot);
}

/// Four parabolas of one steepness, each with its own centre and floor.
template <real V>
EZ_DETAIL_INLINE constexpr V bounce_out(V t) noexcept {
    const V x = t * 2.75F;
    const V centre = EZ_DETAIL_SELECT(x < 2.0F, EZ_DETAIL_SELECT(x < 1.0F, V{}, all_lanes<V>(1.5F)),
                                      EZ_DETAIL_SELECT(x < 2.5F, all_lanes<V>(2.25F), all_lanes<V>(2.625F)));
    const V base = EZ_DETAIL_SELECT(x < 2.0F, EZ_DETAIL_SELECT(x < 1.0F, V{}, all_lanes<V>(0.75F)),
                                    EZ_DETAIL_SELECT(x < 2.5F, all_lanes<V>(0.9375F), all_lanes<V>(0.984375F)));
    return (x - centre) * (x - centre) + base;
}

/// The in curve of a family. Penner gave back and elastic other constants for their in-out forms.
template <family Family, bool Halved, real V>
EZ_DETAIL_INLINE constexpr V ease_in(V t) noexcept {
    if constexpr (Family == family::quadratic) {
        return t * t;
    } else if constexpr (Family == family::cubic) {
        return t * t * t;
    } else if constexpr (Family == family::quart) {
        return (t * t) * (t * t);
    } else if constexpr (Family == family::quint) {
        return (t * t) * (t * t) * t;
    } else if constexpr (Family == family::sine) {
        // 1 - cos(a) as 2 sin^2(a / 2), which cannot dip below zero.
        const V half = sine_near_zero<V>(t * 0.125F);
        return 2.0F * half * half;
    } else if constexpr (Family == family::expo) {
        return decay<V>(1.0F - t);
    } else if constexpr (Family == family::circ) {
        return 1.0F - square_root((1.0F - t) * (1.0F + t));
    } else if constexpr (Family == family::back) {
        return back_in<V>(t, Halved ? back_overshoot * 1.525F : back_overshoot);
    } else if constexpr (Family == family::elastic) {
        return decay<V>(1.0F - t) * cosine_of_turns<V>((1.0F - t) * (Halved ? 1 / 0.45F : 1 / 0.3F));
    } else {
        return 1.0F - bounce_out<V>(1.0F - t);
    }
}

/// Curves are numbered: linear, then in, out and in-out of each family, then the two shapes.
inline constexpr std::uint8_t penner_count = 31;
inline constexpr std::uint8_t beat_curve = 31;
inline constexpr std::uint8_t arc_curve = 32;
inline constexpr std::uint8_t named_count = 33;

constexpr family family_of(int curve) noexcept {
    return static_cast<family>(curve > 0 && curve < penner_count ? (curve - 1) / 3 : 0);
}

template <std::uint8_t Curve, real V>
EZ_DETAIL_INLINE constexpr V formula(V t) noexcept {
    constexpr family kind = family_of(Curve);
    if constexpr (Curve == 0) {
        return t;
    } else if constexpr (Curve == beat_curve) {
        const V sine = sine_near_zero<V>(EZ_DETAIL_SELECT(t < 0.5F, t, 1.0F - t) * 0.5F);
        return sine * sine * sine;
    } else if constexpr (Curve == arc_curve) {
        return 4.0F * t * (1.0F - t);
    } else if constexpr (Curve % 3 == 1) {
        return ease_in<kind, false, V>(t);
    } else if constexpr (Curve % 3 == 2 && kind == family::circ) {
        // Not through 1 - t, whose rounding the infinite slope at 0 would magnify.
        return square_root(t * (2.0F - t));
    } else if constexpr (Curve % 3 == 2) {
        return 1.0F - ease_in<kind, false, V>(1.0F - t);
    } else {
        const V half = 0.5F * ease_in<kind, true, V>(2.0F * EZ_DETAIL_SELECT(t < 0.5F, t, 1.0F - t));
        return EZ_DETAIL_SELECT(t < 0.5F, half, 1.0F - half);
    }
}

/// A curve with its input clamped and its ends exact.
template <std::uint8_t Curve>
EZ_DETAIL_INLINE constexpr float evaluate(float t) noexcept {
    constexpr float end = Curve < penner_count ? 1 : 0;
    if (EZ_DETAIL_LIKELY(t > 0) && EZ_DETAIL_LIKELY(t < 1)) return formula<Curve, float>(t);
    return t > 0 ? end : 0;
}

/// The same for a batch. Its ends need only be close: the player writes the exact ones.
template <std::uint8_t Curve>
EZ_DETAIL_INLINE lanes evaluate_lanes(lanes progress) noexcept {
    const lanes t = saturated(progress);
    const lanes value = formula<Curve, lanes>(t);
    if constexpr (family_of(Curve) == family::expo || family_of(Curve) == family::elastic)
        return EZ_DETAIL_SELECT(t > 0.0F, EZ_DETAIL_SELECT(t < 1.0F, value, t), t);
    else return value;
}

}}}  // namespace ez::detail

// The mathematics of the curves that take parameters, for t in [0, 1].

namespace ez { inline namespace EZ_DETAIL_VERSION {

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

}}  // namespace ez
EZ_DETAIL_END_EXACT
