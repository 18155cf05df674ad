#include "feels_view.hpp"

#include <ez/detail/imgui/easing_widgets.hpp>
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// A dot that plays the feel over and over.
void draw_trial(const rect& area, double seconds, const easing& shape) {
    const double time = std::fmod(ImGui::GetTime(), seconds + 0.6);
    const float along = shape(time < seconds ? static_cast<float>(time / seconds) : 1);
    const point first{area.low.x + area.size().x * 0.15F, area.middle().y};
    const point way{area.size().x * 0.7F, 0};
    ImGui::GetWindowDrawList()->AddLine(im(first), im(first + way), ink_line);
    ImGui::GetWindowDrawList()->AddCircleFilled(im(first + way * along), em(0.4F), ink_accent);
}

}  // namespace

params written_feel(const feel& given) {
    const std::string shape = easing_text(given.ease);
    const params seconds = rounded(given.duration);
    const result<easing> read = parse_easing(shape);
    return read && *read == given.ease ? params{{"duration", seconds}, {"ease", shape}} : params{{"duration", seconds}};
}

void feels_view::show() {
    const json stored = edited_.shown["feels"];
    std::map<std::string, json> rows;
    for (const json::member& one : stored.members()) rows[one.key];
    for (const params::field& one : edited_.asked_feels) rows[one.key] = json{one.value};
    ImGui::BeginChild("feels");
    if (rows.empty()) note("There are no feels yet. A game lists here those that it asks its library for.");
    for (const auto& [name, usual] : rows) show_row(name, usual);
    if (button("Add feel")) ImGui::OpenPopup("name");
    ImGui::SameLine();
    ImGui::TextDisabled("Ctrl+click a slider to type a number.");
    if (begin_popup("name")) {
        if (const auto name = pick_name({}, typed_); name && !rows.contains(*name))
            set_field(edited_.draft, json_path{{"feels"}} / *name, written_feel({}));
        ImGui::EndPopup();
    }
    ImGui::EndChild();
}

void feels_view::show_row(const std::string& name, const json& usual) {
    const json_path where = json_path{{"feels"}} / name;
    const bool is_stored = edited_.shown[where].present();
    const json own = is_stored ? edited_.shown[where] : usual;
    const json shape = own.has("ease") ? own["ease"] : usual["ease"];
    const auto set = [&](std::string_view key, const params& value) {
        if (!is_stored) set_field(edited_.draft, where, usual.to_params());
        set_field(edited_.draft, where / key, value);
    };
    const rect line{free_area().low, free_area().low + point{free_area().size().x, ImGui::GetFrameHeight()}};
    const float unit = min_of((line.size().x - em(3)) / 30, em(1.3F));
    ImGui::PushID(name.c_str());
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::GetStyleColorVec4(is_stored ? ImGuiCol_Text : ImGuiCol_TextDisabled), "%s", name.c_str());
    ImGui::SameLine(max_of(unit * 8, ImGui::GetItemRectSize().x + em(0.5F)));
    ImGui::SetNextItemWidth(unit * 12);
    if (const std::optional<double> seconds = show_duration(name, own["duration"].number())) set("duration", *seconds);
    const bool is_tried = ImGui::IsItemActive() || (ImGui::IsWindowHovered() && line.contains(mouse_position()));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(unit * 9);
    if (const std::optional<easing> picked = show_easing(name, shape)) set("ease", easing_text(*picked));
    if (is_stored) {
        ImGui::SameLine(0, 0);
        if (icon_button("remove", icon::remove, "Go back to the default in the game's code."))
            edited_.draft.take(where);
        EZ_DETAIL_IMGUI_MARK("remove " + name);
    }
    const rect trial{{ImGui::GetItemRectMax().x, line.low.y}, line.high};
    if (is_tried && trial.size().x > em(3))
        draw_trial(trial, max_of(own["duration"].number(), 0.0), parse_easing(shape.text()).value_or({}));
    ImGui::PopID();
}

std::optional<double> feels_view::show_duration(const std::string& name, double seconds) {
    const ImGuiID id = ImGui::GetID("##duration");
    const double shortest = 0;
    const double longest = ImGui::GetStateStorage()->GetBool(id) ? longest_ : std::ceil(max_of(seconds, 0.01) * 1.25);
    const bool changed = with_decimal_comma([&] {
        return ImGui::SliderScalar("##duration", ImGuiDataType_Double, &seconds, &shortest, &longest, "%.3f s");
    });
    EZ_DETAIL_IMGUI_MARK("duration " + name);
    ImGui::GetStateStorage()->SetBool(id, ImGui::IsItemActive());
    if (ImGui::IsItemActive()) longest_ = longest;
    if (!changed || !is_finite(seconds)) return std::nullopt;
    return rounded(clamped(seconds, 0.0, longest_time), ImGui::IsMouseDown(0) ? 200 : 1e6);
}

std::optional<easing> feels_view::show_easing(const std::string& name, const json& text) {
    if (!begin_combo("##ease", as_label(text.text("the game's own")).c_str(), ImGuiComboFlags_HeightLargest)) {
        EZ_DETAIL_IMGUI_MARK("easing " + name);
        return std::nullopt;
    }
    easing shape = parse_easing(text.text()).value_or({});
    const bool is_picked = list_easings(shape);
    const bool is_bent = is_plain_bezier(shape) && plot_easing(shape, em(10));
    ImGui::EndCombo();
    return is_picked || is_bent ? std::optional{shape} : std::nullopt;
}

}}}}  // namespace ez::detail::ui
