// A graph's variables and triggers, and the values that one animator has for them.
#pragma once

#include <ez/graph/names.hpp>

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

struct variable_table {
    names known;
    std::vector<variable_type> types;
    variable_values initial;
};

constexpr std::string_view name_of(variable_type type) noexcept {
    constexpr std::string_view all[] = {"a number", "a bool", "a text", "a trigger"};
    return all[static_cast<int>(type)];
}

}  // namespace detail
}  // namespace ez::inline EZ_DETAIL_VERSION
