// The bodies of the functions that edit a document.
#pragma once

#include <algorithm>
#include <ez/graph/editing.hpp>
#include <ez/graph/state_names.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

EZ_DETAIL_BODY std::vector<graph_link> links_of(const graph_document& source) {
    detail::names known;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < source.states.size(); ++i) {
        if (known.add(source.states[i].name) == places.size()) places.push_back(i);
    }
    std::vector<graph_link> links;
    links.reserve(source.transitions.size());
    for (const auto& entry : source.transitions) {
        const auto find = [&](const std::string& name) {
            const std::uint32_t found = detail::resolve_state(known, entry.group, name);
            return found != detail::no_index ? places[found] : graph_link::none;
        };
        links.push_back({find(entry.from), find(entry.to)});
    }
    return links;
}

namespace detail {

/// How `name` is written within `group`.
inline std::string relative_to(std::string_view name, std::string_view group) {
    return std::string{!group.empty() && name != group && is_within(name, group) ? name.substr(group.size() + 1)
                                                                                 : name};
}

/// Calls `fn` with the full name of each initial state, and stores what it leaves there.
template <std::invocable<std::string&> F>
void edit_initials(graph_document& source, F fn) {
    const auto edit = [&](std::string& initial, std::string group) {
        if (initial.empty()) return;
        std::string full = joined(group, initial);
        fn(full);
        if (!group.empty()) fn(group);
        initial = relative_to(full, group);
    };
    edit(source.initial, "");
    for (auto& state : source.states) edit(state.initial, state.name);
}

}  // namespace detail

EZ_DETAIL_BODY bool rename_state(graph_document& source, std::string_view state, std::string_view own_name) {
    const std::string old{state};
    const std::string fresh = detail::joined(detail::group_of(old), own_name);
    const auto exists = [&](const std::string& name) {
        return std::any_of(source.states.begin(), source.states.end(),
                           [&](const auto& one) { return one.name == name; });
    };
    if (own_name.empty() || own_name == "*" || own_name.find('/') != std::string_view::npos || exists(fresh) ||
        !exists(old))
        return false;
    const auto rename = [&](std::string& name) {
        if (detail::is_within(name, old)) name = fresh + name.substr(old.size());
    };
    const std::vector<graph_link> links = links_of(source);
    graph_document edited = source;
    detail::edit_initials(edited, rename);
    for (auto& one : edited.states) rename(one.name);
    for (std::size_t i = 0; i < links.size(); ++i) {
        auto& entry = edited.transitions[i];
        rename(entry.group);
        if (links[i].from != graph_link::none)
            entry.from = detail::relative_to(edited.states[links[i].from].name, entry.group);
        if (links[i].to != graph_link::none)
            entry.to = detail::relative_to(edited.states[links[i].to].name, entry.group);
    }
    // Within a group, the new name could hide a state outside it.
    const std::vector<graph_link> after = links_of(edited);
    if (!std::equal(links.begin(), links.end(), after.begin(),
                    [](graph_link a, graph_link b) { return a.from == b.from && a.to == b.to; }))
        return false;
    source = std::move(edited);
    return true;
}

EZ_DETAIL_BODY void remove_state(graph_document& source, std::string_view state) {
    const std::string old{state};
    const std::vector<graph_link> links = links_of(source);
    const auto gone = [&](std::size_t place) {
        return place != graph_link::none && detail::is_within(source.states[place].name, old);
    };
    std::vector<graph_document::transition_entry> kept;
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (!gone(links[i].from) && !gone(links[i].to) && !detail::is_within(source.transitions[i].group, old))
            kept.push_back(source.transitions[i]);
    }
    source.transitions = std::move(kept);
    detail::edit_initials(source, [&](std::string& name) {
        if (detail::is_within(name, old)) name.clear();
    });
    std::erase_if(source.states, [&](const auto& one) { return detail::is_within(one.name, old); });
}

}  // namespace ez::inline EZ_DETAIL_VERSION
