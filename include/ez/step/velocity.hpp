// How fast a step starts, and how a fling comes to rest.
#pragma once

#include <ez/detail/value/displacement.hpp>
#include <ez/value/spring_params.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// One number for all the components of a value, or one for each, as a vector or in braces.
struct per_component {
    template <number... N>
    requires(sizeof...(N) >= 1 && sizeof...(N) <= 4) constexpr per_component(N... each) noexcept
        : numbers{static_cast<double>(each)...}, count(sizeof...(N)) {}

    template <has_components V>
    requires(!number<V> && count_of<V> <= 4) per_component(const V& each)
    noexcept : count(count_of<V>) {
        for (std::size_t i = 0; i < count; ++i) numbers[i] = static_cast<double>(components_of(each)[i]);
    }

    [[nodiscard]] constexpr bool fits(std::size_t components) const noexcept {
        return count == 1 || count == components;
    }
    [[nodiscard]] constexpr double operator[](std::size_t i) const noexcept { return numbers[count == 1 ? 0 : i]; }

    double numbers[4] = {};
    std::size_t count;
};

}  // namespace detail

/// The velocity with which a `spring` starts, in units a second. For a quaternion it is an axis whose length is
/// radians a second.
struct velocity {
    /// It is a number, a vector, or the numbers of one.
    template <class... V>
    requires std::constructible_from<detail::per_component, const V&...>
    constexpr explicit velocity(const V&... given) noexcept : units(given...) {}

    detail::per_component units;  ///< What it was given.
};

/// How a `fling` comes to rest. `min`, `max` and `snap` are each one number for all components, or a vector.
struct fling_options {
    float friction = 4.2F;                         ///< Above 0. It coasts as far as its velocity over this.
    detail::per_component min = -detail::endless;  ///< It bounces back to here if it goes below,
    detail::per_component max = detail::endless;   ///< and to here if it goes above.
    detail::per_component snap = 0;                ///< If above 0, it comes to rest on a multiple of this.
    spring_params bounce{};                        ///< The spring that brings it back to a bound.
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
