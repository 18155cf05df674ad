// Seconds outside, whole ticks inside.
#pragma once

#include <ez/detail/core/number.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// A length of time: a number of seconds, a `std::chrono` duration, or a class such as `sf::Time`.
template <class T>
concept time_span = detail::number<T> || requires(const T& span) {
    T::period::num;
    { span.count() } -> detail::number;
} || requires(const T& span) {
    { span.asMicroseconds() } -> detail::number;
};

namespace detail {

/// A whole number kept in a double: sums are exact for 141 days, and nothing can overflow.
using ticks = double;

/// Divisible by the common frame rates, by 1000 and by 2^17, so such times add up with no error.
inline constexpr ticks ticks_per_second = 737'280'000.0;

/// The length of an endless step. It is finite because -ffast-math has no infinity.
inline constexpr ticks endless = 0x1p500;

/// The most that one update may advance: about 99 years.
inline constexpr ticks longest_update = 0x1p61;

/// Slack for times that a speed other than 1 has left between two ticks.
inline constexpr ticks half_tick = 0.5;

constexpr bool is_endless(ticks time) noexcept { return time >= 0x1p400; }

constexpr ticks capped(ticks time) noexcept { return is_endless(time) ? endless : time; }

template <time_span T>
EZ_DETAIL_INLINE constexpr double to_seconds(T span) noexcept {
    if constexpr (number<T>) {
        return static_cast<double>(span);
    } else if constexpr (requires { span.asMicroseconds(); }) {
        return static_cast<double>(span.asMicroseconds()) / 1e6;
    } else {
        return static_cast<double>(span.count()) * static_cast<double>(T::period::num) /
               static_cast<double>(T::period::den);
    }
}

/// A time as the user gave it, with the error that its type may have added.
struct given_time {
    double seconds = 0;
    double tolerance = 0;

    constexpr given_time() noexcept = default;

    template <time_span T>
    EZ_DETAIL_INLINE constexpr given_time(T span) noexcept : seconds(to_seconds(span)), tolerance(seconds * 2e-7) {
        if constexpr (!std::is_same_v<T, float>) tolerance = clamped(tolerance, -1e-6, 1e-6);
    }

    /// Neither negative nor NaN.
    [[nodiscard]] constexpr bool valid() const noexcept { return !is_nan(seconds) && seconds >= 0; }

    /// Nor huge. One test of the bits tells that.
    [[nodiscard]] constexpr bool is_usual() const noexcept {
        return __builtin_bit_cast(std::uint64_t, seconds) <= __builtin_bit_cast(std::uint64_t, 1e10);
    }

    /// The whole number of frames or milliseconds that was meant, or -1 if there is none.
    /// `1 / 60.f` is not a sixtieth, and taking it literally would make loops drift.
    [[nodiscard]] EZ_DETAIL_INLINE constexpr ticks meant() const noexcept {
        const ticks frames = on_grid(3600);
        return frames >= 0 ? frames : on_grid(1000);
    }

    [[nodiscard]] EZ_DETAIL_INLINE constexpr ticks on_grid(double per_second) const noexcept {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround is a slow call.
        const auto count = static_cast<double>(static_cast<std::int64_t>(seconds * per_second + 0.5));
        const double miss = count - seconds * per_second;
        // Not `abs_of`, whose branch on the sign would be guessed wrong half the time.
        return max_of(miss, -miss) <= tolerance * per_second ? count * (ticks_per_second / per_second) : -1;
    }
};

/// A duration in ticks. Negative and NaN give zero.
constexpr ticks duration_ticks(given_time time) noexcept {
    if (!time.is_usual()) return time.valid() && time.seconds > 0 ? endless : 0;
    const ticks meant = time.meant();
    return meant >= 0 ? meant : static_cast<ticks>(static_cast<std::int64_t>(time.seconds * ticks_per_second));
}

/// A frame in ticks. Odd ones round up, so that N frames cover a step N frames long at any rate.
EZ_DETAIL_INLINE constexpr ticks frame_ticks(given_time time) noexcept {
    if (!time.valid()) return 0;
    if (time.seconds >= longest_update / ticks_per_second) return longest_update;
    const ticks meant = time.meant();
    if (meant >= 0) return meant;
    const ticks exact = time.seconds * ticks_per_second;
    return floor_of(exact) == exact ? exact : floor_of(exact + time.tolerance * ticks_per_second) + 1;
}

/// A frame of either sign.
constexpr ticks signed_frame_ticks(given_time time) noexcept {
    if (is_nan(time.seconds) || time.seconds >= 0) return frame_ticks(time);
    time.seconds = -time.seconds;
    time.tolerance = -time.tolerance;
    return -frame_ticks(time);
}

/// A speed factor with the error of its float taken out: 0.7f means 0.7.
constexpr double exact_factor(double factor) noexcept {
    const ticks meant = factor < 1e6 ? given_time{factor}.meant() : -1;
    return meant >= 0 ? meant / ticks_per_second : min_of(factor, 1e12);
}

/// The first tick at which `has_come` holds, by bisection. It must hold from then on, and at `late`.
template <callable<ticks> F>
constexpr ticks first_tick(ticks early, ticks late, F has_come) {
    if (has_come(early)) return early;
    for (ticks middle = floor_of((early + late) / 2); early < middle && middle < late;
         middle = floor_of((early + late) / 2))
        (has_come(middle) ? late : early) = middle;
    return late;
}

/// Ticks as the seconds that queries return.
constexpr float seconds_of(ticks time) noexcept {
    return is_endless(time) ? __builtin_bit_cast(float, 0x7f800000U) : static_cast<float>(time / ticks_per_second);
}

/// A time within `length`. The float that `seconds_of(length)` gave means the very end.
constexpr ticks position_ticks(given_time time, ticks length) noexcept {
    if (!is_endless(length) && time.valid() && time.seconds >= static_cast<double>(seconds_of(length))) return length;
    return min_of(duration_ticks(time), length);
}

/// How far `elapsed` is through `length`. The batches round the same way, so both give the same bits.
constexpr float progress_of(ticks elapsed, ticks length) noexcept {
    if (elapsed >= length) return 1;
    return is_endless(length) || elapsed <= 0 ? 0 : static_cast<float>(elapsed) / static_cast<float>(length);
}

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
