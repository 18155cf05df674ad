// A shake that hits add to, and that dies away by itself.
#pragma once

#include <ez/detail/engine/values/weights.hpp>
#include <ez/sequence/scheduler.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// How shaken a camera is, from 0 to 1. Small hits barely show, and several in a row show far more. It is a plain
/// value that needs no scheduler. Bad input goes to the default scheduler's handler.
struct trauma {
    float decay = 1;         ///< How much of it goes in a second.
    float frequency = 25;    ///< How many random points its noise passes in a second.
    std::uint64_t seed = 0;  ///< One seed gives one noise.
    double level = 0;        ///< How much there is now.
    double phase = 0;        ///< How many random points the noise has passed.

    /// Adds to the level, which stays between 0 and 1.
    template <detail::number T>
    void add(T amount) {
        if (!detail::is_nan(amount)) level = detail::clamped(level + static_cast<double>(amount), 0.0, 1.0);
        else
            detail::report_to_default(errc::bad_value, "trauma::add()",
                                      "the amount is NaN, so it is left out. Check how it was computed.");
    }

    /// Lets `dt` pass.
    template <time_span D>
    void step(D dt) {
        const double seconds = detail::frame_ticks(dt) / detail::ticks_per_second;
        const double fall = static_cast<double>(decay) * seconds;
        const double passed = static_cast<double>(frequency) * seconds;
        if (!detail::given_time{dt}.valid() || !detail::is_finite(fall + passed) || fall < 0 || passed < 0)
            return detail::report_to_default(errc::bad_value, "trauma::step()",
                                             "dt, decay or frequency is negative, NaN or infinite, so no time passes. "
                                             "Give each a number from 0 up.");
        level = detail::max_of(level - fall, 0.0);
        phase += passed;
        phase -= detail::floor_of(phase / 0x1p32) * 0x1p32;
    }

    /// Smooth noise of up to `size`, times the square of the level. Each component of a vector has its own noise, and
    /// so has each `channel`, such as 0 for a position and 1 for a roll.
    template <detail::measurable T>
    requires(!detail::quaternion<T>)
        [[nodiscard]] std::conditional_t<std::integral<T>, float, T> offset(const T& size,
                                                                            unsigned channel = 0) const noexcept {
        const std::uint64_t key = detail::scramble(detail::scramble(seed) + channel);
        const auto knot = static_cast<std::uint32_t>(phase);
        const double between = phase - knot;
        const double share = between * between * (3 - 2 * between);
        detail::displacement<T> way = detail::numbers_of(size);
        for (std::size_t i = 0; i < way.size(); ++i) {
            way[i] *= level * level *
                      (static_cast<double>(detail::noise_at(key, knot, i)) * (1 - share) +
                       static_cast<double>(detail::noise_at(key, knot + 1U, i)) * share);
        }
        if constexpr (std::integral<T>) return static_cast<float>(way[0]);
        else return detail::from_numbers(way, size);
    }
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
