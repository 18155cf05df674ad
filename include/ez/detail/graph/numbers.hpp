// A value as data gives it, and as the mixer holds it.
#pragma once

#include <array>
#include <cstddef>
#include <ez/core/config.hpp>
#include <string>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Up to four numbers, in the order x, y, z, w or r, g, b, a. A text is its number in a table.
using quad = std::array<double, 4>;

/// The `count` of a text.
inline constexpr std::size_t width_of_text = 5;

struct numbers {
    quad part{};
    std::size_t count = 0;
    std::string text{};

    /// A word such as "gold", which is a colour unless the value is a text.
    [[nodiscard]] bool may_be_text() const noexcept { return count == 4 && !text.empty(); }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
