#include "editor_window.hpp"

#include "../model/captions.hpp"
#include "controls.hpp"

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
    // The details come first, so that a name is taken before the click that ends its typing chooses something else.
    pane("details", cut(area, {1, 0}, details_width_, 0.45F), [&] { views_->details.show(); });
    if (ImGui::IsMouseClicked(0) || !ImGui::IsAnyItemActive() || is_key_pressed(ImGuiKey_Tab)) edited().end_gesture();
    ImGui::SetCursorScreenPos(im(area.low));
    pane("toolbar", {area.low, {area.high.x, area.low.y + toolbar_height_}}, [&] { show_toolbar(); });
    area.low.y += toolbar_height_;
    const bool is_clip = edited().is_clip();
    if (!is_clip && *shows_preview_)
        pane("preview", cut(area, {-1, 0}, preview_width_, 0.4F), [&] { views_->preview.show(); });
    const bool has_timeline_pane = is_clip || shows_timeline_;
    rect lower = has_timeline_pane ? cut(area, {0, 1}, is_clip ? clip_height_ : timeline_height_, 0.75F) : rect{};
    const rect problems = cut_problems(has_timeline_pane ? lower : area);
    pane("main", area, [&] { is_clip ? views_->preview.show() : views_->graph.show(); });
    pane("timeline", lower, [&] { views_->timeline.show(); });
    pane("problems", problems, [&] { show_problems(); });
}

std::span<const problem> editor_window::listed_problems() const {
    const bool is_blank =
        !files.file.known && !files.is_games_own && !files.is_save_refused && !edited().versions().can_undo();
    return is_blank ? std::span<const problem>{} : edited().checked.problems;
}

rect editor_window::cut_problems(rect& area) const {
    const std::size_t lines = min_of<std::size_t>(listed_problems().size(), 4) + 1;
    const rect strip{{area.low.x, area.high.y - ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(lines)},
                     area.high};
    area.high.y = strip.low.y - ImGui::GetStyle().ItemSpacing.y;
    return strip;
}

void editor_window::show_toolbar() {
    if (!files.is_games_own) {
        if (button("New graph")) command_ = [this] { files.create(form::graph); };
        if (next_button("New clip")) command_ = [this] { files.create(form::clip); };
        if (next_button("Open")) command_ = [this] { files.ask_to_open(); };
        same_line_if_room("Save");
    }
    if (button("Save")) command_ = [this] { files.save(); };
    if (next_button("Save as")) command_ = [this] { files.save_as(); };
    if (next_button("Undo", edited().versions().can_undo())) command_ = [this] { edited().undo(); };
    if (next_button("Redo", edited().versions().can_redo())) command_ = [this] { edited().redo(); };
    if (!edited().is_clip()) {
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

void editor_window::show_problems() {
    const std::span<const problem> all = listed_problems();
    const auto errors =
        static_cast<int>(std::count_if(all.begin(), all.end(), [](const problem& one) { return one.is_error; }));
    const int warnings = static_cast<int>(all.size()) - errors;
    if (all.empty()) ImGui::TextDisabled("No problems.");
    else
        ImGui::TextDisabled("%d error%s, %d warning%s.", errors, errors == 1 ? "" : "s", warnings,
                            warnings == 1 ? "" : "s");
    ImGui::SameLine();
    ImGui::TextUnformatted(edited().status.c_str());
    hint(edited().status);
    if (all.empty()) return;
    ImGui::BeginChild("list");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(all.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            show_problem(all[static_cast<std::size_t>(i)], i);
    }
    ImGui::EndChild();
}

void editor_window::show_problem(const problem& found, int number) {
    const std::string text = place_of(edited().shown, edited().graph, found) + found.text;
    ImGui::PushID(number);
    ImGui::PushStyleColor(ImGuiCol_Text, found.is_error ? ink_error : ink_accent);
    if (ImGui::Selectable(as_label(text).c_str())) edited().reveal(found.where);
    EZ_DETAIL_IMGUI_MARK("problem " + std::to_string(number));
    ImGui::PopStyleColor();
    ImGui::PopID();
}

void editor_window::take_keys() {
    const bool is_z = is_command(ImGuiKey_Z);
    if (is_command(ImGuiKey_Y) || (is_z && ImGui::GetIO().KeyShift)) edited().redo();
    else if (is_z) edited().undo();
}

}}}}  // namespace ez::detail::ui
