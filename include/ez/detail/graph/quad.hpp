// A value as data gives it, and as the mixer holds it.
#pragma once

#include <array>
#include <cstddef>
#include <ez/core/config.hpp>
#include <ez/detail/value/displacement.hpp>
#include <string>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Up to four numbers, in the order x, y, z, w or r, g, b, a. A text is its number in a table.
using quad = std::array<double, 4>;

/// The `count` of a text.
inline constexpr std::size_t width_of_text = 5;

struct numbers {
    quad part{};
    std::size_t count = 0;
    std::string text{};

    /// A word such as "gold", which is a colour unless the value is a text.
    [[nodiscard]] bool may_be_text() const noexcept { return count == 4 && !text.empty(); }
};

// The arithmetic of quaternions that are held as a `quad`.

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

/// A slerp by `t` weighs its ends by sin((1 - t) a) / sin(a) and sin(t a) / sin(a). Each is a series in cos(a) - 1, of
/// which near rotations need only the first terms, and no sine. These are their coefficients.
struct slerp_series {
    double t = 0;
    std::array<std::array<double, 2>, 4> terms{};

    slerp_series() = default;

    EZ_DETAIL_INLINE explicit slerp_series(double share) noexcept : t(share) {
        for (std::size_t end = 0; end < 2; ++end) {
            const double own = terms[0][end] = end == 0 ? 1 - t : t;
            terms[1][end] = own * (own * own - 1) * (1.0 / 3);
            terms[2][end] = terms[1][end] * (own * own - 4) * (1.0 / 10);
            terms[3][end] = terms[2][end] * (own * own - 9) * (1.0 / 21);
        }
    }

    [[nodiscard]] EZ_DETAIL_INLINE double weight(std::size_t end, double gap) const noexcept {
        return terms[0][end] + gap * (terms[1][end] + gap * (terms[2][end] + gap * terms[3][end]));
    }
};

/// The same weights by their sines.
EZ_DETAIL_NOINLINE inline std::array<double, 2> far_slerp_weights(double gap, double t) noexcept {
    if (gap > -1e-12) return {1 - t, t};
    const double sine = libm::sqrt(-gap * (gap + 2));
    const double angle = libm::atan2(sine, gap + 1);
    const double share = libm::sin(t * angle) / sine;
    return {libm::cos(t * angle) - (gap + 1) * share, share};
}

/// Slerps unit quaternions the short way.
EZ_DETAIL_INLINE quad unit_slerp(const quad& a, const quad& b, const slerp_series& by) noexcept {
    const double cosine = quad_dot(a, b);
    const double gap = max_of(cosine, -cosine) - 1;
    std::array<double, 2> weights{by.weight(0, gap), by.weight(1, gap)};
    // Within this, what the series leaves out is less than 1e-7.
    if (!EZ_DETAIL_LIKELY(gap > -0.04 && by.terms[0][0] * by.t >= 0)) weights = far_slerp_weights(gap, by.t);
    return weighted_sum(a, weights[0], b, cosine < 0 ? -weights[1] : weights[1]);
}

}}}  // namespace ez::detail
