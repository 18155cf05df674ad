#include "transition_view.hpp"

#include "../model/field_edits.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void transition_view::show(const json_path& where) {
    const point low = free_area().low;
    frame_ = {low, low + point{max_of(free_area().size().x, em(6)), em(6.6F)}};
    bars shown = bars_of(where);
    if (!ImGui::IsMouseDown(0)) grabbed_.reset();
    if (grabbed_)
        shown.first = grabbed_->first, shown.last = grabbed_->last, shown.source = grabbed_->source,
        shown.target = grabbed_->target;
    take_drags(where, shown);
    ImGui::Dummy(im(frame_.size()));
    ImGui::GetWindowDrawList()->PushClipRect(im(frame_.low), im(frame_.high), true);
    draw(edited_.shown[where], shown);
    ImGui::GetWindowDrawList()->PopClipRect();
}

transition_view::bars transition_view::bars_of(const json_path& where) const {
    const json own = edited_.shown[where];
    bars made;
    if (const std::size_t index = edited_.graph.transition_around(where); index != none) {
        const outline::transition& link = edited_.graph.transitions[index];
        if (!link.from.empty() && !link.from[0].is_any) made.source = edited_.length_of_state(link.from[0].state);
        made.target = edited_.length_of_state(link.to);
    }
    made.source_has_length = made.source > 0;
    made.target_has_length = made.target > 0;
    made.opens = clamped(own["window"][0].number(), 0.0, 1.0);
    made.closes = clamped(own["window"][1].number(1), 0.0, 1.0);
    made.fade = clamped(own["duration"].number(), 0.0, longest_time);
    made.offset = made.target_has_length ? clamped(own["offset"].number(), 0.0, 1.0) : 0;
    const double usual = max_of(max_of(made.source, made.target), max_of(3 * made.fade, 0.5));
    if (!made.source_has_length) made.source = usual;
    if (!made.target_has_length) made.target = usual;
    made.first = min_of(made.target_start(), 0.0);
    made.last = max_of(max_of(made.source, made.target_start() + made.target), made.start() + made.fade * 1.25);
    return made;
}

float transition_view::x_of(const bars& shown, double time) const {
    const rect inner = frame_.grown(-em(0.8F));
    return inner.low.x + inner.size().x * static_cast<float>((time - shown.first) / (shown.last - shown.first));
}

rect transition_view::bar(const bars& shown, int line, double from, double to) const {
    const float top = frame_.low.y + em(1.5F + 1.9F * static_cast<float>(line));
    return {{x_of(shown, from), top}, {x_of(shown, to), top + em(1.6F)}};
}

void transition_view::take_drags(const json_path& where, const bars& shown) {
    const double a_pixel = (shown.last - shown.first) / static_cast<double>(frame_.size().x - em(1.6F));
    const bars was = grabbed_.value_or(shown);
    // Gives `number` plus the seconds that the handle has moved, in units of `length`.
    const auto dragged = [&](const char* id, const rect& area, const char* explanation, double number,
                             double length) -> std::optional<double> {
        const std::optional<point> moved = drag_handle(id, area, ImGuiMouseCursor_ResizeEW);
        hint(explanation);
        if (moved) grabbed_ = was;
        if (!moved || moved->x == 0) return std::nullopt;
        return max_of(
            rounded_to_pixel(number + static_cast<double>(moved->x) * a_pixel / length, a_pixel / abs_of(length)), 0.0);
    };
    const auto edge = [&](int line, double time) {
        return rect::around(bar(shown, line, time, time).middle(), {em(0.9F), em(1.7F)});
    };
    const auto set_window = [&](double opens, double closes) {
        edit_field(edited_.draft, where / "window", params::list({min_of(opens, 1.0), min_of(closes, 1.0)}));
    };
    if (const auto fade =
            dragged("fade ends", edge(1, shown.start() + shown.fade), "The end of the fade.", was.fade, 1))
        edit_field(edited_.draft, where / "duration", *fade);
    if (shown.source_has_length) {
        if (const auto opens = dragged("window opens", edge(0, shown.start()), "The earliest that it may start.",
                                       was.opens, was.source))
            set_window(*opens, was.closes);
        if (const auto closes = dragged("window closes", edge(0, shown.closes * shown.source),
                                        "The latest that it may start.", was.closes, was.source))
            set_window(was.opens, *closes);
    }
    if (!shown.target_has_length) return;
    const rect target = bar(shown, 1, max_of(shown.target_start(), shown.first),
                            min_of(shown.target_start() + shown.target, shown.last));
    if (const auto offset =
            dragged("target", target, "Drag it left to start further into it.", was.offset, -was.target))
        edit_field(edited_.draft, where / "offset", min_of(*offset, 1.0));
}

void transition_view::draw(const json& transition, const bars& shown) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto fill = [&](const rect& area, ImU32 ink) { draw.AddRectFilled(im(area.low), im(area.high), ink, 3); };
    const auto post = [&](int line, double time, ImU32 ink) {
        fill(rect::around(bar(shown, line, time, time).middle(), {4, em(1.9F)}), ink);
    };
    const auto caption = [](const std::string& name, bool has_length, double seconds) {
        return name + (has_length ? ", " + number_text(seconds, 3) + " s" : "");
    };
    fill(frame_, ink_ground);
    fill(bar(shown, 0, 0, shown.source), ink_box);
    fill(bar(shown, 1, shown.target_start(), shown.target_start() + shown.target), faded(ink_box, 0.5F));
    fill(bar(shown, 1, shown.start(), shown.target_start() + shown.target), ink_box);
    if (shown.source_has_length) {
        const bool wraps = shown.closes < shown.opens;
        fill(bar(shown, 0, shown.start(), (wraps ? 1 : shown.closes) * shown.source), faded(ink_automatic, 0.3F));
        if (wraps) fill(bar(shown, 0, 0, shown.closes * shown.source), faded(ink_automatic, 0.3F));
        post(0, shown.start(), ink_automatic);
        post(0, shown.closes * shown.source, ink_automatic);
    }
    const rect fade =
        bar(shown, 0, shown.start(), shown.start() + shown.fade).joined(bar(shown, 1, shown.start(), shown.start()));
    fill(fade, faded(ink_active, 0.35F));
    const curve shape = parse_curve(transition["ease"].text("linear")).value_or({});
    for (int i = 0; i <= 24; ++i) {
        const float along = static_cast<float>(i) / 24;
        draw.PathLineTo(im(fade.low + point{fade.size().x * along, fade.size().y * shape(along)}));
    }
    stroke_path(ink_text, 1.5F);
    post(1, shown.start() + shown.fade, ink_accent);
    std::string sources;
    for (const std::string& name : names_in(transition["from"])) append_item(sources, name == "*" ? "any state" : name);
    draw_text({max_of(x_of(shown, 0), frame_.low.x), frame_.low.y + em(0.2F)}, ink_text,
              caption(sources, shown.source_has_length, shown.source));
    const std::string target = caption(transition["to"].text(), shown.target_has_length, shown.target);
    draw_text({min_of(fade.low.x, frame_.high.x - ImGui::CalcTextSize(target.c_str()).x - 4), fade.high.y + em(0.3F)},
              ink_text, target);
}

}}}}  // namespace ez::detail::ui
