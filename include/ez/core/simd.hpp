// The one vector abstraction: `lanes` behaves like a float, so a formula is written once for both.
// It rests on the compiler's vector extensions, which need no header and serve every instruction set.
#pragma once

#include <cstring>
#include <ez/core/math.hpp>
#include <ez/core/number.hpp>

#if !defined(EZ_DETAIL_LANES)
#if !defined(__GNUC__) || defined(EZ_NO_SIMD)
#define EZ_DETAIL_LANES 1
#elif defined(__AVX512F__)
#define EZ_DETAIL_LANES 16
#elif defined(__AVX2__)
#define EZ_DETAIL_LANES 8
#elif defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__)
#define EZ_DETAIL_LANES 4
#else
#define EZ_DETAIL_LANES 1
#endif
#endif

// Each width has its own namespace, so files built for different processors can share a program.
#define EZ_DETAIL_JOIN(a, b) a##b
#define EZ_DETAIL_WIDTH_NAME(width) EZ_DETAIL_JOIN(lanes_, width)
#define EZ_DETAIL_SIMD EZ_DETAIL_WIDTH_NAME(EZ_DETAIL_LANES)

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_INLINE constexpr float truncated(float x) noexcept {
    return static_cast<float>(static_cast<std::int32_t>(x));
}

/// 2 to the power of a whole number.
EZ_DETAIL_INLINE constexpr float power_of_two(float whole) noexcept {
    return __builtin_bit_cast(float, (static_cast<std::int32_t>(whole) + 127) << 23);
}

EZ_DETAIL_INLINE constexpr float square_root(float x) noexcept {
    if (!std::is_constant_evaluated()) return libm::sqrt(x);
    double root = 1;
    for (int i = 0; i < 80; ++i) root = (root + static_cast<double>(x) / root) / 2;
    return x > 0 ? static_cast<float>(root) : 0;
}

inline namespace EZ_DETAIL_SIMD {

inline constexpr std::size_t lane_count = EZ_DETAIL_LANES;

#if EZ_DETAIL_LANES == 1

using lanes = float;

EZ_DETAIL_INLINE lanes load(const float* from) noexcept { return *from; }

EZ_DETAIL_INLINE lanes load_elapsed(double now, const double* starts) noexcept {
    return static_cast<float>(now - *starts);
}

#else

using lanes = float __attribute__((vector_size(EZ_DETAIL_LANES * 4)));
using whole_lanes = std::int32_t __attribute__((vector_size(EZ_DETAIL_LANES * 4)));

EZ_DETAIL_INLINE lanes truncated(lanes x) noexcept {
    return __builtin_convertvector(__builtin_convertvector(x, whole_lanes), lanes);
}

EZ_DETAIL_INLINE lanes power_of_two(lanes whole) noexcept {
    return __builtin_bit_cast(lanes, (__builtin_convertvector(whole, whole_lanes) + 127) << 23);
}

EZ_DETAIL_INLINE lanes square_root(lanes x) noexcept {
#if defined(__AVX2__) && EZ_DETAIL_LANES >= 8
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

/// From an array that starts on a cache line, as all loads are.
EZ_DETAIL_INLINE lanes load(const float* from) noexcept {
    // NOLINTNEXTLINE(modernize-use-using): Clang drops the attributes from an alias.
    typedef float any __attribute__((vector_size(EZ_DETAIL_LANES * 4), may_alias));
    return *reinterpret_cast<const any*>(from);
}

/// `now - starts[i]`, subtracted as doubles so that it stays exact however late `now` is.
EZ_DETAIL_INLINE lanes load_elapsed(double now, const double* starts) noexcept {
    // NOLINTNEXTLINE(modernize-use-using): Clang drops the alignment from an alias.
    typedef double wide __attribute__((vector_size(EZ_DETAIL_LANES * 8), aligned(EZ_DETAIL_LANES * 4), may_alias));
    return __builtin_convertvector(now - *reinterpret_cast<const wide*>(starts), lanes);
}

#endif

/// Clamps to [0, 1]. GCC does not find the two instructions for it by itself.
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

/// A bit for each of 64 numbers that is at most `limit`.
EZ_DETAIL_INLINE std::uint64_t bits_up_to(const double* numbers, double limit) noexcept {
#if EZ_DETAIL_LANES > 1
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
#else
    std::uint64_t found = 0;
    for (std::size_t i = 0; i < 64; ++i) found |= std::uint64_t{numbers[i] <= limit} << i;
    return found;
#endif
}

EZ_DETAIL_INLINE void store(float* to, lanes value) noexcept { std::memcpy(to, &value, sizeof value); }

/// Writes `from + change * share` for `Count` floats. Of three, a fourth is read but not written.
template <std::size_t Count>
EZ_DETAIL_INLINE void store_blend(char* to, const float* from, const float* change, float share) noexcept {
#if EZ_DETAIL_LANES > 1
    if constexpr (Count > 2) {
        using four = float __attribute__((vector_size(16)));
        using two = float __attribute__((vector_size(8)));
        four value;
        four rest;
        std::memcpy(&value, from, sizeof value);
        std::memcpy(&rest, change, sizeof rest);
        value += rest * share;
        if constexpr (Count == 4) {
            std::memcpy(to, &value, sizeof value);
        } else {
            const two low{value[0], value[1]};
            std::memcpy(to, &low, sizeof low);
            reinterpret_cast<float*>(to)[2] = value[2];
        }
        return;
    }
#endif
    for (std::size_t i = 0; i < Count; ++i) reinterpret_cast<float*>(to)[i] = from[i] + change[i] * share;
}

}  // namespace EZ_DETAIL_SIMD

/// A float, or a vector of them.
template <class V>
concept real = std::same_as<V, float> || std::same_as<V, lanes>;

/// `value` in every lane.
template <real V>
EZ_DETAIL_INLINE constexpr V all_lanes(float value) noexcept {
    return value - V{};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
