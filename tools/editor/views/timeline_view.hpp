// The editor's view of steps and keys in time: a row for each value, under a ruler with a playhead.
#pragma once

#include "timeline_canvas.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class timeline_view {
public:
    timeline_view(session& edited, std::vector<copied_item>& clipboard) noexcept;
    void show();

private:
    enum class gesture : std::uint8_t { idle, press, move, stretch_start, stretch_end, scale, select };

    [[nodiscard]] const timeline& shown() const noexcept { return *edited_.open_timeline; }
    void offer_timelines();
    void show_toolbar();
    void show_snap();
    void show_timeline_picker();
    void toggle_playing();
    /// To the grid, or with `to_items` to the near edge of an item that stays. Shift turns both off.
    [[nodiscard]] double snapped(double time, bool to_items) const;
    /// A playhead that moves is no place to add at.
    [[nodiscard]] double playhead_or(double otherwise) const;
    /// The playhead, unless an item of the row starts there; else after its last.
    [[nodiscard]] double free_time_in(std::size_t row) const;
    /// `verb` is that of a step, or "keys" for one key.
    void add_item_at(const std::string& row, const std::string& verb, double time);
    void add_state_event(double time);
    /// What a row most likely wants more of.
    void add_to_row(std::size_t row, double time);
    void press();
    void grab(const timeline::item& item, bool adds);
    void go_on();
    /// Each frame of a drag starts again from the document as it was, so that no rounding adds up.
    void drag();
    /// For the one key that is dragged up or down its curve.
    void lift_key(timeline_editor& edit, const timeline::item& key) const;
    void select_within(const rect& area, bool adds);
    [[nodiscard]] bool has_chosen_items() const { return shown().find(edited_.chosen()) != nullptr; }
    void paste(double time);
    void take_keys();
    void open_menu(std::size_t row, double time);
    void show_menu();
    void draw();

    session& edited_;
    std::vector<copied_item>& clipboard_;
    timeline_canvas canvas_;
    json_path owner_;
    double snap_ = 0.05;
    std::string typed_;

    std::vector<json_path> listed_;
    json_path listed_top_;
    std::size_t listed_revision_ = none;

    bool wants_menu_ = false;
    std::string menu_row_;
    double menu_time_ = 0;

    gesture gesture_ = gesture::idle;
    gesture on_drag_ = gesture::idle;
    point pressed_at_;
    double pressed_time_ = 0;
    double shift_ = 0;
    float lift_ = 0;  ///< In pixels.
    std::size_t grabbed_part_ = 0;
    step_span grabbed_;
    json_path grabbed_path_;
    std::vector<json_path> dragged_;
    timeline before_;
    json document_before_;
};

}}}}  // namespace ez::detail::ui
