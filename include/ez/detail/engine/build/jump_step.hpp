// `jump`: a straight line with parabolas on it.
#pragma once

#include <ez/detail/engine/build/offset_builder.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <measurable T, time_span D>
struct jump_step {
    static constexpr bool fixed_duration = true;
    static constexpr bool incremental = true;

    displacement<T> rise;
    D time;
    double hops;
    std::optional<T> from{};
    std::optional<T> to{};

    void aim(const T& end) { to = end; }
    void start(const T& found) { from = found; }
    [[nodiscard]] D duration() const noexcept { return time; }
    [[nodiscard]] const T& end() const noexcept { return *to; }

    [[nodiscard]] T sample(float seconds) const {
        if (seconds <= 0) return *from;
        const double progress = min_of(static_cast<double>(seconds) / to_seconds(time), 1.0);
        const double hop = progress * hops - floor_of(progress * hops);
        return displaced(
            *from, add_scaled(add_scaled({}, displacement_between(*from, *to), progress), rise, 4 * hop * (1 - hop)));
    }
};

template <place W, object End, object Rise, time_span D>
void add_jump(const handle& h, W where, End end, Rise rise, D duration, double hops) {
    using V = value_at<W>;
    if constexpr (!measurable<V> || quaternion<V>) {
        static_assert(never<V>,
                      "ez: jump() needs a number or a vector. Specialise ez::components<T> to give its numbers.");
    } else {
        const std::optional<displacement<V>> up = size_from<V>(std::move(rise));
        if (!up) return refuse_nan(h, "jump()");
        if (hops < 0) {
            report_argument(h, errc::bad_value, "jump()",
                            "the number of hops is negative, so it hops once. Pass a count from 0 up.");
            hops = 1;
        }
        detail::add_aimed(h, "jump()", std::move(where), jump_step<V, D>{*up, duration, hops}, std::move(end));
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
