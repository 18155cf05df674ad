// The editor's preview: a picture, controls for the variables, and a plot of each value.
#pragma once

#include <ez/detail/imgui/variables_view.hpp>

#include "../model/figures.hpp"
#include "../model/session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class preview_view {
public:
    explicit preview_view(session& edited) noexcept : edited_(edited) {}
    void show();

private:
    [[nodiscard]] const preview_values& values() const noexcept;
    void show_stage(point size);
    void show_controls();
    void show_plots() const;
    void show_plot(const preview_value& value) const;

    session& edited_;
    std::size_t analysis_ = none;
    variable_hints hints_;
    skeleton_figure skeleton_;
    float turn_ = 0.45F;
};

}}}}  // namespace ez::detail::ui
