// Which values the batches can write, and the code by which they ease them.
#pragma once

#include <ez/core/time.hpp>
#include <ez/easing/easing.hpp>
#include <ez/value/color.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Shapes are one to four floats, and then a colour with premultiplied alpha.
inline constexpr std::uint32_t color_shape = 5;

constexpr std::uint32_t floats_in(std::uint32_t shape) noexcept { return min_of(shape, 4U); }

/// The shape that a `T` is batched as, or 0 if it is not.
template <object T>
constexpr std::uint32_t batch_shape() noexcept {
    if constexpr (std::same_as<T, color>) return color_shape;
    else if constexpr (blends_linearly<T>() && std::same_as<typename layout<T>::scalar, float> && layout<T>::count <= 4)
        return layout<T>::count;
    else return 0;
}

struct chunk_numbers;

using ease_kernel = void (*)(const chunk_numbers& tweens, std::uint32_t count, ticks now, float* eased);

/// The code of a named curve. Steps know the curve by its number alone, so that all curves share their code.
struct curve_code {
    plain_curve scalar;
    ease_kernel vector;  ///< Null if no batch needs it.
    std::uint8_t index;
};

/// That of one curve. Only a file that has the bodies can use it.
template <std::uint8_t Curve, bool Batched>
const curve_code& code_of_curve() noexcept;

/// That of any, for which all are compiled.
template <std::same_as<named_indices> All = named_indices>
const curve_code& code_of_any_curve(std::uint8_t index) noexcept;

template <std::uint8_t Curve, bool Batched>
EZ_DETAIL_INLINE const curve_code& code_of() noexcept {
#if defined(EZ_SEPARATE_COMPILATION)
    return code_of_any_curve(Curve);
#else
    return code_of_curve<Curve, Batched>();
#endif
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
