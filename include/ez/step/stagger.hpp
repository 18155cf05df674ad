// When each branch of a stagger starts.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/easing/easing.hpp>
#include <ez/step/options.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Where a stagger begins.
enum class origin : std::uint8_t {
    first,   ///< At the first element.
    last,    ///< At the last.
    center,  ///< In the middle, and goes outwards.
    edges,   ///< At the outside, and goes inwards.
    random,  ///< The starts of `first`, shuffled.
};

namespace detail {

/// An `origin`, or the index of an element.
struct origin_argument {
    origin named = origin::first;
    optional_integer index;

    constexpr origin_argument(origin given = origin::first) noexcept : named(given) {}

    template <std::integral T>
    constexpr origin_argument(T given) noexcept : index(given) {}
};

}  // namespace detail

/// The settings of a stagger, which mean what GSAP's do. The starts are spread by distance from the origin.
struct stagger_options {
    /// From the first start to the last takes this long for each element after the first; over a grid, for each column
    /// or each row, whichever are more.
    detail::given_time each{};
    detail::given_time total{};          ///< That whole time, in place of `each`.
    detail::origin_argument from{};      ///< An `origin`, or the index of an element.
    detail::optional_integer columns{};  ///< The elements fill rows of this many, and distance is over that grid.
    curve ease{};                        ///< Turns the share of the distance into the share of the time.
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
