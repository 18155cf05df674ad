#include "editor_window.hpp"

#include "controls.hpp"
#include "problems_view.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

workspace& editor_window::typed_files() {
    if (views_ && views_->number == files.sessions) views_->details.finish_typing();
    return files;
}

bool editor_window::show() {
    ImGui::PushID(this);
    // A click on a number types, as in other editors.
    const bool clicks_typed = std::exchange(ImGui::GetIO().ConfigDragClickToInputText, true);
#if IMGUI_VERSION_NUM >= 19290
    // Without this, a number that is being typed would not be in the document when a key saves it.
    ImGui::PushItemFlag(ImGuiItemFlags_LiveEditOnInput, true);
#endif
    if (!views_ || views_->number != files.sessions) views_.emplace(*this);
    const float dt = min_of(ImGui::GetIO().DeltaTime, 1.0F);
    edited().settle();
    edited().update(dt);
    ImGui::BeginChild("editor", {0, max_of(ImGui::GetContentRegionAvail().y, em(26))}, false, no_scrolling);
    show_columns();
    if (ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && !files.asked && !files.wanted_file) take_keys();
    ImGui::EndChild();
    // These may put another document in the place of the one that the views show.
    if (const std::function<void()> act = std::exchange(command_, nullptr)) typed_files(), act();
    dialogs_.show(files);
    files.update(dt);
    edited().settle();
#if IMGUI_VERSION_NUM >= 19290
    ImGui::PopItemFlag();
#endif
    ImGui::GetIO().ConfigDragClickToInputText = clicks_typed;
    ImGui::PopID();
    return !std::exchange(last_shown_, edited().shown).is_same(edited().shown);
}

rect editor_window::cut(rect& area, point side, float& size, float largest_part) {
    float point::*const axis = side.x != 0 ? &point::x : &point::y;
    const float gap = std::floor(em(0.6F));
    const float most = area.size().*axis * largest_part;
    const float taken = std::floor(min_of(em(size), most));
    rect strip = area;
    rect bar = area;
    if (side.*axis > 0)
        area.high.*axis = bar.low.*axis = (bar.high.*axis = strip.low.*axis = area.high.*axis - taken) - gap;
    else area.low.*axis = bar.high.*axis = (bar.low.*axis = strip.high.*axis = area.low.*axis + taken) + gap;
    ImGui::SetCursorScreenPos(im(bar.low));
    ImGui::PushID(&size);
    ImGui::InvisibleButton("bar", {max_of(bar.size().x, 1.0F), max_of(bar.size().y, 1.0F)});
    ImGui::PopID();
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(side.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        ImGui::GetWindowDrawList()->AddRectFilled(im(bar.grown(-3).low), im(bar.grown(-3).high), ink_active);
    }
    if (ImGui::IsItemActive())
        size = clamped(taken - point_of(ImGui::GetIO().MouseDelta).*axis * side.*axis, 0.0F, most) / em(1);
    return strip;
}

void editor_window::show_columns() {
    rect area = free_area();
    if (!shows_preview_) shows_preview_ = area.size().x > em(72);
    const form kind = edited().kind();
    // The details come first, so that a name is taken before the click that ends its typing chooses something else.
    if (kind != form::feels) pane("details", cut(area, {1, 0}, details_width_, 0.45F), [&] { show_details(); });
    if (ImGui::IsMouseClicked(0) || !ImGui::IsAnyItemActive() || is_key_pressed(ImGuiKey_Tab)) edited().end_gesture();
    ImGui::SetCursorScreenPos(im(area.low));
    pane("toolbar", {area.low, {area.high.x, area.low.y + toolbar_height_}}, [&] { show_toolbar(); });
    area.low.y += toolbar_height_;
    if (kind == form::graph && *shows_preview_)
        pane("preview", cut(area, {-1, 0}, preview_width_, 0.6F), [&] { views_->preview.show(); });
    // Its height does not follow the problems, so that nothing moves under the mouse when one comes or goes.
    const rect problems = cut(area, {0, 1}, problems_height_, 0.4F);
    const bool has_timeline_pane = kind == form::clip || (kind == form::graph && shows_timeline_);
    const rect lower =
        has_timeline_pane ? cut(area, {0, 1}, kind == form::clip ? clip_height_ : timeline_height_, 0.7F) : rect{};
    pane("main", area, [&] {
        share_keys(false);
        if (kind == form::feels) views_->feels.show();
        else if (kind == form::clip) views_->preview.show();
        else views_->graph.show();
    });
    pane("timeline", lower, [&] { share_keys(true), views_->timeline.show(); });
    pane("problems", problems, [&] { show_problems(files); });
}

void editor_window::show_details() {
    const bool was_typing = ImGui::GetIO().WantTextInput && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    views_->details.show();
    gives_keys_back_ = was_typing && !ImGui::IsAnyItemActive() && is_key_pressed(ImGuiKey_Enter);
}

void editor_window::share_keys(bool is_timeline) {
    if (gives_keys_back_ && timeline_had_keys_ == is_timeline) ImGui::SetWindowFocus();
    if (ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows)) timeline_had_keys_ = is_timeline;
}

void editor_window::show_toolbar() {
    if (!files.has_one_document) {
        if (button("New graph")) command_ = [this] { files.create(form::graph); };
        if (next_button("New clip")) command_ = [this] { files.create(form::clip); };
        if (next_button("Open")) command_ = [this] { files.ask_to_open(); };
        same_line_if_room("Save");
    }
    if (button("Save")) command_ = [this] { files.save(); };
    if (edited().kind() != form::feels && next_button("Save as")) command_ = [this] { files.save_as(); };
    if (next_button("Undo", edited().versions().can_undo())) command_ = [this] { edited().undo(); };
    if (next_button("Redo", edited().versions().can_redo())) command_ = [this] { edited().redo(); };
    if (edited().kind() == form::graph) {
        if (next_button("Import")) command_ = [this] { files.ask_to_import(); };
        hint("Animations from a glTF or an Aseprite file.");
        same_line_if_room("___Preview"), ImGui::Checkbox("Preview", &*shows_preview_);
        EZ_DETAIL_IMGUI_MARK("Preview");
        same_line_if_room("___Timeline"), ImGui::Checkbox("Timeline", &shows_timeline_);
    }
    if (files.is_save_refused) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ink_error), "Not saved: a game would refuse its errors.");
        if (next_button("Save anyway")) command_ = [this] { files.save(true); };
    }
    toolbar_height_ = ImGui::GetCursorPosY() + 2;
}

void editor_window::take_keys() {
    const bool is_z = is_command(ImGuiKey_Z);
    if (is_command(ImGuiKey_Y) || (is_z && ImGui::GetIO().KeyShift)) edited().redo();
    else if (is_z) edited().undo();
}

}}}}  // namespace ez::detail::ui
