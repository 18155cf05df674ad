// Colours from text.
#pragma once

#include <ez/core/result.hpp>
#include <ez/value/color.hpp>
#include <string_view>

namespace ez::inline EZ_DETAIL_VERSION {

/// Reads a colour as CSS Color 4 writes it: `#rrggbb` and its kin, a name, `rgb()`, `hsl()`, `hwb()`, `lab()`, `lch()`,
/// `oklab()`, `oklch()` or `color()`. Also reads `rrggbb` and `0xrrggbb`. One outside sRGB is not clamped.
result<color> parse_color(std::string_view text);

namespace detail {

/// `parse_color`, with no call named in the error.
result<color> read_color(std::string_view text);

}  // namespace detail

}  // namespace ez::inline EZ_DETAIL_VERSION
