// The types of a graph's variables and triggers, and the values that one animator has for them.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>
#include <string>
#include <vector>

namespace ez::inline EZ_DETAIL_VERSION {

/// The type of a graph's variable.
enum class variable_type : std::uint8_t {
    number,   ///< A double.
    flag,     ///< A bool.
    text,     ///< A string.
    trigger,  ///< A bool that the transition it starts clears.
};

namespace detail {

/// A text variable's number is its place in `texts`.
struct variable_values {
    std::vector<double> numbers;
    std::vector<std::string> texts;

    [[nodiscard]] const std::string& text(std::uint32_t index) const noexcept {
        return texts[static_cast<std::size_t>(numbers[index])];
    }
};

}  // namespace detail
}  // namespace ez::inline EZ_DETAIL_VERSION
