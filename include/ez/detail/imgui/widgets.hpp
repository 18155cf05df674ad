// What the panels share. They use only what Dear ImGui 1.86 and 1.92 have in common.
#pragma once

#include <imgui.h>

#include <algorithm>
#include <ez/detail/diagram/geometry.hpp>
#include <ez/value/lerp.hpp>
#include <string>
#include <unordered_map>
#include <vector>

// Tells the tests where the last item is. The name is not worked out while nothing watches.
#if !defined(EZ_DETAIL_IMGUI_MARK)
#define EZ_DETAIL_IMGUI_MARK(name) \
    (::ez::detail::ui::item_watcher != nullptr ? ::ez::detail::ui::item_watcher(name) : void())
#endif

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

inline void (*item_watcher)(const std::string& name) = nullptr;

inline constexpr ImU32 ink_ground = IM_COL32(24, 27, 38, 255);
inline constexpr ImU32 ink_box = IM_COL32(52, 58, 82, 255);
inline constexpr ImU32 ink_line = IM_COL32(120, 128, 160, 255);
inline constexpr ImU32 ink_text = IM_COL32(235, 238, 250, 255);
inline constexpr ImU32 ink_active = IM_COL32(40, 150, 215, 255);
inline constexpr ImU32 ink_accent = IM_COL32(255, 190, 80, 255);
inline constexpr ImU32 ink_error = IM_COL32(255, 115, 115, 255);
inline constexpr ImU32 ink_grid = IM_COL32(255, 255, 255, 12);
inline constexpr ImU32 ink_automatic = IM_COL32(105, 195, 150, 255);

inline ImVec2 shifted_by(ImVec2 at, float x, float y) noexcept { return {at.x + x, at.y + y}; }

inline bool button(const char* label) {
    const bool pressed = ImGui::Button(label);
    EZ_DETAIL_IMGUI_MARK(label);
    return pressed;
}

inline bool input_text(const char* label, std::string& text, ImGuiInputTextFlags flags = 0,
                       const char* when_empty = "") {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        auto& held = *static_cast<std::string*>(data->UserData);
        held.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = held.data();
        return 0;
    };
    const bool changed = ImGui::InputTextWithHint(label, when_empty, text.data(), text.capacity() + 1,
                                                  flags | ImGuiInputTextFlags_CallbackResize, grow, &text);
    EZ_DETAIL_IMGUI_MARK(label);
    return changed;
}

inline ImVec2 im(point at) noexcept { return {at.x, at.y}; }
inline point point_of(ImVec2 at) noexcept { return {at.x, at.y}; }
inline point mouse_position() { return point_of(ImGui::GetIO().MousePos); }
inline float em(float count) { return ImGui::GetFontSize() * count; }

inline ImU32 faded(ImU32 ink, float part) noexcept {
    const auto alpha = static_cast<ImU32>(static_cast<float>(ink >> IM_COL32_A_SHIFT & 255U) * part);
    return (ink & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

/// It has the opacity of `to`.
inline ImU32 mixed(ImU32 from, ImU32 to, float part) {
    ImVec4 ink = ez::lerp(ImGui::ColorConvertU32ToFloat4(from), ImGui::ColorConvertU32ToFloat4(to), part);
    ink.w = ImGui::ColorConvertU32ToFloat4(to).w;
    return ImGui::ColorConvertFloat4ToU32(ink);
}

/// The free part of the current window.
inline rect free_area() {
    const point low = point_of(ImGui::GetCursorScreenPos());
    const ImVec2 size = ImGui::GetContentRegionAvail();
    return {low, low + point{max_of(size.x, 1.0F), max_of(size.y, 1.0F)}};
}

/// Makes something that was only drawn the last item.
inline void place_item(const rect& area) {
    ImGui::SetCursorScreenPos(im(area.low));
    ImGui::Dummy(im(area.size()));
}

inline constexpr ImGuiWindowFlags no_scrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
inline constexpr ImGuiButtonFlags any_button =
    ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle;

inline bool is_key_pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(key);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
#endif
}

/// ImGui closes a popup on Escape only where the game has turned keyboard navigation on.
inline bool closing_on_escape(bool is_open) {
    if (is_open && is_key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    return is_open;
}

inline bool begin_combo(const char* label, const char* shown, ImGuiComboFlags flags = 0) {
    return closing_on_escape(ImGui::BeginCombo(label, shown, flags));
}

inline void draw_text(point at, ImU32 ink, std::string_view text) {
    ImGui::GetWindowDrawList()->AddText({std::floor(at.x), std::floor(at.y)}, ink, text.data(),
                                        text.data() + text.size());
}

// ImGui 1.92.8 has swapped the last two arguments of these.
inline void stroke_path(ImU32 ink, float width) {
#if IMGUI_VERSION_NUM >= 19280
    ImGui::GetWindowDrawList()->PathStroke(ink, width);
#else
    ImGui::GetWindowDrawList()->PathStroke(ink, 0, width);
#endif
}

inline void draw_outline(const rect& area, ImU32 ink, float rounding, float width) {
#if IMGUI_VERSION_NUM >= 19280
    ImGui::GetWindowDrawList()->AddRect(im(area.low), im(area.high), ink, rounding, width);
#else
    ImGui::GetWindowDrawList()->AddRect(im(area.low), im(area.high), ink, rounding, 0, width);
#endif
}

/// Explains the last item.
inline void hint(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive())
        ImGui::SetTooltip("%.*s", static_cast<int>(text.size()), text.data());
}

/// ImGui hides all of a label from "##" on, and a designer's names may have that. It draws nothing for a "\r".
inline std::string as_label(std::string name) {
    for (std::size_t at = name.find("##"); at != std::string::npos; at = name.find("##", at)) name.insert(at + 1, "\r");
    return name;
}

/// Draws a control for numbers in which a typed comma is a decimal point. ImGui would make 15 of "1,5".
template <std::predicate F>
bool with_decimal_comma(F show) {
    ImVector<ImWchar>& queue = ImGui::GetIO().InputQueueCharacters;
    const std::vector<ImWchar> typed(queue.begin(), queue.end());
    std::replace(queue.begin(), queue.end(), ImWchar{','}, ImWchar{'.'});
    const bool changed = show();
    // A control that has taken the letters has emptied the queue.
    std::copy_n(typed.begin(), min_of(typed.size(), static_cast<std::size_t>(queue.size())), queue.begin());
    return changed;
}

/// Stays on the line if a button with this label fits there.
inline void same_line_if_room(const char* label) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label).x + em(1.6F)) ImGui::NewLine();
}

inline bool menu_item(const std::string& label, const char* keys = nullptr, bool is_enabled = true) {
    const bool pressed = ImGui::MenuItem(as_label(label).c_str(), keys, false, is_enabled);
    EZ_DETAIL_IMGUI_MARK("menu " + label);
    return pressed;
}

/// What a panel remembers between frames. It starts anew where the window has not drawn this `id` before.
template <std::default_initializable T>
T& panel_state(std::unordered_map<ImGuiID, T>& all, ImGuiID id) {
    if (!ImGui::GetStateStorage()->GetBool(id)) all.erase(id);
    ImGui::GetStateStorage()->SetBool(id, true);
    return all[id];
}

}}}}  // namespace ez::detail::ui
