// `lanes` for GCC and Clang. Their vector extensions need no header and serve every instruction set.
#pragma once

#include <cstring>
#include <ez/detail/core/math.hpp>
#include <ez/detail/core/number.hpp>
#include <ez/detail/core/simd_width.hpp>

#if EZ_DETAIL_LANES > 1 && defined(EZ_DETAIL_GNU)

namespace ez::inline EZ_DETAIL_VERSION::detail {
inline namespace EZ_DETAIL_SIMD {

using lanes = float __attribute__((vector_size(EZ_DETAIL_LANES * 4)));
using whole_lanes = std::int32_t __attribute__((vector_size(EZ_DETAIL_LANES * 4)));

EZ_DETAIL_INLINE lanes truncated(lanes x) noexcept {
    return __builtin_convertvector(__builtin_convertvector(x, whole_lanes), lanes);
}

EZ_DETAIL_INLINE lanes power_of_two(lanes whole) noexcept {
    return __builtin_bit_cast(lanes, (__builtin_convertvector(whole, whole_lanes) + 127) << 23);
}

EZ_DETAIL_INLINE lanes square_root(lanes x) noexcept {
#if __has_builtin(__builtin_elementwise_sqrt)
    // The newest Clang has this in place of the builtins for x86.
    return __builtin_elementwise_sqrt(x);
#elif defined(__AVX2__) && EZ_DETAIL_LANES >= 8
    // By eights: the 16-lane builtin differs between compilers.
    struct eights {
        float __attribute__((vector_size(32))) part[lane_count / 8];
    };
    auto split = __builtin_bit_cast(eights, x);
    for (auto& part : split.part) part = __builtin_ia32_sqrtps256(part);
    return __builtin_bit_cast(lanes, split);
#elif defined(__SSE2__) && EZ_DETAIL_LANES == 4 && !defined(__EMSCRIPTEN__)
    return __builtin_ia32_sqrtps(x);
#elif defined(__aarch64__) && EZ_DETAIL_LANES == 4
    __asm__("fsqrt %0.4s, %1.4s" : "=w"(x) : "w"(x));
    return x;
#else
    for (std::size_t i = 0; i < lane_count; ++i) x[i] = libm::sqrt(x[i]);
    return x;
#endif
}

EZ_DETAIL_INLINE lanes load(const float* from) noexcept {
    // NOLINTNEXTLINE(modernize-use-using): Clang drops the attributes from an alias.
    typedef float any __attribute__((vector_size(EZ_DETAIL_LANES * 4), may_alias));
    return *reinterpret_cast<const any*>(from);
}

EZ_DETAIL_INLINE lanes load_elapsed(double now, const double* starts) noexcept {
    // NOLINTNEXTLINE(modernize-use-using): Clang drops the alignment from an alias.
    typedef double wide __attribute__((vector_size(EZ_DETAIL_LANES * 8), aligned(EZ_DETAIL_LANES * 4), may_alias));
    return __builtin_convertvector(now - *reinterpret_cast<const wide*>(starts), lanes);
}

EZ_DETAIL_INLINE void store(float* to, lanes value) noexcept { std::memcpy(to, &value, sizeof value); }

/// GCC does not find the two instructions for this by itself.
EZ_DETAIL_INLINE lanes saturated(lanes x) noexcept {
    const lanes one = 1.0F - lanes{};
#if defined(__SSE2__) && EZ_DETAIL_LANES == 4 && !defined(__clang__)
    return __builtin_ia32_minps(__builtin_ia32_maxps(x, lanes{}), one);
#elif defined(__AVX2__) && EZ_DETAIL_LANES == 8 && !defined(__clang__)
    return __builtin_ia32_minps256(__builtin_ia32_maxps256(x, lanes{}), one);
#else
    x = x > lanes{} ? x : lanes{};
    return x < one ? x : one;
#endif
}

EZ_DETAIL_INLINE std::uint64_t bits_up_to(const double* numbers, double limit) noexcept {
    using pair = double __attribute__((vector_size(16)));
    using pair_bits = std::uint64_t __attribute__((vector_size(16)));
    pair_bits found{};
    EZ_DETAIL_UNROLL
    for (std::size_t i = 64; i > 0; i -= 2) {
        pair two;
        std::memcpy(&two, numbers + i - 2, sizeof two);
        found = (found << 2U) - __builtin_bit_cast(pair_bits, two <= limit);
    }
    return found[0] | (found[1] << 1U);
}

template <std::size_t Count>
EZ_DETAIL_INLINE void store_blend(char* to, const float* from, const float* change, float share) noexcept {
    if constexpr (Count > 2) {
        // NOLINTNEXTLINE(modernize-use-using): Clang drops the attributes from an alias.
        typedef float four __attribute__((vector_size(16), may_alias));
        using two = float __attribute__((vector_size(8)));
        const four value = *reinterpret_cast<const four*>(from) + *reinterpret_cast<const four*>(change) * share;
        if constexpr (Count == 4) {
            std::memcpy(to, &value, sizeof value);
        } else {
            const two low{value[0], value[1]};
            std::memcpy(to, &low, sizeof low);
            reinterpret_cast<float*>(to)[2] = value[2];
        }
        return;
    }
    for (std::size_t i = 0; i < Count; ++i) reinterpret_cast<float*>(to)[i] = from[i] + change[i] * share;
}

}  // namespace EZ_DETAIL_SIMD
}  // namespace ez::inline EZ_DETAIL_VERSION::detail

#endif
