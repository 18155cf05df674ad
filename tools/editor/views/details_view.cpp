#include "details_view.hpp"

#include "../model/captions.hpp"
#include "../model/commands.hpp"
#include "../model/graph_edits.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

details_view::details_view(workspace& files, graph_view& diagram_view) noexcept
    : edited_(files.now()), graph_view_(diagram_view), form_(files), bars_(files.now()) {}

void details_view::show() {
    const json_path where = subject();
    show_trail(where);
    ImGui::Separator();
    // A scroll bar that came and went would move the fields.
    ImGui::BeginChild("keys", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (std::exchange(subject_before_, where) != where) ImGui::SetScrollY(0);
    ImGui::PushID(where.text().c_str());
    if (edited_.selection.size() > 1) note(std::to_string(edited_.selection.size()) + " are chosen. This is the last.");
    show_subject(where);
    ImGui::PopID();
    ImGui::EndChild();
    if (edited_.revealed == revealed_before_) edited_.revealed = {};
    revealed_before_ = edited_.revealed;
    form_.rows.texts.finish(edited_, false);
}

json_path details_view::subject() const {
    const json_path chosen = edited_.chosen();
    return form_at(edited_.shown, chosen) == form::controller ? enclosing(edited_.shown, chosen, form::state) : chosen;
}

void details_view::show_trail(const json_path& where) {
    if (button(edited_.is_clip() ? "clip" : "graph")) edited_.choose({});
    for (std::size_t depth = 1; depth <= where.size(); ++depth) {
        const json_path outer = where.first(depth);
        const form kind = form_at(edited_.shown, outer);
        if (kind != form::layer && kind != form::state && kind != form::step && depth < where.size()) continue;
        const bool is_named = kind == form::state || kind == form::unknown;
        std::string title = as_label(is_named ? outer.last() : title_of(kind, edited_.shown[outer]));
        // A title that grew as a condition is typed would move the fields.
        if (kind == form::transition) title = title.substr(0, title.find(": "));
        if (kind == form::key && outer.parent().parent().last() == "values")
            title.insert(0, as_label(outer.parent().last()) + ": ");
        same_line_if_room(title.c_str());
        ImGui::PushID(static_cast<int>(depth));
        if (depth == where.size()) ImGui::AlignTextToFramePadding(), wrapped_text(ink_accent, title);
        else if (ImGui::Button(title.c_str())) edited_.choose(outer);
        ImGui::PopID();
    }
}

void details_view::show_subject(const json_path& where) {
    switch (form_at(edited_.shown, where)) {
        case form::graph: return show_graph();
        case form::clip: return form_.show_object({}, {"editor", "$schema"}), show_rest_of_document();
        case form::layer:
            return show_name(where), form_.show_object(where, {"states"}), show_removal(where, "Remove layer");
        case form::state: return show_state(where);
        case form::transition: return show_transition(where);
        case form::step: return show_verb(where), form_.show_object(where), show_removal(where, "Remove step");
        case form::unknown: return show_any_state(where);
        default: return form_.show_object(where), show_removal(where, "Remove");
    }
}

void details_view::show_removal(const json_path& where, const char* label) {
    ImGui::Spacing();
    if (button(label)) remove_part(edited_, where);
}

void details_view::show_graph() {
    show_variables();
    form_.show_object({}, {"variables", "triggers", "states", "transitions", "editor", "$schema"});
    form_.show_field(keys::transitions, {{"transitions"}});
    show_rest_of_document();
}

void details_view::show_rest_of_document() {
    show_names();
    form_.show_field(keys::settings, {{"editor"}});
    form_.show_field(keys::schema, {{"$schema"}});
}

void details_view::show_variables() {
    const json_path variables{{"variables"}};
    const json_path triggers{{"triggers"}};
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Add a");
    for (const auto& [kind, first] : variable_kinds()) {
        const bool is_trigger = first.kind() == params::type::nothing;
        if (next_button(kind)) edited_.named = add_variable(edited_.draft, is_trigger ? "trigger" : "variable", first);
    }
    if (edited_.shown[variables].present()) form_.show_field(field_at(edited_.shown, variables), variables);
    if (!edited_.shown[triggers].present()) return;
    ImGui::PushID("triggers");
    if (form_.begin_part(triggers, "Triggers", true, 0)) form_view::indented([&] { show_triggers(triggers); });
    ImGui::PopID();
}

void details_view::show_triggers(const json_path& triggers) {
    const std::vector<std::string> names = trigger_names(edited_.shown);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const json_path where = triggers / edited_.shown[triggers].key_at(i);
        ImGui::PushID(static_cast<int>(i));
        form_.show_name_box(where, names[i], field_rows::width_before(2) * 0.42F);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(field_rows::width_before(1));
        double seconds = edited_.shown[where]["expires"].number();
        if (field_rows::drag(&seconds, 1, 0, longest_time, seconds > 0 ? "expires in %.10g s" : "never expires", false))
            set_expiry(edited_.draft, names[i], seconds);
        EZ_DETAIL_IMGUI_MARK("expires " + names[i]);
        form_view::before_buttons(1), form_.show_remove_button(where, "Remove it.");
        ImGui::PopID();
    }
}

void details_view::show_names() {
    for (const name_kind kind : {name_kind::value, name_kind::event}) {
        if (std::none_of(edited_.uses.begin(), edited_.uses.end(),
                         [&](const name_use& use) { return use.kind == kind; }))
            continue;
        const char* title = kind == name_kind::value ? "Rename values" : "Rename events";
        ImGui::PushID(title);
        if (form_.begin_part({{title}}, title, false, 0)) form_view::indented([&] { show_names_of(kind); });
        ImGui::PopID();
    }
}

void details_view::show_names_of(name_kind kind) {
    for (const std::string& name : names_of_kind(edited_.uses, kind)) {
        ImGui::PushID(name.c_str());
        ImGui::SetNextItemWidth(field_rows::width_before(1));
        form_.rows.texts.show(
            name, [this, kind, name](const std::string& fresh) { rename_everywhere(edited_, kind, name, fresh); });
        EZ_DETAIL_IMGUI_MARK("rename " + name);
        ImGui::PopID();
    }
}

void details_view::show_name(const json_path& where) {
    const bool is_layer = form_at(edited_.shown, where) == form::layer;
    field_rows::label("Name", "Every use of it changes too.");
    form_.show_name_box(where, is_layer ? edited_.shown[where]["name"].text() : where.last(),
                        field_rows::width_before(1));
    EZ_DETAIL_IMGUI_MARK("name");
}

void details_view::show_state(const json_path& where) {
    const std::size_t own = edited_.graph.owner(where);
    show_name(where);
    form_.show_object(where, {"states", "transitions"});
    show_ways_out({own, false});
    if (edited_.shown[where].has("transitions")) form_.show_field(keys::transitions, where / "transitions");
    ImGui::Spacing();
    if (button("Add transition")) graph_view_.begin_link();
    if (next_button("Add inner state")) graph_view_.add_state_in(where);
    if (next_button("Start here", !starts_at(edited_.graph, own))) start_at(edited_.draft, edited_.graph, own);
    if (next_button("Remove state")) remove_part(edited_, where);
}

void details_view::show_any_state(const json_path& where) {
    if (where.last() != "*") return;
    note("A transition from here leaves any other state.");
    show_ways_out({edited_.graph.owner(where), true});
    if (button("Add transition")) graph_view_.begin_link();
}

void details_view::show_ways_out(outline::source from) {
    std::vector<const outline::transition*> ways;
    const auto is_it = [&](outline::source one) { return one.state == from.state && one.is_any == from.is_any; };
    for (const outline::transition& one : edited_.graph.transitions) {
        if (std::any_of(one.from.begin(), one.from.end(), is_it)) ways.push_back(&one);
    }
    ImGui::PushID("ways out");
    const auto show_all = [&] {
        for (std::size_t i = 0; i < ways.size(); ++i) {
            const auto beside = [&](std::size_t k) {
                return k < ways.size() && ways[k]->group == ways[i]->group ? ways[k]->where : json_path{};
            };
            form_.show_link(ways[i]->where, way_of(edited_.shown[ways[i]->where]), beside(i - 1), beside(i + 1));
        }
    };
    if (!ways.empty() && form_.begin_part({{"ways out"}}, "Ways out", true, 0)) form_view::indented(show_all);
    ImGui::PopID();
}

void details_view::show_transition(const json_path& where) {
    const auto show_rows = [&](std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : keys) form_.show_field(*find_field(keys::transition, key), where / key);
    };
    const std::initializer_list<std::string_view> usual{"when", "auto", "duration", "ease", "from", "to"};
    bars_.show(where);
    show_rows(usual);
    const json own = edited_.shown[where];
    const auto is_rare = [&](const json::member& one) {
        return one.key != "window" && one.key != "offset" &&
               std::find(usual.begin(), usual.end(), one.key) == usual.end();
    };
    if (edited_.revealed.size() > where.size()) ImGui::SetNextItemOpen(true);
    if (form_.begin_part(where / "more", "More", std::any_of(own.members().begin(), own.members().end(), is_rare), 0))
        form_view::indented([&] { form_.show_object(where, usual), show_order(where); });
    show_removal(where, "Remove transition");
}

void details_view::show_order(const json_path& where) {
    const std::size_t place = index_in(where.last());
    const std::size_t count = edited_.shown[where.parent()].size();
    field_rows::label("Order", keys::transitions.hint);
    ImGui::Text("%d of %d", static_cast<int>(place + 1), static_cast<int>(count));
    if (next_button("Earlier", place > 0)) reorder_part(edited_, where, place - 1);
    if (next_button("Later", place + 1 < count)) reorder_part(edited_, where, place + 1);
}

void details_view::show_verb(const json_path& where) {
    const variety* own = variety_of(form::step, edited_.shown[where]);
    if (own == nullptr || !drives_value(*own) || own->name == "keys") return;
    field_rows::label("Kind", own->hint);
    ImGui::SetNextItemWidth(field_rows::width_before(1));
    const bool is_open = begin_combo("##kind", own->name.data());
    if (!is_open) EZ_DETAIL_IMGUI_MARK("kind");
    if (!is_open) return;
    for (const variety& one : step_types) {
        if (drives_value(one) && one.name != "keys" && menu_item(std::string{one.name}, one.hint.data()))
            change_verb(edited_.draft, where, one);
    }
    ImGui::EndCombo();
}

}}}}  // namespace ez::detail::ui
