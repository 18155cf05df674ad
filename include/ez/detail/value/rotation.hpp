// The arithmetic of angles and quaternions, in doubles.
#pragma once

#include <ez/detail/core/number.hpp>
#include <ez/detail/value/layout.hpp>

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
        const double size = libm::sqrt(r.w * r.w + r.x * r.x + r.y * r.y + r.z * r.z);
        return size > 0 ? rotation{r.w / size, r.x / size, r.y / size, r.z / size} : rotation{};
    }

    static rotation of_turn(const axis_angle& by) noexcept {
        const double angle = libm::sqrt(by[0] * by[0] + by[1] * by[1] + by[2] * by[2]);
        // Side by side, so that the compiler makes one call of them.
        const double sine = libm::sin(angle / 2);
        const double cosine = libm::cos(angle / 2);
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
        const double sine = libm::sqrt(x * x + y * y + z * z);
        const double scale = sine > 0 ? (w < 0 ? -2 : 2) * libm::atan2(sine, abs_of(w)) / sine : 0;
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

/// `a` turned by the share `t` of `by`.
template <quaternion Q>
Q turned_part_way(const Q& a, axis_angle by, double t) noexcept {
    if (by == axis_angle{}) return a;
    for (double& part : by) part *= t;
    return turned(a, by);
}

/// Goes by the angle itself, so equal, opposite and overshooting rotations need no special case.
template <quaternion Q>
Q shortest_slerp(const Q& a, const Q& b, double t) noexcept {
    return turned_part_way(a, turn_between(a, b), t);
}

}}}  // namespace ez::detail
