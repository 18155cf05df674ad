// The values of each variable that make a difference to a graph, for the controls that set it.
#pragma once

#include <ez/editor/values.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace editing {

struct variable_hint {
    double low = 0;
    double high = 1;
    std::vector<std::string> cases;

    void cover(double number) noexcept { low = min_of(low, number), high = max_of(high, number); }
};

using variable_hints = std::unordered_map<std::string, variable_hint>;

/// A slider covers the points of blends, and goes well past each number that a condition compares with.
inline variable_hints hints_for_variables(const json& document, const std::vector<name_use>& uses) {
    variable_hints all;
    for (const name_use& use : uses) {
        if (use.kind != name_kind::variable) continue;
        variable_hint& hint = all[use.name];
        const json own = document[use.where];
        hint.cover(2 * own.number());
        if (use.written == name_use::way::condition) {
            const std::string condition = own.text();
            const std::size_t number = condition.find_first_not_of(" <>=!", condition.find(use.name) + use.name.size());
            if (number != none)
                hint.cover(2 * scanner{std::string_view{condition}.substr(number)}.take_number().value_or(0));
        } else if (use.where.last() == "variable") {
            const json cases = document[use.where.parent()]["cases"];
            for (const json::member& one : cases.members()) {
                hint.cover(scanner{one.key}.take_number().value_or(0));
                if (std::find(hint.cases.begin(), hint.cases.end(), one.key) == hint.cases.end())
                    hint.cases.push_back(one.key);
            }
        } else if (use.where.last() == "speed") {
            hint.cover(2);
        } else if (const std::size_t axis = index_in(use.where.last()); axis < 2) {
            const json points = document[use.where.parent().parent()]["points"];
            for (const json::member& one : points.members()) hint.cover(numbers_in(one.value["at"]).part[axis]);
        }
    }
    return all;
}

}}}}  // namespace ez::detail::editing
