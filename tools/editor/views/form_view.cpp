#include "form_view.hpp"

#include "../model/captions.hpp"
#include "../model/commands.hpp"
#include "../model/new_items.hpp"
#include "controls.hpp"
#include "mask_view.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void form_view::show_object(const json_path& where, std::initializer_list<std::string_view> skipped) {
    const json value = edited_.shown[where];
    const field own = field_at(edited_.shown, where);
    const std::span<const field> known = fields_of(own, value);
    for (const field& one : known) {
        const bool is_skipped = std::find(skipped.begin(), skipped.end(), one.key) != skipped.end();
        if (!is_skipped && applies(one, own.inner, value))
            show_field(field_within(own, value, one.key), where / one.key);
    }
    for (const json::member& one : value.members()) {
        const auto is_it = [&](const field& listed) { return listed.key == one.key; };
        if (std::none_of(known.begin(), known.end(), is_it)) show_field({one.key}, where / one.key);
    }
    if (!known.empty() || own.inner != form::controller) return;
    if (button("Add key")) ImGui::OpenPopup("key");
    if (const auto key = picked_name("key", {}); key && !value.has(*key)) edited_.draft.set(where / *key, 0);
}

void form_view::show_field(const field& holds, const json_path& where) {
    if (holds.holds == content::hidden) return;
    ImGui::PushID(where.last().c_str());
    if (holds.inner == form::point) show_points(holds, where);
    else if (holds.is_map || holds.is_list || holds.holds == content::object) show_container(holds, where);
    else show_row(holds, where);
    ImGui::PopID();
}

void form_view::show_link(const json_path& where, const std::string& text, const json_path& before,
                          const json_path& after) {
    ImGui::PushID(where.text().c_str());
    ImGui::AlignTextToFramePadding();
    if (ImGui::Selectable(as_label(text).c_str(), false, 0, {field_rows::width_before(3) - em(0.3F), 0}))
        edited_.choose(where);
    EZ_DETAIL_IMGUI_MARK("link " + where.text());
    hint(text);
    show_item_buttons(where, before, after);
    ImGui::PopID();
}

bool form_view::begin_part(const json_path& where, const std::string& title, bool starts_open, int buttons) {
    if (edited_.revealed.starts_with(where)) ImGui::SetNextItemOpen(true), ImGui::SetScrollHereY();
    const problem* found = problem_in(where);
    ImGui::PushStyleColor(ImGuiCol_Text,
                          found != nullptr && found->is_error ? ink_error : ImGui::GetColorU32(ImGuiCol_Text));
    const point low = point_of(ImGui::GetCursorScreenPos());
    ImGui::PushClipRect(im(low - point{em(1), 0}), im(low + point{field_rows::width_before(buttons), em(3)}), true);
    const bool is_open = ImGui::TreeNodeEx("part",
                                           ImGuiTreeNodeFlags_FramePadding | ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                               (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0),
                                           "%s", as_label(title).c_str());
    ImGui::PopClipRect();
    ImGui::PopStyleColor();
    EZ_DETAIL_IMGUI_MARK("part " + where.text());
    return is_open;
}

void form_view::before_buttons(int count) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         ImGui::GetFrameHeight() * static_cast<float>(count));
}

void form_view::show_remove_button(const json_path& where, std::string_view explanation) {
    if (icon_button("remove", icon::remove, explanation)) remove_part(edited_, where);
    EZ_DETAIL_IMGUI_MARK("remove " + where.text());
}

void form_view::show_name_box(const json_path& where, const std::string& name, float width) {
    ImGui::SetNextItemWidth(width);
    rows.show_name(where, name, [this, where](const std::string& fresh) { rename_part(edited_, where, fresh); });
    EZ_DETAIL_IMGUI_MARK("key " + where.text());
}

bool form_view::is_linked(form kind) noexcept {
    return kind == form::transition || kind == form::layer || kind == form::step || kind == form::key ||
           kind == form::event;
}

bool form_view::applies(const field& one, form kind, const json& holder) {
    if (holder.has(one.key)) return true;
    if (one.key == "initial") return holder.has("states");
    if (kind == form::step && one.key == "offset") return takes_offset(holder);
    return one.key != "steps" || !holder.has("file");
}

std::optional<std::string> form_view::picked_name(const char* popup, const std::vector<std::string>& known) {
    if (!begin_popup(popup)) return std::nullopt;
    std::optional<std::string> picked = pick_name(known, typed_);
    ImGui::EndPopup();
    return picked;
}

const problem* form_view::problem_in(const json_path& where) const {
    const std::vector<problem>& all = edited_.checked.problems;
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const problem& one) { return one.where.starts_with(where); });
    return found != all.end() ? &*found : nullptr;
}

std::string form_view::label_at(const field& holds, const json_path& where) const {
    // A key that the format does not know is the game's, or a mistake.
    return holds.hint.empty() ? where.last() : label_of(form_at(edited_.shown, where.parent()), where.last());
}

void form_view::show_label(const field& holds, const json_path& where) {
    if (edited_.revealed.starts_with(where)) ImGui::SetScrollHereY();
    if (const problem* found = problem_in(where))
        return field_rows::label(label_at(holds, where), found->text, found->is_error ? ink_error : ink_accent);
    field_rows::label(label_at(holds, where), holds.hint,
                      ImGui::GetColorU32(edited_.shown[where].present() ? ImGuiCol_Text : ImGuiCol_TextDisabled));
}

void form_view::show_item_buttons(const json_path& where, const json_path& before, const json_path& after) {
    for (const json_path* other : {&before, &after}) {
        if (other->empty()) continue;
        const bool is_up = other == &before;
        before_buttons(is_up ? 3 : 2);
        if (icon_button(is_up ? "up" : "down", is_up ? icon::up : icon::down, is_up ? "Move it up." : "Move it down."))
            reorder_part(edited_, where, index_in(other->last()));
        EZ_DETAIL_IMGUI_MARK((is_up ? "up " : "down ") + where.text());
    }
    before_buttons(1);
    show_remove_button(where, "Remove it.");
}

json_path form_view::sibling(const json_path& where, int offset) const {
    const json_path other = where.parent() / (index_in(where.last()) + static_cast<std::size_t>(offset));
    return edited_.shown[other].present() ? other : json_path{};
}

void form_view::show_row(const field& holds, const json_path& where) {
    const bool is_set = edited_.shown[where].present();
    show_label(holds, where);
    rows.show_value(holds, where, 1);
    if (is_set && !holds.is_required) before_buttons(1), show_remove_button(where, "Leave it out.");
    if (holds.holds == content::ease && is_set && where.parent() == edited_.chosen()) rows.show_curve(where);
}

void form_view::show_container(const field& holds, const json_path& where) {
    const json value = edited_.shown[where];
    const bool is_short = holds.is_list && !holds.is_map && holds.holds != content::object;
    if (holds.key == "mask" && !edited_.imported.nodes.empty()) {
        if (begin_part(where, "Bones that it drives", true, 0)) indented([&] { show_bone_tree(edited_, where); });
        ImGui::PushID("names");
        if (begin_part(where / "names", "The same by name", false, 0)) indented([&] { show_short_list(holds, where); });
        return ImGui::PopID();
    }
    if (is_short) return show_short_list(holds, where);
    const bool is_long =
        holds.inner == form::step || holds.inner == form::editor || holds.inner == form::box || value.size() > 12;
    const std::string count =
        (holds.is_list || holds.is_map) && is_long ? " (" + std::to_string(value.size()) + ")" : "";
    const bool is_open = begin_part(where, label_at(holds, where) + count, !is_long, 1);
    hint(holds.hint);
    if ((holds.is_list || holds.is_map) && holds.inner != form::transition)
        before_buttons(1), show_add_button(holds, where);
    if (is_open) indented([&] { show_members(holds, where); });
}

void form_view::show_points(const field& holds, const json_path& where) {
    const json_path chosen = where / blend_.show(where.parent());
    if (!edited_.shown[chosen].present()) return show_label(holds, where), show_add_button(holds, where);
    ImGui::PushID(chosen.last().c_str());
    show_object(chosen);
    if (edited_.shown[where].size() > 1 && button("Remove point")) remove_part(edited_, chosen);
    ImGui::PopID();
}

void form_view::show_short_list(const field& holds, const json_path& where) {
    const json value = edited_.shown[where];
    const bool is_single = value.present() && !value.is(json::type::list);
    show_label(holds, where);
    const float column = ImGui::GetCursorPosX();
    if (is_single) rows.show_value(holds.element(), where, 1), before_buttons(1);
    for (std::size_t i = 0; i < value.size() && !is_single; ++i) {
        ImGui::PushID(static_cast<int>(i));
        rows.show_value(holds.element(), where / i, 1);
        before_buttons(1), show_remove_button(where / i, "Remove it.");
        ImGui::PopID();
        ImGui::SetCursorPosX(column);
    }
    show_add_button(holds, where);
}

void form_view::show_members(const field& holds, const json_path& where) {
    if (!holds.is_map && !holds.is_list) return show_object(where);
    const json value = edited_.shown[where];
    for (std::size_t i = 0; i < value.size(); ++i) {
        const ImVec2 line{1, ImGui::GetFrameHeight()};
        if (!holds.is_map && is_linked(holds.inner) && !ImGui::IsRectVisible(line)) {
            ImGui::Dummy(line);
            continue;
        }
        ImGui::PushID(static_cast<int>(i));
        if (holds.is_map) show_entry(holds, where / value.key_at(i));
        else show_item(holds.inner, where / value.key_at(i));
        ImGui::PopID();
    }
}

void form_view::show_entry(const field& map, const json_path& where) {
    const field holds = map.element();
    if (!holds.is_list && holds.holds != content::object) {
        show_name_box(where, where.last(), field_rows::width_before(2) * 0.42F);
        ImGui::SameLine();
        rows.show_value(holds, where, 1);
        before_buttons(1);
        return show_remove_button(where, "Remove it.");
    }
    const bool is_open = begin_part(where, "", holds.inner != form::key, 2);
    ImGui::SameLine(0, 0);
    show_name_box(where, where.last(), field_rows::width_before(2));
    if (holds.is_list) before_buttons(2), show_add_button(holds, where);
    before_buttons(1), show_remove_button(where, "Remove it.");
    if (is_open) indented([&] { show_members(holds, where); });
}

void form_view::show_item(form kind, const json_path& where) {
    const json value = edited_.shown[where];
    const std::string title = title_of(kind, value);
    if (is_linked(kind)) {
        const bool is_ordered = kind != form::key;
        return show_link(where, title, is_ordered ? sibling(where, -1) : json_path{},
                         is_ordered ? sibling(where, 1) : json_path{});
    }
    const bool is_timed = has_timeline(kind, value);
    const bool is_shown = edited_.open_timeline && edited_.open_timeline->owner == where;
    ImGui::PushStyleColor(ImGuiCol_Text, is_shown ? ink_accent : ImGui::GetColorU32(ImGuiCol_Text));
    const bool is_open = begin_part(where, title, true, is_timed ? 4 : 3);
    ImGui::PopStyleColor();
    if (is_timed && !is_shown) {
        before_buttons(4);
        if (icon_button("timeline", icon::play, "Show it in the timeline.")) edited_.open(where);
        EZ_DETAIL_IMGUI_MARK("timeline " + where.text());
    }
    show_item_buttons(where, sibling(where, -1), sibling(where, 1));
    if (is_open) indented([&] { show_object(where); });
}

void form_view::show_add_button(const field& holds, const json_path& where) {
    const bool is_pressed_now = icon_button("add", icon::add, "Add one.");
    EZ_DETAIL_IMGUI_MARK("add " + where.text());
    if (holds.key == "animations") {
        if (is_pressed_now) files_.ask_to_import();
    } else if (holds.is_map || (holds.holds != content::object && holds.holds != content::numbers)) {
        if (is_pressed_now) ImGui::OpenPopup("name");
        const auto known = [&] { return known_names(edited_, holds.is_map ? holds.keys : holds.names, where); };
        if (const auto name = ImGui::IsPopupOpen("name") ? picked_name("name", known()) : std::nullopt)
            add_named_part(edited_, where, *name);
    } else if (holds.inner == form::controller || holds.inner == form::step) {
        if (is_pressed_now) ImGui::OpenPopup("type");
        if (begin_popup("type")) show_types(holds.inner, where), ImGui::EndPopup();
        ask_for_variable(where);
    } else if (is_pressed_now) {
        add_part(edited_, where);
    }
}

void form_view::ask_for_variable(const json_path& list) {
    if (asks_for_ == list) asks_for_ = {}, ImGui::OpenPopup("variable");
    if (!begin_popup("variable")) return;
    ImGui::Text("A %s follows a variable. What is its name?", type_to_add_.c_str());
    if (const auto name = pick_name({}, typed_)) add_controller_with_variable(edited_, list, type_to_add_, *name);
    ImGui::EndPopup();
}

void form_view::show_types(form kind, const json_path& list) {
    for (const variety& one : kind == form::step ? std::span<const variety>{step_types} : controller_types) {
        const std::string type{one.name};
        if (!menu_item(type, one.hint.data())) continue;
        if (kind == form::controller && needs_variable(type) && !variable_for(edited_.shown, type))
            type_to_add_ = type, asks_for_ = list;
        else add_part(edited_, list, type);
    }
    if (kind == form::step) return;
    ImGui::Separator();
    for (const auto& own : edited_.imported.types.added()) {
        if (menu_item(own.first, "The game adds it.")) add_part(edited_, list, own.first);
    }
    if (menu_item("another", "A type that the game adds.")) add_part(edited_, list, "my_type");
}

}}}}  // namespace ez::detail::ui
