// The loops over a chunk: one that eases, for each curve, and one that stores, for each shape.
#pragma once

#include <ez/detail/batch/chunk.hpp>
#include <ez/easing/formulas.hpp>
#include <ez/value/color.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {
inline namespace EZ_DETAIL_SIMD {

template <std::uint8_t Curve>
void ease_chunk(const chunk_numbers& tweens, std::uint32_t count, ticks now, float* eased) noexcept {
    for (std::size_t i = 0; i < count; i += lane_count) {
        store(eased + i, evaluate_lanes<Curve>(load_elapsed(now, tweens.start + i) / load(tweens.span + i)));
    }
}

EZ_DETAIL_INLINE void store_floats(const chunk& tweens, std::size_t count, float* eased) noexcept {
    const float* from = tweens.numbers->from();
    const float* change = tweens.numbers->change(1);
    const bool direct = tweens.row != nullptr && count == chunk_size;
    float* blended = direct ? reinterpret_cast<float*>(tweens.row) : eased;
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < count; i += lane_count)
        store(blended + i, load(from + i) + load(change + i) * load(eased + i));
    if (direct) return;
    char* const* address = tweens.links->address;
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
}

template <std::uint32_t Shape>
void store_chunk(const chunk& tweens, std::uint32_t count, float* eased) noexcept {
    if constexpr (Shape == 1) {
        store_floats(tweens, count, eased);
    } else {
        constexpr std::size_t floats = floats_in(Shape);
        const float* from = tweens.numbers->from();
        const float* change = tweens.numbers->change(floats);
        char* const* address = tweens.links->address;
        EZ_DETAIL_UNROLL
        for (std::size_t i = 0; i < count; ++i, from += floats, change += floats) {
            float share = eased[i];
            if constexpr (Shape == color_shape) share = premultiplied_progress(from[3], change[3], share);
            store_blend<floats>(address[i], from, change, share);
            if constexpr (Shape == color_shape)
                reinterpret_cast<float*>(address[i])[3] = from[3] + change[3] * eased[i];
        }
    }
}

}  // namespace EZ_DETAIL_SIMD

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
