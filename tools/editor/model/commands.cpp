#include "commands.hpp"

#include "field_edits.hpp"
#include "graph_edits.hpp"
#include "new_items.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// Says why a name was not accepted. That of a layer counts as a state's.
void refuse_name(session& edited, const std::string& name, name_kind kind) {
    if (name.empty()) edited.status = "A name cannot be empty.";
    else if (kind == name_kind::variable && !is_variable_name(name))
        edited.status = "A condition could not name " + in_quotes(name) + ". Use one word that starts with a letter.";
    else if (kind == name_kind::state && (name == "*" || name.find_first_of("/:") != none))
        edited.status = in_quotes(name) + " would be read as a group, a layer or any state.";
    else edited.status = "The name " + in_quotes(name) + " is taken.";
}

/// Has the selection follow a part to its new path.
void follow_part(session& edited, const json_path& old, const json_path& fresh) {
    for (json_path& one : edited.selection) {
        if (!one.starts_with(old)) continue;
        one.keys.erase(one.keys.begin(), one.keys.begin() + static_cast<std::ptrdiff_t>(old.size()));
        one.keys.insert(one.keys.begin(), fresh.keys.begin(), fresh.keys.end());
    }
}

/// The imported animation whose name is nearest to that of a state.
std::string animation_for(const session& edited, const json_path& state) {
    const std::vector<animation>& all = edited.imported.types.animations();
    const auto same_letter = [](char a, char b) { return lower_case(a) == lower_case(b); };
    const std::string name = state.last();
    for (const animation& one : all) {
        if (std::equal(name.begin(), name.end(), one.name().begin(), one.name().end(), same_letter)) return one.name();
    }
    return all.empty() ? std::string{} : all[0].name();
}

void add_controller(session& edited, const json_path& list, const std::string& type) {
    json& document = edited.draft;
    const json_path state = enclosing(document, list, form::state);
    const params made = new_controller(
        type, needs_variable(type) ? variable_for(document, type).value_or("") : animation_for(edited, state));
    edited.revealed = add_item(document, list, made);
    const bool is_timed = has_timeline(form::controller, json{made});
    if (is_timed && !document[state].has("length") && !document[state].has("states"))
        set_field(document, state / "length", "auto");
    if (is_timed) edited.open(edited.revealed);
}

/// The names of states as they would be written at `where`.
std::vector<std::string> state_names_at(const outline& graph, const json_path& where, bool inner_only) {
    std::vector<std::string> names;
    if (where.last() == "from" || where.parent().last() == "from") names.emplace_back("*");
    const std::size_t group = graph.owner(where);
    const std::size_t top = inner_only ? group : graph.states[group].root;
    for (std::size_t i = top + 1; i < graph.states[top].end; ++i) {
        if (std::string name = graph.spelling(group, i); !name.empty()) names.push_back(std::move(name));
    }
    return names;
}

}  // namespace

void rename_everywhere(session& edited, name_kind kind, const std::string& old, const std::string& fresh) {
    if (!rename_uses(edited.draft, kind, old, fresh)) refuse_name(edited, fresh, kind);
}

void rename_part(session& edited, const json_path& where, const std::string& name) {
    json& document = edited.draft;
    const form kind = form_at(document, where);
    const field holder = field_at(document, where.parent());
    bool is_done = false;
    if (kind == form::layer) is_done = !name.empty() && rename_layer(document, where, name);
    else if (kind == form::state) is_done = rename_state(document, where, name);
    else if (holder.is_list && !holder.is_map)
        is_done = rename_uses(document, holder.names, document[where].text(), name);
    else if (holder.keys != name_kind::nameless) is_done = rename_uses(document, holder.keys, where.last(), name);
    // To take the name of another value is to drive that one here.
    if (!is_done && holder.is_map && (holder.keys == name_kind::nameless || holder.keys == name_kind::value))
        is_done = !name.empty() && document.rename(where, name);
    const bool is_in_outline = kind == form::layer || kind == form::state;
    if (!is_done)
        refuse_name(edited, name, is_in_outline ? name_kind::state : (holder.is_map ? holder.keys : holder.names));
    else if (holder.is_map) follow_part(edited, where, where.parent() / name);
}

void enter_text(session& edited, const json_path& where, const std::string& text) {
    json& document = edited.draft;
    const field holds = field_at(document, where);
    const bool may_be_number = holds.holds == content::number_or_name || holds.holds == content::number_or_word ||
                               holds.holds == content::numbers || holds.holds == content::number;
    if (holds.key == "label") {
        if (!rename_uses(document, name_kind::label, document[where].text(), text, clip_around(document, where)))
            refuse_name(edited, text, name_kind::label);
        return;
    }
    edit_field(document, where,
               may_be_number && data_from(text).kind() == params::type::number ? data_from(text) : params{text});
    if (holds.names != name_kind::value || form_at(document, where.parent()) != form::step) return;
    // A step that now moves another value must give it as many numbers as that has.
    const params rest = resting_value(edited.values, text);
    const bool is_known =
        find_value_info(edited.values, part_name_of(text).whole) != none || box_part_for(text) != box_part::other;
    for (const json_path& sample : samples_of(document, {name_kind::value, name_use::way::text, where, text})) {
        if (is_known && !is_given(document[sample]) &&
            numbers_in(document[sample]).count != numbers_in(json{rest}).count)
            document.set(sample, rest);
    }
}

void remove_chosen(session& edited) {
    if (edited.open_timeline && edited.open_timeline->find(edited.chosen()) != nullptr) {
        timeline_editor edit = edited.edit_timeline();
        for (const json_path& where : edited.selection) edit.remove(where);
        edit.finish();
        return edited.open(edited.open_timeline->owner);
    }
    const outline& graph = edited.graph;
    for (std::size_t i = graph.transitions.size(); i-- > 0;) {
        if (const json_path& where = graph.transitions[i].where; edited.is_chosen(where))
            edited.draft.take_and_tidy(where);
    }
    remove_states(edited.draft, edited.selection);
    edited.choose(graph.states[graph.states[graph.owner(edited.chosen())].root].where);
}

void remove_part(session& edited, const json_path& where) {
    const form kind = form_at(edited.draft, where);
    const bool has_no_timeline = kind == form::event && !edited.open_timeline;
    if (kind == form::state ||
        (edited.is_chosen(where) && !has_no_timeline && kind != form::layer && kind != form::controller))
        return edited.choose(where), remove_chosen(edited);
    const bool shifts_choice = edited.chosen().size() >= where.size() && edited.chosen().starts_with(where.parent());
    if (shifts_choice) edited.choose(enclosing(edited.draft, where.parent(), form::state));
    const bool is_key = form_at(edited.draft, where.parent()) != form::unknown && where.keys[0] != "editor";
    if (kind == form::layer) rename_layer(edited.draft, where, {});
    else if (is_key) edited.draft.take(where);
    else remove_field(edited.draft, where);
    fit_neighbours(edited.draft, where);
}

void reorder_part(session& edited, const json_path& where, std::size_t place) {
    edited.draft.move(where, place);
    if (edited.chosen().starts_with(where))
        edited.choose(edited.chosen()), follow_part(edited, where, where.parent() / place);
    else if (edited.chosen().starts_with(where.parent()))
        edited.choose(enclosing(edited.draft, where.parent(), form::state));
}

void sort_chosen_key(session& edited, const json_path& key) { edited.choose(sort_key(edited.draft, key)); }

void move_chosen_to(session& edited, const json_path& group) {
    for (json_path& one : edited.selection) {
        if (form_at(edited.draft, one) != form::state || !edited.draft[one].present()) continue;
        if (const json_path moved = move_state(edited.draft, one, group); !moved.empty()) one = moved;
        else edited.status = in_quotes(one.last()) + " cannot go there, since a name would then mean two states.";
    }
}

void add_part(session& edited, const json_path& list, const std::string& type) {
    json& document = edited.draft;
    const form kind = field_at(document, list).inner;
    if (kind == form::layer) return edited.choose_and_name(add_layer(document));
    if (kind == form::controller) return add_controller(edited, list, type);
    if (const json points = document[list]; kind == form::unknown)
        return void(add_item(document, list, points[points.size() - 1].to_params()));
    const std::string name = edited.values.empty() ? "position" : edited.values[0].name;
    const params value = resting_value(edited.values, kind == form::key ? list.last() : name);
    const params made =
        kind == form::step ? new_step(document, list, type, name, value) : new_item(document, list, kind, value);
    edited.revealed = add_item(document, list, made);
    if (kind == form::step || kind == form::key || kind == form::event) edited.choose(edited.revealed);
}

void add_controller_with_variable(session& edited, const json_path& list, const std::string& type,
                                  const std::string& name) {
    if (!is_variable_name(name) || is_declared(edited.draft, name))
        return refuse_name(edited, name, name_kind::variable);
    add_variable(edited.draft, name, type == "switch" ? params{"normal"} : params{0});
    add_controller(edited, list, type);
}

json_path link_states(session& edited, outline::source from, std::size_t to) {
    const outline graph = outline_of(edited.draft);
    const std::vector<animation>& imported = edited.imported.types.animations();
    // A state that plays nothing yet will most likely play what has been imported.
    bool has_frames = !imported.empty() && std::all_of(imported.begin(), imported.end(), is_sprite);
    bool has_others = false;
    const visitor look = [&](const field& holds, const json_path& /*where*/, const json& value) {
        const variety* type =
            holds.inner == form::controller && !holds.is_list ? variety_of(form::controller, value) : nullptr;
        if (type == nullptr || needs_variable(std::string{type->name}) || type->name == "random") return;
        const std::optional<animation> played = edited.imported.animation_of(value);
        (played && is_sprite(*played) ? has_frames : has_others) = true;
    };
    visit_fields(edited.draft, graph.states[to].where, look);
    if (!from.is_any) visit_fields(edited.draft, graph.states[from.state].where, look);
    // Frames do not blend, so a fade would only hide the first of them.
    json settings{params{{"from", ""}, {"to", ""}}};
    if (!has_frames || has_others) settings.set({{"duration"}}, 0.2);
    return add_transition(edited.draft, graph, from, to, settings);
}

void add_named_part(session& edited, const json_path& where, const std::string& name) {
    json& document = edited.draft;
    const field holds = field_at(document, where);
    if (!holds.is_map) {
        if (document[where].is(json::type::text)) document.set(where, params::list({document[where].text()}));
        add_item(document, where, params{name});
        return fit_neighbours(document, where);
    }
    if (document[where].has(name) ||
        (holds.keys == name_kind::variable && (!is_variable_name(name) || is_declared(document, name))))
        return refuse_name(edited, name, holds.keys);
    params value = holds.holds == content::object   ? params::object({})
                   : holds.keys == name_kind::value ? resting_value(edited.values, name)
                                                    : params{0};
    if (holds.is_list)
        value = holds.inner == form::key ? params::list({params{{"time", 0}, {"value", value}}}) : params::list({});
    edited.revealed = add_entry(document, where, {name, json{value}});
}

std::vector<std::string> known_names(const session& edited, name_kind kind, const json_path& where) {
    if (kind == name_kind::state || kind == name_kind::inner_state)
        return state_names_at(edited.graph, where, kind == name_kind::inner_state);
    if (kind == name_kind::label) return names_of_kind(name_uses(edited.shown, clip_around(edited.shown, where)), kind);
    if (kind == name_kind::event) return names_of_kind(edited.uses, kind);
    std::vector<std::string> names;
    if (kind == name_kind::animation) {
        for (const animation& one : edited.imported.types.animations()) names.push_back(one.name());
    } else if (kind == name_kind::variable) {
        const json variables = edited.shown["variables"];
        if (where.last() == "when") names = trigger_names(edited.shown);
        for (std::size_t i = variables.size(); i-- > 0;) names.insert(names.begin(), variables.key_at(i));
    } else if (kind == name_kind::value) {
        for (const value_info& one : edited.values) names.push_back(one.name);
        for (const field& role : box_keys) {
            if (role.names == kind && find_value_info(edited.values, role.key) == none) names.emplace_back(role.key);
        }
    } else if (where.last() == "cases" &&
               edited.shown["variables"][edited.shown[where.parent()]["variable"].text()].is(json::type::flag)) {
        names = {"true", "false"};
    }
    return names;
}

}}}}  // namespace ez::detail::ui
