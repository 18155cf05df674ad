// Where the rows and items of a timeline lie on the screen, and how they look.
#pragma once

#include "../model/session.hpp"
#include "plot.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class timeline_canvas {
public:
    bool keeps_fitting = true;  ///< Until the designer zooms or pans.
    bool is_ruler_held = false;
    bool is_held = false;

    /// Takes the rest of the window. The rows are the last item. During a drag, the scale must not change.
    void begin(session& edited, bool may_refit);
    static void end() { ImGui::EndChild(); }
    [[nodiscard]] bool is_focused() const noexcept { return is_focused_; }
    [[nodiscard]] double mouse_time() const;
    [[nodiscard]] bool is_mouse_on_names() const { return mouse_position().x < ruler_.low.x; }
    [[nodiscard]] rect area_of_row(std::size_t row) const;
    [[nodiscard]] rect add_sign_of(std::size_t row) const;
    [[nodiscard]] std::size_t row_at_mouse() const;
    /// A key on a curve has a place for each of its numbers.
    [[nodiscard]] rect area_of(const timeline::item& item, std::size_t part = 0) const;
    /// How many of a key's numbers lie on curves, and can be dragged up and down.
    [[nodiscard]] std::size_t curves_of(const timeline::item& item) const;
    /// The one of those that is nearest to the mouse.
    [[nodiscard]] std::size_t part_at_mouse(const timeline::item& item) const;
    /// What a pixel of height is worth in a row with curves.
    [[nodiscard]] double a_pixel_in(std::size_t row) const;
    /// Keys lie over their step, and come after it.
    [[nodiscard]] const timeline::item* item_at_mouse() const;
    /// -1 on its start, 1 on its end, and 0 between.
    [[nodiscard]] int edge_at_mouse(const timeline::item& item) const;
    void draw();

private:
    [[nodiscard]] const timeline& shown() const noexcept { return *edited_->open_timeline; }
    static float lane_height() { return std::floor(em(1.9F)); }
    [[nodiscard]] float origin() const { return ruler_.low.x + em(0.9F); }
    [[nodiscard]] ImU32 playhead_ink() const noexcept { return faded(ink_error, edited_->is_scrubbing ? 1 : 0.4F); }
    [[nodiscard]] float x_of(double time) const;
    /// There is room after the end, and the scale goes in steps so that small edits do not change it.
    void fit();
    void pan_and_zoom();
    void fit_curves();
    void place_rows();
    [[nodiscard]] const preview_value* value_of(std::size_t row) const;
    [[nodiscard]] bool has_curves(std::size_t row) const { return row < ranges_.size() && ranges_[row].has_value(); }
    [[nodiscard]] rect plot_area(std::size_t row) const;
    void draw_animation(const animation& played) const;
    void draw_name(std::size_t row) const;
    void draw_ruler() const;
    void draw_item(const timeline::item& item, const rect& area) const;

    session* edited_ = nullptr;
    ImDrawList* ruler_list_ = nullptr;
    rect ruler_;
    rect rows_;
    std::vector<float> tops_;
    std::vector<std::optional<plot_range>> ranges_;  ///< Of the rows that have keys on curves.
    bool is_hovered_ = false;
    bool is_focused_ = false;
    double start_ = 0;
    double seconds_a_pixel_ = 0.002;
};

}}}}  // namespace ez::detail::ui
