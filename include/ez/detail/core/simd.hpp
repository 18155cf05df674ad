// The one vector abstraction: `lanes` behaves like a float, so a formula is written once for both.
// One of three back ends defines it, with its arithmetic, `<`, `>`, the functions that simd_scalar.hpp has for
// a float, and these:
//
//   load(from)                  From an array that starts on a cache line.
//   load_elapsed(now, starts)   `now - starts[i]`, subtracted as doubles so that it is exact however late `now` is.
//   store(to, value)            To any address.
//   saturated(x)                Clamps to [0, 1]. NaN gives 0.
//   bits_up_to(numbers, limit)  A bit for each of 64 doubles that is at most `limit`.
//   store_blend<Count>(to, from, change, share)
//                               Writes `from + change * share`. Three or four floats are read as an aligned vector.
#pragma once

#include <ez/detail/core/simd_gnu.hpp>
#include <ez/detail/core/simd_msvc.hpp>
#include <ez/detail/core/simd_scalar.hpp>

// `?:` for each lane. A class cannot overload that, and a function in its place would slow unoptimised builds.
#if EZ_DETAIL_LANES > 1 && defined(EZ_DETAIL_MSVC)
#define EZ_DETAIL_SELECT(condition, if_true, if_false) select(condition, if_true, if_false)
#else
#define EZ_DETAIL_SELECT(condition, if_true, if_false) ((condition) ? (if_true) : (if_false))
#endif

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A float, or a vector of them.
template <class V>
concept real = std::same_as<V, float> || std::same_as<V, lanes>;

/// `value` in every lane.
template <real V>
EZ_DETAIL_INLINE constexpr V all_lanes(float value) noexcept {
    return value - V{};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
