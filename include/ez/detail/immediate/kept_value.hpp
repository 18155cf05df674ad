// A value that goes from goal to goal, and is worked out from the clock when it is asked for.
#pragma once

#include <ez/detail/engine/build/owner_builder.hpp>
#include <ez/detail/engine/play/scheduler_state.hpp>
#include <ez/value/spring.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <object T>
[[nodiscard]] EZ_DETAIL_INLINE bool is_same_goal(const T& a, const T& b) {
    if constexpr (has_components<T>) return components_of(a) == components_of(b);
    else if constexpr (std::equality_comparable<T>) return a == b;
    else return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(T)) == 0;
}

/// Steps a spring by ticks, and changes its law as it goes.
template <measurable T>
struct spring_access {
    static T advance(spring<T>& own, ticks time) noexcept { return own.advance(time); }

    static void aim(spring<T>& own, const T& goal, const spring_law& law) noexcept {
        own.law_ = law;
        own.target(goal);
    }

    static void push(spring<T>& own, const displacement<T>& velocity) noexcept { own.push({}, velocity); }
};

template <class T>
struct spring_or_nothing {
    using type = nothing;
};

template <measurable T>
struct spring_or_nothing<T> {
    using type = spring<T>;
};

/// The times that it is given must never go back.
template <object T>
class kept_value {
public:
    explicit kept_value(const T& first) : goal_(first), value_(first), from_(first) {}

    [[nodiscard]] const T& goal() const noexcept { return goal_; }
    [[nodiscard]] bool is_moving() const noexcept { return way_ != way::still; }

    /// Its value when it was last moved on.
    [[nodiscard]] const T& value() const noexcept { return value_; }

    /// What reduced motion shows. A spring counts as movement on any type.
    [[nodiscard]] const T& reduced_value() const noexcept {
        return way_ == way::spring || (is_spatial<T>() && way_ == way::tween) ? goal_ : value_;
    }

    void move_on(ticks now) {
        if (way_ == way::tween) {
            value_ = tween_at(now);
            if (now - began_ >= length_) way_ = way::still;
        } else if constexpr (measurable<T>) {
            if (way_ != way::spring) return;
            value_ = spring_access<T>::advance(spring_, now - std::exchange(began_, now));
            if (spring_.settled()) way_ = way::still;
        }
    }

    /// It must have been moved on to `now`, for this and the next.
    void tween_to(const T& goal, ticks now, ticks length, const easing& curve) {
        from_ = value_;
        goal_ = goal;
        began_ = now;
        length_ = length;
        curve_ = curve;
        way_ = way::tween;
    }

    void spring_to(const T& goal, ticks now, const spring_law& law) requires measurable<T> {
        if (way_ != way::spring) spring_ = spring<T>{value_};
        if (way_ == way::tween) {
            const ticks early = max_of(began_, now - ticks_per_second / 1000);
            const ticks late = min_of(began_ + length_, now + ticks_per_second / 1000);
            const displacement<T> moved = displacement_between(tween_at(early), tween_at(late));
            spring_access<T>::push(spring_, add_scaled({}, moved, ticks_per_second / (late - early)));
        }
        spring_access<T>::aim(spring_, goal, law);
        goal_ = goal;
        began_ = now;
        way_ = way::spring;
    }

private:
    enum class way : std::uint8_t { still, tween, spring };

    [[nodiscard]] T tween_at(ticks time) const {
        return ez::lerp(from_, goal_, curve_(progress_of(time - began_, length_)));
    }

    // All that a value which is still needs comes first.
    T goal_;
    T value_;
    way way_ = way::still;
    T from_;
    ticks began_ = 0;  ///< For a spring, when it was last moved on.
    ticks length_ = 0;
    easing curve_;
    typename spring_or_nothing<T>::type spring_{};
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
