// A damped spring, solved in closed form.
#pragma once

#include <ez/value/displacement.hpp>
#include <ez/value/spring_params.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

constexpr bool is_valid(const spring_params& p) noexcept {
    return is_finite(p.stiffness) && is_finite(p.damping) && is_finite(p.mass) && p.stiffness > 0 && p.damping >= 0 &&
           p.mass > 0;
}

/// The free motion of a spring from a given distance and velocity.
template <std::size_t Size>
class oscillation {
public:
    using numbers = std::array<double, Size>;

    struct state {
        numbers distance{};
        numbers velocity{};
    };

    oscillation() = default;

    oscillation(const spring_params& params, const state& first) noexcept
        : first_(first),
          pull_(static_cast<double>(params.stiffness) / static_cast<double>(params.mass)),
          drag_(static_cast<double>(params.damping) / static_cast<double>(params.mass) / 2) {}

    [[nodiscard]] state at(double seconds) const noexcept {
        const auto [even, odd] = modes(seconds);
        state now;
        for (std::size_t i = 0; i < Size; ++i) {
            const double x = first_.distance[i];
            const double v = first_.velocity[i];
            now.distance[i] = x * even + (v + drag_ * x) * odd;
            now.velocity[i] = v * even - (pull_ * x + drag_ * v) * odd;
        }
        return now;
    }

    /// When its energy can no longer carry it a hundred-thousandth of its first swing. Energy only
    /// falls, so the moment is unique and is found by bisection.
    [[nodiscard]] ticks settling_time() const noexcept {
        const double rest = swing(first_) * 1e-5;
        if (!(rest > 1e-12)) return 0;
        double late = 1.0 / 16;
        while (swing(at(late)) > rest) {
            late *= 2;
            if (late > 1e7) return endless;
        }
        double early = 0;
        for (int i = 0; i < 8; ++i) {
            const double middle = (early + late) / 2;
            (swing(at(middle)) > rest ? early : late) = middle;
        }
        return floor_of(late * ticks_per_second);
    }

private:
    /// The distance at which all its energy would be in the spring.
    [[nodiscard]] double swing(const state& now) const noexcept {
        const double x = norm(now.distance);
        const double v = norm(now.velocity);
        return libm::sqrt(x * x + v * v / pull_);
    }

    /// The two decaying solutions, in forms that meet smoothly at critical damping and never overflow.
    [[nodiscard]] std::array<double, 2> modes(double t) const noexcept {
        const double excess = drag_ * drag_ - pull_;
        const double rate = libm::sqrt(abs_of(excess));
        if (excess > 0) {
            const double slow = libm::exp(-pull_ / (drag_ + rate) * t);
            const double gap = -libm::expm1(-2 * rate * t);
            return {slow * (1 - gap / 2), slow * gap / (2 * rate)};
        }
        const double fade = libm::exp(-drag_ * t);
        return {fade * libm::cos(rate * t), fade * (rate > 0 ? libm::sin(rate * t) / rate : t)};
    }

    state first_;
    double pull_ = 1;
    double drag_ = 1;
};

/// How far from `end` a value is that is `distance` from `old`.
template <measurable T>
displacement<T> distance_to_new_end(const displacement<T>& distance, const T& old, const T& end) noexcept {
    if constexpr (quaternion<T> || angular<T>) return displacement_between(end, displaced(old, distance));
    else return add_scaled(distance, displacement_between(end, old), 1);
}

/// An axis whose length is radians a second.
struct angular_velocity {
    float x = 0;
    float y = 0;
    float z = 0;
};

}  // namespace detail

/// A value that chases a target. Stable at any `dt`, and the same however time is split.
template <detail::measurable T>
class spring {
public:
    /// `T`. For a quaternion it is an axis `x, y, z` whose length is radians a second, and for another library's
    /// rotation in the plane, radians a second as a float.
    using velocity_type = std::conditional_t<detail::quaternion<T>, detail::angular_velocity,
                                             std::conditional_t<detail::kind_of<T>() == value_kind::angle, float, T>>;

    /// At rest at `T{}`.
    spring() = default;

    /// At rest at `value`. Parameters that are out of range give the default spring.
    explicit spring(T value, spring_params params = {}) noexcept
        : target_(value), params_(detail::is_valid(params) ? params : spring_params{}) {}

    /// Aims at `goal`, keeping the velocity. A NaN goal is ignored.
    spring& target(const T& goal) noexcept {
        if (detail::has_nan(goal) || detail::displacement_between(goal, target_) == numbers{}) return *this;
        now_.distance = detail::distance_to_new_end(now_.distance, target_, goal);
        target_ = goal;
        motion_ = {params_, now_};
        elapsed_ = 0;
        length_ = motion_.settling_time();
        return *this;
    }

    /// What it is aiming at.
    [[nodiscard]] const T& target() const noexcept { return target_; }

    /// Lets `dt` pass and gives the new value. A negative or NaN `dt` does nothing.
    template <time_span D>
    T step(D dt) noexcept {
        elapsed_ = detail::min_of(elapsed_ + detail::frame_ticks(dt), length_);
        now_ = settled() ? state{} : motion_.at(elapsed_ / detail::ticks_per_second);
        return value();
    }

    /// Where it is; exactly the target once it has settled.
    [[nodiscard]] T value() const noexcept { return detail::displaced(target_, now_.distance); }
    /// Its change a second.
    [[nodiscard]] velocity_type velocity() const noexcept { return detail::from_numbers<velocity_type>(now_.velocity); }
    /// Whether it has come to rest, within a hundred-thousandth of the swing it began with.
    [[nodiscard]] bool settled() const noexcept { return elapsed_ >= length_; }

private:
    using motion = detail::oscillation<detail::freedom_of<T>>;
    using numbers = typename motion::numbers;
    using state = typename motion::state;

    T target_{};
    spring_params params_;
    motion motion_;
    state now_;
    detail::ticks elapsed_ = 0;
    detail::ticks length_ = 0;
};

}  // namespace ez::inline EZ_DETAIL_VERSION
