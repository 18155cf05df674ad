// The picture of the preview: a box that values move, or the skeleton of an imported file.
#pragma once

#include <ez/editor/figures.hpp>
#include <ez/imgui/controls.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

inline void draw_box_figure(const box_figure& figure, const rect& area) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float scale = min_of(min_of(area.size().x, area.size().y) / (2 * figure.reach), 2.0F);
    const auto on_screen = [&](point at) { return im(area.middle() + at * scale); };
    const auto corner = [&](float x, float y) { return on_screen(figure.place(point{x, y} * (box_figure::side / 2))); };
    draw.AddLine({area.low.x, area.middle().y}, {area.high.x, area.middle().y}, ink_grid);
    draw.AddLine({area.middle().x, area.low.y}, {area.middle().x, area.high.y}, ink_grid);
    draw.AddRect(on_screen(point{-0.5F, -0.5F} * box_figure::side), on_screen(point{0.5F, 0.5F} * box_figure::side),
                 faded(ink_line, 0.35F));
    const color& tint = figure.tint;
    draw.AddQuadFilled(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1),
                       ImGui::ColorConvertFloat4ToU32({tint.r, tint.g, tint.b, tint.a}));
    // The mark shows which way is up.
    draw.AddTriangleFilled(corner(0, -0.75F), corner(0.3F, -0.3F), corner(-0.3F, -0.3F),
                           faded(ink_ground, 0.6F * clamped(tint.a, 0.0F, 1.0F)));
}

/// Seen from the side, and turned by `turn` radians about its upright axis.
inline void draw_skeleton(const skeleton_figure& figure, const preview_values& values, const rect& area, float turn) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float scale = min_of(area.size().x, area.size().y) * 0.42F / figure.radius;
    const auto on_screen = [&](const triple& at) {
        const point flat{(at[2] - figure.middle[2]) * std::cos(turn) - (at[0] - figure.middle[0]) * std::sin(turn),
                         figure.middle[1] - at[1]};
        return im(area.middle() + flat * scale);
    };
    const std::vector<triple> joints = figure.joints(values);
    for (const auto& [from, to] : figure.bones)
        draw.AddLine(on_screen(joints[from]), on_screen(joints[to]), ink_active, 3);
    for (const auto& bone : figure.bones) draw.AddCircleFilled(on_screen(joints[bone.second]), 2.5F, ink_text, 8);
}

}}}}  // namespace ez::detail::ui
