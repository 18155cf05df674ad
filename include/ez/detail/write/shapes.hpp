// What the steps that set a value show. Each shape is a pure function of a moment and of the value found.
#pragma once

#include <ez/detail/write/access.hpp>
#include <ez/detail/write/ownership.hpp>
#include <ez/timeline/step.hpp>
#include <ez/value/motion.hpp>
#include <ez/value/spring.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A type that is blended and assigned with no user code.
template <class T>
concept pure_value = plain_bytes<T> && std::is_trivially_copy_assignable_v<T> &&
    (blends_linearly<T>() || std::same_as<T, color> || angular<T> || (quaternion<T> && !has_traits<T>));

template <measurable T>
ticks time_to_cover(const T& from, const T& to, per_second rate) noexcept {
    return duration_ticks(static_cast<float>(min_of(norm(displacement_between(from, to)) / rate.speed, 1e30)));
}

struct fixed_pace {};
struct no_value {};

/// `to`, or with a `Start`, `from`. `End` is the value's type, a `followed` or an `asked_end`; `Pace` may be
/// `per_second`. A `from_to` `Yields`: it does not show its start early if an earlier step writes the value.
template <object T, object Start, object End, object Pace, bool Yields = false>
struct blend_shape {
    using value_type = T;
    static constexpr bool yields = Yields;
    static constexpr bool is_from = std::same_as<Start, T>;
    static constexpr bool follows = !std::same_as<End, T>;
    static constexpr bool measures = std::same_as<Pace, per_second>;
    /// What it follows must be read in its turn, after older sequences have moved it.
    static constexpr bool pure = pure_value<T> && !follows;

    EZ_DETAIL_NO_UNIQUE_ADDRESS Start first;
    End last;
    EZ_DETAIL_NO_UNIQUE_ADDRESS Pace pace;
    EZ_DETAIL_NO_UNIQUE_ADDRESS std::conditional_t<Yields, T, no_value> hidden{};  ///< What its start was written over.

    [[nodiscard]] EZ_DETAIL_INLINE const T& from([[maybe_unused]] const T& found) const noexcept {
        if constexpr (is_from) return first;
        else return found;
    }

    [[nodiscard]] EZ_DETAIL_INLINE const T& goal() const noexcept {
        if constexpr (follows) return *last.seen;
        else return last;
    }

    ticks measure(const T& found) requires measures { return time_to_cover(from(found), goal(), pace); }

    /// The blend of `to`. In mid-step it is the very formula of the vector kernels.
    EZ_DETAIL_INLINE static T between(const T& from, const T& to, float share, moment now) {
        const bool mid_step = batch_shape<T>() != 0 ? !now.at_end && now.elapsed > 0 : share != 0 && share != 1;
        if (EZ_DETAIL_LIKELY(mid_step)) return blend_by_formula(from, to, share);
        return blend(from, to, share);
    }
};

template <object T>
using to_shape = blend_shape<T, nothing, T, fixed_pace>;

template <object T>
using from_shape = blend_shape<T, T, T, fixed_pace>;

template <class S>
concept blending = requires {
    S::is_from;
};

/// The end is asked for by the motion's own duration, so that no rounding keeps it from the end value.
template <motion M>
value_of_motion<M> sample_motion(const M& played, moment now) {
    return played.at(now.at_end ? static_cast<float>(to_seconds(played.duration())) : seconds_of(now.elapsed));
}

template <class S>
concept following = S::follows;

template <object V, motion M>
struct motion_shape {
    using T = kept_as<V>;
    using value_type = T;
    static constexpr bool pure = false;
    static constexpr bool measures = false;

    M played;

    [[nodiscard]] T sample(const T& /*found*/, moment now) const {
        return as_type<T>(static_cast<V>(sample_motion(played, now)));
    }
};

/// Whether a step sets also what its type holds beside its components.
template <class S>
inline constexpr bool writes_whole = false;

/// `End` is a `followed` or an `asked_end` that it is aimed at, or `nothing`.
template <object V, custom_step<V> S, object End = nothing>
struct custom_shape {
    using T = kept_as<V>;
    using value_type = T;
    static constexpr bool pure = false;
    static constexpr bool measures = true;
    static constexpr bool follows = !std::same_as<End, nothing>;
    static constexpr bool fixed_duration = requires { requires S::fixed_duration; };
    static constexpr bool incremental = !follows && requires { requires S::incremental; };

    S step;
    EZ_DETAIL_NO_UNIQUE_ADDRESS End last{};

    ticks measure(const T& found) {
        aim();
        const V& value = as_type<V>(found);
        step.start(value);
        return duration_ticks(std::as_const(step).duration());
    }

    [[nodiscard]] T sample(const T& /*found*/, moment now) {
        if constexpr (!requires { last.lap_start; }) aim();
        const S& started = step;
        return as_type<T>(now.at_end ? static_cast<V>(started.end())
                                     : static_cast<V>(started.sample(seconds_of(now.elapsed))));
    }

    void on_shown(moment now) requires requires { step.on_shown(0.0F); }
    {
        step.on_shown(now.at_end ? static_cast<float>(to_seconds(std::as_const(step).duration()))
                                 : seconds_of(now.elapsed));
    }

private:
    void aim() {
        if constexpr (follows) {
            const V& end = as_type<V>(std::as_const(*last.seen));
            step.aim(end);
        }
    }
};

template <class V, class S, class End>
inline constexpr bool writes_whole<custom_shape<V, S, End>> = writes_whole<S>;

template <measurable T>
struct spring_shape {
    using value_type = T;
    static constexpr bool pure = plain_bytes<T> && std::is_trivially_copy_assignable_v<T>;
    static constexpr bool measures = true;
    static constexpr std::size_t parts = freedom_of<T>;

    T last;
    spring_params params;
    oscillation<parts> swing{};
    ticks settles_after = 0;

    ticks measure(const T& found, const part_motion (&inherited)[parts]) noexcept {
        typename oscillation<parts>::state first{displacement_between(last, found), {}};
        for (std::size_t i = 0; i < parts; ++i) {
            first.distance[i] += inherited[i].remainder;
            first.velocity[i] = inherited[i].velocity;
        }
        swing = {params, first};
        return settles_after = swing.settling_time();
    }

    [[nodiscard]] T sample(const T& found, moment now) const noexcept {
        if (now.at_end) return last;
        return now.elapsed <= 0 ? found : displaced(last, swing.at(now.elapsed / ticks_per_second).distance);
    }

    [[nodiscard]] part_motion motion_of(const T& found, std::size_t part, moment now) const noexcept {
        if (now.at_end) return {};
        const auto exact = swing.at(now.elapsed / ticks_per_second);
        double remainder = 0;
        if constexpr (std::integral<typename layout<T>::scalar> && flat<T>)
            remainder = exact.distance[part] - displacement_between(last, sample(found, now))[part];
        return {remainder, exact.velocity[part]};
    }
};

template <class S>
concept springy = requires {
    S::parts;
};

template <motion M, std::invocable<value_of_motion<M>> F>
struct motion_callback_step final : callback_step {
    motion_callback_step(M what, F callback) : played(std::move(what)), fn(std::move(callback)) {}

    void release(scheduler_state& world) noexcept override { pool_of(world).destroy(this); }
    void draw(scheduler_state& /*world*/, moment now) override { static_cast<void>(fn(sample_motion(played, now))); }

    M played;
    F fn;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
