// A damped spring in closed form, for any number of components.
#pragma once

#include <ez/core/math.hpp>
#include <ez/core/time.hpp>
#include <ez/value/spring_params.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

constexpr bool is_valid(const spring_params& p) noexcept {
    return is_finite(p.stiffness) && is_finite(p.damping) && is_finite(p.mass) && p.stiffness > 0 && p.damping >= 0 &&
           p.mass > 0;
}

struct spring_law {
    /// What some time makes of any first distance `x` and velocity `v`.
    struct transfer {
        [[nodiscard]] double distance(double x, double v) const noexcept { return x * even + (v + drag * x) * odd; }
        [[nodiscard]] double velocity(double x, double v) const noexcept { return v * even - (pull * x + drag * v) * odd; }

        double even, odd, pull, drag;
    };

    /// The two decaying solutions, in forms that meet smoothly at critical damping and never overflow.
    [[nodiscard]] transfer after(double seconds) const noexcept {
        const double excess = drag * drag - pull;
        const double rate = libm::sqrt(abs_of(excess));
        if (excess > 0) {
            const double slow = libm::exp(-pull / (drag + rate) * seconds);
            const double gap = -libm::expm1(-2 * rate * seconds);
            return {slow * (1 - gap / 2), slow * gap / (2 * rate), pull, drag};
        }
        const double fade = libm::exp(-drag * seconds);
        return {fade * libm::cos(rate * seconds), fade * (rate > 0 ? libm::sin(rate * seconds) / rate : seconds), pull, drag};
    }

    /// When its energy can no longer carry it a hundred-thousandth of its first swing. Energy only
    /// falls, so the moment is unique and is found by bisection.
    [[nodiscard]] ticks settling_time(const double* x, const double* v, std::size_t count) const noexcept {
        // The square of the distance at which all its energy would be in the spring.
        const auto energy = [&](const transfer& by) {
            double sum = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const double distance = by.distance(x[i], v[i]);
                const double velocity = by.velocity(x[i], v[i]);
                sum += distance * distance + velocity * velocity / pull;
            }
            return sum;
        };
        const double rest = energy({1, 0, pull, drag}) * 1e-10;
        if (!(rest > 1e-24)) return 0;
        double late = 1.0 / 16;
        while (energy(after(late)) > rest) {
            late *= 2;
            if (late > 1e7) return endless;
        }
        double early = 0;
        for (int i = 0; i < 8; ++i) {
            const double middle = (early + late) / 2;
            (energy(after(middle)) > rest ? early : late) = middle;
        }
        return floor_of(late * ticks_per_second);
    }

    double pull = 1;  ///< The stiffness over the mass.
    double drag = 1;  ///< Half the damping over the mass.
};

constexpr spring_law law_of(const spring_params& params) noexcept {
    const auto mass = static_cast<double>(params.mass);
    return {static_cast<double>(params.stiffness) / mass, static_cast<double>(params.damping) / mass / 2};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
