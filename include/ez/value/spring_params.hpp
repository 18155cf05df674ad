// The settings of a spring, and its law.
#pragma once

#include <ez/detail/core/math.hpp>
#include <ez/detail/core/time.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// How a spring feels. The defaults settle in about a second with no visible bounce.
struct spring_params {
    float stiffness = 170;  ///< Pull for each unit of distance; above 0.
    float damping = 26;     ///< Drag for each unit of speed; 0 swings for ever.
    float mass = 1;         ///< Above 0.
    bool clamp = false;     ///< Whether it stops at its end, and so never passes it.

    /// A spring whose undamped swing takes `duration`. A `bounce` of 0 is critically damped, up to 1
    /// is bouncier, and down to -1 is slower.
    template <time_span D>
    [[nodiscard]] static constexpr spring_params from(D duration, float bounce = 0) noexcept {
        const double rate = 2 * detail::pi / detail::clamped(detail::to_seconds(duration), 1e-4, 1e9);
        const double lively = detail::clamped(static_cast<double>(bounce), -0.999, 1.0);
        const double ratio = lively >= 0 ? 1 - lively : 1 / (1 + lively);
        return {static_cast<float>(rate * rate), static_cast<float>(2 * ratio * rate), 1};
    }
};

/// The time in which a value halves its distance from its goal.
struct half_life {
    /// The time must be above zero.
    template <time_span D>
    constexpr explicit half_life(D time) noexcept : seconds(detail::to_seconds(time)) {}

    double seconds;  ///< That time.
};

}}  // namespace ez

// A damped spring in closed form, for any number of components.

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

constexpr bool is_valid(const spring_params& p) noexcept {
    return is_finite(p.stiffness) && is_finite(p.damping) && is_finite(p.mass) && p.stiffness > 0 && p.damping >= 0 &&
           p.mass > 0;
}

inline constexpr const char* bad_half_life =
    "the half-life is zero, negative, NaN or infinite, so the value follows at once. Pass seconds above 0.";

enum class spring_manner : std::uint8_t {
    free,
    clamped,   ///< Each number stops when it comes to its end.
    massless,  ///< It has no velocity of its own, and only closes the distance.
};

struct spring_law {
    /// What some time makes of any first distance `x` and velocity `v`.
    struct transfer {
        [[nodiscard]] double distance(double x, double v) const noexcept { return x * even + (v + drag * x) * odd; }
        [[nodiscard]] double velocity(double x, double v) const noexcept {
            return v * even - (pull * x + drag * v) * odd;
        }

        double even, odd, pull, drag;
    };

    /// The two decaying solutions, in forms that meet smoothly at critical damping and never overflow.
    [[nodiscard]] transfer after(double seconds) const noexcept {
        const double excess = drag * drag - pull;
        const double rate = math::sqrt(abs_of(excess));
        if (excess > 0) {
            const double slow = math::exp(-pull / (drag + rate) * seconds);
            const double gap = -math::expm1(-2 * rate * seconds);
            return {slow * (1 - gap / 2), slow * gap / (2 * rate), pull, drag};
        }
        const double fade = math::exp(-drag * seconds);
        return {fade * math::cos(rate * seconds), fade * (rate > 0 ? math::sin(rate * seconds) / rate : seconds), pull,
                drag};
    }

    /// What some time makes of the first distances `x` and velocities `v`, which may be the rows that it writes.
    void swing(double seconds, const double* x, const double* v, std::size_t count, double* distance,
               double* velocity) const noexcept {
        const transfer by = after(seconds);
        for (std::size_t i = 0; i < count; ++i) {
            const double first = x[i];
            const double speed = first_velocity(first, v[i]);
            const bool stopped = manner == spring_manner::clamped && has_arrived(by, seconds, first, speed);
            distance[i] = stopped ? 0 : by.distance(first, speed);
            velocity[i] = stopped ? 0 : by.velocity(first, speed);
        }
    }

    /// When it has settled, or has been stopped at its end.
    [[nodiscard]] ticks duration(const double* x, const double* v, std::size_t count) const noexcept {
        ticks late = settling_time(x, v, count);
        if (manner != spring_manner::clamped) return late;
        const auto all_arrived = [&](ticks time) {
            const double seconds = time / ticks_per_second;
            const transfer by = after(seconds);
            bool all = true;
            for (std::size_t i = 0; i < count; ++i) all = all && has_arrived(by, seconds, x[i], v[i]);
            return all;
        };
        late = min_of(late, 0x1p52);
        return all_arrived(late) ? first_tick(0, late, all_arrived) : late;
    }

    /// With a drag that is critical, this one leaves a plain exponential.
    [[nodiscard]] double first_velocity(double x, double v) const noexcept {
        return manner == spring_manner::massless ? -drag * x : v;
    }

    /// Whether one number has come to its end by then. Every swing does within half a period.
    [[nodiscard]] bool has_arrived(const transfer& by, double seconds, double x, double v) const noexcept {
        const double side = x != 0 ? x : v;
        return side == 0 || (seconds > 0 && by.distance(x, v) * side <= 0) ||
               (pull - drag * drag) * seconds * seconds >= pi * pi;
    }

    /// What one time after another makes of it.
    [[nodiscard]] transfer chained(const transfer& a, const transfer& b) const noexcept {
        return {a.even * b.even + (drag * drag - pull) * a.odd * b.odd, a.even * b.odd + a.odd * b.even, pull, drag};
    }

    /// When its energy can no longer carry it a hundred-thousandth of its first swing. Energy only
    /// falls, so the moment is unique and is found by bisection.
    [[nodiscard]] ticks settling_time(const double* x, const double* v, std::size_t count) const noexcept {
        double sums[3] = {};
        for (std::size_t i = 0; i < count; ++i) {
            const double speed = first_velocity(x[i], v[i]);
            sums[0] += x[i] * x[i];
            sums[1] += 2 * x[i] * speed;
            sums[2] += speed * speed;
        }
        // The square of the distance at which all its energy would be in the spring.
        const auto energy = [&](const transfer& by) {
            const auto square = [&](double of_x, double of_v) {
                return of_x * (of_x * sums[0] + of_v * sums[1]) + of_v * of_v * sums[2];
            };
            return square(by.distance(1, 0), by.odd) + square(-pull * by.odd, by.even - drag * by.odd) / pull;
        };
        const double rest = energy({1, 0, pull, drag}) * 1e-10;
        if (!(rest > 1e-24)) return 0;
        // Each is twice as long as the one before. The ninth is a sixteenth of a second, and the last is months.
        transfer times[36];
        times[0] = after(0x1p-12);
        std::size_t late = 0;
        for (; late < 8 || energy(times[late]) > rest; ++late) {
            if (late + 1 == 36) return endless;
            times[late + 1] = chained(times[late], times[late]);
        }
        transfer early{1, 0, pull, drag};
        std::int64_t steps = 1;
        for (std::size_t bit = 8; bit-- > 0;) {
            if (const transfer middle = chained(early, times[late - 8 + bit]); energy(middle) > rest)
                early = middle, steps += std::int64_t{1} << bit;
        }
        return static_cast<double>(steps << (late - 8)) * 0x1p-12 * ticks_per_second;
    }

    double pull = 1;  ///< The stiffness over the mass.
    double drag = 1;  ///< Half the damping over the mass.
    spring_manner manner = spring_manner::free;
};

constexpr spring_law law_of(const spring_params& params) noexcept {
    const auto mass = static_cast<double>(params.mass);
    return {static_cast<double>(params.stiffness) / mass, static_cast<double>(params.damping) / mass / 2,
            params.clamp ? spring_manner::clamped : spring_manner::free};
}

constexpr bool is_valid(half_life time) noexcept { return is_finite(time.seconds) && time.seconds > 0; }

constexpr spring_law law_of(half_life time) noexcept {
    const double rate = math::ln2 / max_of(time.seconds, 1e-9);
    return {rate * rate, rate, spring_manner::massless};
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
