// One row of the details view for each key that holds a single value.
#pragma once

#include <ez/detail/imgui/easing_widgets.hpp>
#include <map>

#include "../model/field_edits.hpp"
#include "../model/session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Text boxes whose text counts only once it is whole, as a name's must.
class typed_texts {
public:
    using receiver = std::function<void(const std::string&)>;

    void show(const std::string& current, receiver done);
    /// Hands over the texts whose boxes were left or were not drawn, or with `all` every one.
    void finish(session& edited, bool all);

private:
    struct typing {
        std::string text;
        receiver done;
        bool is_active;
    };

    std::map<ImGuiID, typing> typing_;
};

class field_rows {
public:
    typed_texts texts;

    explicit field_rows(session& edited) noexcept : edited_(edited) {}
    /// Writes a label, and leaves the cursor where the values of all rows start.
    static void label(std::string_view text, std::string_view explanation,
                      ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text));
    /// The width that leaves room on the line for so many small buttons.
    static float width_before(int buttons);
    /// A click types, and a drag goes in steps that suit the size of the number.
    static bool drag(double* values, std::size_t count, double low, double high, const char* format, bool is_whole);
    /// Draws the controls for the value at `where`, and leaves room for `buttons` more.
    void show_value(const field& holds, const json_path& where, int buttons);
    /// A text box that takes the keyboard if what is at `where` is new.
    void show_name(const json_path& where, const std::string& name, typed_texts::receiver done);
    /// The curve of the easing at `where`, with handles if it is a Bezier curve.
    void show_curve(const json_path& where);
    void set(const json_path& where, const params& value) { edit_field(edited_.draft, where, value); }

private:
    static bool has_choices(const field& holds) noexcept;
    void show_input(const field& holds, const json_path& where, const json& value);
    void show_flag(const json_path& where, bool value);
    void show_number(const field& holds, const json_path& where, const json& value);
    void show_numbers(const json_path& where, numbers all, double low, double high);
    void show_degrees(const json_path& where, const quad& rotation);
    void show_text(const json_path& where, const json& value);
    void show_condition(const json_path& where, const json& value);
    void show_choice(const field& holds, const json_path& where, const json& value);
    void show_data(const json_path& where, const json& value);
    void show_any_value(const field& holds, const json_path& where, const json& value);
    void show_swatch(const json_path& where, const quad& parts);
    void show_choices(const field& holds, const json_path& where, const json& value);
    void show_types(const field& holds, const json_path& where);

    session& edited_;
    std::string typed_;
    int namings_ = 1;
    float width_ = 0;
    ImGuiID dragged_id_ = 0;
    double dragged_ = 0;
    json_path turned_;  ///< The rotation that was last edited. Several sets of degrees mean the same, so its own stay.
    std::array<double, 3> degrees_{};
};

}}}}  // namespace ez::detail::ui
