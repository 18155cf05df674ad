// The arithmetic of quaternions that are held as a `quad`.
#pragma once

#include <ez/graph/numbers.hpp>
#include <ez/value/displacement.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr quad no_rotation{0, 0, 0, 1};

EZ_DETAIL_INLINE double quad_dot(const quad& a, const quad& b) noexcept {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

EZ_DETAIL_INLINE quad weighted_sum(const quad& a, double of_a, const quad& b, double of_b) noexcept {
    return {a[0] * of_a + b[0] * of_b, a[1] * of_a + b[1] * of_b, a[2] * of_a + b[2] * of_b, a[3] * of_a + b[3] * of_b};
}

/// Zero stands for no rotation.
EZ_DETAIL_INLINE quad unit_rotation(const quad& q) noexcept {
    const double square = quad_dot(q, q);
    if (EZ_DETAIL_LIKELY(square > 1 - 1e-6 && square < 1 + 1e-6)) return q;
    return square > 0 ? weighted_sum(q, 1 / libm::sqrt(square), q, 0) : no_rotation;
}

/// `b` within the frame of `a`.
inline quad rotation_product(const quad& a, const quad& b) noexcept {
    const rotation r = rotation{a[3], a[0], a[1], a[2]} * rotation{b[3], b[0], b[1], b[2]};
    return {r.x, r.y, r.z, r.w};
}

/// Slerps unit quaternions the short way. sin(t a) / sin(a) is a series in cos(a) - 1, of which near rotations need
/// only a term or two, and no sine.
EZ_DETAIL_INLINE quad unit_slerp(const quad& a, const quad& b, double t) noexcept {
    const double cosine = quad_dot(a, b);
    const double gap = max_of(cosine, -cosine) - 1;
    const double u = 1 - t;
    const double of_a =
        u * (1 + (u * u - 1) * gap * (1.0 / 3) * (1 + (u * u - 4) * gap * 0.1 * (1 + (u * u - 9) * gap * (1.0 / 21))));
    const double of_b =
        t * (1 + (t * t - 1) * gap * (1.0 / 3) * (1 + (t * t - 4) * gap * 0.1 * (1 + (t * t - 9) * gap * (1.0 / 21))));
    const double sign = cosine < 0 ? -1 : 1;
    // What the series leaves out is less than 1e-7 here.
    if (gap > -0.04 && t * u >= 0) return weighted_sum(a, of_a, b, of_b * sign);
    if (gap > -1e-12) return weighted_sum(a, u, b, t * sign);
    const double sine = libm::sqrt(-gap * (gap + 2));
    const double angle = libm::atan2(sine, gap + 1);
    const double share = libm::sin(t * angle) / sine;
    return weighted_sum(a, libm::cos(t * angle) - (gap + 1) * share, b, share * sign);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
