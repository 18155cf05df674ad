#include "graph_edits.hpp"

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

json_path positions_path() { return {{"editor", "positions"}}; }

/// Writes what a `state_change` says into a document whose states have been renamed, moved or removed since `before`.
class reference_mender {
public:
    reference_mender(json& document, const outline& before, state_change::renaming renamed)
        : document_(document),
          before_(before),
          after_(outline_of(document)),
          change_(before.full_names, std::move(renamed)) {}

    /// Gives false if a transition can no longer name a state, because another hides it.
    bool mend() {
        for (std::size_t i = before_.transitions.size(); i-- > 0;) mend_transition(before_.transitions[i]);
        for (const outline::state& group : before_.states) mend_initial(group);
        mend_positions();
        return !change_.hides_a_state;
    }

private:
    /// A state or a root as it is now; null if it is gone.
    [[nodiscard]] const outline::state* now(const outline::state& old) const {
        if (old.parent != none) {
            const std::size_t found = after_.find(change_.renamed(old.name));
            return found != none ? &after_.states[found] : nullptr;
        }
        for (const std::size_t root : after_.roots) {
            if (after_.states[root].prefix + '*' == change_.renamed(old.prefix + '*')) return &after_.states[root];
        }
        return nullptr;
    }

    /// Gives false if all that it named are gone.
    bool mend_names(const json_path& where, const outline::state& group) {
        const json old = document_[where];
        if (old.is(json::type::list)) {
            for (std::size_t i = old.size(); i-- > 0;) {
                if (!mend_names(where / i, group)) document_.take(where / i);
            }
            return old.size() == 0 || document_[where].size() > 0;
        }
        std::string name = old.text();
        if (before_.resolve(static_cast<std::size_t>(&group - before_.states.data()), name) == none) return true;
        if (!change_.follow(name, before_.states[group.root].prefix, group.name)) return false;
        document_.set(where, name);
        return true;
    }

    void mend_transition(const outline::transition& old) {
        const outline::state& group = before_.states[old.group];
        const outline::state* holder = now(group);
        if (holder == nullptr) return;
        const json_path where = holder->where / "transitions" / old.where.last();
        if (!mend_names(where / "except", group)) document_.take(where / "except");
        if (!mend_names(where / "from", group) || !mend_names(where / "to", group)) document_.take_and_tidy(where);
    }

    void mend_initial(const outline::state& group) {
        const outline::state* holder = now(group);
        if (!group.initial || group.initial->empty() || holder == nullptr) return;
        std::string name = *group.initial;
        change_.follow_initial(name, group.prefix);
        if (name.empty()) document_.take(holder->where / "initial");
        else document_.set(holder->where / "initial", name);
    }

    void mend_positions() {
        const json saved = document_[positions_path()];
        for (const json::member& one : saved.members()) {
            const std::string name = change_.renamed(one.key);
            if (name == one.key) continue;
            if (!name.empty()) document_.take(positions_path() / name);
            if (name.empty() || !document_.rename(positions_path() / one.key, name))
                remove_field(document_, positions_path() / one.key);
        }
    }

    json& document_;
    const outline& before_;
    outline after_;
    state_change change_;
};

/// Stores `edited`, in which the state `old` is now `fresh`, unless a transition could then no longer name a state.
bool follow_state(json& document, json edited, const outline& before, const std::string& old,
                  const std::string& fresh) {
    if (!reference_mender{edited, before, state_change::moving(old, fresh)}.mend()) return false;
    document = std::move(edited);
    return true;
}

/// `stem`, with a number if any state of the layer has that name, so that the new one hides none.
std::string unused_state_name(const outline& graph, std::size_t group, const std::string& stem) {
    const std::size_t root = graph.states[group].root;
    std::vector<std::string_view> taken;
    for (std::size_t i = root + 1; i < graph.states[root].end; ++i)
        taken.emplace_back(graph.states[i].where.keys.back());
    std::sort(taken.begin(), taken.end());
    return unused_name(stem,
                       [&](std::string_view name) { return std::binary_search(taken.begin(), taken.end(), name); });
}

/// Whether a layer may have this name.
bool is_free_layer_name(const outline& graph, const std::string& name) {
    const auto clashes = [&](const outline::state& one) { return one.prefix.starts_with(name + ':'); };
    return !name.empty() && name.find_first_of(":/") == none &&
           std::none_of(graph.states.begin(), graph.states.end(), clashes);
}

}  // namespace

void save_positions(json& document, const outline& graph, const position_map& wanted) {
    const position_map saved = saved_positions(document[positions_path()].to_params());
    for (std::size_t box = 0; box < 2 * graph.states.size(); ++box) {
        const auto found = wanted.find(name_of_box(graph, box));
        if (found == wanted.end()) continue;
        const point at{std::round(found->second.x), std::round(found->second.y)};
        const params pair = params::list({at.x, at.y});
        if (const auto old = saved.find(found->first); old == saved.end() || old->second != at)
            set_field(document, positions_path() / found->first, pair);
    }
}

json_path add_state(json& document, const json_path& group, point at, const std::string& stem, json contents) {
    const outline graph = outline_of(document);
    const outline::state& holder = graph.states[graph.owner(group)];
    const std::string name = unused_state_name(graph, graph.owner(group), stem);
    json_path where = add_entry(document, holder.where / "states", {name, std::move(contents)});
    if (!holder.name.empty()) remove_field(document, positions_path() / holder.name);
    set_field(document, positions_path() / (holder.prefix + name), params::list({std::round(at.x), std::round(at.y)}));
    return where;
}

bool rename_state(json& document, const json_path& where, const std::string& name) {
    const outline graph = outline_of(document);
    const outline::state& own = graph.states[graph.owner(where)];
    if (own.parent == none || name.empty() || name == "*" || name.find('/') != none) return false;
    const std::string fresh = graph.states[own.parent].prefix + name;
    for (const std::size_t root : graph.roots) {
        if (root != 0 && root != own.root && fresh.starts_with(graph.states[root].prefix)) return false;
    }
    json edited = document;
    return edited.rename(own.where, name) && follow_state(document, edited, graph, own.name, fresh);
}

json_path move_state(json& document, const json_path& where, const json_path& group) {
    const outline graph = outline_of(document);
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

void remove_states(json& document, const std::vector<json_path>& states) {
    const outline graph = outline_of(document);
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

bool starts_at(const outline& graph, std::size_t state) {
    return graph.initial_of(graph.states[state].parent) == state;
}

void start_at(json& document, const outline& graph, std::size_t state) {
    const outline::state& own = graph.states[state];
    set_field(document, graph.states[own.parent].where / "initial", own.where.last());
}

json_path add_transition(json& document, const outline& graph, outline::source from, std::size_t to, json settings) {
    if (graph.states[from.state].root != graph.states[to].root) return {};
    std::size_t group = from.is_any ? from.state : graph.states[from.state].parent;
    while (!from.is_any && (group == to || !graph.contains(group, to))) group = graph.states[group].parent;
    settings.set({{"from"}}, from.is_any ? std::string{"*"} : graph.spelling(group, from.state));
    settings.set({{"to"}}, graph.spelling(group, to));
    return add_item(document, graph.states[group].where / "transitions", json::member{{}, std::move(settings)});
}

json copy_states(const json& document, const outline& graph, const position_map& positions,
                 const std::vector<json_path>& states) {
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
        add_entry(copied, {{"states"}}, {name, document[where]});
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
            json own = document[one.where];
            own.set({{"from"}}, names[from.state]), own.set({{"to"}}, names[one.to]), own.take({{"except"}});
            add_item(copied, {{"transitions"}}, json::member{{}, own});
        }
    }
    return copied;
}

std::vector<json_path> paste_states(json& document, const json_path& group, const json& copied, point at) {
    const outline pasted = outline_of(copied);
    const position_map positions = saved_positions(pasted.positions);
    const point shift = positions.empty() ? at : at - positions.at(copied[positions_path()].key_at(0));
    std::vector<json_path> added;
    for (const std::size_t top : pasted.states[0].children)
        added.push_back(
            add_state(document, group, at, pasted.states[top].where.last(), copied[pasted.states[top].where]));
    const outline graph = outline_of(document);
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
            add_transition(document, graph, {places[one.from[0].state], false}, places[one.to], copied[one.where]);
    }
    return added;
}

json_path add_layer(json& document) {
    const outline graph = outline_of(document);
    const std::string name =
        unused_name("layer", [&](const std::string& one) { return !is_free_layer_name(graph, one); });
    return add_item(document, {{"layers"}}, params{{"name", name}, {"states", params{{"rest", params::object({})}}}});
}

bool rename_layer(json& document, const json_path& where, const std::string& name) {
    const outline graph = outline_of(document);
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

}}}}  // namespace ez::detail::ui
