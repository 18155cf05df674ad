// Curves from text, as other tools spell them.
#pragma once

#include <ez/core/result.hpp>
#include <ez/easing/curve.hpp>
#include <string_view>

namespace ez::inline EZ_DETAIL_VERSION {

/// Reads a curve's name as other libraries spell it, or a CSS keyword, `cubic-bezier()` or `steps()`.
/// A spelling that belongs to one library gives that library's curve. The C locale does not matter.
/// Text past 64 KiB is refused.
result<easing> parse_easing(std::string_view text);

/// Like `parse_easing`, and also reads CSS `linear()` point lists.
result<curve> parse_curve(std::string_view text);

namespace detail {

/// `parse_curve`, with no call named in the error.
result<curve> read_curve(std::string_view text);

}  // namespace detail

}  // namespace ez::inline EZ_DETAIL_VERSION
