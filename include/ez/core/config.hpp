// The version, and what differs between compilers.
#pragma once

/// The library's version, in three parts.
#define EZ_VERSION_MAJOR 0
#define EZ_VERSION_MINOR 1
#define EZ_VERSION_PATCH 1

#if defined(__GNUC__)
#define EZ_DETAIL_INLINE __attribute__((always_inline)) inline
#define EZ_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define EZ_DETAIL_NOINLINE __attribute__((noinline))
#define EZ_DETAIL_COLD __attribute__((noinline, cold))
#define EZ_DETAIL_PREFETCH(address) __builtin_prefetch(address)
#define EZ_DETAIL_LIKELY(condition) __builtin_expect(static_cast<long>(condition), 1)
#define EZ_DETAIL_UNROLL _Pragma("GCC unroll 4")
#else
#define EZ_DETAIL_PREFETCH(address) static_cast<void>(address)
#define EZ_DETAIL_UNROLL
#define EZ_DETAIL_LIKELY(condition) (condition)
#define EZ_DETAIL_INLINE inline
#define EZ_DETAIL_INLINE_LAMBDA
#define EZ_DETAIL_NOINLINE
#define EZ_DETAIL_COLD
#endif

// Marks the body of an engine function, which is declared apart from it.
#define EZ_DETAIL_BODY inline

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define EZ_DETAIL_EXCEPTIONS 1
#else
#define EZ_DETAIL_EXCEPTIONS 0
#endif

#if defined(__SANITIZE_ADDRESS__)
#define EZ_DETAIL_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define EZ_DETAIL_ASAN 1
#endif
#endif
