// Tells whether a frame of Dear ImGui looks any different from the one before.
#pragma once

#include <imgui.h>

#include <string_view>
#include <utility>

#include "../draw_lists.hpp"

class redraw_gate {
public:
    /// To be called once for each frame.
    [[nodiscard]] bool has_changed(const ImDrawData& drawn) {
        std::size_t all = 0;
        for (const ImDrawList* list : draw_lists(drawn)) {
            const ImVector<ImDrawVert>& corners = list->VtxBuffer;
            const std::string_view bytes{reinterpret_cast<const char*>(corners.Data),
                                         static_cast<std::size_t>(corners.size_in_bytes())};
            all = all * 31 + std::hash<std::string_view>{}(bytes);
        }
        const bool differs = std::exchange(last_, all) != all;
        still_frames_ = differs ? 0 : still_frames_ + (is_idle() ? 0 : 1);
        return differs;
    }

    /// Nothing has changed for so long that the program may sleep between frames.
    [[nodiscard]] bool is_idle() const noexcept { return still_frames_ >= 90; }

private:
    std::size_t last_ = 0;
    int still_frames_ = 0;
};
