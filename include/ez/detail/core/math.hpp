// The functions of <cmath> that sequences need. That header is slow to compile, so it is left to the compilers
// that have no other way to name them.
#pragma once

#include <ez/core/config.hpp>

#if defined(EZ_DETAIL_GNU)
#define EZ_DETAIL_MATH(name) __builtin_##name
#else
#include <math.h>  // NOLINT(modernize-deprecated-headers): not every <cmath> has std::sqrtf
#define EZ_DETAIL_MATH(name) ::name
#endif

namespace ez::inline EZ_DETAIL_VERSION::detail::libm {

EZ_DETAIL_INLINE float sqrt(float x) noexcept { return EZ_DETAIL_MATH(sqrtf)(x); }
EZ_DETAIL_INLINE double sqrt(double x) noexcept { return EZ_DETAIL_MATH(sqrt)(x); }
EZ_DETAIL_INLINE double sin(double x) noexcept { return EZ_DETAIL_MATH(sin)(x); }
EZ_DETAIL_INLINE double cos(double x) noexcept { return EZ_DETAIL_MATH(cos)(x); }
EZ_DETAIL_INLINE double exp(double x) noexcept { return EZ_DETAIL_MATH(exp)(x); }
EZ_DETAIL_INLINE double expm1(double x) noexcept { return EZ_DETAIL_MATH(expm1)(x); }
EZ_DETAIL_INLINE double atan2(double y, double x) noexcept { return EZ_DETAIL_MATH(atan2)(y, x); }

}  // namespace ez::inline EZ_DETAIL_VERSION::detail::libm

#undef EZ_DETAIL_MATH
