#include "preview_view.hpp"

#include "controls.hpp"
#include "plot.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

void draw_box_figure(const box_figure& figure, const rect& area) {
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
void draw_skeleton(const skeleton_figure& figure, const preview_values& values, const rect& area, float turn) {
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

}  // namespace

void preview_view::show() {
    if (std::exchange(analysis_, edited_.analyses) != edited_.analyses) {
        hints_ = hints_for_variables(edited_.checked.playable.value_or(graph{}).document());
        skeleton_ = skeleton_figure{edited_.imported.nodes, edited_.values};
    }
    const point size = free_area().size();
    const bool is_wide = size.x > size.y;
    show_stage(is_wide ? point{size.x - min_of(em(18), size.x / 2), size.y}
                       : point{size.x, min_of(size.x, size.y * 0.35F)});
    if (is_wide) ImGui::SameLine();
    ImGui::BeginChild("values");
    if (!edited_.is_clip()) show_controls();
    if (edited_.is_scrubbing && !edited_.scrubbed.report.empty()) wrapped_text(ink_accent, edited_.scrubbed.report);
    show_plots();
    ImGui::EndChild();
}

const preview_values& preview_view::values() const noexcept {
    return edited_.is_scrubbing ? edited_.scrubbed.values : edited_.running.values;
}

void preview_view::show_stage(point size) {
    const point low = point_of(ImGui::GetCursorScreenPos());
    const rect area{low, low + point{max_of(size.x, 1.0F), max_of(size.y, 1.0F)}};
    ImGui::InvisibleButton("stage", im(area.size()));
    if (ImGui::IsItemActive()) turn_ += ImGui::GetIO().MouseDelta.x / 80;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(area.low), im(area.high), ink_ground);
    draw.PushClipRect(im(area.low), im(area.high), true);
    if (!skeleton_.bones.empty()) {
        hint("Drag to turn it.");
        draw_skeleton(skeleton_, values(), area, turn_);
    } else {
        const box_figure figure{values(), edited_.shown["editor"]["box"]};
        draw_box_figure(figure, area);
        if (!figure.is_driven)
            draw.AddText(ImGui::GetFont(), em(1), im(area.low + point{4, 2}), ink_line,
                         "Position, scale, rotation, color and alpha drive this box.", nullptr, area.size().x - 8);
    }
    for (std::size_t i = 0; i < edited_.running.log.size() && !edited_.is_scrubbing; ++i)
        draw_text({area.low.x + 4, area.high.y - em(1.2F) * static_cast<float>(i + 1)},
                  faded(ink_text, 0.8F / static_cast<float>(i + 1)), edited_.running.log[i]);
    draw.PopClipRect();
}

void preview_view::show_controls() {
    if (edited_.is_scrubbing) {
        note("This is the timeline alone.");
        if (button("Play the graph")) edited_.is_scrubbing = edited_.is_playing = false;
        return;
    }
    if (!edited_.running.actor) return note("There is nothing to play yet.");
    const outline::state& chosen = edited_.graph.states[edited_.graph.owner(edited_.chosen())];
    bool& is_paused = edited_.running.is_paused;
    if (icon_button("pause", is_paused ? icon::play : icon::pause, "Play or pause the graph.")) is_paused = !is_paused;
    EZ_DETAIL_IMGUI_MARK("pause");
    if (next_button("Step")) is_paused = true, edited_.running.update(1 / 60.0F);
    hint("Play a sixtieth of a second.");
    if (next_button("Restart")) edited_.running.restart();
    if (next_button("Go to chosen", !chosen.name.empty())) edited_.send_preview(chosen.name);
    animator& actor = *edited_.running.actor;
    const double time = rounded(static_cast<double>(actor.time()), is_paused ? 1000 : 10);
    note(std::string{actor.current()} + " at " + number_text(time, 6) + " s");
    show_variables(actor, hints_);
}

void preview_view::show_plots() const {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(values().size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            show_plot(values()[static_cast<std::size_t>(i)]);
    }
}

void preview_view::show_plot(const preview_value& value) const {
    const point low = point_of(ImGui::GetCursorScreenPos());
    const rect area{low, low + point{max_of(ImGui::GetContentRegionAvail().x, 1.0F), std::floor(em(3.4F))}};
    ImGui::Dummy(im(area.size()));
    EZ_DETAIL_IMGUI_MARK("plot " + value.info.name);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(area.low), im(area.high), ink_ground, 3);
    const rect lines{area.low + point{3, em(1.4F)}, area.high - point{3, 4}};
    draw_plot(value, lines, 1);
    if (const double length = edited_.timeline_length(); edited_.is_scrubbing && length > 0) {
        const float x = lines.low.x + lines.size().x * static_cast<float>(min_of(edited_.playhead / length, 1.0));
        draw.AddLine({x, lines.low.y}, {x, lines.high.y}, faded(ink_error, 0.7F));
    }
    const numbers now = value.now();
    std::string text = value.info.type == guessed_type::color ? color_text(now.part) : now.text;
    for (std::size_t i = 0; i < now.count && now.count <= 4 && value.info.type != guessed_type::color; ++i)
        text.append(i > 0 ? ", " : "").append(number_text(rounded(now.part[i], 100), 6));
    hint(value.info.name + ": " + text);
    draw_text(area.low + point{4, 2}, ink_text, value.info.name);
    const float width = ImGui::CalcTextSize(text.c_str()).x;
    const bool fits_beside = ImGui::CalcTextSize(value.info.name.c_str()).x + em(1) + width < area.size().x;
    draw_text({max_of(area.high.x - width - 4, area.low.x), fits_beside ? area.low.y + 2 : lines.low.y}, ink_line,
              text);
}

}}}}  // namespace ez::detail::ui
