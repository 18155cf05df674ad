// How `by`, `punch` and `shake` move: each gives the share of its size that the value is off by, for all its
// numbers together or `by_part`.
#pragma once

#include <ez/detail/write/offset_channel.hpp>
#include <ez/timeline/options.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Its share is that of the step's curve.
struct by_shape {
    static constexpr bool lasting = true;
    static constexpr bool by_part = false;
};

/// Swings that die away; the first reaches the full size.
struct punch_shape {
    static constexpr bool lasting = false;
    static constexpr bool by_part = false;

    explicit punch_shape(punch_options options) noexcept : settings(options) {
        if (options.swings == punch_options{}.swings) return;
        // At a peak, tan(rate * t) = rate * (1 - t) / 2. Each round at least halves the error.
        double t = 0;
        for (int round = 0; round < 16; ++round) t = libm::atan2(rate() * (1 - t), 2) / rate();
        first_peak = wave(t);
    }

    void operator()(moment now, ticks /*length*/, std::array<double, 1>& share) const noexcept {
        const double out = min_of(wave(static_cast<double>(now.progress)) / first_peak, 1.0);
        share[0] = out < 0 ? out * static_cast<double>(settings.rebound) : out;
    }

    [[nodiscard]] double rate() const noexcept { return 2 * static_cast<double>(settings.swings) * pi; }
    [[nodiscard]] double wave(double t) const noexcept { return libm::sin(rate() * t) * (1 - t) * (1 - t); }

    punch_options settings;
    double first_peak = 0.8181;  ///< That of the default swings.
};

/// Smooth noise that dies away, different for each number.
struct shake_shape {
    static constexpr bool lasting = false;
    static constexpr bool by_part = true;

    std::uint64_t seed;
    float knots_a_second;
    float fade;

    template <std::size_t Parts>
    EZ_DETAIL_INLINE void operator()(moment now, ticks length, std::array<double, Parts>& shares) const noexcept {
        if (now.elapsed <= 0 || now.at_end) return;
        const double rate = max_of(static_cast<double>(knots_a_second) / ticks_per_second, 4 / length);
        const double place = now.elapsed * rate;
        const auto knot = static_cast<std::uint64_t>(static_cast<std::int64_t>(place));
        const double t = place - floor_of(place);
        // What does not fade still comes to rest, within the time of one knot.
        const auto fading = static_cast<double>(fade);
        const double left =
            (1 - now.elapsed / length) * fading + (1 - fading) * min_of((length - now.elapsed) * rate, 1.0);
        for (std::size_t part = 0; part < Parts; ++part) {
            const double before = knot == 0 ? 0 : 2 * noise(seed, knot * 64 + part) - 1;
            const double after = 2 * noise(seed, (knot + 1) * 64 + part) - 1;
            shares[part] = (before + (after - before) * t * t * (3 - 2 * t)) * left;
        }
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
