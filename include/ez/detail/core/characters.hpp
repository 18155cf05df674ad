// Kinds of character, whatever the C locale.
#pragma once

#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

constexpr char lower_case(char c) noexcept { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

constexpr bool is_letter(char c) noexcept { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }

constexpr bool continues_utf8(char c) noexcept { return (static_cast<unsigned char>(c) & 0xc0U) == 0x80U; }

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
