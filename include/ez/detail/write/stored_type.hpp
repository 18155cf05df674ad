// The type as which a step keeps its values. All plain vectors of one size share one, and with it their code.
#pragma once

#include <ez/detail/batch/batch_shape.hpp>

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

/// One to four floats that may be copied as bytes.
template <class T>
concept few_floats = std::is_trivially_copyable_v<T> && std::is_trivially_copy_constructible_v<T> &&
                     std::is_trivially_copy_assignable_v<T> &&
                     (std::same_as<typename layout<T>::scalar, float>)&&layout<T>::count
                     <= 4;

template <object T>
using floats_like = std::conditional_t<layout<T>::count == 1, float, float_row<layout<T>::count>>;

/// For the steps that blend it.
template <object T>
using blended_as = std::conditional_t<few_floats<T> && blends_linearly<T>(), floats_like<T>, T>;

/// For the steps that add to it, which go number by number even where a blend does not.
template <object T>
using offset_as = std::conditional_t<few_floats<T> && !quaternion<T>, floats_like<T>, T>;

/// Converts between a type and the one that it is kept as. A value of the same type is passed on.
template <object To, class From>
requires object<std::remove_reference_t<From>> EZ_DETAIL_INLINE decltype(auto) as_type(From&& value) noexcept {
    if constexpr (std::same_as<std::remove_cv_t<To>, std::remove_cvref_t<From>>) return static_cast<From&&>(value);
    else return __builtin_bit_cast(To, value);
}

template <class T>
inline constexpr bool is_float_row = false;

template <std::size_t Count>
inline constexpr bool is_float_row<float_row<Count>> = true;

template <object T>
EZ_DETAIL_INLINE T read_at(char* bytes) {
    if constexpr (is_float_row<T>) {
        T value;
        std::memcpy(&value, bytes, sizeof value);
        return value;
    } else {
        return *reinterpret_cast<T*>(bytes);
    }
}

template <object T>
EZ_DETAIL_INLINE void write_at(char* bytes, const T& value) {
    if constexpr (is_float_row<T>) std::memcpy(bytes, &value, sizeof value);
    else *reinterpret_cast<T*>(bytes) = value;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
