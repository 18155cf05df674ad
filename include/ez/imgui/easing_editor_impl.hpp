// Draws the editor of an easing.
#pragma once

#include <ez/imgui/easing_editor.hpp>
#include <ez/imgui/easing_widgets.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY bool edit(const char* label, easing& curve) {
    using namespace detail;
    const easing before = curve;
    const float side = ImGui::GetFontSize() * 12;
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(side);
    if (ImGui::BeginCombo(label, name_of_easing(curve).data(), ImGuiComboFlags_HeightLargest))
        list_easings(curve), ImGui::EndCombo();
    plot_easing(curve, side);
    if (is_plain_bezier(curve)) ImGui::TextDisabled("%s", easing_text(curve).c_str());
    ImGui::PopID();
    return !(curve == before);
}

}}  // namespace ez
