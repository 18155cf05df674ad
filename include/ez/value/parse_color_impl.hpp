// The bodies of parse_color.hpp.
#pragma once

#include <ez/core/spelling.hpp>
#include <ez/value/parse_color.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

constexpr int hex_digit(char c) noexcept {
    if (is_digit(c)) return c - '0';
    return lower_case(c) >= 'a' && lower_case(c) <= 'f' ? lower_case(c) - 'a' + 10 : -1;
}

}  // namespace detail

EZ_DETAIL_BODY result<color> parse_color(std::string_view text) {
    const std::size_t first = detail::min_of(text.find_first_not_of(" \t\r\n"), text.size());
    const std::string_view code = text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
    const std::size_t digits = code.starts_with('#') ? code.size() - 1 : 0;
    bool valid = digits == 3 || digits == 4 || digits == 6 || digits == 8;
    const std::size_t width = digits > 4 ? 2 : 1;
    float parts[4] = {0, 0, 0, 1};
    for (std::size_t i = 0; valid && i < digits / width; ++i) {
        const int high = detail::hex_digit(code[1 + i * width]);
        const int low = detail::hex_digit(code[(i + 1) * width]);
        valid = high >= 0 && low >= 0;
        parts[i] = static_cast<float>(high * 16 + low) / 255;
    }
    if (valid) return color{parts[0], parts[1], parts[2], parts[3]};
    return error{errc::syntax, "ez: parse_color(" + detail::in_quotes(text) +
                                   "): not a colour. Write #rgb, #rgba, #rrggbb or #rrggbbaa."};
}

}  // namespace ez::inline EZ_DETAIL_VERSION
