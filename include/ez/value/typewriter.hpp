// Text that appears letter by letter.
#pragma once

#include <ez/value/graphemes.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// The first `t` of the letters of a UTF-8 `text`, rounded down. A letter is a grapheme cluster, so an accent or a
/// joined emoji appears whole. The result points into `text`.
[[nodiscard]] constexpr std::string_view typewriter(std::string_view text, float t) noexcept {
    if (t >= 1) return text;
    std::size_t letters = 0;
    for (std::size_t at = 0; at < text.size(); at = detail::end_of_cluster(text, at)) ++letters;
    auto left = static_cast<std::size_t>(detail::clamped(t, 0.0F, 1.0F) * static_cast<float>(letters));
    std::size_t end = 0;
    for (; end < text.size() && left > 0; --left) end = detail::end_of_cluster(text, end);
    return text.substr(0, end);
}

}  // namespace ez::inline EZ_DETAIL_VERSION
