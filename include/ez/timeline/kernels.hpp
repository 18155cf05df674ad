// The loops over a chunk: one that eases, for each curve, and one that stores, for each shape.
#pragma once

#include <ez/easing/easing.hpp>
#include <ez/timeline/batches.hpp>
#include <ez/value/color.hpp>

namespace ez::detail {
inline namespace EZ_DETAIL_SIMD {

template <std::uint8_t Curve>
void ease_chunk(const chunk& tweens, std::uint32_t count, ticks now, float* eased) noexcept {
    for (std::size_t i = 0; i < count; i += lane_count) {
        store(eased + i, evaluate_lanes<Curve>(load_elapsed(now, tweens.start + i) / load(tweens.span + i)));
    }
}

template <class Indices>
struct ease_kernels;

template <std::uint8_t... Curves>
struct ease_kernels<std::integer_sequence<std::uint8_t, Curves...>> {
    static constexpr ease_kernel at[] = {&ease_chunk<Curves>...};
};

template <std::uint32_t Shape>
void store_chunk(chunk& tweens, std::uint32_t count, float* eased) noexcept {
    constexpr std::size_t stride = stride_of(Shape);
    const float* from = tweens.values();
    const float* change = from + chunk::capacity * stride;
    char* const* address = tweens.address;
    if constexpr (Shape == 1) {
        for (std::size_t i = 0; i < count; i += lane_count)
            store(eased + i, load(from + i) + load(change + i) * load(eased + i));
        std::size_t i = 0;
        for (; i + 4 <= count; i += 4) {
            // All loads come first, so that none waits for a store.
            char* const to[4] = {address[i], address[i + 1], address[i + 2], address[i + 3]};
            const float value[4] = {eased[i], eased[i + 1], eased[i + 2], eased[i + 3]};
            *reinterpret_cast<float*>(to[0]) = value[0];
            *reinterpret_cast<float*>(to[1]) = value[1];
            *reinterpret_cast<float*>(to[2]) = value[2];
            *reinterpret_cast<float*>(to[3]) = value[3];
        }
        for (; i < count; ++i) *reinterpret_cast<float*>(address[i]) = eased[i];
    } else {
        for (std::size_t i = 0; i < count; ++i, from += stride, change += stride) {
            float share = eased[i];
            if constexpr (Shape == color_shape) share = premultiplied_progress(from[3], change[3], share);
            store_blend<floats_in(Shape)>(address[i], from, change, share);
            if constexpr (Shape == color_shape)
                reinterpret_cast<float*>(address[i])[3] = from[3] + change[3] * eased[i];
        }
    }
}

}  // namespace EZ_DETAIL_SIMD

/// The shape that a `T` is batched as, or 0 if it is not.
template <object T>
constexpr std::uint32_t batch_shape() noexcept {
    if constexpr (std::same_as<T, color>) return color_shape;
    else if constexpr (blends_linearly<T>() && std::same_as<typename layout<T>::scalar, float> && layout<T>::count <= 4)
        return layout<T>::count;
    else return 0;
}

}  // namespace ez::detail
