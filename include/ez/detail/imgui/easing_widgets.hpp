// A list of easings to pick from, and a plot of one with handles.
#pragma once

#include <ez/detail/imgui/widgets.hpp>
#include <ez/easing.hpp>
#include <ez/value/lerp.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

inline bool is_plain_bezier(const easing& curve) {
    return detail_data(curve).kind == bezier_kind && detail_data(curve).wrappers == 1;
}

inline std::string_view name_of_easing(const easing& curve) {
    for (const ease::entry& entry : ease::table) {
        if (entry.function == curve) return entry.name;
    }
    return is_plain_bezier(curve) ? "cubic_bezier" : "other";
}

/// As a file writes one that is named, or a Bezier curve.
inline std::string easing_text(const easing& curve) {
    std::string text{name_of_easing(curve)};
    for (int i = 0; i < 4 && is_plain_bezier(curve); ++i) {
        // By hand, since the game's locale may have a decimal comma.
        const auto hundredths =
            static_cast<int>(floor_of(static_cast<double>(detail_data(curve).parameter[i]) * 100 + 0.5));
        text.append(i == 0 ? "(" : ", ")
            .append(hundredths < 0 ? "-" : "")
            .append(std::to_string(abs_of(hundredths) / 100));
        text.append(".").append(std::to_string(100 + abs_of(hundredths) % 100), 1).append(i == 3 ? ")" : "");
    }
    return text;
}

/// For a popup: each named easing beside a small plot of it, in columns. Gives whether one was picked.
inline bool list_easings(easing& curve) {
    const float side = ImGui::GetFontSize() * 1.3F;
    bool picked = false;
    int count = 0;
    const auto offer = [&](std::string_view name, const easing& one) {
        if (count++ % 3 != 0) ImGui::SameLine();
        const ImVec2 at = ImGui::GetCursorScreenPos();
        ImGui::PushID(count);
        if (ImGui::Selectable("##easing", name == name_of_easing(curve), 0, {side * 7.5F, side}))
            curve = one, picked = true;
        EZ_DETAIL_IMGUI_MARK("menu " + std::string{name});
        ImGui::PopID();
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        for (int i = 0; i <= 24; ++i)
            draw.PathLineTo(shifted_by(at, side * static_cast<float>(i) / 24,
                                       side * (0.85F - 0.7F * one(static_cast<float>(i) / 24))));
        draw.PathStroke(ink_accent);
        draw.AddText(shifted_by(at, side * 1.3F, side * 0.1F), ImGui::GetColorU32(ImGuiCol_Text), name.data(),
                     name.data() + name.size());
    };
    offer(ease::table[0].name, ease::table[0].function);
    offer("cubic_bezier", is_plain_bezier(curve) ? easing{curve} : ease::cubic_bezier(0.25F, 0.1F, 0.25F, 1));
    count = 3;
    for (std::size_t i = 1; i < std::size(ease::table); ++i) offer(ease::table[i].name, ease::table[i].function);
    return picked;
}

/// Gives whether a handle was moved.
inline bool plot_easing(easing& curve, float side) {
    bool changed = false;
    // The plot leaves room for overshoot, and for any handle. Its scale stays while one is held.
    ImGuiStorage& kept = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID("overshoot");
    float room = 0.5F;
    for (int i = 1; i < 4 && is_plain_bezier(curve); i += 2)
        room = max_of(room, abs_of(detail_data(curve).parameter[i] - 0.5F) - 0.4F);
    if (ImGui::IsMouseDown(0)) room = kept.GetFloat(id, room);
    kept.SetFloat(id, room);
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const auto screen = [&](float x, float y) {
        return shifted_by(origin, x * side, (1 + room - y) / (1 + 2 * room) * side);
    };
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(origin, shifted_by(origin, side, side), ink_ground);
    draw.AddRect(screen(0, 1), screen(1, 0), ink_box);
    for (int i = 0; i <= 128; ++i)
        draw.PathLineTo(
            screen(static_cast<float>(i) / 128, clamped(curve(static_cast<float>(i) / 128), -room, 1 + room)));
    draw.PathStroke(ink_active);
    for (int handle = 0; handle < 2 && is_plain_bezier(curve); ++handle) {
        curve_data data = detail_data(curve);
        float* point = handle == 0 ? &data.parameter[0] : &data.parameter[2];
        const ImVec2 at = screen(point[0], point[1]);
        draw.AddLine(screen(static_cast<float>(handle), static_cast<float>(handle)), at, ink_line);
        draw.AddCircleFilled(at, 5, ink_accent);
        ImGui::SetCursorScreenPos(shifted_by(at, -8, -8));
        ImGui::InvisibleButton(handle == 0 ? "first" : "second", {16, 16});
        EZ_DETAIL_IMGUI_MARK("handle " + std::to_string(handle));
        if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 1) || !ImGui::IsMousePosValid()) continue;
        point[0] = ez::remap(ImGui::GetIO().MousePos.x, origin.x, origin.x + side, 0.0F, 1.0F);
        point[1] = 1 + room - (ImGui::GetIO().MousePos.y - origin.y) / side * (1 + 2 * room);
        changed = changed || !(easing{data} == curve);
        curve = easing{data};
    }
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({side, side});
    return changed;
}

}}}}  // namespace ez::detail::ui
