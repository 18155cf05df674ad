// The editor's preview: a picture, controls for the variables, and a plot of each value.
#pragma once

#include <ez/detail/imgui/variables_view.hpp>

#include "stage_view.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Buttons to step back, to play or pause, and to step on, and the speed. Gives whether to play or pause.
bool show_transport(session& edited, bool is_playing, bool is_of_timeline);

class preview_view {
public:
    explicit preview_view(workspace& files) noexcept : edited_(files.now()), stage_(files) {}
    void show();

private:
    [[nodiscard]] const preview_values& values() const noexcept;
    void show_controls();
    void show_game_note();
    void show_plots() const;
    void show_plot(const preview_value& value) const;

    session& edited_;
    std::size_t analysis_ = none;
    variable_hints hints_;
    stage_view stage_;
};

}}}}  // namespace ez::detail::ui
