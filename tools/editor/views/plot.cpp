#include "plot.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void draw_plot(const preview_value& value, const rect& area, float strength) {
    const std::size_t count = value.info.type == guessed_type::text ? 0 : min_of<std::size_t>(value.info.rest.count, 4);
    float low = 3e38F;
    float high = -3e38F;
    for (const std::array<float, 4>& sample : value.plot) {
        for (std::size_t part = 0; part < count; ++part)
            low = min_of(low, sample[part]), high = max_of(high, sample[part]);
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float step = area.size().x / (preview_value::plot_size - 1);
    for (std::size_t part = 0; part < count && value.plot.size() > 1; ++part) {
        for (std::size_t i = 0; i < value.plot.size(); ++i) {
            const float height = high - low > 1e-6F ? (value.plot[i][part] - low) / (high - low) : 0.5F;
            draw.PathLineTo({area.high.x - step * static_cast<float>(value.plot.size() - 1 - i),
                             area.high.y - area.size().y * height});
        }
        draw.PathStroke(faded(ink_parts[count == 1 ? 2 : part], strength));
    }
}

}}}}  // namespace ez::detail::ui
