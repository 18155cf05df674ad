// Stops the link of a program in which a file with exceptions could get code of ez that cannot catch them.
// The linker keeps one copy of each inline function, so without this the order of the files would decide.
#pragma once

#include <ez/core/config.hpp>

// All that catches or cleans up is in the bodies. So a file without them and without exceptions suits any program.
#if EZ_DETAIL_EXCEPTIONS || !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_CORE) ||               \
    defined(EZ_DETAIL_COMPILES_TASKS) || defined(EZ_DETAIL_COMPILES_GRAPHS) || defined(EZ_DETAIL_COMPILES_JSON) || \
    defined(EZ_DETAIL_COMPILES_PANELS)

#if defined(_MSC_VER) && defined(_WIN32)

#if EZ_DETAIL_EXCEPTIONS
#pragma detect_mismatch("ez_must_be_compiled_with_exceptions_if_any_file_is", "on")
#else
#pragma detect_mismatch("ez_must_be_compiled_with_exceptions_if_any_file_is", "off")
#endif

#elif defined(__ELF__)

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

#define EZ_DETAIL_QUOTE(text) #text
#define EZ_DETAIL_LABEL(version) "ez_must_be_compiled_with_exceptions_if_any_file_is_" EZ_DETAIL_QUOTE(version)

// The linker keeps one copy of each of these two. If it has both, it finds the label in them twice, and prints it.
// A label within a function, unlike a variable, is still there after link-time optimisation.
#if EZ_DETAIL_EXCEPTIONS
__attribute__((used, noinline)) inline void compiled_with_exceptions() noexcept {
#else
__attribute__((used, noinline)) inline void compiled_without_exceptions() noexcept {
#endif
    __asm__(".globl " EZ_DETAIL_LABEL(EZ_DETAIL_VERSION) "\n"
            ".hidden " EZ_DETAIL_LABEL(EZ_DETAIL_VERSION) "\n"
            EZ_DETAIL_LABEL(EZ_DETAIL_VERSION) ":");
}

#undef EZ_DETAIL_LABEL
#undef EZ_DETAIL_QUOTE

}}}  // namespace ez::detail

#endif
#endif
