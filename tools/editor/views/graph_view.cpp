#include "graph_view.hpp"

#include "../model/commands.hpp"
#include "../model/graph_edits.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void graph_view::add_state_in(const json_path& group) {
    follow();
    const std::size_t holder = graph().owner(group);
    const std::vector<std::size_t>& inner = graph().states[holder].children;
    const bool is_root = graph().is_root(holder);
    point at = is_root ? canvas_.in_view().middle()
                       : canvas_.shapes.boxes[inner.empty() ? holder : inner.back()].area.middle();
    const auto is_taken = [&](std::size_t box) {
        const bool is_around = box < graph().states.size() && graph().contains(box, holder);
        return !is_around && canvas_.shapes.boxes[box].area.overlaps(rect::around(at, {130, box_height + 30}));
    };
    for (int i = 0; i < 64 && std::any_of(canvas_.shapes.shown.begin(), canvas_.shapes.shown.end(), is_taken); ++i)
        at.y += 40;
    add_state_at(group, at);
}

void graph_view::show() {
    follow();
    show_toolbar();
    edited_.settle();
    follow();
    const bool has_keys = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    const bool takes_clicks = canvas_.begin(graph());
    const bool is_pressed_here = takes_clicks && ImGui::IsItemClicked();
    if (wants_menu()) open_menu();
    const std::size_t handle = box_by_link_handle();
    if (is_pressed_here) press(handle);
    else go_on();
    if (has_keys) take_keys();
    edited_.settle();
    seen_choice_ = edited_.chosen();
    follow();
    draw(handle);
    show_menu();
    graph_canvas::end();
}

json_path graph_view::path_of_box(std::size_t box) const {
    return box < graph().states.size() ? graph().states[box].where
                                       : graph().states[holder_of(graph(), box)].where / "*";
}

std::size_t graph_view::box_around(const json_path& where) const {
    const std::size_t owner = graph().owner(where);
    if (where.last() == "*" && where.parent() == graph().states[owner].where) return any_box(graph(), owner);
    return graph().is_root(owner) ? none : owner;
}

void graph_view::follow() {
    const json_path chosen = edited_.chosen();
    const bool is_new_choice = std::exchange(seen_choice_, chosen) != chosen;
    const std::size_t root = graph().states[graph().owner(chosen)].root;
    const auto layer =
        static_cast<std::size_t>(std::find(graph().roots.begin(), graph().roots.end(), root) - graph().roots.begin());
    const bool is_new_layer = std::exchange(layer_, layer) != layer;
    if (std::exchange(revision_, edited_.revision) != edited_.revision || is_new_layer) {
        canvas_.follow(graph(), root_ = root);
        gesture_ = gesture::idle;
    }
    canvas_.keeps_fitting = canvas_.keeps_fitting || is_new_layer;
    if (is_new_choice && !canvas_.keeps_fitting) seek_choice();
}

void graph_view::seek_choice() {
    std::size_t box = chosen_box();
    for (const outline::transition& one : graph().transitions) {
        if (one.where == edited_.chosen()) box = one.from.empty() ? one.to : box_of(graph(), one.from[0]);
    }
    if (box == none || canvas_.shapes.boxes[box].shown_as == none) return;
    while (canvas_.shapes.boxes[box].shown_as != box) canvas_.toggle_fold(graph(), canvas_.shapes.boxes[box].shown_as);
    canvas_.bring_into_view(canvas_.shapes.handle_of(box));
}

void graph_view::show_toolbar() {
    for (const std::size_t root : graph().roots) {
        const std::string name = root == 0 ? "base" : edited_.shown[graph().states[root].where]["name"].text();
        if (root != 0) same_line_if_room(name.c_str());
        ImGui::PushID(static_cast<int>(root));
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(root == root_ ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
        if (ImGui::Button(as_label(name).c_str())) edited_.choose(graph().states[root].where);
        EZ_DETAIL_IMGUI_MARK("layer " + name);
        ImGui::PopStyleColor();
        ImGui::PopID();
    }
    ImGui::SameLine();
    if (icon_button("layer", icon::add, "Add a layer.")) edited_.choose_and_name(add_layer(edited_.draft));
    EZ_DETAIL_IMGUI_MARK("Add layer");
    if (next_button("Add state")) add_state_in(root_path());
    if (next_button("Arrange")) arrange();
    hint("Lay this layer out anew.");
    if (next_button("Fit")) canvas_.keeps_fitting = true;
    if (next_button("Find")) ImGui::OpenPopup("find");
    if (!begin_popup("find")) return;
    std::vector<std::string> names;
    for (const outline::state& one : graph().states) {
        if (!one.name.empty()) names.push_back(one.name);
    }
    if (const std::optional<std::string> name = pick_name(names, typed_)) find(*name);
    ImGui::EndPopup();
}

void graph_view::find(const std::string& name) {
    std::size_t found = graph().find(name);
    for (std::size_t i = 0; i < graph().states.size() && found == none; ++i)
        found = graph().states[i].name.find(name) != none ? i : none;
    if (found == none) return void(edited_.status = "No state has " + in_quotes(name) + " in its name.");
    edited_.choose(graph().states[found].where);
    follow();
    seek_choice();
}

void graph_view::arrange() {
    arranger{graph(), true}.arrange(root_, canvas_.positions);
    save_positions(edited_.draft, graph(), canvas_.positions);
    canvas_.keeps_fitting = true;
}

json_path graph_view::add_state_at(const json_path& group, point at) {
    save_positions(edited_.draft, graph(), canvas_.positions);
    canvas_.folded.erase(graph().states[graph().owner(group)].name);
    json_path added = add_state(edited_.draft, group, on_grid(at));
    edited_.choose_and_name(added);
    return added;
}

json_path graph_view::group_at(point at) const {
    const std::size_t box = canvas_.shapes.box_at(at, true);
    if (box == none) return root_path();
    return graph().states[canvas_.shapes.boxes[box].is_open ? box : holder_of(graph(), box)].where;
}

point graph_view::link_handle(std::size_t box) const {
    const rect area = canvas_.on_screen(canvas_.shapes.handle_of(box));
    return {area.high.x, area.middle().y};
}

std::size_t graph_view::box_by_link_handle() const {
    const float reach = min_of(em(0.7F), 16 * canvas_.scale());
    for (std::size_t i = 0; i < canvas_.shapes.shown.size() && canvas_.is_hovered; ++i) {
        if (length(link_handle(canvas_.shapes.shown[i]) - mouse_position()) < reach) return canvas_.shapes.shown[i];
    }
    return none;
}

void graph_view::press(std::size_t handle) {
    const std::size_t box = canvas_.hovered_box;
    const bool adds = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift;
    canvas_.keeps_fitting = false;
    pressed_at_ = canvas_.mouse();
    if (std::exchange(gesture_, gesture::idle) == gesture::link_by_click) return link(box);
    if (handle != none) {
        gesture_ = gesture::link, link_source_ = handle;
    } else if (box != none && ImGui::IsMouseDoubleClicked(0) && !adds) {
        send_preview(box);
    } else if (box != none) {
        if (adds || !edited_.is_chosen(path_of_box(box))) edited_.choose(path_of_box(box), adds);
        gesture_ = adds ? gesture::idle : gesture::press;
    } else if (canvas_.hovered_arrow != none) {
        edited_.choose(graph().transitions[canvas_.shapes.arrows[canvas_.hovered_arrow].transition].where, adds);
    } else if (ImGui::IsMouseDoubleClicked(0)) {
        add_state_at(group_at(pressed_at_), pressed_at_);
    } else {
        if (!adds) edited_.choose(root_path());
        gesture_ = gesture::select;
    }
}

void graph_view::send_preview(std::size_t box) {
    if (box < graph().states.size()) edited_.send_preview(graph().states[box].name);
}

void graph_view::go_on() {
    const bool is_down = canvas_.is_held && ImGui::IsMouseDown(0);
    if (gesture_ == gesture::press && is_down && ImGui::IsMouseDragging(0, 3)) begin_move();
    if (gesture_ == gesture::move) move();
    if (is_down || gesture_ == gesture::link_by_click) return;
    switch (std::exchange(gesture_, gesture::idle)) {
        case gesture::press:
            if (canvas_.hovered_box != none) edited_.choose(path_of_box(canvas_.hovered_box));
            break;
        case gesture::move: end_move(); break;
        case gesture::link: end_link(); break;
        case gesture::select: select_within(rect::between(pressed_at_, canvas_.mouse())); break;
        default: break;
    }
}

void graph_view::begin_move() {
    gesture_ = gesture::move;
    moved_.clear();
    shift_ = {};
    before_move_ = canvas_.shapes;
    for (std::size_t box = 0; box < 2 * graph().states.size(); ++box) {
        const auto at = canvas_.positions.find(name_of_box(graph(), box));
        if (at != canvas_.positions.end() && is_moving(box)) moved_.emplace_back(*at);
    }
}

bool graph_view::is_moving(std::size_t box) const {
    const json_path own = path_of_box(box);
    return std::any_of(edited_.selection.begin(), edited_.selection.end(),
                       [&](const json_path& one) { return one != root_path() && own.starts_with(one); });
}

void graph_view::move() {
    if (moved_.empty() || !ImGui::IsMousePosValid()) return;
    const point shift = on_grid(moved_[0].second + canvas_.mouse() - pressed_at_) - moved_[0].second;
    if (std::exchange(shift_, shift) == shift) return;
    for (const auto& [name, from] : moved_) canvas_.positions[name] = from + shift;
    canvas_.rebuild(graph());
}

std::size_t graph_view::drop_target() const {
    std::size_t box = before_move_.box_at(canvas_.mouse(), true);
    if (box != none && !graph_canvas::is_group(graph(), box)) box = holder_of(graph(), box);
    const std::size_t first = chosen_box();
    if (box == none || first >= graph().states.size() || is_moving(box) || graph().contains(box, first)) return none;
    return box;
}

void graph_view::end_move() {
    save_positions(edited_.draft, graph(), canvas_.positions);
    if (const std::size_t target = drop_target(); target != none) move_chosen_to(edited_, graph().states[target].where);
}

void graph_view::end_link() {
    const std::size_t target = canvas_.shapes.box_at(canvas_.mouse(), false);
    const bool has_moved = length(canvas_.mouse() - pressed_at_) * canvas_.scale() > em(1);
    if (!has_moved || !canvas_.frame.contains(mouse_position())) return;
    if (target != none) return link(target);
    // Let go on nothing, it makes its own target.
    const json_path source = path_of_box(link_source_);
    const bool is_any = link_source_ >= graph().states.size();
    const json_path added = add_state_at(group_at(canvas_.mouse()), canvas_.mouse());
    const outline now = outline_of(edited_.draft);
    link_states(edited_, {now.owner(source), is_any}, now.owner(added));
}

void graph_view::link(std::size_t target) {
    if (target >= graph().states.size() || link_source_ == none) return;
    const bool is_any = link_source_ >= graph().states.size();
    edited_.choose(link_states(edited_, {is_any ? holder_of(graph(), link_source_) : link_source_, is_any}, target));
}

void graph_view::select_within(const rect& area) {
    for (const std::size_t box : canvas_.shapes.shown) {
        if (canvas_.shapes.handle_of(box).overlaps(area) && !edited_.is_chosen(path_of_box(box)))
            edited_.choose(path_of_box(box), true);
    }
}

void graph_view::copy() {
    if (const json copied = copy_states(edited_.shown, graph(), canvas_.positions, edited_.selection);
        copied.has("states"))
        clipboard_ = copied;
}

void graph_view::paste(point at) {
    if (!clipboard_.has("states")) return;
    save_positions(edited_.draft, graph(), canvas_.positions);
    edited_.selection = paste_states(edited_.draft, group_at(at), clipboard_, on_grid(at));
}

void graph_view::take_keys() {
    if (is_pressed(ImGuiKey_Escape)) gesture_ = gesture::idle;
    if (is_pressed(ImGuiKey_Home)) canvas_.keeps_fitting = true;
    if (is_command(ImGuiKey_A)) select_within(canvas_.shapes.bounds);
    if (is_command(ImGuiKey_C) || is_command(ImGuiKey_X)) copy();
    if (is_command(ImGuiKey_V)) paste(canvas_.is_hovered ? canvas_.mouse() : canvas_.in_view().middle());
    else if (is_pressed(ImGuiKey_Delete) || is_pressed(ImGuiKey_Backspace) || is_command(ImGuiKey_X))
        remove_chosen(edited_);
}

void graph_view::open_menu() {
    pressed_at_ = canvas_.mouse();
    json_path under = root_path();
    if (canvas_.hovered_box != none) under = path_of_box(canvas_.hovered_box);
    if (canvas_.hovered_arrow != none)
        under = graph().transitions[canvas_.shapes.arrows[canvas_.hovered_arrow].transition].where;
    if (!edited_.is_chosen(under)) edited_.choose(under);
    ImGui::OpenPopup("menu");
}

void graph_view::show_menu() {
    if (!begin_popup("menu")) return;
    const json_path chosen = edited_.chosen();
    const std::size_t box = chosen_box();
    const bool is_state = form_at(edited_.shown, chosen) == form::state;
    if (chosen == root_path()) {
        if (menu_item("Add state", "double-click")) add_state_at(group_at(pressed_at_), pressed_at_);
        if (menu_item("Paste", "Ctrl+V", clipboard_.has("states"))) paste(pressed_at_);
        if (menu_item("Fit", "Home")) canvas_.keeps_fitting = true;
    }
    if ((is_state || chosen.last() == "*") && menu_item("Add transition")) begin_link();
    if (is_state && box != none) {
        const std::size_t holder = graph().states[box].parent;
        if (menu_item("Go there in the preview", "double-click")) send_preview(box);
        if (menu_item("Start here")) start_at(edited_.draft, graph(), box);
        if (menu_item("Add inner state")) add_state_in(chosen);
        if (menu_item("Put in a new group")) group_chosen(holder);
        if (menu_item("Move out of its group", nullptr, !graph().is_root(holder)))
            move_chosen_to(edited_, graph().states[graph().states[holder].parent].where);
        if (menu_item("Copy", "Ctrl+C")) copy();
    }
    if (chosen != root_path() && chosen.last() != "*" && menu_item("Remove", "Delete")) remove_chosen(edited_);
    ImGui::EndPopup();
}

void graph_view::group_chosen(std::size_t holder) {
    save_positions(edited_.draft, graph(), canvas_.positions);
    const json_path group = add_state(edited_.draft, graph().states[holder].where, pressed_at_, "group");
    move_chosen_to(edited_, group);
    edited_.choose_and_name(group);
}

void graph_view::draw_diagram() {
    const diagram& shapes = canvas_.shapes;
    const std::size_t count = graph().states.size();
    std::vector<emphasis> boxes(2 * count);
    std::vector<emphasis> links(graph().transitions.size());
    const auto look_of = [&](const json_path& where, emphasis& otherwise) -> emphasis& {
        if (const std::size_t link = graph().transition_around(where); link != none) return links[link];
        const std::size_t box = box_around(where);
        return box != none && shapes.boxes[box].shown_as != none ? boxes[shapes.boxes[box].shown_as] : otherwise;
    };
    emphasis elsewhere;
    for (const json_path& where : edited_.selection) look_of(where, elsewhere).is_marked = true;
    for (const problem& one : edited_.checked.problems) look_of(one.where, elsewhere).is_faulty |= one.is_error;
    const bool dims = !elsewhere.is_marked && !edited_.selection.empty() && gesture_ != gesture::link &&
                      gesture_ != gesture::link_by_click;
    const auto is_in_chosen = [&](std::size_t box) {
        while (box != none && !boxes[box].is_marked) box = holder_of(graph(), box);
        return box != none;
    };
    const auto is_near = [&](const diagram::arrow& one) {
        return links[one.transition].is_marked || is_in_chosen(one.from) || is_in_chosen(one.to);
    };
    for (const std::size_t box : shapes.shown) boxes[box].is_dimmed = dims && !is_in_chosen(box);
    for (const diagram::arrow& one : shapes.arrows) {
        if (dims && is_near(one)) boxes[one.from].is_dimmed = boxes[one.to].is_dimmed = false;
    }
    const auto of_arrow = [&](const diagram::arrow& one) {
        return emphasis{links[one.transition].is_marked, dims && !is_near(one), links[one.transition].is_faulty};
    };
    canvas_.draw(
        graph(), edited_.is_scrubbing ? nullptr : edited_.running.actor(), [&](std::size_t box) { return boxes[box]; },
        of_arrow);
}

void graph_view::draw(std::size_t handle) {
    draw_diagram();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const bool is_linking = (gesture_ == gesture::link || gesture_ == gesture::link_by_click) && link_source_ != none;
    const std::size_t offered = is_linking ? link_source_ : (handle != none ? handle : canvas_.hovered_box);
    if (offered < canvas_.shapes.boxes.size() && canvas_.shapes.boxes[offered].shown_as == offered &&
        gesture_ != gesture::move) {
        draw.AddCircleFilled(im(link_handle(offered)), em(offered == handle ? 0.5F : 0.35F), ink_accent);
        if (is_linking && ImGui::IsMousePosValid())
            canvas_.draw_arrow({canvas_.in_graph(link_handle(offered)), canvas_.mouse()}, ink_accent, 2);
    }
    const std::size_t target = gesture_ == gesture::move ? drop_target() : none;
    if (gesture_ == gesture::select || target != none) {
        const rect area = canvas_.on_screen(target != none ? before_move_.boxes[target].area
                                                           : rect::between(pressed_at_, canvas_.mouse()));
        draw.AddRectFilled(im(area.low), im(area.high), faded(ink_active, 0.2F));
        draw.AddRect(im(area.low), im(area.high), ink_active);
    }
    const char* help = is_linking ? "Pick the state that it leads to." : "";
    if (graph().states[root_].children.empty()) help = "Double-click to add a state.";
    else if (graph().transitions.empty() && !is_linking) help = "Drag from the right edge of a state to link it.";
    draw_text(canvas_.frame.low + point{em(0.8F), em(0.6F)}, ink_line, help);
}

}}}}  // namespace ez::detail::ui
