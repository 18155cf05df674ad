// The states and transitions of a graph's JSON, which may have faults, and what the names in them mean.
#pragma once

#include <ez/editor/json_tree.hpp>
#include <unordered_map>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace editing {

class outline {
public:
    /// A state, or the root of a layer.
    struct state {
        std::string name{};    ///< In full; empty for a root.
        std::string prefix{};  ///< What the full names of its states start with.
        json_path where{};
        json data{};
        std::size_t parent = none;
        std::size_t root = 0;
        std::size_t end = 0;  ///< One past the last state within it.
        std::vector<std::size_t> children{};
    };

    /// A source: a state, or with `is_any` the "*" of a group or a root.
    struct source {
        std::size_t state;
        bool is_any;
    };

    struct transition {
        json_path where;
        json data;
        std::size_t group;  ///< Where it is written.
        std::vector<source> from;
        std::size_t to;
    };

    std::vector<state> states;  ///< Depth first.
    std::vector<transition> transitions;
    std::vector<std::size_t> roots;  ///< Of the base, and then of each layer.

    explicit outline(const json& document = {}) {
        add_root({{}, {}, {}, document});
        const json layers = document["layers"];
        for (std::size_t i = 0; i < layers.size(); ++i)
            add_root({{}, layers[i]["name"].text() + ':', json_path{} / "layers" / layers.key_at(i), layers[i]});
        for (std::size_t i = 0; i < states.size(); ++i) add_transitions(i);
    }

    [[nodiscard]] bool is_root(std::size_t index) const noexcept { return states[index].parent == none; }
    [[nodiscard]] bool contains(std::size_t group, std::size_t index) const noexcept {
        return index >= group && index < states[group].end;
    }

    [[nodiscard]] std::size_t find(const std::string& name) const {
        const auto found = by_name_.find(name);
        return found != by_name_.end() ? found->second : none;
    }

    /// The state that `name` means when it is written in `group`: the nearest, looking outwards.
    [[nodiscard]] std::size_t resolve(std::size_t group, const std::string& name) const {
        for (; group != none; group = states[group].parent) {
            if (const std::size_t found = find(states[group].prefix + name); found != none) return found;
        }
        return none;
    }

    /// The shortest way to write a state in `group`; empty if another state hides it there.
    [[nodiscard]] std::string spelling(std::size_t group, std::size_t index) const {
        for (std::size_t around = group; around != none; around = states[around].parent) {
            if (around == index || !contains(around, index)) continue;
            std::string name = states[index].name.substr(states[around].prefix.size());
            if (resolve(group, name) == index) return name;
        }
        return {};
    }

    /// The innermost state or root that has `where` within it.
    [[nodiscard]] std::size_t owner(const json_path& where) const {
        std::size_t found = 0;
        for (const std::size_t root : roots) found = where.starts_with(states[root].where) ? root : found;
        for (std::size_t at = states[found].where.size(); at + 1 < where.size() && where.keys[at] == "states";
             at += 2) {
            const std::size_t inner = find(states[found].prefix + where.keys[at + 1]);
            if (inner == none) break;
            found = inner;
        }
        return found;
    }

    /// The transition that has `where` within it, or `none`.
    [[nodiscard]] std::size_t transition_around(const json_path& where) const {
        const std::size_t group = owner(where);
        const std::size_t depth = states[group].where.size();
        if (where.size() < depth + 2 || where.keys[depth] != "transitions") return none;
        const auto is_before = [&](const transition& one) { return one.group < group; };
        const auto first = static_cast<std::size_t>(
            std::partition_point(transitions.begin(), transitions.end(), is_before) - transitions.begin());
        const std::size_t place = min_of(index_in(where.keys[depth + 1]), transitions.size());
        return first + place < transitions.size() && transitions[first + place].group == group ? first + place : none;
    }

    /// The state within a group or a root that entering it leads to first.
    [[nodiscard]] std::size_t initial_of(std::size_t group) const {
        const state& own = states[group];
        if (own.data.has("initial")) return find(own.prefix + own.data["initial"].text());
        return own.children.empty() ? none : own.children[0];
    }

    /// The text of each name in a "from" or an "except".
    static std::vector<std::string> names_in(const json& one_or_list) {
        std::vector<std::string> names;
        if (one_or_list.is(json::type::text)) names.push_back(one_or_list.text());
        for (const json::member& item : one_or_list.members()) names.push_back(item.value.text());
        return names;
    }

private:
    void add_root(state root) {
        roots.push_back(root.root = states.size());
        add_state(std::move(root));
    }

    void add_state(state made) {
        const std::size_t index = states.size();
        const json inner = made.data["states"];
        states.push_back(std::move(made));
        for (std::size_t i = 0; i < inner.size() && inner.is(json::type::fields); ++i) {
            const std::string name = states[index].prefix + inner.key_at(i);
            by_name_.emplace(name, states.size());
            states[index].children.push_back(states.size());
            add_state({name, name + '/', states[index].where / "states" / inner.key_at(i), inner[i], index,
                       states[index].root});
        }
        states[index].end = states.size();
    }

    void add_transitions(std::size_t group) {
        const json list = states[group].data["transitions"];
        for (std::size_t i = 0; i < list.size() && list.is(json::type::list); ++i) {
            transition made{
                states[group].where / "transitions" / i, list[i], group, {}, resolve(group, list[i]["to"].text())};
            for (const std::string& name : names_in(list[i]["from"])) {
                if (name == "*") made.from.push_back({group, true});
                else if (const std::size_t found = resolve(group, name); found != none)
                    made.from.push_back({found, false});
            }
            transitions.push_back(std::move(made));
        }
    }

    std::unordered_map<std::string, std::size_t> by_name_;
};

}}}}  // namespace ez::detail::editing
