// The kind of motion that docs/architecture.md shows, all in one file.
#pragma once

#include <ez/detail/engine/values/cells.hpp>
#include <ez/sequence.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct stairs_settings {
    int count;
};

inline void sample_stairs(motion_state& m, moment now, void* cell) {
    const auto count = static_cast<float>(m.settings<stairs_settings>().count);
    const float share = static_cast<float>(static_cast<int>(now.progress * count)) / count;
    if (share == 0 || share == 1) put(m.type(), cell, share == 0 ? m.from : m.to);
    else m.type().blend(cell, m.from, m.to, share);
}

inline constexpr shape stairs_shape{.sample = &sample_stairs};

template <object T>
struct stairs_kind : step_traits<T> {
    using settings = stairs_settings;
    static constexpr const shape* form = &stairs_shape;
    static constexpr bool goes_on = measurable<T>;  // in an incremental loop
};

template <place W, object End, time_span D>
void add_stairs(const handle& h, W where, End given, D duration, int count) {
    if (!accept_as_integer<W>(h, "stairs()", given)) return;
    auto end = as_end<value_at<W>>(std::move(given));
    if (!accept(h, "stairs()", where, end, nothing{})) return;
    if (count < 1)
        return refuse(h, errc::bad_value, "stairs()", "the count is below 1, so the step is left out. Pass 1 or more.");
    const stairs_settings settings{count};
    const ticks length = checked_duration(h, duration, "stairs()");
    add_step_to<stairs_kind<blended_as<value_at<W>>>>(h, {"stairs()", length, &settings}, where, nothing{}, end);
}

}}}  // namespace ez::detail
