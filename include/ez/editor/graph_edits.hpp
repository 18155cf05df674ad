// Changes to the states, transitions and layers of a graph, which keep all that refers to them right.
#pragma once

#include <ez/detail/graph/names.hpp>
#include <ez/editor/positions.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace editing {

/// Mends the names in a document whose states have been renamed, moved or removed since `before`.
class reference_mender {
public:
    /// Gives the new full name for an old one, or for a prefix and "*"; empty if that is gone.
    using renaming = std::function<std::string(const std::string&)>;

    reference_mender(json& document, const outline& before, renaming renamed)
        : document_(document), before_(before), after_(document), renamed_(std::move(renamed)) {}

    /// Gives false if a transition can no longer name a state, because another hides it.
    bool mend() {
        for (std::size_t i = before_.transitions.size(); i-- > 0;) mend_transition(before_.transitions[i]);
        for (std::size_t i = 0; i < before_.states.size(); ++i) mend_initial(i);
        mend_positions();
        return !is_hidden_;
    }

private:
    [[nodiscard]] std::size_t now(std::size_t old) const {
        if (!before_.is_root(old)) return after_.find(renamed_(before_.states[old].name));
        const std::string any = renamed_(before_.states[old].prefix + '*');
        for (const std::size_t root : after_.roots) {
            if (after_.states[root].prefix + '*' == any) return root;
        }
        return none;
    }

    /// Gives false if the state is gone.
    bool mend_name(const json_path& where, std::size_t old_group, std::size_t group) {
        const std::string name = document_[where].text();
        const std::size_t old = before_.resolve(old_group, name);
        if (old == none) return true;
        const std::size_t meant = now(old);
        if (meant == none) return false;
        if (after_.resolve(group, name) == meant) return true;
        const std::string spelt = after_.spelling(group, meant);
        is_hidden_ = is_hidden_ || spelt.empty();
        document_.set(where, spelt);
        return true;
    }

    /// Gives false if all that it named are gone.
    bool mend_names(const json_path& where, std::size_t old_group, std::size_t group) {
        if (!document_[where].is(json::type::list)) return mend_name(where, old_group, group);
        const std::size_t count = document_[where].size();
        for (std::size_t i = count; i-- > 0;) {
            if (!mend_name(where / i, old_group, group)) document_.take(where / i);
        }
        return count == 0 || document_[where].size() > 0;
    }

    void mend_transition(const outline::transition& old) {
        const std::size_t group = now(old.group);
        if (group == none) return;
        const json_path where = after_.states[group].where / "transitions" / old.where.last();
        if (!mend_names(where / "except", old.group, group)) document_.take(where / "except");
        if (!mend_names(where / "from", old.group, group) || !mend_names(where / "to", old.group, group))
            document_.take_and_tidy(where);
    }

    void mend_initial(std::size_t old_group) {
        const std::size_t old = before_.states[old_group].data.has("initial") ? before_.initial_of(old_group) : none;
        const std::size_t group = old != none ? now(old_group) : none;
        if (group == none) return;
        const outline::state& own = after_.states[group];
        if (const std::size_t meant = now(old); meant != none && after_.contains(group, meant))
            document_.set(own.where / "initial", after_.states[meant].name.substr(own.prefix.size()));
        else document_.take(own.where / "initial");
    }

    void mend_positions() {
        const json saved = document_[positions_path()];
        for (const json::member& one : saved.members()) {
            const std::string name = renamed_(one.key);
            if (name == one.key) continue;
            if (!name.empty()) document_.take(positions_path() / name);
            if (name.empty() || !document_.rename(positions_path() / one.key, name))
                remove_field(document_, positions_path() / one.key);
        }
    }

    json& document_;
    const outline& before_;
    outline after_;
    renaming renamed_;
    bool is_hidden_ = false;
};

/// Stores `edited`, in which the state `old` is now `fresh`, unless a transition could then no longer name a state.
inline bool follow_state(json& document, json edited, const outline& before, const std::string& old,
                         const std::string& fresh) {
    const auto renamed = [&](const std::string& name) {
        return is_within(name, old) ? fresh + name.substr(old.size()) : name;
    };
    if (!reference_mender{edited, before, renamed}.mend()) return false;
    document = std::move(edited);
    return true;
}

/// `stem`, with a number if any state of the layer has that name, so that the new one hides none.
inline std::string unused_state_name(const outline& graph, std::size_t group, const std::string& stem) {
    const std::size_t root = graph.states[group].root;
    std::vector<std::string_view> taken;
    for (std::size_t i = root + 1; i < graph.states[root].end; ++i)
        taken.emplace_back(graph.states[i].where.keys.back());
    std::sort(taken.begin(), taken.end());
    return unused_name(stem,
                       [&](std::string_view name) { return std::binary_search(taken.begin(), taken.end(), name); });
}

/// Adds a state to the group, layer or graph at `group`, and gives its path.
inline json_path add_state(json& document, const json_path& group, point at, const std::string& stem = "state",
                           json contents = json{params::object({})}) {
    const outline graph{document};
    const outline::state& holder = graph.states[graph.owner(group)];
    const std::string name = unused_state_name(graph, graph.owner(group), stem);
    json_path where = add_entry(document, holder.where / "states", {name, std::move(contents)});
    if (!holder.name.empty()) remove_field(document, positions_path() / holder.name);
    set_field(document, positions_path() / (holder.prefix + name), params::list({std::round(at.x), std::round(at.y)}));
    return where;
}

/// Gives false, and changes nothing, if the name is taken or not allowed.
inline bool rename_state(json& document, const json_path& where, const std::string& name) {
    const outline graph{document};
    const outline::state& own = graph.states[graph.owner(where)];
    if (own.parent == none || name.empty() || name == "*" || name.find('/') != none) return false;
    const std::string fresh = graph.states[own.parent].prefix + name;
    for (const std::size_t root : graph.roots) {
        if (root != 0 && root != own.root && fresh.starts_with(graph.states[root].prefix)) return false;
    }
    json edited = document;
    return edited.rename(own.where, name) && follow_state(document, edited, graph, own.name, fresh);
}

/// Moves a state into another group of its layer, and gives its new path; an empty one if it cannot go there.
inline json_path move_state(json& document, const json_path& where, const json_path& group) {
    const outline graph{document};
    const std::size_t index = graph.owner(where);
    const outline::state& own = graph.states[index];
    const outline::state& holder = graph.states[graph.owner(group)];
    const std::string fresh = holder.prefix + own.where.last();
    if (graph.is_root(index) || graph.contains(index, graph.owner(group)) || holder.root != own.root ||
        graph.find(fresh) != none)
        return {};
    json edited = document;
    json_path moved = add_entry(edited, holder.where / "states", edited.take_and_tidy(own.where));
    if (!holder.name.empty()) remove_field(edited, positions_path() / holder.name);
    return follow_state(document, edited, graph, own.name, fresh) ? moved : json_path{};
}

/// Removes states, with all that is within them and the transitions that need them.
inline void remove_states(json& document, const std::vector<json_path>& states) {
    const outline graph{document};
    std::vector<std::string> gone;
    for (const json_path& where : states) {
        const outline::state& own = graph.states[graph.owner(where)];
        if (own.where != where || own.parent == none) continue;
        gone.push_back(own.name);
        if (graph.is_root(own.parent)) document.take(where);
        else document.take_and_tidy(where);
    }
    const auto renamed = [&](const std::string& name) {
        return std::any_of(gone.begin(), gone.end(), [&](const std::string& one) { return is_within(name, one); })
                   ? std::string{}
                   : name;
    };
    reference_mender{document, graph, renamed}.mend();
}

inline bool starts_at(const outline& graph, std::size_t state) {
    return graph.initial_of(graph.states[state].parent) == state;
}

/// Makes a state the first of its group or layer.
inline void start_at(json& document, const outline& graph, std::size_t state) {
    const outline::state& own = graph.states[state];
    set_field(document, graph.states[own.parent].where / "initial", own.where.last());
}

/// Adds a transition in the innermost group that has both its ends, and gives its path.
inline json_path add_transition(json& document, const outline& graph, outline::source from, std::size_t to,
                                json settings = json{params{{"from", ""}, {"to", ""}, {"duration", 0.2}}}) {
    if (graph.states[from.state].root != graph.states[to].root) return {};
    std::size_t group = from.is_any ? from.state : graph.states[from.state].parent;
    while (!from.is_any && (group == to || !graph.contains(group, to))) group = graph.states[group].parent;
    settings.set({{"from"}}, from.is_any ? std::string{"*"} : graph.spelling(group, from.state));
    settings.set({{"to"}}, graph.spelling(group, to));
    return add_item(document, graph.states[group].where / "transitions", json::member{{}, std::move(settings)});
}

/// States that were copied, as a document of their own, with the transitions between them and their positions.
inline json copy_states(const outline& graph, const position_map& positions, const std::vector<json_path>& states) {
    json copied{params::object({})};
    std::vector<std::string> names(graph.states.size());
    for (const json_path& where : states) {
        const std::size_t top = graph.owner(where);
        const auto holds_it = [&](const json_path& other) { return other != where && where.starts_with(other); };
        if (graph.states[top].where != where || graph.is_root(top) ||
            std::any_of(states.begin(), states.end(), holds_it))
            continue;
        const std::string name =
            unused_name(where.last(), [&](const std::string& one) { return copied["states"].has(one); });
        add_entry(copied, {{"states"}}, {name, graph.states[top].data});
        for (std::size_t i = top; i < graph.states[top].end; ++i) {
            names[i] = name + graph.states[i].name.substr(graph.states[top].name.size());
            if (const auto at = positions.find(graph.states[i].name); at != positions.end())
                copied.set(positions_path() / names[i], params::list({at->second.x, at->second.y}));
        }
    }
    for (const outline::transition& one : graph.transitions) {
        for (const outline::source from : one.from) {
            if (!names[one.group].empty() || from.is_any || one.to == none || names[from.state].empty() ||
                names[one.to].empty())
                continue;
            json own = one.data;
            own.set({{"from"}}, names[from.state]), own.set({{"to"}}, names[one.to]), own.take({{"except"}});
            add_item(copied, {{"transitions"}}, json::member{{}, own});
        }
    }
    return copied;
}

/// Adds what `copy_states` gave to a group, with the first state at `at`, and gives the new states.
inline std::vector<json_path> paste_states(json& document, const json_path& group, const json& copied, point at) {
    const outline pasted{copied};
    const position_map positions = saved_positions(copied);
    const point shift = positions.empty() ? at : at - positions.at(copied[positions_path()].key_at(0));
    std::vector<json_path> added;
    for (const std::size_t top : pasted.states[0].children)
        added.push_back(add_state(document, group, at, pasted.states[top].where.last(), pasted.states[top].data));
    const outline graph{document};
    std::vector<std::size_t> places(pasted.states.size());
    position_map moved;
    for (std::size_t k = 0; k < added.size(); ++k) {
        const std::size_t top = pasted.states[0].children[k];
        for (std::size_t i = top; i < pasted.states[top].end; ++i) {
            places[i] = graph.owner(added[k]) + i - top;
            const auto old = positions.find(pasted.states[i].name);
            if (old != positions.end()) moved[graph.states[places[i]].name] = old->second + shift;
            else remove_field(document, positions_path() / graph.states[places[i]].name);
        }
    }
    save_positions(document, graph, moved);
    for (const outline::transition& one : pasted.transitions) {
        if (one.group == 0)
            add_transition(document, graph, {places[one.from[0].state], false}, places[one.to], one.data);
    }
    return added;
}

/// Whether a layer may have this name.
inline bool is_free_layer_name(const outline& graph, const std::string& name) {
    const auto clashes = [&](const outline::state& one) { return one.prefix.starts_with(name + ':'); };
    return !name.empty() && name.find_first_of(":/") == none &&
           std::none_of(graph.states.begin(), graph.states.end(), clashes);
}

/// Adds a layer with one empty state to rest in, and gives its path.
inline json_path add_layer(json& document) {
    const outline graph{document};
    const std::string name =
        unused_name("layer", [&](const std::string& one) { return !is_free_layer_name(graph, one); });
    return add_item(document, {{"layers"}}, params{{"name", name}, {"states", params{{"rest", params::object({})}}}});
}

/// Gives a layer another name, or with an empty one removes it. Gives false if the name is taken or not allowed.
inline bool rename_layer(json& document, const json_path& where, const std::string& name) {
    const outline graph{document};
    const std::string old = graph.states[graph.owner(where)].prefix;
    if (old.empty() || (!name.empty() && !is_free_layer_name(graph, name))) return false;
    if (name.empty()) document.take_and_tidy(where);
    else document.set(where / "name", name);
    const auto renamed = [&](const std::string& full) {
        if (!full.starts_with(old)) return full;
        return name.empty() ? name : name + ':' + full.substr(old.size());
    };
    return reference_mender{document, graph, renamed}.mend();
}

}}}}  // namespace ez::detail::editing
