// Angles that turn the short way.
#pragma once

#include <ez/value/lerp.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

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

}  // namespace ez::inline EZ_DETAIL_VERSION
