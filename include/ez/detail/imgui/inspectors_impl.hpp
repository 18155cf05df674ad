// The bodies of imgui/inspectors.hpp.
#pragma once

#include <ez/detail/imgui/animator_panel.hpp>
#include <ez/detail/imgui/easing_widgets.hpp>
#include <ez/detail/imgui/scheduler_panel.hpp>
#include <ez/imgui/inspectors.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY void inspect(scheduler& owner) {
    static thread_local std::unordered_map<ImGuiID, detail::ui::scheduler_panel> panels;
    ImGui::PushID(&owner);
    panels[ImGui::GetID("panel")].show(owner);
    ImGui::PopID();
}

EZ_DETAIL_BODY void inspect(animator& actor) {
    static thread_local std::unordered_map<ImGuiID, detail::ui::animator_panel> panels;
    // Nothing tells when an animator has gone, so a panel that is not drawn for a minute is dropped.
    const double now = ImGui::GetTime();
    std::erase_if(panels, [&](const auto& one) { return detail::abs_of(now - one.second.last_drawn) > 60; });
    ImGui::PushID(&actor);
    detail::ui::animator_panel& panel = detail::ui::panel_state(panels, ImGui::GetID("panel"));
    panel.last_drawn = now;
    panel.show(actor);
    ImGui::PopID();
}

EZ_DETAIL_BODY bool edit(const char* label, easing& curve) {
    using namespace detail::ui;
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
