// The draw lists of a frame, which the versions of Dear ImGui hold in different ways.
#pragma once

#include <imgui.h>

#include <span>

inline std::span<ImDrawList* const> draw_lists(const ImDrawData& drawn) {
#if IMGUI_VERSION_NUM >= 18980
    return {drawn.CmdLists.begin(), drawn.CmdLists.end()};
#else
    return {drawn.CmdLists, drawn.CmdLists + drawn.CmdListsCount};
#endif
}
