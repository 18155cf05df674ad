// The bodies of graph/document.hpp.
#pragma once

#include <algorithm>
#include <ez/detail/graph/names.hpp>
#include <ez/graph/document.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY graph_document& graph_document::start_at(std::string name) {
    initial = std::move(name);
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::variable(std::string name, params first) {
    variables.push_back({std::move(name), std::move(first)});
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::trigger(std::string name) {
    triggers.push_back(std::move(name));
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::trigger(std::string name, trigger_options options) {
    if (options != trigger_options{}) expiring.push_back({options, name});
    return trigger(std::move(name));
}

EZ_DETAIL_BODY graph_document& graph_document::layer(std::string name, layer_options options) {
    layers.push_back({std::move(options), std::move(name)});
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::transition(std::initializer_list<std::string> from, std::string to,
                                                          transition_options options) {
    if (from.size() == 0) return transition(std::string{}, std::move(to), std::move(options));
    options.also_from.insert(options.also_from.begin(), from.begin() + 1, from.end());
    return transition(*from.begin(), std::move(to), std::move(options));
}

EZ_DETAIL_BODY graph_document& graph_document::state(std::string name, state_options options) {
    states.push_back({std::move(options), std::move(name)});
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::controller(params settings) {
    if (!states.empty()) states.back().controllers.push_back(std::move(settings));
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::transition(std::string from, std::string to,
                                                          transition_options options) {
    transitions.push_back({std::move(options), std::move(from), std::move(to)});
    return *this;
}

namespace detail {

/// The states of a document by their full names. Of two with one name, the first counts.
struct listed_states {
    explicit listed_states(const graph_document& whole) : source(whole) {
        for (std::size_t i = 0; i < source.states.size(); ++i) {
            if (known.add(source.states[i].name) == places.size()) places.push_back(i);
        }
    }

    /// At the top of a layer, a document has the names in full.
    [[nodiscard]] std::string prefix_in(const transition_options& entry) const {
        return prefix_of(source, layer_of(source, entry.group));
    }

    [[nodiscard]] std::size_t find(const transition_options& entry, std::string_view name) const {
        const std::uint32_t found = resolve_state(known, prefix_in(entry), entry.group, name);
        return found != no_index ? places[found] : graph_link::none;
    }

    const graph_document& source;
    names known;
    std::vector<std::size_t> places;
};

/// Gives false if the transition has lost its group, its target or all its sources.
inline bool follow_states(state_change& change, const std::string& prefix, graph_document::transition_entry& entry) {
    if (!entry.group.empty() && change.renamed(entry.group).empty()) return false;
    const auto follow_all = [&](std::vector<std::string>& all) {
        std::vector<std::string> kept;
        for (std::string& name : all) {
            if (change.follow(name, prefix, entry.group)) kept.push_back(std::move(name));
        }
        all = std::move(kept);
    };
    entry.also_from.insert(entry.also_from.begin(), std::move(entry.from));
    follow_all(entry.also_from);
    follow_all(entry.except);
    if (entry.also_from.empty() || !change.follow(entry.to, prefix, entry.group)) return false;
    entry.from = std::move(entry.also_from.front());
    entry.also_from.erase(entry.also_from.begin());
    if (!entry.group.empty()) entry.group = change.renamed(entry.group);
    return true;
}

/// Gives false, and changes nothing, if a transition could then no longer name a state.
inline bool change_states(graph_document& source, state_change::renaming renamed) {
    const listed_states before{source};
    state_change change{before.known, std::move(renamed)};
    graph_document edited = source;
    edited.transitions.clear();
    for (graph_document::transition_entry entry : source.transitions) {
        if (follow_states(change, before.prefix_in(entry), entry)) edited.transitions.push_back(std::move(entry));
    }
    change.follow_initial(edited.initial, "");
    for (graph_document::layer_entry& layer : edited.layers) change.follow_initial(layer.initial, layer.name + ':');
    for (graph_document::state_entry& state : edited.states) {
        change.follow_initial(state.initial, state.name + '/');
        state.name = change.renamed(state.name);
    }
    std::erase_if(edited.states, [](const graph_document::state_entry& state) { return state.name.empty(); });
    if (!change.hides_a_state) source = std::move(edited);
    return !change.hides_a_state;
}

}  // namespace detail

EZ_DETAIL_BODY std::vector<graph_link> links_of(const graph_document& source) {
    const detail::listed_states states{source};
    std::vector<graph_link> links;
    links.reserve(source.transitions.size());
    for (const auto& entry : source.transitions)
        links.push_back({states.find(entry, entry.from), states.find(entry, entry.to)});
    return links;
}

EZ_DETAIL_BODY std::vector<graph_link> further_links_of(const graph_document& source) {
    const detail::listed_states states{source};
    std::vector<graph_link> links;
    for (const auto& entry : source.transitions) {
        for (const std::string& name : entry.also_from)
            links.push_back({states.find(entry, name), states.find(entry, entry.to)});
    }
    return links;
}

EZ_DETAIL_BODY bool rename_state(graph_document& source, std::string_view state, std::string_view own_name) {
    const std::string old{state};
    const std::uint32_t layer = detail::layer_of(source, old);
    const std::string prefix = detail::prefix_of(source, layer);
    if (own_name.starts_with(prefix)) own_name.remove_prefix(prefix.size());
    const std::string fresh = detail::group_of(old).empty() ? prefix + std::string{own_name}
                                                            : detail::joined(detail::group_of(old), own_name);
    const auto exists = [&](const std::string& name) {
        return std::any_of(source.states.begin(), source.states.end(),
                           [&](const auto& one) { return one.name == name; });
    };
    if (own_name.empty() || own_name == "*" || own_name.find('/') != std::string_view::npos || exists(fresh) ||
        !exists(old) || detail::layer_of(source, fresh) != layer)
        return false;
    return detail::change_states(source, detail::state_change::moving(old, fresh));
}

EZ_DETAIL_BODY void remove_state(graph_document& source, std::string_view state) {
    detail::change_states(source, detail::state_change::moving(std::string{state}, {}));
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
