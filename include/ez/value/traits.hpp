// The traits and concepts by which a type of the game's own blends or moves.
#pragma once

#include <array>
#include <ez/detail/core/number.hpp>
#include <ez/detail/core/time.hpp>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// What the components of a type mean.
enum class value_kind : std::uint8_t {
    vector,      ///< Each moves by itself, as those of a point, a size or a rectangle do.
    color,       ///< Red, green, blue and perhaps alpha. In bytes, 255 stands for 1.
    quaternion,  ///< The x, y, z and w of a rotation, which is slerped.
    angle,       ///< One number in radians, which goes the short way round.
};

/// Specialise this to give a type every step, paths and graph bindings. It has either
/// `static std::array<S*, N> members(T&)`, the addresses of the numbers, or both
/// `static std::array<S, N> get(const T&)` and `static void set(T&, const std::array<S, N>&)`.
/// It may have a `static constexpr value_kind kind`, which is otherwise `vector`.
template <class T>
struct components {};

/// Specialise this with `static T lerp(const T&, const T&, float)` to blend a type your own way.
template <class T>
struct traits {};

namespace detail {

template <class T>
concept has_traits = requires(const T& value) {
    { traits<T>::lerp(value, value, 0.0F) } -> std::convertible_to<T>;
};

}  // namespace detail

// What tweens, keyframes and paths have in common.

/// A value over time that needs no scheduler: it has `duration()` and `at(seconds)`.
template <class M>
concept motion = requires(const M& m) {
    { m.duration() } -> time_span;
    m.at(0.0F);
};

namespace detail {

template <motion M>
using value_of_motion = std::remove_cvref_t<decltype(std::declval<const M&>().at(0.0F))>;

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
