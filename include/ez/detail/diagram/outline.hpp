// The states and transitions of a graph's JSON, which may have faults, and what the names in them mean.
#pragma once

#include <algorithm>
#include <ez/detail/graph/names.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

inline constexpr std::size_t none = ~std::size_t{0};

/// The keys that lead to a value. An item of a list has its number as its key.
struct json_path {
    std::vector<std::string> keys;

    [[nodiscard]] bool empty() const noexcept { return keys.empty(); }
    [[nodiscard]] std::size_t size() const noexcept { return keys.size(); }
    [[nodiscard]] std::string last() const { return empty() ? std::string{} : keys.back(); }

    [[nodiscard]] json_path first(std::size_t count) const {
        return {{keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(min_of(count, size()))}};
    }
    [[nodiscard]] json_path parent() const { return first(size() - 1); }
    [[nodiscard]] bool starts_with(const json_path& other) const {
        return other.size() <= size() && std::equal(other.keys.begin(), other.keys.end(), keys.begin());
    }

    /// As in "/states/idle/length".
    [[nodiscard]] std::string text() const {
        std::string all;
        for (const std::string& key : keys) all.append("/").append(key);
        return all;
    }

    [[nodiscard]] json_path operator/(std::string_view key) const {
        json_path longer = *this;
        longer.keys.emplace_back(key);
        return longer;
    }
    [[nodiscard]] json_path operator/(std::size_t index) const { return *this / std::to_string(index); }

    friend bool operator==(const json_path&, const json_path&) = default;
};

/// The number that a key stands for, or `none`.
constexpr std::size_t index_in(std::string_view key) noexcept {
    std::size_t index = 0;
    for (const char c : key) {
        if (!is_digit(c)) return none;
        index = 10 * index + static_cast<std::size_t>(c - '0');
    }
    return key.empty() || key.size() > 9 ? none : index;
}

class outline {
public:
    /// A state, or the root of a layer.
    struct state {
        std::string name{};    ///< In full; empty for a root.
        std::string prefix{};  ///< What the full names of its states start with.
        json_path where{};
        std::optional<std::string> initial{};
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
        std::string when;
        bool is_automatic;
        std::size_t group;  ///< Where it is written.
        std::vector<source> from;
        std::size_t to;
    };

    std::vector<state> states;  ///< Depth first.
    std::vector<transition> transitions;
    std::vector<std::size_t> roots;  ///< Of the base, and then of each layer.

    names full_names;  ///< Of all but the roots.
    params positions;  ///< Those that the document has.

    explicit outline(const params& document = {}) : positions(document["editor"]["positions"]) {
        std::vector<const params*> contents;
        add_root({}, document, contents);
        for (const params& layer : document["layers"].items())
            add_root({{}, layer.text("name") + ':', json_path{{"layers"}} / (roots.size() - 1)}, layer, contents);
        for (std::size_t i = 0; i < states.size(); ++i) add_transitions(i, (*contents[i])["transitions"]);
    }

    [[nodiscard]] bool is_root(std::size_t index) const noexcept { return states[index].parent == none; }
    [[nodiscard]] bool contains(std::size_t group, std::size_t index) const noexcept {
        return index >= group && index < states[group].end;
    }

    [[nodiscard]] std::size_t find(std::string_view name) const { return state_numbered(full_names.find(name)); }

    /// The state of its layer that `name` means when it is written in `group`.
    [[nodiscard]] std::size_t resolve(std::size_t group, std::string_view name) const {
        const state& own = states[group];
        const std::size_t found = state_numbered(resolve_state(full_names, states[own.root].prefix, own.name, name));
        return found != none && states[found].root == own.root ? found : none;
    }

    /// The shortest way to write a state in `group`; empty if another state hides it there.
    [[nodiscard]] std::string spelling(std::size_t group, std::size_t index) const {
        return spell_state(full_names, states[states[group].root].prefix, states[group].name, states[index].name);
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
        if (own.initial) return find(own.prefix + *own.initial);
        return own.children.empty() ? none : own.children[0];
    }

private:
    [[nodiscard]] std::size_t state_numbered(std::uint32_t number) const noexcept {
        return number != no_index ? by_name_[number] : none;
    }

    void add_root(state root, const params& data, std::vector<const params*>& contents) {
        root.root = states.size();
        roots.push_back(root.root);
        add_state(std::move(root), data, contents);
    }

    void add_state(state made, const params& data, std::vector<const params*>& contents) {
        const std::size_t index = states.size();
        if (data.has("initial")) made.initial = data.text("initial");
        states.push_back(std::move(made));
        contents.push_back(&data);
        for (const params::field& inner : data["states"].fields()) {
            const std::string name = states[index].prefix + inner.key;
            if (full_names.add(name) == by_name_.size()) by_name_.push_back(states.size());
            states[index].children.push_back(states.size());
            add_state({name, name + '/', states[index].where / "states" / inner.key, {}, index, states[index].root},
                      inner.value, contents);
        }
        states[index].end = states.size();
    }

    void add_transitions(std::size_t group, const params& list) {
        for (std::size_t i = 0; i < list.items().size(); ++i) {
            const params& data = list.items()[i];
            transition made{states[group].where / "transitions" / i, data.text("when"), data.flag("auto"), group, {},
                            resolve(group, data.text("to"))};
            const params& from = data["from"];
            for (const params& name : from.kind() == params::type::list ? from.items() : std::span{&from, 1}) {
                if (name.as_text() == "*") made.from.push_back({group, true});
                else if (const std::size_t found = resolve(group, name.as_text()); found != none)
                    made.from.push_back({found, false});
            }
            transitions.push_back(std::move(made));
        }
    }

    std::vector<std::size_t> by_name_;
};

}}}}  // namespace ez::detail::ui
