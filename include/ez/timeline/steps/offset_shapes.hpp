// How `by`, `punch` and `shake` move: each gives the share of its size that one number is off by.
#pragma once

#include <ez/core/time.hpp>
#include <ez/easing/named.hpp>

namespace ez::detail {

template <easing_function E>
struct by_shape {
    static constexpr bool lasting = true;

    [[no_unique_address]] E curve;

    double operator()(std::size_t /*part*/, ticks elapsed, ticks length) {
        return static_cast<double>(eased(curve, progress_of(elapsed, length)));
    }
};

/// Two and a half swings that die away; the first reaches the full size.
struct punch_shape {
    static constexpr bool lasting = false;

    double operator()(std::size_t /*part*/, ticks elapsed, ticks length) const noexcept {
        const auto t = static_cast<double>(progress_of(elapsed, length));
        constexpr double first_peak = 0.8181;
        return lesser(std::sin(5 * pi * t) * (1 - t) * (1 - t) / first_peak, 1.0);
    }
};

/// Smooth noise that dies away, different for each number.
struct shake_shape {
    static constexpr bool lasting = false;
    static constexpr double knots_a_second = 25;

    std::uint64_t seed;

    double operator()(std::size_t part, ticks elapsed, ticks length) const noexcept {
        if (elapsed <= 0 || elapsed >= length) return 0;
        const double place = elapsed * greater(knots_a_second / ticks_per_second, 4 / length);
        const auto knot = static_cast<std::uint64_t>(place);
        const auto at = [&](std::uint64_t k) { return k == 0 ? 0 : 2 * noise(seed, k * 64 + part) - 1; };
        const double t = place - floored(place);
        return (at(knot) + (at(knot + 1) - at(knot)) * t * t * (3 - 2 * t)) * (1 - elapsed / length);
    }
};

}  // namespace ez::detail
