// Small controls that the views of the editor and the animator's panel share.
#pragma once

#include <algorithm>
#include <cstdio>
#include <ez/editor/geometry.hpp>
#include <ez/imgui/widgets.hpp>
#include <ez/value/lerp.hpp>
#include <optional>
#include <unordered_map>
#include <vector>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

inline constexpr ImU32 ink_error = IM_COL32(255, 115, 115, 255);
inline constexpr ImU32 ink_grid = IM_COL32(255, 255, 255, 12);
inline constexpr ImU32 ink_automatic = IM_COL32(105, 195, 150, 255);
/// For the x, y, z and w of a value.
inline constexpr ImU32 ink_parts[] = {IM_COL32(255, 130, 120, 255), IM_COL32(130, 220, 130, 255),
                                      IM_COL32(110, 175, 255, 255), IM_COL32(220, 220, 230, 255)};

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

/// Shortcuts count only while nothing is being typed or dragged.
inline bool is_pressed(ImGuiKey key) {
    return !ImGui::GetIO().WantTextInput && !ImGui::IsAnyItemActive() && is_key_pressed(key);
}

inline bool is_command(ImGuiKey key) { return (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper) && is_pressed(key); }

/// ImGui closes a popup on Escape only where the game has turned keyboard navigation on.
inline bool closing_on_escape(bool is_open) {
    if (is_open && is_key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    return is_open;
}

inline bool begin_popup(const char* id) { return closing_on_escape(ImGui::BeginPopup(id)); }

inline bool begin_combo(const char* label, const char* shown, ImGuiComboFlags flags = 0) {
    return closing_on_escape(ImGui::BeginCombo(label, shown, flags));
}

/// Whether the right button was let go on the last item without a drag.
inline bool wants_menu() {
    return ImGui::IsItemHovered() && ImGui::IsMouseReleased(1) && ImGui::GetIO().MouseDragMaxDistanceSqr[1] < 16;
}

inline std::string number_text(double value, int digits = 4) {
    char text[32];
    static_cast<void>(std::snprintf(text, sizeof text, "%.*g", digits, abs_of(value) < 1e-7 ? 0.0 : value));
    return text;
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

inline void wrapped_text(ImU32 ink, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

inline void note(const std::string& text) { wrapped_text(ImGui::GetColorU32(ImGuiCol_TextDisabled), text); }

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

inline bool next_button(const char* label, bool is_enabled = true) {
    same_line_if_room(label);
    ImGui::BeginDisabled(!is_enabled);
    const bool pressed = button(label);
    ImGui::EndDisabled();
    return pressed;
}

inline bool menu_item(const std::string& label, const char* keys = nullptr, bool is_enabled = true) {
    const bool pressed = ImGui::MenuItem(as_label(label).c_str(), keys, false, is_enabled);
    EZ_DETAIL_IMGUI_MARK("menu " + label);
    return pressed;
}

enum class icon : std::uint8_t { remove, add, up, down, play, pause };

/// A square with no frame until it is pointed at. The icons are drawn, since the game's font may have none.
inline bool icon_button(const char* id, icon shape, std::string_view explanation) {
    const float side = ImGui::GetFrameHeight();
    const point low = point_of(ImGui::GetCursorScreenPos());
    const bool pressed = ImGui::InvisibleButton(id, {side, side});
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const bool is_hovered = ImGui::IsItemHovered();
    if (is_hovered)
        draw.AddRectFilled(im(low), im(low + point{side, side}), ImGui::GetColorU32(ImGuiCol_ButtonHovered), 3);
    const ImU32 ink = ImGui::GetColorU32(is_hovered || shape >= icon::play ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    const auto at = [&](float x, float y) { return im(low + point{2.6F + x, 2.6F + y} * (side / 5.2F)); };
    const auto line = [&](float x0, float y0, float x1, float y1) { draw.AddLine(at(x0, y0), at(x1, y1), ink, 1.5F); };
    const float rise = shape == icon::up ? -0.5F : 0.5F;
    switch (shape) {
        case icon::remove: line(-0.9F, -0.9F, 0.9F, 0.9F), line(-0.9F, 0.9F, 0.9F, -0.9F); break;
        case icon::add: line(-1.2F, 0, 1.2F, 0), line(0, -1.2F, 0, 1.2F); break;
        case icon::play: draw.AddTriangleFilled(at(-1, -1.4F), at(1.4F, 0), at(-1, 1.4F), ink); break;
        case icon::pause:
            draw.AddRectFilled(at(-1.2F, -1.3F), at(-0.3F, 1.3F), ink),
                draw.AddRectFilled(at(0.3F, -1.3F), at(1.2F, 1.3F), ink);
            break;
        default: line(-1, -rise, 0, rise), line(0, rise, 1, -rise);
    }
    hint(explanation);
    return pressed;
}

/// In a popup: a box to type a name, over the known names that hold what is typed. Gives the one that is picked.
inline std::optional<std::string> pick_name(const std::vector<std::string>& known, std::string& typed) {
    if (ImGui::IsWindowAppearing()) typed.clear(), ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(14));
    std::optional<std::string> picked;
    if (input_text("##typed", typed, ImGuiInputTextFlags_EnterReturnsTrue, "Type a name") && !typed.empty())
        picked = typed;
    int count = 0;
    for (const std::string& name : known) {
        if (name.find(typed) != std::string::npos && ++count <= 20 && menu_item(name)) picked = name;
    }
    if (count > 20) ImGui::TextDisabled("and %d more", count - 20);
    if (picked) ImGui::CloseCurrentPopup();
    return picked;
}

/// What a panel remembers between frames. It starts anew where the window has not drawn this `id` before.
template <std::default_initializable T>
T& panel_state(std::unordered_map<ImGuiID, T>& all, ImGuiID id) {
    if (!ImGui::GetStateStorage()->GetBool(id)) all.erase(id);
    ImGui::GetStateStorage()->SetBool(id, true);
    return all[id];
}

}}}}  // namespace ez::detail::ui
