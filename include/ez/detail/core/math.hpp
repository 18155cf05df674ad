// The functions of <cmath> that ez needs. The last bit of most differs from one C library to the next, so these are
// made of the operations that IEEE 754 fixes. They are good to about 1e-15.
#pragma once

#include <ez/detail/core/number.hpp>

// <cmath> is slow to compile, so it is left to the compilers that have no other way to name a square root.
#if !defined(EZ_DETAIL_GNU)
#include <math.h>  // NOLINT(modernize-deprecated-headers): not every <cmath> has std::sqrtf
#endif

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace math {

#if defined(EZ_DETAIL_GNU)
EZ_DETAIL_INLINE float sqrt(float x) noexcept { return __builtin_sqrtf(x); }
EZ_DETAIL_INLINE double sqrt(double x) noexcept { return __builtin_sqrt(x); }
#else
EZ_DETAIL_INLINE float sqrt(float x) noexcept { return ::sqrtf(x); }
EZ_DETAIL_INLINE double sqrt(double x) noexcept { return ::sqrt(x); }
#endif

inline constexpr double ln2 = 0.6931471805599453;

/// `first + x * (second + x * ...)`.
template <std::same_as<double>... Rest>
EZ_DETAIL_INLINE constexpr double series([[maybe_unused]] double x, double first, Rest... rest) noexcept {
    if constexpr (sizeof...(Rest) == 0) return first;
    else return first + x * series(x, rest...);
}

/// e^x - 1 for |x| up to ln 2 / 2.
inline double expm1_near_zero(double x) noexcept {
    return x * series(x, 1.0, 1 / 2.0, 1 / 6.0, 1 / 24.0, 1 / 120.0, 1 / 720.0, 1 / 5040.0, 1 / 40320.0, 1 / 362880.0,
                      1 / 3628800.0, 1 / 39916800.0, 1 / 479001600.0, 1 / 6227020800.0);
}

/// It gives 0 below -708, and stops growing at 709.
EZ_DETAIL_NOINLINE inline double exp(double x) noexcept {
    if (is_nan(x) || x < -708) return is_nan(x) ? x : 0;
    x = min_of(x, 709.0);
    const double twos = floor_of(x / ln2 + 0.5);
    // The first part of ln 2 has so few bits that its product is exact.
    const double rest = (x - twos * 0x1.62e42feep-1) - twos * 1.9082149292705877e-10;
    return (1 + expm1_near_zero(rest)) * __builtin_bit_cast(double, (static_cast<std::int64_t>(twos) + 1023) << 52U);
}

inline double expm1(double x) noexcept { return abs_of(x) < ln2 / 2 ? expm1_near_zero(x) : exp(x) - 1; }

/// For a normal number above zero.
inline double log(double x) noexcept {
    const auto bits = __builtin_bit_cast(std::int64_t, x);
    const std::int64_t twos = (bits - __builtin_bit_cast(std::int64_t, 0.7071067811865476)) >> 52U;
    const auto near_one = __builtin_bit_cast(double, bits - twos * (std::int64_t{1} << 52U));
    const double u = (near_one - 1) / (near_one + 1);
    return static_cast<double>(twos) * ln2 +
           2 * u *
               series(u * u, 1.0, 1 / 3.0, 1 / 5.0, 1 / 7.0, 1 / 9.0, 1 / 11.0, 1 / 13.0, 1 / 15.0, 1 / 17.0, 1 / 19.0);
}

/// The size of `x` to a power above zero, with the sign of `x`.
inline double signed_power(double x, double exponent) noexcept {
    if (!is_finite(x) || abs_of(x) < 0x1p-1000) return is_finite(x) ? 0 : x;
    const double size = exp(exponent * log(abs_of(x)));
    return x < 0 ? -size : size;
}

/// The sine of `x` plus so many quarter turns. Past a million, it is only as exact as `x` itself.
EZ_DETAIL_NOINLINE inline double shifted_sine(double x, std::uint32_t quarters) noexcept {
    if (!is_finite(x)) return x * 0;
    if (abs_of(x) > pi / 4) {
        const double whole = abs_of(x) < 0x1p50 ? floor_of(x * (2 / pi) + 0.5) : 0;
        x = abs_of(x) < 0x1p50 ? (x - whole * 0x1.921fb544p0) - whole * 6.077100506506192e-11 : 0;
        quarters += static_cast<std::uint32_t>(static_cast<std::int64_t>(whole));
    }
    const double value = quarters % 2 == 0
                             ? x * series(x * x, 1.0, -1 / 6.0, 1 / 120.0, -1 / 5040.0, 1 / 362880.0, -1 / 39916800.0,
                                          1 / 6227020800.0, -1 / 1307674368000.0)
                             : series(x * x, 1.0, -1 / 2.0, 1 / 24.0, -1 / 720.0, 1 / 40320.0, -1 / 3628800.0,
                                      1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0);
    return quarters % 4 < 2 ? value : -value;
}

inline double sin(double x) noexcept { return shifted_sine(x, 0); }
inline double cos(double x) noexcept { return shifted_sine(x, 1); }

/// The angle of a finite point, from -pi to pi.
EZ_DETAIL_NOINLINE inline double atan2(double y, double x) noexcept {
    const double low = min_of(abs_of(x), abs_of(y));
    const double high = max_of(abs_of(x), abs_of(y));
    if (!is_finite(x + y) || high == 0) return (x + y) * 0;
    // It counts from the nearest of the angles whose tangents are whole quarters.
    constexpr double known[] = {0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, pi / 4};
    const double tangent = low / high;
    const int index = static_cast<int>(tangent * 8 + 1) / 2;
    const double u = (tangent - index / 4.0) / (1 + tangent * (index / 4.0));
    double angle = known[index] + u * series(u * u, 1.0, -1 / 3.0, 1 / 5.0, -1 / 7.0, 1 / 9.0, -1 / 11.0, 1 / 13.0,
                                             -1 / 15.0, 1 / 17.0);
    if (abs_of(y) > abs_of(x)) angle = pi / 2 - angle;
    if (x < 0) angle = pi - angle;
    return y < 0 ? -angle : angle;
}

}}}}  // namespace ez::detail::math
EZ_DETAIL_END_EXACT
