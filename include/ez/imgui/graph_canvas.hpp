// Draws a graph, and tells which state was clicked.
#pragma once

#include <cmath>
#include <ez/imgui/graph_layout.hpp>
#include <ez/value/lerp.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct state_look {
    float weight = 0;
    bool marked = false;
};

inline constexpr int most_vertices = 60'000;

/// A backend with 16-bit indices and no vertex offsets cannot draw more than 65,536 vertices in a window.
inline bool has_room_to_draw(int limit) {
    const bool unlimited =
        sizeof(ImDrawIdx) > 2 || (ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasVtxOffset) != 0;
    return unlimited || ImGui::GetWindowDrawList()->VtxBuffer.Size < limit;
}

/// Where the line from the middle of a box towards `toward` leaves it.
inline ImVec2 border_point(const graph_layout::box& of, ImVec2 toward) {
    const ImVec2 middle = shifted_by(of.at, of.size.x / 2, of.size.y / 2);
    const float reach =
        max_of(abs_of(toward.x - middle.x) / (of.size.x / 2 + 2), abs_of(toward.y - middle.y) / (of.size.y / 2 + 2));
    return ez::lerp(middle, toward, reach > 0 ? 1 / reach : 0);
}

/// It bends to its own right, so that a link and its return do not overlap.
inline void draw_link(const graph_layout::box& from, const graph_layout::box& to, ImVec2 origin, bool marked) {
    const float unit = graph_layout::unit();
    const ImVec2 a = shifted_by(from.at, from.size.x / 2, from.size.y / 2);
    const ImVec2 b = shifted_by(to.at, to.size.x / 2, to.size.y / 2);
    const float bend = b.x < a.x - unit * 12 ? 0.3F : 0.1F;
    ImVec2 control = shifted_by(ez::lerp(a, b, 0.5F), (a.y - b.y) * bend, (b.x - a.x) * bend);
    ImVec2 tail = border_point(from, control);
    ImVec2 tip = border_point(to, control);
    if (&from == &to) {
        control = {a.x, from.at.y - unit * 1.5F};
        tail = {a.x - unit / 2, from.at.y};
        tip = {a.x + unit / 2, from.at.y};
    } else {
        control = shifted_by(ez::lerp(tail, tip, 0.5F), (tail.y - tip.y) * bend, (tip.x - tail.x) * bend);
    }
    const auto screen = [&](ImVec2 at) { return shifted_by(at, origin.x, origin.y); };
    const ImVec2 low{min_of(min_of(tail.x, tip.x), control.x) - unit, min_of(min_of(tail.y, tip.y), control.y) - unit};
    const ImVec2 high{max_of(max_of(tail.x, tip.x), control.x) + unit, max_of(max_of(tail.y, tip.y), control.y) + unit};
    if (!ImGui::IsRectVisible(screen(low), screen(high)) || !has_room_to_draw(most_vertices / 2)) return;
    const ImU32 ink = marked ? ink_accent : ink_line;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddBezierQuadratic(screen(tail), screen(control), screen(tip), ink, marked ? 2.5F : 1.2F, 16);
    const float scale = unit * 0.5F / max_of(std::hypot(tip.x - control.x, tip.y - control.y), 1e-3F);
    const ImVec2 back{(control.x - tip.x) * scale, (control.y - tip.y) * scale};
    draw.AddTriangleFilled(screen(tip), screen(shifted_by(tip, back.x + back.y / 2, back.y - back.x / 2)),
                           screen(shifted_by(tip, back.x - back.y / 2, back.y + back.x / 2)), ink);
}

inline ImGuiID fold_id(const std::string& name) { return ImGui::GetID(name.data(), name.data() + name.size()); }

/// Gives whether it was clicked.
inline bool draw_state(const graph_layout::box& own, const std::string& name, ImVec2 origin, state_look look,
                       bool from_any) {
    const float unit = graph_layout::unit();
    const ImVec2 at = shifted_by(own.at, origin.x, origin.y);
    const ImVec2 end = shifted_by(at, own.size.x, own.size.y);
    if (!ImGui::IsRectVisible(at, end) || !has_room_to_draw(most_vertices)) return false;
    const float indent = own.children.empty() ? 0 : unit * 1.4F;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    ImGui::SetCursorScreenPos(shifted_by(at, indent, 0));
    const bool clicked = ImGui::InvisibleButton("state", {own.size.x - indent, unit * 1.7F});
    EZ_DETAIL_IMGUI_MARK("state " + name);
    if (!own.open) draw.AddRectFilled(at, end, ink_box, 5);
    if (!own.open && look.weight > 0)
        draw.AddRectFilled(at, {ez::lerp(at.x, end.x, look.weight), end.y}, ink_active, 5);
    if (own.open || look.marked || ImGui::IsItemHovered())
        draw.AddRect(at, end, look.marked ? ink_accent : ink_line, 5);
    if (from_any) draw.AddText(shifted_by(at, -unit * 0.6F, 0), ink_accent, "*");
    const std::string_view text = own_name_of(name);
    draw.AddText(shifted_by(at, indent + unit * 0.6F, unit * 0.35F), ink_text, text.data(), text.data() + text.size());
    return clicked;
}

/// Gives the place of the state that was clicked, or `graph_link::none`.
template <std::invocable<std::size_t> Look, std::predicate<const graph_link&> Marked>
std::size_t draw_graph(const graph_document& source, float height, Look look_of, Marked is_marked) {
    ImGui::BeginChild("graph", {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar);
    ImGuiStorage& folds = *ImGui::GetStateStorage();
    const graph_layout layout{source, [&](const std::string& name) { return folds.GetBool(fold_id(name)); }};
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    std::vector<bool> from_any(layout.boxes.size());
    for (std::size_t i = 0; i < layout.links.size(); ++i) {
        const graph_link& ends = layout.links[i];
        if (ends.to == graph_link::none) continue;
        const std::size_t to = layout.boxes[ends.to].shown_as;
        if (i < source.transitions.size() && source.transitions[i].from == "*") from_any[to] = true;
        if (ends.from == graph_link::none) continue;
        const std::size_t from = layout.boxes[ends.from].shown_as;
        if (from != to || (ends.from == from && ends.to == to))
            draw_link(layout.boxes[from], layout.boxes[to], origin, is_marked(ends));
    }
    std::size_t clicked = graph_link::none;
    for (std::size_t i = 0; i < source.states.size(); ++i) {
        const graph_layout::box& own = layout.boxes[i];
        const std::string& name = source.states[i].name;
        if (own.shown_as != i) continue;
        const ImGuiID fold = fold_id(name);
        ImGui::PushID(static_cast<int>(i));
        if (draw_state(own, name, origin, look_of(i), from_any[i])) clicked = i;
        if (!own.children.empty()) {
            ImGui::SetCursorScreenPos(shifted_by(own.at, origin.x + 4, origin.y + graph_layout::unit() * 0.35F));
            if (ImGui::SmallButton(own.open ? "-" : "+")) folds.SetBool(fold, own.open);
            EZ_DETAIL_IMGUI_MARK("fold " + name);
        }
        ImGui::PopID();
    }
    ImGui::SetCursorScreenPos(shifted_by(origin, layout.boxes.back().size.x, layout.boxes.back().size.y));
    ImGui::Dummy({1, 1});
    ImGui::EndChild();
    return clicked;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
