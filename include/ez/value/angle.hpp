// Angles that turn the short way, and rotations by any angle.
#pragma once

#include <ez/value/lerp.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// An angle in a unit of which half a circle is 180 or pi.
template <bool InDegrees>
struct angle {
    static constexpr double circle = InDegrees ? 360 : 2 * pi;

    float value = 0;

    constexpr angle() noexcept = default;

    template <number T>
    constexpr angle(T amount) noexcept : value(static_cast<float>(amount)) {}

    friend constexpr bool operator==(angle, angle) noexcept = default;
};

template <bool InDegrees>
inline constexpr double circle_of<angle<InDegrees>> = angle<InDegrees>::circle;

}  // namespace detail

/// An angle in degrees, in the member `value`, that blends the short way round.
using degrees = detail::angle<true>;

/// An angle in radians, in the member `value`, that blends the short way round.
using radians = detail::angle<false>;

/// An angle is its `value`.
template <bool InDegrees>
struct components<detail::angle<InDegrees>> {
    /// The address of that.
    static constexpr std::array<float*, 1> members(detail::angle<InDegrees>& a) noexcept { return {&a.value}; }
};

/// Blends angles the short way round.
template <bool InDegrees>
struct traits<detail::angle<InDegrees>> {
    /// The result runs on from `a`, so it may lie outside one circle.
    static constexpr detail::angle<InDegrees> lerp(const detail::angle<InDegrees>& a, const detail::angle<InDegrees>& b,
                                                   float t) noexcept {
        return detail::blend_angles(a, b, static_cast<double>(t));
    }
};

// A rotation by any angle.

/// A turn about an axis, as the size of a `by`, `punch` or `shake` on a quaternion. Unlike a quaternion, it may be more
/// than half a circle, and it goes the way that its sign says.
struct turn {
    /// The axis is any vector of three numbers and of any length but zero. The angle is `degrees` or `radians`.
    template <detail::has_components Axis = std::array<double, 3>, bool InDegrees>
    requires(detail::count_of<Axis> == 3) constexpr turn(const Axis& about, detail::angle<InDegrees> by)
        : angle(static_cast<double>(by.value) * (2 * detail::pi / by.circle)), unit(2 * detail::pi / by.circle) {
        const detail::component_array<Axis> parts = detail::components_of(about);
        for (std::size_t i = 0; i < 3; ++i) axis[i] = static_cast<double>(parts[i]);
    }

    std::array<double, 3> axis{};  ///< In world axes.
    double angle;                  ///< In radians, by the right-hand rule.
    double unit;  ///< The radians in a unit of the angle that it was given, in which `per_second` counts too.
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
