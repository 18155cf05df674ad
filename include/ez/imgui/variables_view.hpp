// Sliders and buttons for the variables and triggers of a running animator.
#pragma once

#include <ez/editor/variable_hints.hpp>
#include <ez/graph/animator.hpp>
#include <ez/imgui/controls.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

inline void show_text_variable(animator& actor, const std::string& name, const std::vector<std::string>& cases) {
    std::string value{actor.text(name)};
    ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - (cases.empty() ? 0 : ImGui::GetFrameHeight()));
    if (input_text((cases.empty() ? as_label(name) : "##" + name).c_str(), value)) actor.set(name, value);
    if (cases.empty()) return;
    ImGui::SameLine(0, 0);
    if (!begin_combo(as_label(name).c_str(), nullptr, ImGuiComboFlags_NoPreview)) return;
    for (const std::string& one : cases) {
        if (menu_item(one)) actor.set(name, one);
    }
    ImGui::EndCombo();
}

inline void show_variable(animator& actor, const params::field& variable, const variable_hints& hints) {
    const std::string& name = variable.key;
    const auto found = hints.find(name);
    const variable_hint own = found != hints.end() ? found->second : variable_hint{};
    if (variable.value.kind() == params::type::flag) {
        if (bool value = actor.flag(name); ImGui::Checkbox(as_label(name).c_str(), &value)) actor.set(name, value);
    } else if (variable.value.kind() == params::type::text) {
        show_text_variable(actor, name, own.cases);
    } else {
        double value = actor.number(name);
        const auto slide = [&] {
            return ImGui::SliderScalar(as_label(name).c_str(), ImGuiDataType_Double, &value, &own.low, &own.high,
                                       "%.2f");
        };
        if (with_decimal_comma(slide)) actor.set(name, value);
        hint("Ctrl+click to type any number.");
    }
    EZ_DETAIL_IMGUI_MARK("variable " + name);
}

inline void show_variables(animator& actor, const variable_hints& hints) {
    const graph played = actor.graph();
    const auto columns = static_cast<int>(max_of(ImGui::GetContentRegionAvail().x / em(14), 1.0F));
    const float column = ImGui::GetContentRegionAvail().x / static_cast<float>(columns);
    const float left = ImGui::GetCursorPosX();
    int count = 0;
    ImGui::PushItemWidth(column * 0.55F);
    for (const params::field& variable : played.document().variables) {
        if (const int place = count++ % columns; place != 0)
            ImGui::SameLine(), ImGui::SetCursorPosX(left + column * static_cast<float>(place));
        show_variable(actor, variable, hints);
    }
    ImGui::PopItemWidth();
    for (const std::string& trigger : played.document().triggers) {
        const std::string label = as_label(trigger);
        if (&trigger != played.document().triggers.data()) same_line_if_room(label.c_str());
        ImGui::PushStyleColor(ImGuiCol_Text, actor.fired(trigger) ? ink_accent : ImGui::GetColorU32(ImGuiCol_Text));
        if (button(label.c_str())) actor.fire(trigger);
        ImGui::PopStyleColor();
    }
}

}}}}  // namespace ez::detail::ui
