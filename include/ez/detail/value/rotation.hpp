// The arithmetic of angles and quaternions, in doubles.
#pragma once

#include <ez/detail/core/math.hpp>
#include <ez/detail/value/layout.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The change of at most half a `circle` that takes `from` to `to`.
constexpr double short_way(double from, double to, double circle) noexcept {
    const double gap = to - from;
    const double laps = -floor_of(0.5 - abs_of(gap) / circle);
    return gap < 0 ? gap + laps * circle : gap - laps * circle;
}

/// An axis whose length is the angle in radians.
using axis_angle = std::array<double, 3>;

struct rotation {
    double w = 1;
    double x = 0;
    double y = 0;
    double z = 0;

    /// `q` at unit length; no rotation if it is zero.
    template <quaternion Q>
    static rotation of(const Q& q) noexcept {
        const component_array<Q> parts = components_of(q);
        const rotation r{static_cast<double>(parts[3]), static_cast<double>(parts[0]), static_cast<double>(parts[1]),
                         static_cast<double>(parts[2])};
        const double size = math::sqrt(r.w * r.w + r.x * r.x + r.y * r.y + r.z * r.z);
        return size > 0 ? rotation{r.w / size, r.x / size, r.y / size, r.z / size} : rotation{};
    }

    static rotation of_turn(const axis_angle& by) noexcept {
        const double angle = math::sqrt(by[0] * by[0] + by[1] * by[1] + by[2] * by[2]);
        const double sine = math::sin(angle / 2);
        const double cosine = math::cos(angle / 2);
        const double scale = angle > 0 ? sine / angle : 0;
        return {cosine, by[0] * scale, by[1] * scale, by[2] * scale};
    }

    /// This rotation after `r`.
    rotation operator*(const rotation& r) const noexcept {
        return {w * r.w - x * r.x - y * r.y - z * r.z, w * r.x + x * r.w + y * r.z - z * r.y,
                w * r.y - x * r.z + y * r.w + z * r.x, w * r.z + x * r.y - y * r.x + z * r.w};
    }

    /// The same rotation as a turn of at most half a circle.
    [[nodiscard]] axis_angle shortest_turn() const noexcept {
        const double sine = math::sqrt(x * x + y * y + z * z);
        const double scale = sine > 0 ? (w < 0 ? -2 : 2) * math::atan2(sine, abs_of(w)) / sine : 0;
        return {x * scale, y * scale, z * scale};
    }
};

/// The shortest turn that takes `from` to `to`, in world axes.
template <quaternion Q>
axis_angle turn_between(const Q& from, const Q& to) noexcept {
    if (components_of(from) == components_of(to)) return {};
    const rotation a = rotation::of(from);
    return (rotation::of(to) * rotation{a.w, -a.x, -a.y, -a.z}).shortest_turn();
}

template <quaternion Q>
Q turned(Q q, const axis_angle& by) noexcept {
    using scalar = scalar_of<Q>;
    const rotation r = rotation::of_turn(by) * rotation::of(q);
    set_components(
        q, {static_cast<scalar>(r.x), static_cast<scalar>(r.y), static_cast<scalar>(r.z), static_cast<scalar>(r.w)});
    return q;
}

using quad = std::array<double, 4>;

// A quaternion as a `quad` has x, y, z and w.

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
    return square > 0 ? weighted_sum(q, 1 / math::sqrt(square), q, 0) : no_rotation;
}

/// `b` within the frame of `a`.
inline quad rotation_product(const quad& a, const quad& b) noexcept {
    const rotation r = rotation{a[3], a[0], a[1], a[2]} * rotation{b[3], b[0], b[1], b[2]};
    return {r.x, r.y, r.z, r.w};
}

constexpr quad inverse_rotation(const quad& q) noexcept { return {-q[0], -q[1], -q[2], q[3]}; }

/// A slerp by `t` weighs its ends by sin((1 - t) a) / sin(a) and sin(t a) / sin(a). Each is a series in cos(a) - 1, of
/// which near rotations need only the first terms, and no sine. These are their coefficients.
struct slerp_share {
    double t = 0;
    double least_gap = 1;  ///< The series serves where cos(a) - 1 is above this.
    std::array<std::array<double, 2>, 4> terms{};

    slerp_share() = default;

    /// One that always takes the sines.
    static slerp_share exact(double share) noexcept {
        slerp_share made;
        made.t = share;
        return made;
    }

    /// Above its `least_gap`, what the series leaves out is less than 1e-7.
    EZ_DETAIL_INLINE explicit slerp_share(double share) noexcept
        : t(share), least_gap(share * (1 - share) >= 0 ? -0.04 : 1) {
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
    const double sine = math::sqrt(-gap * (gap + 2));
    const double angle = math::atan2(sine, gap + 1);
    const double share = math::sin(t * angle) / sine;
    return {math::cos(t * angle) - (gap + 1) * share, share};
}

/// Slerps unit quaternions the short way.
EZ_DETAIL_INLINE quad unit_slerp(const quad& a, const quad& b, const slerp_share& by) noexcept {
    const double cosine = quad_dot(a, b);
    const double gap = max_of(cosine, -cosine) - 1;
    std::array<double, 2> weights{by.weight(0, gap), by.weight(1, gap)};
    if (!EZ_DETAIL_LIKELY(gap > by.least_gap)) weights = far_slerp_weights(gap, by.t);
    return weighted_sum(a, weights[0], b, cosine < 0 ? -weights[1] : weights[1]);
}

/// The same for any type of quaternion, exact to a double's last bits.
template <quaternion Q>
Q shortest_slerp(Q a, const Q& b, double t) noexcept {
    if (components_of(a) == components_of(b)) return a;
    const rotation from = rotation::of(a);
    const rotation to = rotation::of(b);
    const quad r = unit_slerp({from.x, from.y, from.z, from.w}, {to.x, to.y, to.z, to.w}, slerp_share::exact(t));
    using scalar = scalar_of<Q>;
    set_components(a, {static_cast<scalar>(r[0]), static_cast<scalar>(r[1]), static_cast<scalar>(r[2]),
                       static_cast<scalar>(r[3])});
    return a;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
