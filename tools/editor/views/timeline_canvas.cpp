#include "timeline_canvas.hpp"

#include "../model/captions.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

bool is_key_of_numbers(const timeline::item& item) {
    const json value = item.data["value"];
    return item.kind == timeline::item_kind::key && (value.is(json::type::number) || value.is(json::type::list));
}

}  // namespace

void timeline_canvas::begin(session& edited, bool may_refit) {
    edited_ = &edited;
    const float width = max_of(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize, em(6));
    ImGui::InvisibleButton("ruler", {width, em(1.5F)});
    EZ_DETAIL_IMGUI_MARK("ruler");
    ruler_ = {point_of(ImGui::GetItemRectMin()), point_of(ImGui::GetItemRectMax())};
    ruler_.low.x += min_of(em(9), width / 3);
    is_ruler_held = ImGui::IsItemActive() && ImGui::IsMousePosValid();
    is_focused_ = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    ruler_list_ = ImGui::GetWindowDrawList();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    if (may_refit && keeps_fitting) fit();
    if (may_refit) fit_curves();
    ImGui::BeginChild("rows", {0, 0}, false, ImGui::GetIO().KeyCtrl ? ImGuiWindowFlags_NoScrollWithMouse : 0);
    rows_ = free_area();
    place_rows();
    rows_.high = {ruler_.high.x, max_of(rows_.high.y, tops_.back())};
    ImGui::InvisibleButton("tracks", im(rows_.size()), any_button);
    is_held = ImGui::IsItemActive();
    is_hovered_ = ImGui::IsItemHovered();
    pan_and_zoom();
}

double timeline_canvas::mouse_time() const {
    return start_ + static_cast<double>(mouse_position().x - origin()) * seconds_a_pixel_;
}

rect timeline_canvas::area_of_row(std::size_t row) const {
    return {{-1e30F, tops_[row] + 1}, {1e30F, tops_[row + 1] - 1}};
}

rect timeline_canvas::add_sign_of(std::size_t row) const {
    return {{ruler_.low.x - lane_height(), tops_[row]}, {ruler_.low.x, tops_[row] + lane_height()}};
}

std::size_t timeline_canvas::row_at_mouse() const {
    for (std::size_t row = 0; row + 1 < tops_.size(); ++row) {
        if (area_of_row(row).grown(1).contains(mouse_position())) return row;
    }
    return none;
}

rect timeline_canvas::area_of(const timeline::item& item, std::size_t part) const {
    if (curves_of(item) > 0) {
        const rect plot = plot_area(item.row);
        const float height =
            ranges_[item.row]->height_of(static_cast<float>(numbers_in(item.data["value"]).part[part]));
        return rect::around({x_of(item.span.start), plot.high.y - plot.size().y * clamped(height, -0.1F, 1.1F)},
                            {em(0.8F), em(0.8F)});
    }
    const float top = tops_[item.row] + lane_height() * static_cast<float>(item.lane);
    const point middle{x_of(item.span.start), top + lane_height() / 2};
    if (item.span.length == 0) return rect::around(middle, {em(0.9F), em(0.9F)});
    return {{middle.x, top + 3},
            {max_of(x_of(item.span.start + item.span.length), middle.x + 4), top + lane_height() - 3}};
}

std::size_t timeline_canvas::curves_of(const timeline::item& item) const {
    return has_curves(item.row) && is_key_of_numbers(item) ? numbers_in(item.data["value"]).count : 0;
}

std::size_t timeline_canvas::part_at_mouse(const timeline::item& item) const {
    const auto distance = [&](std::size_t part) { return length(area_of(item, part).middle() - mouse_position()); };
    std::size_t nearest = 0;
    for (std::size_t part = 1; part < curves_of(item); ++part) {
        // Of two in one place, the side that the mouse is on picks one.
        const bool is_tied = abs_of(distance(part) - distance(nearest)) < 0.5F;
        if (is_tied ? mouse_position().x > x_of(item.span.start) : distance(part) < distance(nearest)) nearest = part;
    }
    return nearest;
}

double timeline_canvas::a_pixel_in(std::size_t row) const {
    return static_cast<double>((ranges_[row]->high - ranges_[row]->low) / plot_area(row).size().y);
}

const timeline::item* timeline_canvas::item_at_mouse() const {
    const std::vector<timeline::item>& items = shown().items;
    for (auto one = items.rbegin(); one != items.rend() && is_hovered_ && !is_mouse_on_names(); ++one) {
        if (area_of(*one, part_at_mouse(*one)).grown(one->span.length == 0 ? 2 : 0).contains(mouse_position()))
            return &*one;
    }
    return nullptr;
}

int timeline_canvas::edge_at_mouse(const timeline::item& item) const {
    const rect area = area_of(item);
    const float reach = item.span.length > 0 && !item.span.is_endless ? min_of(em(0.5F), area.size().x / 3) : -1e9F;
    return mouse_position().x > area.high.x - reach ? 1 : (mouse_position().x < area.low.x + reach ? -1 : 0);
}

void timeline_canvas::draw() {
    place_rows();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled({ruler_.low.x, rows_.low.y}, im(rows_.high), ink_ground);
    for (std::size_t row = 0; row < shown().rows.size(); ++row) draw_name(row);
    draw.PushClipRect({ruler_.low.x, rows_.low.y}, im(rows_.high), true);
    draw_ruler();
    if (const double end = edited_->shown[shown().state]["length"].number(); end > 0 && shown().has_state_events)
        draw.AddRectFilled({x_of(end), rows_.low.y}, im(rows_.high), IM_COL32(0, 0, 0, 90));
    if (shown().imported) draw_animation(*shown().imported);
    for (const timeline::item& one : shown().items) {
        if (const rect area = area_of(one);
            ImGui::IsRectVisible(im(area.low), im(area.high + point{one.span.is_endless ? 1e6F : em(6), 0})))
            draw_item(one, area);
    }
    if (edited_->shown[shown().owner]["type"].text() != "animation" &&
        std::none_of(shown().rows.begin(), shown().rows.end(), [](const timeline::row& one) { return one.is_value; }))
        draw_text({ruler_.low.x + em(1), tops_.back() + em(0.6F)}, ink_line,
                  "Add a value. Then double-click its row to add more to it.");
    draw.AddLine({x_of(edited_->playhead), rows_.low.y}, {x_of(edited_->playhead), rows_.high.y}, playhead_ink());
    if (const std::optional<double> time = edited_->time_in_graph())
        draw.AddLine({x_of(*time), rows_.low.y}, {x_of(*time), rows_.high.y}, ink_automatic);
    draw.PopClipRect();
}

float timeline_canvas::x_of(double time) const {
    return origin() + static_cast<float>(clamped((time - start_) / seconds_a_pixel_, -1e5, 1e5));
}

void timeline_canvas::fit() {
    double seconds = 1;
    while (seconds < edited_->timeline_length() * 1.1) seconds *= 1.5;
    start_ = 0;
    seconds_a_pixel_ = seconds / static_cast<double>(max_of(ruler_.high.x - origin() - em(1), 1.0F));
}

void timeline_canvas::pan_and_zoom() {
    const ImGuiIO& io = ImGui::GetIO();
    const double fixed = mouse_time();
    if ((is_hovered_ && io.KeyCtrl) ||
        (ruler_.contains(mouse_position()) && ImGui::IsWindowHovered(ImGuiHoveredFlags_RootAndChildWindows))) {
        seconds_a_pixel_ = clamped(seconds_a_pixel_ * std::pow(0.85, static_cast<double>(io.MouseWheel)), 1e-5, 1e7);
        start_ = max_of(start_ + fixed - mouse_time(), 0.0);
        keeps_fitting = keeps_fitting && io.MouseWheel == 0;
    }
    if (!is_held || !(ImGui::IsMouseDragging(1, 4) || ImGui::IsMouseDragging(2, 0))) return;
    start_ = max_of(start_ - static_cast<double>(io.MouseDelta.x) * seconds_a_pixel_, 0.0);
    keeps_fitting = false;
}

void timeline_canvas::fit_curves() {
    ranges_.assign(shown().rows.size(), std::nullopt);
    for (const timeline::item& one : shown().items) {
        if (!is_key_of_numbers(one)) continue;
        std::optional<plot_range>& range = ranges_[one.row];
        if (!range) {
            const preview_value* plotted = value_of(one.row);
            if (plotted != nullptr && plotted->info.type == guessed_type::rotation) continue;
            range.emplace();
            if (plotted != nullptr) range->cover(*plotted);
        }
        const numbers given = numbers_in(one.data["value"]);
        for (std::size_t part = 0; part < given.count; ++part) range->cover(static_cast<float>(given.part[part]));
    }
    for (std::size_t row = 0; row < ranges_.size(); ++row) {
        std::optional<plot_range>& range = ranges_[row];
        if (!range || range->high - range->low > 1e-4F) continue;
        // A flat curve gets the room that its kind of value is likely to need.
        const box_part part = box_part_for(part_name_of(shown().rows[row].name).whole);
        const float middle = range->high >= range->low ? range->low : 0;
        const float room =
            max_of(abs_of(middle) / 2, part == box_part::position || part == box_part::rotation ? 45 : 0.5F);
        range = plot_range{middle - room, middle + room};
    }
}

void timeline_canvas::place_rows() {
    tops_ = {rows_.low.y};
    for (std::size_t row = 0; row < shown().rows.size(); ++row)
        tops_.push_back(tops_.back() + max_of(lane_height() * static_cast<float>(shown().rows[row].lanes),
                                              has_curves(row) ? std::floor(em(4.6F)) : 0));
}

const preview_value* timeline_canvas::value_of(std::size_t row) const {
    const timeline::row& own = shown().rows[row];
    return own.is_value ? find_preview_value(edited_->scrubbed.values, shown().value_prefix + own.name) : nullptr;
}

rect timeline_canvas::plot_area(std::size_t row) const {
    const float margin = has_curves(row) ? em(0.6F) : 4;
    return {{x_of(0), tops_[row] + margin}, {x_of(edited_->timeline_length()), tops_[row + 1] - margin}};
}

void timeline_canvas::draw_animation(const animation& played) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const rect area{{x_of(0), tops_[0] + 3}, {x_of(shown().length), tops_[1] - 3}};
    draw.AddRectFilled(im(area.low), im(area.high), faded(ink_active, 0.4F), 4);
    draw_text({area.high.x + 6, area.middle().y - em(0.5F)}, ink_text, number_text(shown().length, 3) + " s");
    place_item({area.low, rows_.nearest(area.high)});
    EZ_DETAIL_IMGUI_MARK("animation");
    if (!is_sprite(played)) return;
    const animation_data& data = *detail_data(played);
    const std::vector<float>& starts = data.keys->times[0];
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const float x = x_of((static_cast<double>(starts[i]) * ticks_per_second - data.begin) /
                             max_of(data.length, 1.0) * shown().length);
        if (x < area.low.x - 1 || x > min_of(area.high.x - 2, rows_.high.x)) continue;
        draw.AddLine({x, area.low.y}, {x, area.high.y}, ink_ground, 2);
        if (i + 1 == starts.size() ||
            static_cast<double>(starts[i + 1] - starts[i]) > seconds_a_pixel_ * static_cast<double>(em(1.2F)))
            draw_text({x + 4, area.middle().y - em(0.5F)}, ink_text,
                      number_text(static_cast<double>(data.keys->tracks[0].values[i])));
    }
}

void timeline_canvas::draw_name(std::size_t row) const {
    const timeline::row& own = shown().rows[row];
    const rect sign = add_sign_of(row);
    if (!ImGui::IsRectVisible({rows_.low.x, tops_[row]}, {rows_.high.x, tops_[row + 1]})) return;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddLine({rows_.low.x, tops_[row + 1]}, {rows_.high.x, tops_[row + 1]}, faded(ink_line, 0.2F));
    draw.PushClipRect({rows_.low.x, sign.low.y}, {sign.low.x, sign.high.y}, true);
    draw_text({rows_.low.x + em(0.3F), sign.middle().y - em(0.5F)}, own.is_value ? ink_text : ink_line, own.name);
    draw.PopClipRect();
    if (shown().imported && row == 0) return;
    const ImU32 ink = is_hovered_ && sign.contains(mouse_position()) ? ink_accent : ink_line;
    for (const point way : {point{em(0.3F), 0}, point{0, em(0.3F)}})
        draw.AddLine(im(sign.middle() - way), im(sign.middle() + way), ink, 1.5F);
    place_item(sign);
    EZ_DETAIL_IMGUI_MARK("add to " + own.name);
    // This is the row's first second.
    place_item({{x_of(0), sign.low.y}, {min_of(x_of(1), rows_.high.x), sign.high.y}});
    EZ_DETAIL_IMGUI_MARK("row " + own.name);
    const preview_value* value = value_of(row);
    if (value == nullptr) return;
    draw.PushClipRect({ruler_.low.x, tops_[row]}, {rows_.high.x, tops_[row + 1]}, true);
    draw_plot(*value, plot_area(row), has_curves(row) ? 1 : 0.6F, has_curves(row) ? ranges_[row] : std::nullopt);
    draw.PopClipRect();
}

void timeline_canvas::draw_ruler() const {
    double step = std::pow(10.0, std::floor(std::log10(seconds_a_pixel_ * static_cast<double>(em(4)))));
    for (const double factor : {2.0, 2.5, 2.0})
        step *= step < seconds_a_pixel_ * static_cast<double>(em(4)) ? factor : 1;
    ruler_list_->AddRectFilled(im(ruler_.low), im(ruler_.high), faded(ink_box, 0.6F));
    ruler_list_->PushClipRect(im(ruler_.low), im(ruler_.high), true);
    for (int i = 0; i < 200; ++i) {
        const double time = (std::floor(start_ / step) + i) * step;
        const float x = std::floor(x_of(time));
        if (x > ruler_.high.x) break;
        ruler_list_->AddLine({x, ruler_.middle().y}, {x, ruler_.high.y}, ink_line);
        ruler_list_->AddText({x + 4, ruler_.low.y + 2}, ink_line, number_text(time, 6).c_str());
        ImGui::GetWindowDrawList()->AddLine({x, rows_.low.y}, {x, rows_.high.y}, ink_grid);
    }
    const point tip{x_of(edited_->playhead) + 0.5F, ruler_.high.y};
    ruler_list_->AddTriangleFilled(im(tip), im(tip + point{-6, -10}), im(tip + point{6, -10}), playhead_ink());
    ruler_list_->PopClipRect();
}

void timeline_canvas::draw_item(const timeline::item& item, const rect& area) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto is_its = [&](const problem& one) { return one.is_error && one.where.starts_with(item.where); };
    const bool is_faulty = std::any_of(edited_->checked.problems.begin(), edited_->checked.problems.end(), is_its);
    const bool is_chosen = edited_->is_chosen(item.where);
    const bool is_value = shown().rows[item.row].is_value;
    const ImU32 ink = is_faulty ? ink_error : (is_value ? ink_active : ink_automatic);
    const std::string text =
        item.kind == timeline::item_kind::key || item.data.has("keys") ? "" : caption_of(item.data);
    const point middle = area.middle();
    if (item.span.length == 0) {
        const ImU32 fill =
            is_chosen ? ink_accent : (item.kind == timeline::item_kind::key && !is_faulty ? ink_text : ink);
        const std::size_t curves = curves_of(item);
        for (std::size_t part = 0; part < max_of<std::size_t>(curves, 1); ++part) {
            const auto [low, high] = area_of(item, part);
            const float y = (low.y + high.y) / 2;
            draw.AddQuadFilled({low.x, y}, {middle.x, low.y}, {high.x, y}, {middle.x, high.y},
                               curves > 1 && fill == ink_text ? ink_parts[part] : fill);
        }
        draw_text({area.high.x + 3, middle.y - em(0.5F)}, ink_text, text);
    } else {
        if (item.span.is_endless) draw.AddRectFilled(im(area.low), {rows_.high.x, area.high.y}, faded(ink, 0.12F));
        draw.AddRectFilled(im(area.low), im(area.high), faded(ink, item.data.has("keys") ? 0.15F : 0.4F), 4);
        draw_outline(area, is_chosen ? ink_accent : ink, 4, is_chosen ? 2 : 1);
        draw.PushClipRect(im(area.low), {area.high.x - 2, area.high.y}, true);
        const point start{max_of(area.low.x, ruler_.low.x) + 6, middle.y - em(0.5F)};
        // The row's curve would strike the text through.
        if (!text.empty())
            draw.AddRectFilled(im(start - point{2, 0}),
                               im(start + point_of(ImGui::CalcTextSize(text.c_str())) + point{2, 0}),
                               mixed(ink_ground, ink, 0.4F));
        draw_text(start, ink_text, text);
        draw.PopClipRect();
    }
    place_item({area.low, rows_.nearest(area.high)});
    EZ_DETAIL_IMGUI_MARK("item " + item.where.text());
}

}}}}  // namespace ez::detail::ui
