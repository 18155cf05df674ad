#include "plot.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

std::size_t lines_of(const preview_value& value) {
    return value.info.type == guessed_type::text ? 0 : min_of<std::size_t>(value.info.rest.count, 4);
}

}  // namespace

void plot_range::cover(const preview_value& value) {
    for (const std::array<float, 4>& sample : value.plot) {
        for (std::size_t part = 0; part < lines_of(value); ++part) cover(sample[part]);
    }
}

void draw_plot(const preview_value& value, const rect& area, float strength, std::optional<plot_range> range) {
    const std::size_t count = lines_of(value);
    if (!range) range.emplace().cover(value);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float step = area.size().x / (preview_value::plot_size - 1);
    for (std::size_t part = 0; part < count && value.plot.size() > 1; ++part) {
        for (std::size_t i = 0; i < value.plot.size(); ++i) {
            const float height = range->height_of(value.plot[i][part]);
            draw.PathLineTo({area.high.x - step * static_cast<float>(value.plot.size() - 1 - i),
                             area.high.y - area.size().y * height});
        }
        draw.PathStroke(faded(ink_parts[count == 1 ? 2 : part], strength));
    }
}

}}}}  // namespace ez::detail::ui
