// The user's code that a motion may hold, and the few functions by which its recipe calls that.
#pragma once

#include <ez/detail/engine/build/arguments.hpp>
#include <ez/detail/engine/values/shapes.hpp>
#include <ez/step/step.hpp>
#include <ez/value/motion.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct nothing {};

/// An end that is read anew in each update.
template <object T, object Source>
struct followed {
    aim_result aim(void* cell) {
        if constexpr (callable<Source>) put_in<T>(cell, as_type<T>(source()));
        else if constexpr (std::is_pointer_v<Source>) put_in<T>(cell, as_type<T>(*source));
        else if (find_value(source)) put_in<T>(cell, as_type<T>(place_traits<Source>::read(source)));
        else return aim_result::gone;
        return aim_result::given;
    }

    [[nodiscard]] std::uint64_t leader() const noexcept requires(!callable<Source>) {
        if constexpr (std::is_pointer_v<Source>)
            return place_traits<std::remove_cvref_t<decltype(*source)>*>::address(source);
        else return place_traits<Source>::address(source);
    }

    Source source;
};

/// An end that is computed. `V` is the type that is kept as a `T`.
template <object T, object V, object F>
struct asked_end {
    static constexpr bool asks = true;

    aim_result aim(void* cell) {
        auto given = fn();
        if (is_nan_as_integer<V>(given)) return aim_result::not_a_number;
        const V end = as_end<V>(std::move(given));
        if (has_nan(end)) return aim_result::not_a_number;
        put_in<T>(cell, as_type<T>(end));
        return aim_result::given;
    }

    F fn;
};

/// A motion value, such as keyframes. Its end is asked for by its own duration, so that no rounding keeps it from that.
template <motion M>
value_of_motion<M> sample_motion(const M& played, moment now) {
    return played.at(now.at_end() ? static_cast<float>(to_seconds(played.duration())) : seconds_of(now.elapsed));
}

template <object V, motion M>
struct played_motion {
    void sample(moment now, const void* /*goal*/, void* cell) const {
        put_in<kept_as<V>>(cell, as_type<kept_as<V>>(static_cast<V>(sample_motion(played, now))));
    }

    M played;
};

/// A step of the user's own. `Aimed` is for one whose end is followed or computed, and `Follows` for the first.
template <object V, custom_step<V> S, bool Aimed, bool Follows>
struct own_step {
    using T = kept_as<V>;

    ticks begin(const void* from, const void* goal) {
        if constexpr (Aimed) aim_at(goal);
        const V& found = as_type<V>(value_in<T>(from));
        step.start(found);
        return duration_ticks(std::as_const(step).duration());
    }

    void sample(moment now, [[maybe_unused]] const void* goal, void* cell) {
        if constexpr (Follows) aim_at(goal);
        const S& started = step;
        put_in<T>(cell, as_type<T>(now.at_end() ? static_cast<V>(started.end())
                                                : static_cast<V>(started.sample(seconds_of(now.elapsed)))));
    }

    void on_shown(moment now) requires requires(S& own) { own.on_shown(0.0F); }
    {
        step.on_shown(now.at_end() ? static_cast<float>(to_seconds(std::as_const(step).duration()))
                                   : seconds_of(now.elapsed));
    }

    void aim_at(const void* goal) {
        const V& end = as_type<V>(value_in<T>(goal));
        step.aim(end);
    }

    S step;
};

template <std::uint8_t Curve>
float ease_named(void* /*code*/, float progress) noexcept {
    return evaluate<Curve>(progress);
}

/// Any part may be `nothing`: a pointer, a named curve and a plain end are data in the motion.
template <object W, object E, object Goal, object Own>
struct user_code {
    static user_code& in(void* code) noexcept { return *static_cast<user_code*>(code); }

    static void move_in(void* code, void* from) { ::new (code) user_code(std::move(in(from))); }
    static void destroy(void* code) noexcept { in(code).~user_code(); }
    static std::uint64_t address(void* code) { return place_traits<W>::address(in(code).where); }

    template <object T>
    static bool read(void* code, void* cell) {
        if (!find_value(in(code).where)) return false;
        put_in<T>(cell, as_type<T>(place_traits<W>::read(in(code).where)));
        return true;
    }

    /// `Whole` is for a step that sets also what its type holds beside its components.
    template <object T, bool Whole>
    static bool write(void* code, const void* value) {
        if (!find_value(in(code).where)) return false;
        if constexpr (Whole) place_traits<W>::write(in(code).where, as_type<value_at<W>>(value_in<T>(value)));
        else write_value(in(code).where, as_type<value_at<W>>(value_in<T>(value)));
        return true;
    }

    static float ease(void* code, float progress) {
        if constexpr (std::same_as<E, easing>) return ease_by_data(detail_data(in(code).curve), progress);
        else return eased(in(code).curve, progress);
    }

    static const curve_data& data_of_curve(void* code) { return detail_data(in(code).curve); }
    static aim_result aim(void* code, void* cell) { return in(code).goal.aim(cell); }
    static std::uint64_t leader(void* code) { return in(code).goal.leader(); }

    static ticks begin(void* code, [[maybe_unused]] const void* from, [[maybe_unused]] const void* end) {
        if constexpr (requires { &Own::begin; }) return in(code).own.begin(from, end);
        else return in(code).goal.length;
    }

    static void sample(void* code, moment now, const void* end, void* cell) { in(code).own.sample(now, end, cell); }
    static void on_shown(void* code, moment now) { in(code).own.on_shown(now); }

    /// Gives a recipe those of these functions that its parts need.
    template <object T, bool Whole>
    static constexpr void fill(recipe& how) noexcept {
        how.move_in = &move_in;
        if constexpr (!std::is_trivially_destructible_v<user_code>) how.destroy = &destroy;
        if constexpr (place<W>) {
            how.is_lookup = may_vanish<W>;
            how.address = &address;
            how.read = &read<T>;
            how.write = &write<T, Whole>;
        }
        if constexpr (easing_function<E>) how.ease = &ease;
        if constexpr (std::same_as<E, easing>) how.curve = &data_of_curve;
        if constexpr (!std::same_as<Goal, nothing>) how.aim = &aim;
        how.asks = requires { Goal::asks; };
        if constexpr (requires(Goal & end) { end.leader(); }) how.leader = &leader;
        if constexpr (requires(Goal & size) { size.length; }) how.begin = &begin;
        if constexpr (requires { &Own::begin; }) how.begin = &begin;
        if constexpr (!std::same_as<Own, nothing>) how.sample = &sample;
        if constexpr (requires(Own & step) { step.on_shown(step_end); }) how.on_shown = &on_shown;
    }

    EZ_DETAIL_NO_UNIQUE_ADDRESS W where;
    EZ_DETAIL_NO_UNIQUE_ADDRESS E curve;
    EZ_DETAIL_NO_UNIQUE_ADDRESS Goal goal;
    EZ_DETAIL_NO_UNIQUE_ADDRESS Own own;
};

using no_code = user_code<nothing, nothing, nothing, nothing>;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
