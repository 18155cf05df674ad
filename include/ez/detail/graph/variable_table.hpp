// A graph's variables and triggers, by name.
#pragma once

#include <ez/detail/graph/names.hpp>
#include <ez/detail/graph/variables.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct variable_table {
    names known;
    std::vector<variable_type> types;
    variable_values initial;
};

constexpr std::string_view name_of(variable_type type) noexcept {
    constexpr std::string_view all[] = {"a number", "a bool", "a text", "a trigger"};
    return all[static_cast<int>(type)];
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
