// What the panels share. They use only what Dear ImGui 1.86 and 1.92 have in common.
#pragma once

#include <imgui.h>

#include <ez/detail/core/number.hpp>
#include <string>

// Tells the tests where the last item is. The name is not worked out while nothing watches.
#if !defined(EZ_DETAIL_IMGUI_MARK)
#define EZ_DETAIL_IMGUI_MARK(name) (::ez::detail::item_watcher != nullptr ? ::ez::detail::item_watcher(name) : void())
#endif

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline void (*item_watcher)(const std::string& name) = nullptr;

inline constexpr ImU32 ink_ground = IM_COL32(24, 27, 38, 255);
inline constexpr ImU32 ink_box = IM_COL32(52, 58, 82, 255);
inline constexpr ImU32 ink_line = IM_COL32(120, 128, 160, 255);
inline constexpr ImU32 ink_text = IM_COL32(235, 238, 250, 255);
inline constexpr ImU32 ink_active = IM_COL32(40, 150, 215, 255);
inline constexpr ImU32 ink_accent = IM_COL32(255, 190, 80, 255);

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

}}}  // namespace ez::detail
