// Angles that turn the short way.
#pragma once

#include <ez/value/lerp.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

/// The change of at most half a `circle` that takes `from` to `to`.
constexpr double short_way(double from, double to, double circle) noexcept {
    const double gap = to - from;
    const double laps = -floor_of(0.5 - abs_of(gap) / circle);
    return gap < 0 ? gap + laps * circle : gap - laps * circle;
}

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
struct layout<angle<InDegrees>> : row<float, 1> {};

template <class T>
concept angular = std::same_as<T, angle<true>> || std::same_as<T, angle<false>>;

}  // namespace detail

/// An angle in degrees, in the member `value`, that blends the short way round.
using degrees = detail::angle<true>;

/// An angle in radians, in the member `value`, that blends the short way round.
using radians = detail::angle<false>;

/// Blends angles the short way round.
template <detail::angular T>
struct traits<T> {
    /// The result runs on from `a`, so it may lie outside one circle.
    static constexpr T lerp(const T& a, const T& b, float t) noexcept {
        const auto from = static_cast<double>(a.value);
        return T{from + detail::short_way(from, static_cast<double>(b.value), T::circle) * static_cast<double>(t)};
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION
