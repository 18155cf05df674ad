// What formulas ask of a single float, and `lanes` where there are no vectors.
#pragma once

#include <cstring>
#include <ez/detail/core/math.hpp>
#include <ez/detail/core/number.hpp>
#include <ez/detail/core/simd_width.hpp>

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

#if EZ_DETAIL_LANES == 1
inline namespace EZ_DETAIL_SIMD {

using lanes = float;

EZ_DETAIL_INLINE lanes load(const float* from) noexcept { return *from; }

EZ_DETAIL_INLINE lanes load_elapsed(double now, const double* starts) noexcept {
    return static_cast<float>(now - *starts);
}

EZ_DETAIL_INLINE void store(float* to, lanes value) noexcept { std::memcpy(to, &value, sizeof value); }

EZ_DETAIL_INLINE lanes saturated(lanes x) noexcept {
    x = x > 0.0F ? x : 0.0F;
    return x < 1.0F ? x : 1.0F;
}

EZ_DETAIL_INLINE std::uint64_t bits_up_to(const double* numbers, double limit) noexcept {
    std::uint64_t found = 0;
    for (std::size_t i = 0; i < 64; ++i) found |= std::uint64_t{numbers[i] <= limit} << i;
    return found;
}

template <std::size_t Count>
EZ_DETAIL_INLINE void store_blend(char* to, const float* from, const float* change, float share) noexcept {
    for (std::size_t i = 0; i < Count; ++i) reinterpret_cast<float*>(to)[i] = from[i] + change[i] * share;
}

}  // namespace EZ_DETAIL_SIMD
#endif

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
