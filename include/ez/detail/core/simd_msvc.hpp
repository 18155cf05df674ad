// `lanes` for MSVC, which has no vector extensions: a class over the intrinsics of SSE2 or AVX2.
#pragma once

#include <ez/detail/core/number.hpp>
#include <ez/detail/core/simd_width.hpp>

#if EZ_DETAIL_LANES > 1 && defined(EZ_DETAIL_MSVC)

// Most intrinsics differ between the widths only in their prefix.
#if EZ_DETAIL_LANES == 8
#define EZ_DETAIL_MM(name) _mm256_##name
#else
#define EZ_DETAIL_MM(name) _mm_##name
#endif

namespace ez::inline EZ_DETAIL_VERSION::detail {
inline namespace EZ_DETAIL_SIMD {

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

}  // namespace EZ_DETAIL_SIMD
}  // namespace ez::inline EZ_DETAIL_VERSION::detail

#undef EZ_DETAIL_MM

#endif
