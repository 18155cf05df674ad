// The bodies of graph/document.hpp.
#pragma once

#include <algorithm>
#include <ez/detail/graph/names.hpp>
#include <ez/graph/document.hpp>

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

/// Finds the states that the names in a document's transitions mean.
class state_finder {
public:
    explicit state_finder(const graph_document& source) : source_(source) {
        for (std::size_t i = 0; i < source.states.size(); ++i) {
            if (known_.add(source.states[i].name) == places_.size()) places_.push_back(i);
        }
    }

    [[nodiscard]] std::size_t find(const transition_options& entry, std::string_view name) const {
        const std::uint32_t found = resolve_state(source_, known_, entry.group, name);
        return found != no_index ? places_[found] : graph_link::none;
    }

    /// What every name of every transition means, in the order of `each_name`.
    [[nodiscard]] std::vector<std::size_t> find_all() const {
        std::vector<std::size_t> all;
        for (const auto& entry : source_.transitions)
            each_name(entry, [&](const std::string& name) { all.push_back(find(entry, name)); });
        return all;
    }

    template <std::derived_from<transition_options> Entry, object F>
    static void each_name(Entry& entry, F fn) {
        fn(entry.from), fn(entry.to);
        for (auto& name : entry.also_from) fn(name);
        for (auto& name : entry.except) fn(name);
    }

private:
    const graph_document& source_;
    names known_;
    std::vector<std::size_t> places_;
};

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
    for (auto& layer : source.layers) {
        std::string full = layer.name + ':' + layer.initial;
        if (!layer.initial.empty()) fn(full), layer.initial = full.substr(min_of(full.size(), layer.name.size() + 1));
    }
}

}  // namespace detail

EZ_DETAIL_BODY std::vector<graph_link> links_of(const graph_document& source) {
    const detail::state_finder states{source};
    std::vector<graph_link> links;
    links.reserve(source.transitions.size());
    for (const auto& entry : source.transitions)
        links.push_back({states.find(entry, entry.from), states.find(entry, entry.to)});
    return links;
}

EZ_DETAIL_BODY std::vector<graph_link> further_links_of(const graph_document& source) {
    const detail::state_finder states{source};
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
    const auto rename = [&](std::string& name) {
        if (detail::is_within(name, old)) name = fresh + name.substr(old.size());
    };
    const std::vector<std::size_t> meant = detail::state_finder{source}.find_all();
    graph_document edited = source;
    detail::edit_initials(edited, rename);
    for (auto& one : edited.states) rename(one.name);
    std::size_t next = 0;
    for (auto& entry : edited.transitions) {
        rename(entry.group);
        detail::state_finder::each_name(entry, [&](std::string& name) {
            if (const std::size_t place = meant[next++]; place != graph_link::none)
                name = detail::relative_to(edited.states[place].name, entry.group);
        });
    }
    // Within a group, the new name could hide a state outside it.
    if (detail::state_finder{edited}.find_all() != meant) return false;
    source = std::move(edited);
    return true;
}

EZ_DETAIL_BODY void remove_state(graph_document& source, std::string_view state) {
    const std::string old{state};
    const detail::state_finder states{source};
    std::vector<graph_document::transition_entry> kept;
    for (graph_document::transition_entry entry : source.transitions) {
        const auto gone = [&](const std::string& name) {
            const std::size_t place = states.find(entry, name);
            return place != graph_link::none && detail::is_within(source.states[place].name, old);
        };
        std::erase_if(entry.also_from, gone);
        std::erase_if(entry.except, gone);
        if (gone(entry.from) && !entry.also_from.empty())
            entry.from = entry.also_from.front(), entry.also_from.erase(entry.also_from.begin());
        if (!gone(entry.from) && !gone(entry.to) && !detail::is_within(entry.group, old))
            kept.push_back(std::move(entry));
    }
    source.transitions = std::move(kept);
    detail::edit_initials(source, [&](std::string& name) {
        if (detail::is_within(name, old)) name.clear();
    });
    std::erase_if(source.states, [&](const auto& one) { return detail::is_within(one.name, old); });
}

}}  // namespace ez
