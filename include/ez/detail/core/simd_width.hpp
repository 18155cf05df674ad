// How many floats a vector holds, for this compiler and processor.
#pragma once

#include <cstddef>
#include <ez/core/config.hpp>

#if !defined(EZ_DETAIL_LANES)
#if defined(EZ_NO_SIMD) || !(defined(EZ_DETAIL_GNU) || defined(EZ_DETAIL_MSVC_SSE2))
#define EZ_DETAIL_LANES 1
#elif defined(__AVX512F__) && defined(EZ_DETAIL_GNU)
#define EZ_DETAIL_LANES 16
#elif defined(__AVX2__)
#define EZ_DETAIL_LANES 8
#elif defined(__SSE2__) || defined(EZ_DETAIL_MSVC_SSE2) || defined(__ARM_NEON) || defined(__wasm_simd128__)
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
inline namespace EZ_DETAIL_SIMD {

inline constexpr std::size_t lane_count = EZ_DETAIL_LANES;

}  // namespace EZ_DETAIL_SIMD
}  // namespace ez::inline EZ_DETAIL_VERSION::detail
