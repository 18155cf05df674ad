// Text that appears letter by letter.
#pragma once

#include <ez/core/characters.hpp>
#include <ez/core/number.hpp>
#include <string_view>

namespace ez::inline EZ_DETAIL_VERSION {

/// The first `t` of the code points of `text`, rounded down; never a part of a UTF-8 sequence.
/// The result points into `text`.
[[nodiscard]] constexpr std::string_view typewriter(std::string_view text, float t) noexcept {
    if (t >= 1) return text;
    std::size_t letters = 0;
    for (const char c : text) letters += detail::continues_utf8(c) ? 0U : 1U;
    auto left = static_cast<std::size_t>(detail::clamped(t, 0.0F, 1.0F) * static_cast<float>(letters));
    std::size_t end = 0;
    for (; end < text.size() && left > 0; --left) {
        ++end;
        while (end < text.size() && detail::continues_utf8(text[end])) ++end;
    }
    return text.substr(0, end);
}

}  // namespace ez::inline EZ_DETAIL_VERSION
