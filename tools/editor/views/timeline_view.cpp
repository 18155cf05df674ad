#include "timeline_view.hpp"

#include "../model/captions.hpp"
#include "../model/commands.hpp"
#include "../model/new_items.hpp"
#include "preview_view.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

timeline_view::timeline_view(session& edited, std::vector<copied_item>& clipboard) noexcept
    : edited_(edited), clipboard_(clipboard) {}

void timeline_view::show() {
    if (!edited_.open_timeline) return offer_timelines();
    show_toolbar();
    edited_.settle();
    if (!edited_.open_timeline) return;
    if (std::exchange(owner_, shown().owner) != shown().owner) canvas_.keeps_fitting = true, gesture_ = gesture::idle;
    canvas_.begin(edited_, gesture_ == gesture::idle);
    if (canvas_.is_ruler_held) edited_.scrub_to(snapped(canvas_.mouse_time(), false));
    const bool is_pressed_here = ImGui::IsItemClicked();
    if (wants_menu()) open_menu(canvas_.row_at_mouse(), snapped(canvas_.mouse_time(), false));
    if (is_pressed_here) press();
    else go_on();
    if (canvas_.is_focused()) take_keys();
    edited_.settle();
    if (edited_.open_timeline) draw(), show_menu();
    timeline_canvas::end();
}

void timeline_view::offer_timelines() {
    const json_path state = edited_.chosen();
    if (form_at(edited_.shown, state) != form::state) return note("Choose a state to see its timeline.");
    note("This state has no timeline yet.");
    if (!edited_.imported.types.animations().empty()) {
        if (button("Add animation")) add_part(edited_, state / "controllers", "animation");
        ImGui::SameLine();
    }
    if (button("Add keyframes")) add_part(edited_, state / "controllers", "keyframes");
    if (next_button("Add clip")) add_part(edited_, state / "controllers", "clip");
}

void timeline_view::show_toolbar() {
    if (show_transport(edited_, edited_.is_playing, true)) toggle_playing();
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const float left = ImGui::GetCursorPosX();
    ImGui::Text("%.3f s", edited_.playhead);
    ImGui::SameLine(left + em(4.2F));
    if (shown().has_steps || shown().is_keyframes) {
        if (button("Add value")) ImGui::OpenPopup("value");
    } else if (button("Add event")) {
        add_state_event(rounded(edited_.playhead, 1e3));
    }
    if (begin_popup("value")) {
        const auto name = pick_name(known_names(edited_, name_kind::value, shown().owner), typed_);
        if (name) add_item_at(*name, shown().is_keyframes ? "keys" : "to", playhead_or(0));
        ImGui::EndPopup();
    }
    if (shown().has_steps && next_button("Add other")) open_menu(none, playhead_or(shown().length));
    if (!shown().imported) show_snap();
    show_timeline_picker();
}

void timeline_view::show_snap() {
    same_line_if_room("snap 0.05 s  ");
    ImGui::SetNextItemWidth(em(7.5F));
    const auto name_of_step = [](double step) {
        return step > 0 ? "snap " + number_text(step, 3) + " s" : std::string{"no snap"};
    };
    if (begin_combo("##snap", name_of_step(snap_).c_str())) {
        for (const double step : {0.0, 0.01, 1 / 60.0, 1 / 30.0, 0.05, 0.1, 0.25})
            snap_ = menu_item(name_of_step(step)) ? step : snap_;
        ImGui::EndCombo();
    }
}

void timeline_view::show_timeline_picker() {
    const json_path top = shown().state;
    if (std::exchange(listed_revision_, edited_.revision) != edited_.revision || std::exchange(listed_top_, top) != top)
        listed_ = timelines_in(edited_.shown, top);
    if (listed_.size() < 2) return;
    same_line_if_room("a title of some length");
    ImGui::SetNextItemWidth(min_of(ImGui::GetContentRegionAvail().x, em(24)));
    if (!begin_combo("##timeline", as_label(trail_of(edited_.shown, top, shown().owner)).c_str())) return;
    for (const json_path& one : listed_) {
        ImGui::PushID(&one);
        if (menu_item(trail_of(edited_.shown, top, one))) edited_.open(one);
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

void timeline_view::toggle_playing() {
    edited_.is_scrubbing = true;
    edited_.is_playing = !edited_.is_playing;
}

double timeline_view::snapped(double time, bool to_items) const {
    // What happens in an imported animation is on no grid.
    if (snap_ == 0 || shown().imported || ImGui::GetIO().KeyShift) return rounded(max_of(time, 0.0), 1e3);
    double best = rounded(floor_of(time / snap_ + 0.5) * snap_);
    for (std::size_t i = 0; to_items && i < before_.items.size(); ++i) {
        const timeline::item& one = before_.items[i];
        const auto holds = [&](const json_path& other) { return one.where.starts_with(other); };
        for (const double edge : {one.span.start, one.span.start + one.span.length}) {
            if (abs_of(edge - time) < abs_of(best - time) && std::none_of(dragged_.begin(), dragged_.end(), holds))
                best = edge;
        }
    }
    return max_of(best, 0.0);
}

double timeline_view::playhead_or(double otherwise) const {
    return edited_.is_playing ? otherwise : snapped(edited_.playhead, false);
}

double timeline_view::free_time_in(std::size_t row) const {
    double end = 0;
    bool is_taken = false;
    for (const timeline::item& one : shown().items) {
        if (one.row != row) continue;
        end = max_of(end, one.span.start + (one.span.length > 0 ? one.span.length : 0.25));
        is_taken = is_taken || abs_of(one.span.start - playhead_or(0)) < 1e-6;
    }
    return is_taken ? end : playhead_or(end);
}

void timeline_view::add_item_at(const std::string& row, const std::string& verb, double time) {
    timeline_editor edit = edited_.edit_timeline();
    const params value = edited_.value_at(row, time);
    if (verb == "keys") edit.add_key(row, json{params{{"time", 0}, {"value", value}}}, time);
    else edit.add_step(json{new_step(edited_.shown, shown().owner, verb, row, value)}, time);
    edited_.choose_items(edit.finish());
    if (verb == "event" || verb == "wait" || verb == "label") edited_.named = edited_.chosen() / verb;
}

void timeline_view::add_state_event(double time) {
    timeline_editor edit = edited_.edit_timeline();
    edit.add_event(json{new_item(edited_.draft, {}, form::event, {})}, time);
    edited_.choose_items(edit.finish());
    edited_.named = edited_.chosen() / "name";
}

void timeline_view::add_to_row(std::size_t row, double time) {
    const timeline::row& own = shown().rows[row];
    const auto is_key = [&](const timeline::item& one) {
        return one.row == row && one.kind == timeline::item_kind::key;
    };
    if (!own.is_value)
        return own.verb.empty() || !shown().has_steps ? add_state_event(time) : add_item_at({}, own.verb, time);
    add_item_at(own.name,
                shown().is_keyframes || std::any_of(shown().items.begin(), shown().items.end(), is_key) ? "keys" : "to",
                time);
}

void timeline_view::press() {
    const timeline::item* item = canvas_.item_at_mouse();
    const std::size_t row = canvas_.row_at_mouse();
    const bool adds = ImGui::GetIO().KeyCtrl;
    pressed_at_ = mouse_position();
    gesture_ = gesture::idle;
    if (canvas_.is_mouse_on_names()) {
        if (row != none && canvas_.add_sign_of(row).contains(pressed_at_)) add_to_row(row, free_time_in(row));
        else if (row != none) select_within(canvas_.area_of_row(row), false);
    } else if (item == nullptr && row != none && ImGui::IsMouseDoubleClicked(0)) {
        add_to_row(row, snapped(canvas_.mouse_time(), false));
    } else if (item == nullptr) {
        if (!adds) edited_.open(shown().owner);
        gesture_ = gesture::select;
    } else if (item->data.has("steps") && ImGui::IsMouseDoubleClicked(0)) {
        edited_.open(item->where);
    } else {
        grab(*item, adds);
    }
}

void timeline_view::grab(const timeline::item& item, bool adds) {
    if (adds || !edited_.is_chosen(item.where)) edited_.choose(item.where, adds);
    if (item.kind != timeline::item_kind::step && !edited_.is_playing) edited_.scrub_to(item.span.start);
    if (adds) return;
    const int edge = canvas_.edge_at_mouse(item);
    gesture_ = gesture::press;
    on_drag_ = edge != 0 ? (edge < 0 ? gesture::stretch_start : gesture::stretch_end) : gesture::move;
    if (ImGui::GetIO().KeyAlt) on_drag_ = gesture::scale;
    grabbed_ = item.span;
    grabbed_path_ = item.where;
    pressed_time_ = canvas_.mouse_time();
    shift_ = 0;
    lift_ = 0;
    grabbed_part_ = canvas_.part_at_mouse(item);
    dragged_ = edited_.selection;
    before_ = shown();
    document_before_ = edited_.shown;
}

void timeline_view::go_on() {
    const bool is_down = canvas_.is_held && ImGui::IsMouseDown(0);
    if (gesture_ == gesture::press && is_down && ImGui::IsMouseDragging(0, 3)) gesture_ = on_drag_;
    if (gesture_ == gesture::press && !is_down) edited_.choose(grabbed_path_);
    if (gesture_ == gesture::select && !is_down && length(mouse_position() - pressed_at_) > 3)
        select_within(rect::between(pressed_at_, mouse_position()), true);
    if (gesture_ > gesture::press && gesture_ < gesture::select && ImGui::IsMousePosValid()) drag();
    if (!is_down) gesture_ = gesture::idle;
}

void timeline_view::drag() {
    const bool is_by_end = gesture_ == gesture::stretch_end || gesture_ == gesture::scale;
    const double edge = grabbed_.start + (is_by_end ? grabbed_.length : 0);
    double first = longest_time;
    std::vector<const timeline::item*> items;
    for (const timeline::item& one : before_.items) {
        if (is_outermost(one.where, dragged_)) items.push_back(&one), first = min_of(first, one.span.start);
    }
    double shift = snapped(edge + canvas_.mouse_time() - pressed_time_, true) - edge;
    if (!is_by_end) shift = max_of(shift, -first);
    // A drag that is meant to go one way only must not snap or slip the other way.
    const point moved = mouse_position() - pressed_at_;
    const bool is_on_curve = gesture_ == gesture::move && items.size() == 1 && canvas_.curves_of(*items[0]) > 0;
    if (is_on_curve && abs_of(moved.x) < em(0.4F)) shift = 0;
    const float lift = is_on_curve && abs_of(moved.y) >= em(0.4F) ? -moved.y : 0;
    if (shift == shift_ && lift == lift_) return;
    shift_ = shift;
    lift_ = lift;
    edited_.draft = document_before_;
    timeline_editor edit{edited_.draft, before_, edited_.values};
    const double shortest = snap_ > 0 ? snap_ : 0.01;
    const double factor = edge > first ? max_of(edge + shift - first, shortest) / (edge - first) : 1;
    for (const timeline::item* one : items) {
        const double start = one->span.start;
        const double span = one->span.length;
        if (gesture_ == gesture::move) edit.retime(one->where, start + shift);
        else if (gesture_ == gesture::scale) edit.retime(one->where, first + (start - first) * factor, span * factor);
        else if (gesture_ == gesture::stretch_end) edit.retime(one->where, start, max_of(span + shift, shortest));
        else edit.retime(one->where, min_of(start + shift, start + span - shortest), max_of(span - shift, shortest));
    }
    if (lift != 0) lift_key(edit, *items[0]);
    if (items.size() == 1 && items[0]->kind != timeline::item_kind::step && !edited_.is_playing)
        edited_.scrub_to(edge + shift);
    edited_.choose_items(edit.finish());
}

void timeline_view::lift_key(timeline_editor& edit, const timeline::item& key) const {
    const double a_pixel = canvas_.a_pixel_in(key.row);
    const double lifted = numbers_in(key.data["value"]).part[grabbed_part_] + static_cast<double>(lift_) * a_pixel;
    const std::size_t known = find_value_info(edited_.values, before_.rows[key.row].name);
    const bool is_whole = known != none && edited_.values[known].type == guessed_type::whole;
    edit.set_number(key.where, grabbed_part_, is_whole ? rounded(lifted, 1) : rounded_to_pixel(lifted, a_pixel / 3));
}

void timeline_view::select_within(const rect& area, bool adds) {
    std::vector<json_path> found = adds && ImGui::GetIO().KeyCtrl ? edited_.selection : std::vector<json_path>{};
    for (const timeline::item& one : shown().items) {
        const bool is_inside = canvas_.area_of(one).overlaps(area);
        if (is_inside && !one.data.has("keys") && std::find(found.begin(), found.end(), one.where) == found.end())
            found.push_back(one.where);
    }
    edited_.choose_items(std::move(found));
}

void timeline_view::paste(double time) {
    timeline_editor edit = edited_.edit_timeline();
    edit.paste(clipboard_, time);
    edited_.choose_items(edit.finish());
}

void timeline_view::take_keys() {
    if (is_pressed(ImGuiKey_Space)) toggle_playing();
    if (const bool forwards = is_pressed(ImGuiKey_RightArrow); forwards || is_pressed(ImGuiKey_LeftArrow)) {
        edited_.is_scrubbing = true;
        edited_.step(forwards);
    }
    if (is_pressed(ImGuiKey_Home)) canvas_.keeps_fitting = true;
    if (is_command(ImGuiKey_A)) select_within({{-1e30F, -1e30F}, {1e30F, 1e30F}}, false);
    if (is_command(ImGuiKey_V)) return paste(playhead_or(shown().length));
    if (!has_chosen_items()) return;
    if (is_command(ImGuiKey_C) || is_command(ImGuiKey_X)) clipboard_ = copy_items(shown(), edited_.selection);
    if (is_pressed(ImGuiKey_Delete) || is_pressed(ImGuiKey_Backspace) || is_command(ImGuiKey_X)) remove_chosen(edited_);
}

void timeline_view::open_menu(std::size_t row, double time) {
    const timeline::item* item = row != none ? canvas_.item_at_mouse() : nullptr;
    if (item != nullptr && !edited_.is_chosen(item->where)) edited_.choose(item->where);
    menu_row_ = row != none && shown().rows[row].is_value ? shown().rows[row].name : std::string{};
    menu_time_ = time;
    wants_menu_ = true;
}

void timeline_view::show_menu() {
    if (std::exchange(wants_menu_, false)) ImGui::OpenPopup("menu");
    if (!begin_popup("menu")) return;
    for (const variety& one : step_types) {
        const bool fits = drives_value(one) == !menu_row_.empty() && (shown().has_steps || one.name == "keys");
        if (fits && menu_item(one.name == "keys" ? "key" : (one.name == "steps" ? "loop" : std::string{one.name}),
                              one.hint.data()))
            add_item_at(menu_row_, std::string{one.name}, menu_time_);
    }
    if (menu_row_.empty() && shown().has_state_events && menu_item("event of the state")) add_state_event(menu_time_);
    ImGui::Separator();
    if (menu_item("Copy", "Ctrl+C", has_chosen_items())) clipboard_ = copy_items(shown(), edited_.selection);
    if (menu_item("Paste", "Ctrl+V", !clipboard_.empty())) paste(menu_time_);
    if (menu_item("Remove", "Delete", has_chosen_items())) remove_chosen(edited_);
    ImGui::EndPopup();
}

void timeline_view::draw() {
    canvas_.draw();
    const timeline::item* item = gesture_ == gesture::idle ? canvas_.item_at_mouse() : nullptr;
    if ((item != nullptr && canvas_.edge_at_mouse(*item) != 0) ||
        (gesture_ > gesture::move && gesture_ < gesture::select))
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (gesture_ != gesture::select) return;
    const rect area = rect::between(pressed_at_, mouse_position());
    ImGui::GetWindowDrawList()->AddRectFilled(im(area.low), im(area.high), faded(ink_active, 0.25F));
}

}}}}  // namespace ez::detail::ui
