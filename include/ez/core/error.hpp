// What went wrong, for programs and for people.
#pragma once

#include <cstdio>
#include <ez/core/errc.hpp>
#include <string>

namespace ez::inline EZ_DETAIL_VERSION {

/// A refused call or input.
struct error {
    errc code{};          ///< For programs.
    std::string message;  ///< For people: the call, the cause and the cure.
};

namespace detail {

inline void print_error(const error& fault) noexcept {
    static_cast<void>(std::fprintf(stderr, "%s\n", fault.message.c_str()));
}

}  // namespace detail
}  // namespace ez::inline EZ_DETAIL_VERSION
