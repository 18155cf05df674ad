// The traits that say which numbers a type is made of, and how it blends.
#pragma once

#include <array>
#include <ez/detail/core/number.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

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

}  // namespace ez::inline EZ_DETAIL_VERSION
