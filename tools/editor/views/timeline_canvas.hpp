// Where the rows and items of a timeline lie on the screen, and how they look.
#pragma once

#include "../model/session.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class timeline_canvas {
public:
    bool keeps_fitting = true;  ///< Until the designer zooms or pans.
    bool is_ruler_held = false;
    bool is_held = false;

    /// Takes the rest of the window. The rows are the last item. During a drag, the scale must not change.
    void begin(const session& edited, bool may_refit);
    static void end() { ImGui::EndChild(); }
    [[nodiscard]] bool is_focused() const noexcept { return is_focused_; }
    [[nodiscard]] double mouse_time() const;
    [[nodiscard]] bool is_mouse_on_names() const { return mouse_position().x < ruler_.low.x; }
    [[nodiscard]] rect area_of_row(std::size_t row) const;
    [[nodiscard]] rect add_sign_of(std::size_t row) const;
    [[nodiscard]] std::size_t row_at_mouse() const;
    [[nodiscard]] rect area_of(const timeline::item& item) const;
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
    void place_rows();
    void draw_name(std::size_t row) const;
    void draw_ruler() const;
    void draw_item(const timeline::item& item, const rect& area) const;

    const session* edited_ = nullptr;
    ImDrawList* ruler_list_ = nullptr;
    rect ruler_;
    rect rows_;
    std::vector<float> tops_;
    bool is_hovered_ = false;
    bool is_focused_ = false;
    double start_ = 0;
    double seconds_a_pixel_ = 0.002;
};

}}}}  // namespace ez::detail::ui
