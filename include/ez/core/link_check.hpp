// Stops the link of a program in which a file with exceptions could get code of ez that cannot catch them.
// The linker keeps one copy of each inline function, so without this the order of the files would decide.
#pragma once

#include <ez/core/config.hpp>

// All that catches or cleans up is in the bodies. So a file without them and without exceptions suits any program.
#if EZ_DETAIL_EXCEPTIONS || !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_BODIES)

#if defined(_MSC_VER) && defined(_WIN32)

#if EZ_DETAIL_EXCEPTIONS
#pragma detect_mismatch("ez_must_be_compiled_with_exceptions_if_any_file_is", "on")
#else
#pragma detect_mismatch("ez_must_be_compiled_with_exceptions_if_any_file_is", "off")
#endif

#elif defined(__ELF__)

namespace ez::inline EZ_DETAIL_VERSION::detail {

// These linkers refuse a name that is thread-local in one file and not in another, and print it.
#if EZ_DETAIL_EXCEPTIONS
__attribute__((weak)) char ez_must_be_compiled_with_exceptions_if_any_file_is;
#else
__attribute__((weak)) __thread char ez_must_be_compiled_with_exceptions_if_any_file_is;
#endif

}  // namespace ez::inline EZ_DETAIL_VERSION::detail

#endif
#endif
