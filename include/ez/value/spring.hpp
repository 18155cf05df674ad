// A damped spring, solved in closed form.
#pragma once

#include <ez/detail/value/displacement.hpp>
#include <ez/value/spring_params.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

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
    oscillation(const spring_law& law, const state& first) noexcept : first_(first), law_(law) {}

    [[nodiscard]] state at(double seconds) const noexcept {
        state now;
        law_.swing(seconds, first_.distance.data(), first_.velocity.data(), Size, now.distance.data(),
                   now.velocity.data());
        return now;
    }

    [[nodiscard]] const state& first() const noexcept { return first_; }

    [[nodiscard]] ticks settling_time() const noexcept {
        return law_.duration(first_.distance.data(), first_.velocity.data(), Size);
    }

private:
    state first_;
    spring_law law_;
};

/// How far from `end` a value is that is `distance` from `old`.
template <measurable T>
displacement<T> distance_to_new_end(const displacement<T>& distance, const T& old, const T& end) noexcept {
    if constexpr (quaternion<T> || angular<T>) return displacement_between(end, displaced(old, distance));
    else return add_scaled(distance, displacement_between(end, old), 1);
}

template <measurable T>
struct spring_access;

}  // namespace detail

/// A value that chases a target. Stable at any `dt`, and the same however time is split.
template <detail::measurable T>
class spring {
public:
    /// `T`. For a quaternion it is an axis `x, y, z` whose length is radians a second, and for another library's
    /// rotation in the plane, radians a second as a float.
    using velocity_type = detail::velocity_as<T>;

    /// At rest at `T{}`.
    spring() = default;

    /// At rest at `value`. Parameters that are out of range give the default spring.
    explicit spring(T value, spring_params params = {}) noexcept
        : target_(value), law_(detail::law_of(detail::is_valid(params) ? params : spring_params{})) {}

    /// Aims at `goal`, keeping the velocity. A NaN goal is ignored.
    spring& target(const T& goal) noexcept {
        if (detail::has_nan(goal) || detail::displacement_between(goal, target_) == numbers{}) return *this;
        now_.distance = detail::distance_to_new_end(now_.distance, target_, goal);
        target_ = goal;
        launch();
        return *this;
    }

    /// What it is aiming at.
    [[nodiscard]] const T& target() const noexcept { return target_; }

    /// Lets `dt` pass and gives the new value. A negative or NaN `dt` does nothing.
    template <time_span D>
    T step(D dt) noexcept {
        return advance(detail::frame_ticks(dt));
    }

    /// Where it is; exactly the target once it has settled.
    [[nodiscard]] T value() const noexcept { return detail::displaced(target_, now_.distance); }
    /// Its change a second.
    [[nodiscard]] velocity_type velocity() const noexcept { return detail::from_numbers<velocity_type>(now_.velocity); }
    /// Sets that, as a flick of the hand does. One that is NaN or infinite is ignored.
    spring& velocity(const velocity_type& change) noexcept { return push({}, detail::numbers_of(change)); }

    /// Adds to it, as a blow does.
    spring& impulse(const velocity_type& change) noexcept { return push(now_.velocity, detail::numbers_of(change)); }

    /// Whether it has come to rest, within a hundred-thousandth of the swing it began with.
    [[nodiscard]] bool settled() const noexcept { return elapsed_ >= length_; }

private:
    friend struct detail::spring_access<T>;

    using motion = detail::oscillation<detail::freedom_of<T>>;
    using numbers = typename motion::numbers;
    using state = typename motion::state;

    /// Starts the closed form anew, from where it is.
    void launch() noexcept {
        state first = now_;
        if constexpr (detail::translucent<T>)
            detail::alpha_weight::of(target_).multiply(first.distance.data(), first.velocity.data());
        motion_ = {law_, first};
        elapsed_ = 0;
        length_ = motion_.settling_time();
    }

    spring& push(const numbers& kept, const numbers& added) noexcept {
        if (!detail::is_finite(detail::norm(added))) return *this;
        now_.velocity = detail::add_scaled(kept, added, 1);
        launch();
        return *this;
    }

    T advance(detail::ticks time) noexcept {
        elapsed_ = detail::min_of(elapsed_ + time, length_);
        now_ = settled() ? state{} : motion_.at(elapsed_ / detail::ticks_per_second);
        if constexpr (detail::translucent<T>) {
            const auto alpha = detail::alpha_weight::of(target_);
            alpha.divide(now_.distance.data(), now_.velocity.data(), motion_.first().distance[alpha.index]);
        }
        return value();
    }

    T target_{};
    detail::spring_law law_ = detail::law_of(spring_params{});
    motion motion_;
    state now_;
    detail::ticks elapsed_ = 0;
    detail::ticks length_ = 0;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
