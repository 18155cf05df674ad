// The version, and what differs between compilers.
#pragma once

/// The library's version, in three parts.
#define EZ_VERSION_MAJOR 0
#define EZ_VERSION_MINOR 2
#define EZ_VERSION_PATCH 0

// Every name lies in a namespace of its version, so that the linker never joins the code of two versions.
#define EZ_DETAIL_SPELL_VERSION(major, minor, patch) v##major##_##minor##_##patch
#define EZ_DETAIL_NAME_VERSION(major, minor, patch) EZ_DETAIL_SPELL_VERSION(major, minor, patch)
#define EZ_DETAIL_VERSION EZ_DETAIL_NAME_VERSION(EZ_VERSION_MAJOR, EZ_VERSION_MINOR, EZ_VERSION_PATCH)

#define EZ_DETAIL_NO_UNIQUE_ADDRESS [[no_unique_address]]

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

// Marks the body of a function that is declared apart from it. Bodies are in the files named `*_impl.hpp`, which
// the public headers include unless EZ_SEPARATE_COMPILATION leaves them to one file of the program.
#if defined(EZ_SEPARATE_COMPILATION)
#define EZ_DETAIL_BODY
#else
#define EZ_DETAIL_BODY inline
#endif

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
