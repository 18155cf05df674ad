#include "mask_view.hpp"

#include "../model/masks.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void show_bone_tree(session& edited, const json_path& mask) {
    const std::vector<scene_node>& nodes = edited.imported.nodes;
    const json listed = edited.shown[mask];
    note(listed.size() == 0 ? "With no bone ticked, it drives all."
                            : "With Ctrl, a click leaves the bones below as they are.");
    // The last list is of the roots.
    std::vector<std::vector<std::size_t>> children(nodes.size() + 1);
    for (std::size_t i = 0; i < nodes.size(); ++i)
        children[min_of(static_cast<std::size_t>(nodes[i].parent), nodes.size())].push_back(i);
    std::vector<std::pair<std::size_t, int>> waiting{{nodes.size(), -1}};
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{1, 1});
    while (!waiting.empty()) {
        const auto [node, depth] = waiting.back();
        waiting.pop_back();
        for (std::size_t i = children[node].size(); i-- > 0;) waiting.emplace_back(children[node][i], depth + 1);
        if (depth < 0) continue;
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(0.7F) * static_cast<float>(min_of(depth, 16)));
        bool is_in = ImGui::IsRectVisible({1, ImGui::GetFrameHeight()}) && has_bone(listed, nodes[node]);
        if (ImGui::Checkbox(as_label(nodes[node].name).c_str(), &is_in))
            set_bone(edited, mask, node, is_in, ImGui::GetIO().KeyCtrl);
        EZ_DETAIL_IMGUI_MARK("bone " + nodes[node].name);
    }
    ImGui::PopStyleVar();
}

}}}}  // namespace ez::detail::ui
