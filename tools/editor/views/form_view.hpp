// Draws any part of a document by the tables of its format: objects, lists and maps. What has a problem is tinted.
#pragma once

#include "../model/workspace.hpp"
#include "blend_view.hpp"
#include "field_rows.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class form_view {
public:
    field_rows rows;

    explicit form_view(workspace& files) noexcept
        : rows(files.now()), files_(files), edited_(files.now()), blend_(files.now()) {}
    /// All keys of the object at `where`, but for those that the caller draws itself.
    void show_object(const json_path& where, std::initializer_list<std::string_view> skipped = {});
    void show_field(const field& holds, const json_path& where);
    /// One line that chooses a transition, a layer, a step, a key or an event, with buttons to move and remove it.
    void show_link(const json_path& where, const std::string& text, const json_path& before, const json_path& after);
    /// Gives whether a part that can be folded is open.
    bool begin_part(const json_path& where, const std::string& title, bool starts_open, int buttons);
    static void before_buttons(int count);

    /// What is within a part stands in by a little, beside a line, so that deep ones still fit.
    template <std::invocable F>
    static void indented(F show) {
        const point top = point_of(ImGui::GetCursorScreenPos()) + point{em(0.25F), 0};
        ImGui::Indent(em(0.7F));
        show();
        ImGui::Unindent(em(0.7F));
        const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
        if (bottom > top.y) ImGui::GetWindowDrawList()->AddLine(im(top), {top.x, bottom}, faded(ink_line, 0.3F));
    }

    void show_remove_button(const json_path& where, std::string_view explanation);
    void show_name_box(const json_path& where, const std::string& name, float width);

private:
    /// Such an item is edited once it is chosen, and takes one line in its list.
    static bool is_linked(form kind) noexcept;
    /// A key that means nothing beside the others is left out, unless it is there.
    static bool applies(const field& one, form kind, const json& holder);
    std::optional<std::string> picked_name(const char* popup, const std::vector<std::string>& known);
    /// The first at or within `where`, or null.
    [[nodiscard]] const problem* problem_in(const json_path& where) const;
    /// Scrolls there if that is to be revealed.
    void show_label(const field& holds, const json_path& where);
    [[nodiscard]] std::string label_at(const field& holds, const json_path& where) const;
    /// It can swap places with `before` and `after`, unless they are empty.
    void show_item_buttons(const json_path& where, const json_path& before, const json_path& after);
    [[nodiscard]] json_path sibling(const json_path& where, int offset) const;
    void show_row(const field& holds, const json_path& where);
    void show_container(const field& holds, const json_path& where);
    /// A picture of them, and the keys of the one that is chosen there.
    void show_points(const field& holds, const json_path& where);
    /// A list of names, each on a row of its own.
    void show_short_list(const field& holds, const json_path& where);
    void show_members(const field& holds, const json_path& where);
    void show_entry(const field& map, const json_path& where);
    void show_item(form kind, const json_path& where);
    void show_add_button(const field& holds, const json_path& where);
    void ask_for_variable(const json_path& list);
    void show_types(form kind, const json_path& list);

    workspace& files_;
    session& edited_;
    blend_view blend_;
    std::string typed_;
    std::string type_to_add_;  ///< A controller that waits for the name of its variable.
    json_path asks_for_;       ///< The list that it is to go in, until the question is up.
};

}}}}  // namespace ez::detail::ui
