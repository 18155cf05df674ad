// The colours and spacing of the editor's program. In a game, the panels take the game's.
#pragma once

#include <imgui.h>

#include <initializer_list>

inline void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    const auto paint = [&](ImU32 ink, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(ink);
    };
    paint(IM_COL32(34, 37, 51, 255), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint(IM_COL32(42, 46, 63, 255), {ImGuiCol_PopupBg});
    paint(IM_COL32(230, 233, 245, 255), {ImGuiCol_Text});
    paint(IM_COL32(140, 147, 175, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(22, 25, 35, 255), {ImGuiCol_FrameBg});
    paint(IM_COL32(48, 54, 76, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered});
    paint(IM_COL32(58, 65, 92, 255),
          {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab, ImGuiCol_Separator});
    paint(IM_COL32(76, 86, 122, 255), {ImGuiCol_ButtonHovered, ImGuiCol_Border});
    paint(IM_COL32(36, 122, 178, 255), {ImGuiCol_ButtonActive});
    paint(IM_COL32(36, 122, 178, 150), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
}
