// Colours from text.
#pragma once

#include <ez/core/result.hpp>
#include <ez/value/color.hpp>
#include <string_view>

namespace ez::inline EZ_DETAIL_VERSION {

/// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, with any white space around it.
result<color> parse_color(std::string_view text);

}  // namespace ez::inline EZ_DETAIL_VERSION
