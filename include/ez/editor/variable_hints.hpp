// The values of each variable that make a difference to a graph, for the controls that set it.
#pragma once

#include <algorithm>
#include <ez/detail/graph/condition.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct variable_hint {
    double low = 0;
    double high = 1;
    std::vector<std::string> cases;

    void cover(double number) noexcept { low = min_of(low, number), high = max_of(high, number); }
};

using variable_hints = std::unordered_map<std::string, variable_hint>;

/// The numbers that a condition compares variables with.
inline void add_condition_hints(std::string_view condition, variable_hints& all) {
    for (scanner in{condition}; !in.at_end();) {
        const char next = in.peek();
        const std::string word{in.take_while(is_word_letter)};
        if (word.empty()) in.take({&next, 1});
        in.take_while([](char c) { return std::string_view{" <>=!"}.find(c) != std::string_view::npos; });
        const auto found = all.find(word);
        if (found != all.end()) found->second.cover(2 * in.take_number().value_or(0));
    }
}

/// The cases of the switches and the points of the blends anywhere within `settings`.
inline void add_controller_hints(const params& settings, variable_hints& all) {
    for (const params::field& one : settings["cases"].fields()) {
        variable_hint& hint = all[settings.text("variable")];
        hint.cover(scanner{one.key}.take_number().value_or(0));
        if (std::find(hint.cases.begin(), hint.cases.end(), one.key) == hint.cases.end()) hint.cases.push_back(one.key);
    }
    const std::span<const params> axes = settings["variables"].items();
    for (const params& blended : settings["points"].items()) {
        const std::span<const params> at = blended["at"].items();
        for (std::size_t i = 0; i < axes.size(); ++i)
            all[std::string{axes[i].as_text()}].cover(i < at.size() ? at[i].as_number() : blended.number("at"));
    }
    for (const params& item : settings.items()) add_controller_hints(item, all);
    for (const params::field& one : settings.fields()) add_controller_hints(one.value, all);
}

/// A slider covers the points of blends, and goes well past each number that a condition compares with.
inline variable_hints hints_for_variables(const graph_document& source) {
    variable_hints all;
    for (const params::field& variable : source.variables) all[variable.key].cover(2 * variable.value.as_number());
    for (const graph_document::transition_entry& entry : source.transitions) add_condition_hints(entry.when, all);
    for (const graph_document::state_entry& entry : source.states) {
        if (!entry.speed_variable.empty()) all[entry.speed_variable].cover(2);
        for (const params& settings : entry.controllers) add_controller_hints(settings, all);
    }
    return all;
}

}}}}  // namespace ez::detail::ui
