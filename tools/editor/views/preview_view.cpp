#include "preview_view.hpp"

#include "controls.hpp"
#include "plot.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

bool show_transport(session& edited, bool is_playing, bool is_of_timeline) {
    const auto step_button = [&](bool forwards) {
        if (icon_button(forwards ? "on" : "back", forwards ? icon::on : icon::back,
                        forwards ? "A frame on." : "A frame back.")) {
            edited.is_scrubbing = is_of_timeline;
            edited.step(forwards);
        }
        EZ_DETAIL_IMGUI_MARK(std::string{is_of_timeline ? "timeline " : "graph "} + (forwards ? "on" : "back"));
        ImGui::SameLine(0, 0);
    };
    step_button(false);
    const bool toggles =
        icon_button("play", is_playing ? icon::pause : icon::play,
                    is_of_timeline ? "Play or pause this timeline. (Space)" : "Play or pause the graph.");
    EZ_DETAIL_IMGUI_MARK(is_of_timeline ? "play" : "pause");
    ImGui::SameLine(0, 0);
    step_button(true);
    const auto name_of_speed = [](double speed) {
        return speed == 1 ? "full speed" : "1/" + number_text(1 / speed) + " speed";
    };
    ImGui::SetNextItemWidth(em(8));
    if (begin_combo("##speed", name_of_speed(edited.speed).c_str())) {
        for (const double speed : {1.0, 0.5, 0.25, 0.1})
            edited.speed = menu_item(name_of_speed(speed)) ? speed : edited.speed;
        ImGui::EndCombo();
    } else {
        EZ_DETAIL_IMGUI_MARK(is_of_timeline ? "timeline speed" : "graph speed");
    }
    return toggles;
}

void preview_view::show() {
    if (std::exchange(analysis_, edited_.analyses) != edited_.analyses)
        hints_ = hints_for_variables(edited_.checked.playable.value_or(graph{}).document());
    const rect area = free_area();
    const point size = area.size();
    const bool is_wide = size.x > size.y;
    const point stage =
        is_wide ? point{size.x - min_of(em(18), size.x / 2), size.y} : point{size.x, min_of(size.x, size.y * 0.45F)};
    stage_.show(values(), {area.low, area.low + point{max_of(stage.x, 1.0F), max_of(stage.y, 1.0F)}});
    if (is_wide) ImGui::SetCursorScreenPos(im(area.low + point{stage.x + em(0.5F), 0}));
    ImGui::BeginChild("values");
    if (!edited_.is_clip()) show_controls();
    show_game_note();
    const std::string& report = edited_.game->bound() != nullptr ? edited_.game->report : edited_.scrubbed.report;
    if (edited_.is_scrubbing && !report.empty()) wrapped_text(ink_accent, report);
    show_plots();
    ImGui::EndChild();
}

const preview_values& preview_view::values() const noexcept {
    return edited_.is_scrubbing ? edited_.scrubbed.values : edited_.running.values;
}

void preview_view::show_controls() {
    if (edited_.is_scrubbing) {
        note("This is the timeline alone.");
        if (button("Play the graph")) edited_.is_scrubbing = edited_.is_playing = edited_.running.is_paused = false;
        return;
    }
    if (edited_.running.actor() == nullptr) return note("There is nothing to play yet.");
    const outline::state& chosen = edited_.graph.states[edited_.graph.owner(edited_.chosen())];
    bool& is_paused = edited_.running.is_paused;
    if (show_transport(edited_, !is_paused, false)) is_paused = !is_paused;
    if (next_button("Restart")) edited_.running.restart();
    if (next_button("Go to chosen", !chosen.name.empty())) edited_.send_preview(chosen.name);
    animator& actor = *edited_.running.actor();
    // A time that ran on for ever would keep the window from resting.
    const std::string time = " at " + number_text(rounded(static_cast<double>(actor.time()), 1000), 6) + " s";
    note(std::string{actor.current()} + (is_paused ? time : ""));
    edited_.game->as_designer([&] { show_variables(actor, hints_); });
}

void preview_view::show_game_note() {
    if (edited_.game->actor() != nullptr || (edited_.game->bound() != nullptr && edited_.is_scrubbing))
        wrapped_text(ink_automatic, "This drives the game.");
    std::string held;
    for (const std::string& name : edited_.game->held_variables()) append_item(held, name);
    if (held.empty()) return;
    note("The game cannot set " + held + " meanwhile.");
    if (button("Give back to the game")) edited_.game->release_variables();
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
