// Vectors of floats, for each compiler.
#pragma once

#include <cstddef>
#include <cstring>
#include <ez/core/config.hpp>
#include <ez/detail/core/math.hpp>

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

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline namespace EZ_DETAIL_SIMD {

inline constexpr std::size_t lane_count = EZ_DETAIL_LANES;

}  // namespace EZ_DETAIL_SIMD

// What formulas ask of a single float, and `lanes` where there are no vectors.

EZ_DETAIL_INLINE constexpr float truncated(float x) noexcept {
    return static_cast<float>(static_cast<std::int32_t>(x));
}

/// 2 to the power of a whole number.
EZ_DETAIL_INLINE constexpr float power_of_two(float whole) noexcept {
    return __builtin_bit_cast(float, (static_cast<std::int32_t>(whole) + 127) << 23);
}

EZ_DETAIL_INLINE constexpr float square_root(float x) noexcept {
    if (!std::is_constant_evaluated()) return math::sqrt(x);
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

}}}  // namespace ez::detail

// `lanes` for GCC and Clang. Their vector extensions need no header and serve every instruction set.

#if EZ_DETAIL_LANES > 1 && defined(EZ_DETAIL_GNU)

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { inline namespace EZ_DETAIL_SIMD {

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
    for (std::size_t i = 0; i < lane_count; ++i) x[i] = math::sqrt(x[i]);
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

/// With more than two floats, `from` and `change` are rows of four that are aligned to 16 bytes.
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

}}}}  // namespace ez::detail

#endif

// `lanes` for MSVC, which has no vector extensions: a class over the intrinsics of SSE2 or AVX2.

#if EZ_DETAIL_LANES > 1 && defined(EZ_DETAIL_MSVC)

// Most intrinsics differ between the widths only in their prefix.
#if EZ_DETAIL_LANES == 8
#define EZ_DETAIL_MM(name) _mm256_##name
#else
#define EZ_DETAIL_MM(name) _mm_##name
#endif

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { inline namespace EZ_DETAIL_SIMD {

#if EZ_DETAIL_LANES == 8
using float_register = __m256;
using whole_register = __m256i;
#else
using float_register = __m128;
using whole_register = __m128i;
#endif

/// The outcome of a comparison: all the bits of a lane, or none.
struct lane_mask {
    float_register bits;
};

struct lanes {
    float_register floats;

    lanes() = default;
    EZ_DETAIL_INLINE lanes(float_register all) noexcept : floats(all) {}
    EZ_DETAIL_INLINE lanes(float each) noexcept : floats(EZ_DETAIL_MM(set1_ps)(each)) {}
};

static_assert(sizeof(lanes) == lane_count * sizeof(float), "ez: with MSVC a vector has 4 or 8 lanes.");

EZ_DETAIL_INLINE lanes operator+(lanes a, lanes b) noexcept { return EZ_DETAIL_MM(add_ps)(a.floats, b.floats); }
EZ_DETAIL_INLINE lanes operator-(lanes a, lanes b) noexcept { return EZ_DETAIL_MM(sub_ps)(a.floats, b.floats); }
EZ_DETAIL_INLINE lanes operator*(lanes a, lanes b) noexcept { return EZ_DETAIL_MM(mul_ps)(a.floats, b.floats); }
EZ_DETAIL_INLINE lanes operator/(lanes a, lanes b) noexcept { return EZ_DETAIL_MM(div_ps)(a.floats, b.floats); }

EZ_DETAIL_INLINE lanes& operator+=(lanes& a, lanes b) noexcept { return a = a + b; }
EZ_DETAIL_INLINE lanes& operator-=(lanes& a, lanes b) noexcept { return a = a - b; }
EZ_DETAIL_INLINE lanes& operator*=(lanes& a, lanes b) noexcept { return a = a * b; }
EZ_DETAIL_INLINE lanes& operator/=(lanes& a, lanes b) noexcept { return a = a / b; }

/// The same bits.
EZ_DETAIL_INLINE float_register as_floats(whole_register bits) noexcept {
#if EZ_DETAIL_LANES == 8
    return _mm256_castsi256_ps(bits);
#else
    return _mm_castsi128_ps(bits);
#endif
}

/// The sign bit is made from an integer, since /fp:fast may take -0.0F for 0.
EZ_DETAIL_INLINE lanes operator-(lanes x) noexcept {
    return EZ_DETAIL_MM(xor_ps)(x.floats, as_floats(EZ_DETAIL_MM(set1_epi32)(INT32_MIN)));
}

EZ_DETAIL_INLINE lane_mask operator<(lanes a, lanes b) noexcept {
#if EZ_DETAIL_LANES == 8
    return {_mm256_cmp_ps(a.floats, b.floats, _CMP_LT_OS)};
#else
    return {_mm_cmplt_ps(a.floats, b.floats)};
#endif
}

EZ_DETAIL_INLINE lane_mask operator>(lanes a, lanes b) noexcept { return b < a; }

EZ_DETAIL_INLINE constexpr float select(bool condition, float if_true, float if_false) noexcept {
    return condition ? if_true : if_false;
}

EZ_DETAIL_INLINE lanes select(lane_mask condition, lanes if_true, lanes if_false) noexcept {
#if EZ_DETAIL_LANES == 8
    return _mm256_blendv_ps(if_false.floats, if_true.floats, condition.bits);
#else
    return _mm_or_ps(_mm_and_ps(condition.bits, if_true.floats), _mm_andnot_ps(condition.bits, if_false.floats));
#endif
}

EZ_DETAIL_INLINE lanes truncated(lanes x) noexcept {
    return EZ_DETAIL_MM(cvtepi32_ps)(EZ_DETAIL_MM(cvttps_epi32)(x.floats));
}

EZ_DETAIL_INLINE lanes power_of_two(lanes whole) noexcept {
    const auto exponent =
        EZ_DETAIL_MM(add_epi32)(EZ_DETAIL_MM(cvttps_epi32)(whole.floats), EZ_DETAIL_MM(set1_epi32)(127));
    return as_floats(EZ_DETAIL_MM(slli_epi32)(exponent, 23));
}

EZ_DETAIL_INLINE lanes square_root(lanes x) noexcept { return EZ_DETAIL_MM(sqrt_ps)(x.floats); }

EZ_DETAIL_INLINE lanes load(const float* from) noexcept { return EZ_DETAIL_MM(load_ps)(from); }

EZ_DETAIL_INLINE lanes load_elapsed(double now, const double* starts) noexcept {
    const auto nows = EZ_DETAIL_MM(set1_pd)(now);
    const __m128 low = EZ_DETAIL_MM(cvtpd_ps)(EZ_DETAIL_MM(sub_pd)(nows, EZ_DETAIL_MM(load_pd)(starts)));
    const __m128 high =
        EZ_DETAIL_MM(cvtpd_ps)(EZ_DETAIL_MM(sub_pd)(nows, EZ_DETAIL_MM(load_pd)(starts + lane_count / 2)));
#if EZ_DETAIL_LANES == 8
    return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
#else
    return _mm_movelh_ps(low, high);
#endif
}

EZ_DETAIL_INLINE void store(float* to, lanes value) noexcept { EZ_DETAIL_MM(storeu_ps)(to, value.floats); }

/// For NaN the instruction gives its second operand.
EZ_DETAIL_INLINE lanes saturated(lanes x) noexcept {
    const float_register positive = EZ_DETAIL_MM(max_ps)(x.floats, EZ_DETAIL_MM(setzero_ps)());
    return EZ_DETAIL_MM(min_ps)(positive, EZ_DETAIL_MM(set1_ps)(1));
}

EZ_DETAIL_INLINE std::uint64_t bits_up_to(const double* numbers, double limit) noexcept {
    const __m128d limits = _mm_set1_pd(limit);
    std::uint64_t found = 0;
    for (std::size_t i = 64; i > 0; i -= 2) {
        const int two = _mm_movemask_pd(_mm_cmple_pd(_mm_loadu_pd(numbers + i - 2), limits));
        found = (found << 2U) | static_cast<std::uint32_t>(two);
    }
    return found;
}

template <std::size_t Count>
EZ_DETAIL_INLINE void store_blend(char* to, const float* from, const float* change, float share) noexcept {
    auto* out = reinterpret_cast<float*>(to);
    if constexpr (Count > 2) {
        const __m128 value = _mm_add_ps(_mm_loadu_ps(from), _mm_mul_ps(_mm_loadu_ps(change), _mm_set1_ps(share)));
        if constexpr (Count == 4) {
            _mm_storeu_ps(out, value);
        } else {
            _mm_storel_epi64(reinterpret_cast<__m128i*>(to), _mm_castps_si128(value));
            _mm_store_ss(out + 2, _mm_movehl_ps(value, value));
        }
    } else {
        for (std::size_t i = 0; i < Count; ++i) out[i] = from[i] + change[i] * share;
    }
}

}}}}  // namespace ez::detail

#undef EZ_DETAIL_MM

#endif

// The one vector abstraction: `lanes` behaves like a float, so a formula is written once for both.
// One of three back ends defines it, with its arithmetic, `<`, `>`, the functions that are given above for
// a float, and these:
//
//   load(from)                  From an array that starts on a cache line.
//   load_elapsed(now, starts)   `now - starts[i]`, subtracted as doubles so that it is exact however late `now` is.
//   store(to, value)            To any address.
//   saturated(x)                Clamps to [0, 1]. NaN gives 0.
//   bits_up_to(numbers, limit)  A bit for each of 64 doubles that is at most `limit`.
//   store_blend<Count>(to, from, change, share)
//                               Writes `from + change * share`. Three or four floats are read as an aligned vector.

// `?:` for each lane. A class cannot overload that, and a function in its place would slow unoptimised builds.
#if EZ_DETAIL_LANES > 1 && defined(EZ_DETAIL_MSVC)
#define EZ_DETAIL_SELECT(condition, if_true, if_false) select(condition, if_true, if_false)
#else
#define EZ_DETAIL_SELECT(condition, if_true, if_false) ((condition) ? (if_true) : (if_false))
#endif

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A float, or a vector of them.
template <class V>
concept real = std::same_as<V, float> || std::same_as<V, lanes>;

/// `value` in every lane.
template <real V>
EZ_DETAIL_INLINE constexpr V all_lanes(float value) noexcept {
    return value - V{};
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
