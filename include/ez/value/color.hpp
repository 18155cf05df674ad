// Colours in sRGB, and reading them from text.
#pragma once

#include <ez/core/result.hpp>
#include <ez/core/spelling.hpp>
#include <ez/value/lerp.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// An sRGB colour with straight alpha, each part from 0 to 1.
struct color {
    float r = 0;  ///< Red.
    float g = 0;  ///< Green.
    float b = 0;  ///< Blue.
    float a = 1;  ///< Opacity.

    /// Compares all four parts.
    friend constexpr bool operator==(const color&, const color&) noexcept = default;
};

namespace detail {

/// The progress of a colour's channels when its alpha has gone `t` of the way from `from` by
/// `change`. Blending them by it equals premultiplying, blending and dividing again.
EZ_DETAIL_INLINE constexpr float premultiplied_progress(float from, float change, float t) noexcept {
    const float alpha = from + change * t;
    if (change == 0) return t;
    if (alpha > 0) return (from + change) * t / alpha;
    return change < 0 ? 0 : 1;
}

constexpr int hex_digit(char c) noexcept {
    if (is_digit(c)) return c - '0';
    return lower_case(c) >= 'a' && lower_case(c) <= 'f' ? lower_case(c) - 'a' + 10 : -1;
}

}  // namespace detail

/// Blends colours in sRGB with premultiplied alpha, so that a transparent end lends no tint.
template <>
struct traits<color> {
    /// Unclamped, like every `lerp`.
    static constexpr color lerp(const color& a, const color& b, float t) noexcept {
        const float share = detail::premultiplied_progress(a.a, b.a - a.a, t);
        return {detail::blend_numbers(a.r, b.r, share), detail::blend_numbers(a.g, b.g, share),
                detail::blend_numbers(a.b, b.b, share), detail::blend_numbers(a.a, b.a, t)};
    }
};

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, with any white space around it.
inline result<color> parse_color(std::string_view text) {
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
