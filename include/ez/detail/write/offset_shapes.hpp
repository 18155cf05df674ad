// How `by`, `punch` and `shake` move: each gives the share of its size that the value is off by, for all its
// numbers together or `by_part`.
#pragma once

#include <ez/detail/write/offset_channel.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Its share is that of the step's curve.
struct by_shape {
    static constexpr bool lasting = true;
    static constexpr bool by_part = false;
};

/// Two and a half swings that die away; the first reaches the full size.
struct punch_shape {
    static constexpr bool lasting = false;
    static constexpr bool by_part = false;

    void operator()(moment now, ticks /*length*/, std::array<double, 1>& share) const noexcept {
        const auto t = static_cast<double>(now.progress);
        constexpr double first_peak = 0.8181;
        share[0] = min_of(libm::sin(5 * pi * t) * (1 - t) * (1 - t) / first_peak, 1.0);
    }
};

/// Smooth noise that dies away, different for each number.
struct shake_shape {
    static constexpr bool lasting = false;
    static constexpr bool by_part = true;
    static constexpr double knots_a_second = 25;

    std::uint64_t seed;

    template <std::size_t Parts>
    EZ_DETAIL_INLINE void operator()(moment now, ticks length, std::array<double, Parts>& shares) const noexcept {
        if (now.elapsed <= 0 || now.at_end) return;
        const double place = now.elapsed * max_of(knots_a_second / ticks_per_second, 4 / length);
        const auto knot = static_cast<std::uint64_t>(static_cast<std::int64_t>(place));
        const double t = place - floor_of(place);
        const double left = 1 - now.elapsed / length;
        for (std::size_t part = 0; part < Parts; ++part) {
            const double before = knot == 0 ? 0 : 2 * noise(seed, knot * 64 + part) - 1;
            const double after = 2 * noise(seed, (knot + 1) * 64 + part) - 1;
            shares[part] = (before + (after - before) * t * t * (3 - 2 * t)) * left;
        }
    }
};

/// One of those shapes on a `T`, and its size. The numbers of a size are doubles, since `T` may have no sign.
template <object T, object Shape>
struct sized_offset {
    using value_type = T;

    std::conditional_t<number<component_type<T>>, std::array<double, layout<T>::count>, T> size;
    Shape shape;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
