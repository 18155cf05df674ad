// Draws a value over time.
#pragma once

#include "../model/preview.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// The numbers at the bottom and the top of a plot.
struct plot_range {
    float low = 3e38F;
    float high = -3e38F;

    void cover(float number) noexcept { low = min_of(low, number), high = max_of(high, number); }
    void cover(const preview_value& value);
    /// From 0 at the bottom to 1 at the top.
    [[nodiscard]] float height_of(float number) const noexcept {
        return high - low > 1e-6F ? (number - low) / (high - low) : 0.5F;
    }
};

/// A line for each of its numbers, all on one scale. The newest sample is at the right edge.
void draw_plot(const preview_value& value, const rect& area, float strength, std::optional<plot_range> range = {});

}}}}  // namespace ez::detail::ui
