// A rotation by any angle.
#pragma once

#include <ez/value/angle.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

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

}  // namespace ez::inline EZ_DETAIL_VERSION
