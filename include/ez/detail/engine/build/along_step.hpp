// `along`: a path that is moved to start at the value found.
#pragma once

#include <ez/detail/engine/build/owner_builder.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <measurable T, path_for<T> P, object F>
struct along_step {
    static constexpr bool fixed_duration = true;
    static constexpr bool incremental = true;

    P way;
    F on_turn;
    T from{};

    void start(const T& found) { from = found; }
    [[nodiscard]] float duration() const noexcept { return way.duration(); }
    [[nodiscard]] T sample(float seconds) const { return seconds > 0 ? moved(way.at(seconds)) : from; }
    [[nodiscard]] T end() const { return moved(way.at(duration())); }

    void on_shown(float seconds) requires callable<F, T> { static_cast<void>(on_turn(way.tangent_at(seconds))); }

    [[nodiscard]] T moved(const T& point) const { return displaced(from, displacement_between(way.sample(0), point)); }
};

template <place W, object P, object F>
void add_along(const handle& h, W where, P way, F on_turn) {
    if (is_empty(on_turn)) return refuse_null(h, "along()");
    if (has_nan(way.sample(0)) || has_nan(way.sample(1))) return refuse_nan(h, "along()");
    detail::add_custom(h, "along()", std::move(where),
                       along_step<value_at<W>, P, F>{std::move(way), std::move(on_turn)});
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
