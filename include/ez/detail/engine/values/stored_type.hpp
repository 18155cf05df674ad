// The type as which a step keeps its values. All plain vectors of one size share one, and with it their code.
#pragma once

#include <ez/place/place.hpp>
#include <ez/value/lerp.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <std::size_t Count>
struct float_row;

template <>
struct float_row<2> {
    float x, y;
};

template <>
struct float_row<3> {
    float x, y, z;
};

template <>
struct float_row<4> {
    float x, y, z, w;
};

/// A value with its components beside it in a row, where steps can share them. While they are unchanged, the value
/// itself is written, so that ends are exact.
template <object T>
struct boxed {
    component_array<T> numbers;
    T original;
};

template <object T>
struct layout<boxed<T>> : row<scalar_of<T>, count_of<T>> {};

template <object T>
using kept_as = std::conditional_t<needs_box<T>, boxed<T>, T>;

/// An assignment that a type has written itself is called, unless it offers its numbers as plain memory.
template <class T>
concept copies_as_bytes = (std::is_trivially_copy_assignable_v<T> || has_own_components<T> ||
                           requires(T & v) { v.data(); }) &&
                          ((std::is_trivially_copyable_v<T> && plain_bytes<T> && extent_of<T> == sizeof(T)) ||
                           std::is_default_constructible_v<T>);

/// One to four floats that may be copied as bytes.
template <class T>
concept few_floats = std::same_as < typename layout<T>::scalar,
float > &&layout<T>::count > 0 && layout<T>::count <= 4 && copies_as_bytes<T>;

template <object T>
using floats_like = std::conditional_t<layout<T>::count == 1, float, float_row<layout<T>::count>>;

/// For the steps that blend it.
template <object T>
using blended_as = std::conditional_t<few_floats<T> && blends_linearly<T>(), floats_like<T>, kept_as<T>>;

/// For the steps that add to it, which go number by number even where a blend does not.
template <object T>
using offset_as = std::conditional_t<few_floats<T> && !quaternion<T>, floats_like<T>, kept_as<T>>;

template <object T>
T unboxed(const boxed<T>& box) {
    T value = box.original;
    if (components_of(value) != box.numbers) set_components(value, box.numbers);
    return value;
}

template <flat T>
EZ_DETAIL_INLINE T row_from(const void* numbers) {
    T made{};
    // Vector instructions work on the padding too, so that must be a number.
    std::memset(static_cast<void*>(&made), 0, sizeof made);
    std::memcpy(static_cast<void*>(&made), numbers, extent_of<T>);
    return made;
}

/// Converts between a type and the one that it is kept as. A value of the same type is passed on.
template <object To, class From>
requires object<std::remove_reference_t<From>> EZ_DETAIL_INLINE decltype(auto) as_type(From&& value) {
    using given = std::remove_cvref_t<From>;
    if constexpr (std::same_as<std::remove_cv_t<To>, given>) {
        return static_cast<From&&>(value);
    } else if constexpr (std::same_as<To, boxed<given>>) {
        return To{components_of(value), value};
    } else if constexpr (std::same_as<given, boxed<To>>) {
        return unboxed(value);
    } else if constexpr (sizeof(To) == sizeof(given) && std::is_trivially_copyable_v<To> &&
                         std::is_trivially_copyable_v<given>) {
        return __builtin_bit_cast(To, value);
    } else {
        return row_from<To>(&value);
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail

/// @cond
template <ez::detail::object T>
struct ez::components<ez::detail::boxed<T>> {
    static constexpr value_kind kind = detail::kind_of<T>();

    static detail::component_array<T> get(const detail::boxed<T>& box) noexcept { return box.numbers; }
    static void set(detail::boxed<T>& box, const detail::component_array<T>& to) noexcept { box.numbers = to; }
};

template <ez::detail::has_traits T>
struct ez::traits<ez::detail::boxed<T>> {
    static detail::boxed<T> lerp(const detail::boxed<T>& a, const detail::boxed<T>& b, float t) {
        const T between = traits<T>::lerp(detail::unboxed(a), detail::unboxed(b), t);
        return detail::as_type<detail::boxed<T>>(between);
    }
};
/// @endcond
