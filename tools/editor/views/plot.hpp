// Draws a value over time.
#pragma once

#include "../model/preview.hpp"
#include "controls.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// A line for each of its numbers, all on one scale. The newest sample is at the right edge.
void draw_plot(const preview_value& value, const rect& area, float strength);

}}}}  // namespace ez::detail::ui
