// Draws the editor of an easing.
#pragma once

#include <ez/easing.hpp>
#include <ez/imgui/easing_editor.hpp>
#include <ez/imgui/widgets.hpp>
#include <ez/value/lerp.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

inline bool pick_easing(const char* label, easing& curve, bool is_bezier) {
    const char* name = is_bezier ? "cubic_bezier" : "other";
    for (const ease::entry& entry : ease::table) name = entry.function == curve ? entry.name.data() : name;
    const bool open = ImGui::BeginCombo(label, name);
    if (!open) return false;
    const easing before = curve;
    if (ImGui::Selectable("cubic_bezier", is_bezier) && !is_bezier) curve = ease::cubic_bezier(0.25F, 0.1F, 0.25F, 1);
    for (const ease::entry& entry : ease::table) {
        if (ImGui::Selectable(entry.name.data(), entry.function == curve)) curve = entry.function;
    }
    ImGui::EndCombo();
    return !(curve == before);
}

}  // namespace detail

EZ_DETAIL_BODY bool edit(const char* label, easing& curve) {
    using namespace detail;
    const auto is_bezier = [&] { return detail_data(curve).kind == bezier_kind && detail_data(curve).wrappers == 1; };
    ImGui::PushID(label);
    const float side = ImGui::GetFontSize() * 12;
    ImGui::SetNextItemWidth(side);
    bool changed = pick_easing(label, curve, is_bezier());
    // The plot runs from -0.5 to 1.5, to leave room for overshoot.
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const auto screen = [&](float x, float y) {
        return shifted_by(origin, x * side, clamped(0.75F - y / 2, 0.0F, 1.0F) * side);
    };
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(origin, shifted_by(origin, side, side), ink_ground);
    draw.AddRect(screen(0, 1), screen(1, 0), ink_box);
    for (int i = 0; i <= 128; ++i)
        draw.PathLineTo(screen(static_cast<float>(i) / 128, curve(static_cast<float>(i) / 128)));
    draw.PathStroke(ink_active);
    for (int handle = 0; handle < 2 && is_bezier(); ++handle) {
        curve_data data = detail_data(curve);
        float* point = handle == 0 ? &data.parameter[0] : &data.parameter[2];
        const ImVec2 at = screen(point[0], point[1]);
        draw.AddLine(screen(static_cast<float>(handle), static_cast<float>(handle)), at, ink_line);
        draw.AddCircleFilled(at, 5, ink_accent);
        ImGui::SetCursorScreenPos(shifted_by(at, -8, -8));
        ImGui::InvisibleButton(handle == 0 ? "first" : "second", {16, 16});
        EZ_DETAIL_IMGUI_MARK("handle " + std::to_string(handle));
        if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 1)) continue;
        point[0] = ez::remap(ImGui::GetIO().MousePos.x, origin.x, origin.x + side, 0.0F, 1.0F);
        point[1] = ez::remap(ImGui::GetIO().MousePos.y, origin.y, origin.y + side, 1.5F, -0.5F);
        changed = changed || !(easing{data} == curve);
        curve = easing{data};
    }
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({side, side});
    if (const float* p = detail_data(curve).parameter; is_bezier())
        ImGui::TextDisabled("%.2f, %.2f, %.2f, %.2f", static_cast<double>(p[0]), static_cast<double>(p[1]),
                            static_cast<double>(p[2]), static_cast<double>(p[3]));
    ImGui::PopID();
    return changed;
}

}  // namespace ez::inline EZ_DETAIL_VERSION
