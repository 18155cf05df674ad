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

// clang-cl defines `_MSC_VER` and not `__GNUC__`. It has the extensions of GCC, and the layouts of MSVC.
#if defined(__GNUC__) || defined(__clang__)
#define EZ_DETAIL_GNU 1
#elif defined(_MSC_VER)
#define EZ_DETAIL_MSVC 1
// ARM64EC defines `_M_X64` too, but only emulates its vectors.
#if (defined(_M_X64) && !defined(_M_ARM64EC)) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define EZ_DETAIL_MSVC_SSE2 1
#endif
#endif

// Before 19.44, MSVC may wrongly initialise an object that holds one empty class twice, as some steps do.
#if !defined(_MSC_VER)
#define EZ_DETAIL_NO_UNIQUE_ADDRESS [[no_unique_address]]
#elif __has_cpp_attribute(msvc::no_unique_address) && (defined(__clang__) || _MSC_VER >= 1944)
#define EZ_DETAIL_NO_UNIQUE_ADDRESS [[msvc::no_unique_address]]
#else
#define EZ_DETAIL_NO_UNIQUE_ADDRESS
#endif

// A function that is `HOT` takes in all that it calls, but for those that are `HOT`, `COLD` or `NOINLINE` themselves.
// One that is `COLD` is compiled for size, which also takes less time.
#if defined(EZ_DETAIL_GNU)
#define EZ_DETAIL_INLINE __attribute__((always_inline)) inline
#define EZ_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define EZ_DETAIL_NOINLINE __attribute__((noinline))
#define EZ_DETAIL_COLD __attribute__((noinline, cold))
#define EZ_DETAIL_HOT __attribute__((noinline, flatten))
#define EZ_DETAIL_PREFETCH(address) __builtin_prefetch(address)
#define EZ_DETAIL_LIKELY(condition) __builtin_expect(static_cast<long>(condition), 1)
#define EZ_DETAIL_UNROLL _Pragma("GCC unroll 4")
#define EZ_DETAIL_FRAME_ADDRESS() __builtin_frame_address(0)
#elif defined(EZ_DETAIL_MSVC)
#include <intrin.h>
#define EZ_DETAIL_INLINE __forceinline
#if __has_cpp_attribute(msvc::forceinline)
#define EZ_DETAIL_INLINE_LAMBDA [[msvc::forceinline]]
#else
#define EZ_DETAIL_INLINE_LAMBDA
#endif
#define EZ_DETAIL_NOINLINE __declspec(noinline)
#define EZ_DETAIL_COLD __declspec(noinline)
#define EZ_DETAIL_HOT __declspec(noinline)
#if defined(EZ_DETAIL_MSVC_SSE2)
#define EZ_DETAIL_PREFETCH(address) _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0)
#elif defined(_M_ARM64)
#define EZ_DETAIL_PREFETCH(address) __prefetch(address)
#else
#define EZ_DETAIL_PREFETCH(address) static_cast<void>(address)
#endif
#define EZ_DETAIL_LIKELY(condition) (condition)
#define EZ_DETAIL_UNROLL
#define EZ_DETAIL_FRAME_ADDRESS() _AddressOfReturnAddress()
#else
#define EZ_DETAIL_PREFETCH(address) static_cast<void>(address)
#define EZ_DETAIL_UNROLL
#define EZ_DETAIL_LIKELY(condition) (condition)
#define EZ_DETAIL_INLINE inline
#define EZ_DETAIL_INLINE_LAMBDA
#define EZ_DETAIL_NOINLINE
#define EZ_DETAIL_COLD
#define EZ_DETAIL_HOT
#define EZ_DETAIL_FRAME_ADDRESS() nullptr
#endif

// Every header puts its code between these two, so that no product is fused with a sum. That would round once where
// other machines round twice. GCC inlines such code into the game's only by force, so it is told only where it could
// fuse.
#if defined(__clang__)
// Where Clang ignores `float_control`, the end goes back to what the command line says.
#define EZ_DETAIL_PRAGMA_IF_KNOWN(text)                                                                      \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wignored-pragmas\"") _Pragma(text) \
        _Pragma("clang diagnostic pop")
#define EZ_DETAIL_BEGIN_EXACT EZ_DETAIL_PRAGMA_IF_KNOWN("float_control(push)") _Pragma("STDC FP_CONTRACT OFF")
#define EZ_DETAIL_END_EXACT _Pragma("STDC FP_CONTRACT DEFAULT") EZ_DETAIL_PRAGMA_IF_KNOWN("float_control(pop)")
#elif defined(__GNUC__) && (defined(__FP_FAST_FMA) || defined(__FP_FAST_FMAF)) && defined(__OPTIMIZE__)
// Its vectoriser fuses the products of quaternions in spite of that.
#define EZ_DETAIL_BEGIN_EXACT \
    _Pragma("GCC push_options") _Pragma("GCC optimize(\"fp-contract=off\", \"no-tree-vectorize\")")
#define EZ_DETAIL_END_EXACT _Pragma("GCC pop_options")
#define EZ_DETAIL_INLINE_ENTRY inline
#else
#define EZ_DETAIL_BEGIN_EXACT
#define EZ_DETAIL_END_EXACT
#endif

// For a function that the game calls, and whose arithmetic would be fused if GCC were forced to inline it there.
#if !defined(EZ_DETAIL_INLINE_ENTRY)
#define EZ_DETAIL_INLINE_ENTRY EZ_DETAIL_INLINE
#endif

// Marks the body of a function that is declared apart from it. Bodies are in the files named `*_impl.hpp`, which
// the public headers include unless EZ_SEPARATE_COMPILATION leaves them to one file of the program.
// The classes of <ez/fwd.hpp> have it on their declarations too, so that a call without the body gets a warning.
#if defined(EZ_SEPARATE_COMPILATION)
#define EZ_DETAIL_BODY
#else
#define EZ_DETAIL_BODY inline
#endif

// The same for a constant. GCC's inline ones would clash with a plain one, where some files are header-only.
#if defined(EZ_SEPARATE_COMPILATION) && defined(__ELF__)
#define EZ_DETAIL_CONSTANT extern __attribute__((weak))
#else
#define EZ_DETAIL_CONSTANT EZ_DETAIL_BODY
#endif

// Checks an invariant of ez's own. No mistake of a user's can break one, so only ez's tests define EZ_CHECK_INVARIANTS.
#if defined(EZ_CHECK_INVARIANTS)
#include <cassert>
#define EZ_DETAIL_ASSERT(condition) assert(condition)
#else
#define EZ_DETAIL_ASSERT(condition) static_cast<void>(0)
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
