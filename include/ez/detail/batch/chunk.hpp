// Sixty-four pointer tweens as arrays. The layout is the same for every instruction set.
#pragma once

#include <ez/detail/batch/batch_shape.hpp>
#include <ez/detail/program/drawn_step.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::uint32_t chunk_size = 64;

/// The numbers that every frame reads. Each tween's start value follows in memory, and then each one's
/// change. Three floats are loaded as four, so that shape has padding at the end.
struct alignas(64) chunk_numbers {
    ticks start[chunk_size] = {};
    float span[chunk_size];

    chunk_numbers() noexcept {
        for (float& length : span) length = 1;
    }

    static constexpr std::size_t bytes(std::uint32_t shape) noexcept {
        return sizeof(chunk_numbers) + sizeof(float) * 2 * chunk_size * floats_in(shape) + (shape == 3 ? 64 : 0);
    }

    [[nodiscard]] EZ_DETAIL_INLINE float* from() noexcept { return reinterpret_cast<float*>(this + 1); }
    [[nodiscard]] EZ_DETAIL_INLINE float* change(std::size_t floats) noexcept { return from() + chunk_size * floats; }
};

struct chunk_links {
    char* address[chunk_size];
    place_step* owner[chunk_size];
};

struct chunk {
    chunk_numbers* numbers;
    chunk_links* links;
    /// The first value, if all lie in a row in memory as those of an array do; else null.
    char* row;
};

using store_kernel = void (*)(const chunk& tweens, std::uint32_t count, float* eased);

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
