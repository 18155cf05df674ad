// The steps of typed_steps.hpp that call a lambda or set a value: checks their arguments, and picks their kind.
#pragma once

#include <ez/detail/engine/build/recipes.hpp>
#include <ez/detail/engine/build/typed_steps.hpp>
#include <ez/detail/engine/play/page.hpp>
#include <ez/easing/feel.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Gives whether a step can use these arguments, and reports if not.
template <place W, object End, object E>
EZ_DETAIL_INLINE bool accept(const handle& h, const char* call, const W& where, const End& end, const E& curve) {
    bool null = place_traits<W>::is_null(where) || is_empty(curve);
    bool nan = false;
    if constexpr (is_computed<End>) null = null || is_empty(end.function);
    else if constexpr (!follows_a<End, value_at<W>>) nan = has_nan(end);
    else if constexpr (std::is_pointer_v<decltype(end.target)> || !place<decltype(end.target)>)
        null = null || is_empty(end.target);
    else null = null || place_traits<decltype(end.target)>::is_null(end.target);
    if (null) refuse_null(h, call);
    else if (nan) refuse_nan(h, call);
    return !null && !nan;
}

/// To be asked before `given` becomes the type of the place.
template <place W, object V>
EZ_DETAIL_INLINE bool accept_as_integer(const handle& h, const char* call, const V& given) {
    if (!is_nan_as_integer<value_at<W>>(given)) return true;
    refuse_nan(h, call);
    return false;
}

inline bool accept_pace(const handle& h, const char* call, per_second rate) {
    if (!is_nan(rate.speed) && rate.speed > 0) return true;
    report_argument(h, errc::bad_duration, call,
                    "per_second() is zero, negative or NaN, so the step takes no time. Pass a speed above 0.");
    return false;
}

/// The length of a step with this pace. For a speed that is 0, and the speed goes into its settings.
template <pace D>
EZ_DETAIL_INLINE ticks length_for(const handle& h, const char* call, D duration,
                                  [[maybe_unused]] pace_settings& settings) {
    if constexpr (time_span<D>) {
        return checked_duration(h, duration, call);
    } else {
        settings.speed = accept_pace(h, call, duration) ? duration.speed : endless;
        return 0;
    }
}

template <object F>
EZ_DETAIL_INLINE void add_tween(const handle& h, given_time duration, F& fn) {
    if (is_empty(fn)) return refuse_null(h, "tween()");
    if (closure* made = closure_for_lambda(h, tween_type_of<held_as<F>>)) {
        fill_closure(h, *made, fn);
        add_lambda(h, *made, duration);
    }
}

template <motion M, object F>
struct motion_callback {
    static void apply(closure& own, moment now) {
        motion_callback& self = opened(*callable_in<held_as<motion_callback>>(own));
        static_cast<void>(self.fn(sample_motion(self.played, now)));
    }

    M played;
    F fn;
};

template <object Callback>
inline constexpr tween_type motion_tween_type{
    {closure_size<held_as<Callback>>, destroyer_of<held_as<Callback>>}, nullptr, nullptr, &Callback::apply};

template <motion M, object F>
void add_motion_callback(const handle& h, M played, F fn) {
    using callback = motion_callback<M, F>;
    const given_time duration = played.duration();
    if (is_empty(fn)) return refuse_null(h, "tween()");
    if (closure* made = closure_for_lambda(h, motion_tween_type<callback>)) {
        callback both{std::move(played), std::move(fn)};
        fill_closure(h, *made, both);
        add_lambda(h, *made, duration);
    }
}

/// `S` is a step of the user's own, or `nothing` for a motion value.
template <object T, object S>
struct custom_kind : step_traits<T> {
    static constexpr const shape* form = &custom_shape;
    static constexpr bool moves = measurable<T>;
    static constexpr bool goes_on = moves && requires { requires S::incremental; };
    static constexpr std::size_t numbers = goes_on ? freedom_in<T>() : 0;
    static constexpr bool finds_length = !std::same_as<S, nothing> && !requires { requires S::fixed_duration; };
    static constexpr bool pure = false;
    static constexpr travel travels = requires { requires S::travels; }
    ? travel::always : travel::by_type;
};

template <motion M, place W>
void add_motion(const handle& h, M played, W where) {
    static_assert(
        !quaternion<value_at<W>> || !may_be_seen_as<value_of_motion<M>, value_kind::quaternion>,
        "ez: this motion blends four plain numbers, which is no rotation. Make it of ez::as_rotation(value).");
    const ticks length = checked_duration(h, played.duration(), "tween()");
    if (place_traits<W>::is_null(where)) return refuse_null(h, "tween()");
    detail::add_step<custom_kind<kept_as<value_at<W>>, nothing>>(h, {"tween()", length}, where, nothing{}, nothing{},
                                                                 played_motion<value_at<W>, M>{std::move(played)});
}

/// Gives whether a step can take a `V` to such an end at such a pace, and if not stops the build with the cure.
template <object V, object End, object D, bool MayFollow>
constexpr bool require_step() noexcept {
    if constexpr (!MayFollow && follows_a<End, V>) {
        static_assert(never<V>, "ez: only the end of a step can follow. Pass the value itself.");
    } else if constexpr (!require_blend<V>()) {
        return false;
    } else if constexpr (!time_span<D> && !measurable<V>) {
        static_assert(never<V>,
                      "ez: spring() and per_second() need a type's numbers. Use them on its members, or specialise "
                      "ez::components<T> to give them.");
    } else {
        return true;
    }
    return false;
}

template <object T, bool HasStart, bool Paced, travel Travels>
struct blend_kind : step_traits<T> {
    using settings = std::conditional_t<Paced, pace_settings, nothing>;
    static constexpr const shape* form = &blend_shape;
    static constexpr std::size_t numbers = Paced ? freedom_in<T>() : 0;
    static constexpr bool is_blend = true;
    static constexpr bool has_start = HasStart;
    static constexpr bool goes_on = measurable<T> || has_operators<T>;
    static constexpr bool finds_length = Paced;
    static constexpr travel travels = Travels;
};

template <place W, bool HasStart, pace D, travel Travels = travel::by_type>
using blend_on = blend_kind<blended_as<value_at<W>>, HasStart, !time_span<D>, Travels>;

template <travel Travels, place W, object End, pace D, easing_function E>
EZ_DETAIL_INLINE void add_to(const handle& h, const char* call, W where, End given, D duration, E curve) {
    if constexpr (std::same_as<D, feel>) {
        detail::add_to<Travels>(h, call, std::move(where), std::move(given), duration.duration, easing_in<E>(duration));
    } else if constexpr (require_step<value_at<W>, End, D, true>()) {
        if (!accept_as_integer<W>(h, call, given)) return;
        auto end = as_end<value_at<W>>(std::move(given));
        if (!accept(h, call, where, end, curve)) return;
        pace_settings rate;
        const ticks length = length_for(h, call, duration, rate);
        detail::add_step_to<blend_on<W, false, D, Travels>>(h, {call, length, time_span<D> ? nullptr : &rate}, where,
                                                            std::move(curve), end);
    }
}

template <object Start>
constexpr bool require_start() noexcept {
    static_assert(!is_computed<Start>,
                  "ez: a start is written at once, so it cannot be computed. Use set(&x, computed(fn)).to(...).");
    return !is_computed<Start>;
}

template <place W, object Start, pace D, easing_function E>
void add_from(const handle& h, W where, Start given, D duration, E curve) {
    if constexpr (std::same_as<D, feel>) {
        detail::add_from(h, std::move(where), std::move(given), duration.duration, easing_in<E>(duration));
    } else if constexpr (require_start<Start>() && require_step<value_at<W>, Start, D, false>()) {
        if (!accept_as_integer<W>(h, "from()", given)) return;
        const value_at<W> start = as_end<value_at<W>>(std::move(given));
        if (!accept(h, "from()", where, start, curve) || !accept_sequence(h, "from()")) return;
        pace_settings rate;
        const ticks length = length_for(h, "from()", duration, rate);
        const blended_as<value_at<W>>& first = as_type<blended_as<value_at<W>>>(start);
        detail::add_step<blend_on<W, true, D>>(
            h, {"from()", length, time_span<D> ? nullptr : &rate, __builtin_addressof(first)}, where, std::move(curve));
    }
}

template <place W, object Start, object End, pace D, easing_function E>
void add_from_to(const handle& h, W where, Start given_start, End given_end, D duration, E curve) {
    using V = value_at<W>;
    if constexpr (std::same_as<D, feel>) {
        detail::add_from_to(h, std::move(where), std::move(given_start), std::move(given_end), duration.duration,
                            easing_in<E>(duration));
    } else if constexpr (require_start<Start>() && require_step<V, Start, D, false>()) {
        constexpr const char* call = "from_to()";
        if (!accept_as_integer<W>(h, call, given_start) || !accept_as_integer<W>(h, call, given_end)) return;
        const V start = as_end<V>(std::move(given_start));
        auto end = as_end<V>(std::move(given_end));
        if (!accept(h, call, where, start, curve) || !accept(h, call, where, end, curve) || !accept_sequence(h, call))
            return;
        pace_settings rate;
        const ticks length = length_for(h, call, duration, rate);
        const blended_as<V>& kept = as_type<blended_as<V>>(start);
        // An end that is not known yet counts as the start, should a `from` ask where it is going.
        const void* first = __builtin_addressof(kept);
        detail::add_step_to<blend_on<W, true, D>>(h, {call, length, time_span<D> ? nullptr : &rate, first, first},
                                                  where, std::move(curve), end);
    }
}

template <place W, object S>
void add_custom(const handle& h, const char* call, W where, S own) {
    const ticks length = checked_duration(h, std::as_const(own).duration(), call);
    if (place_traits<W>::is_null(where)) return refuse_null(h, call);
    using V = value_at<W>;
    detail::add_step<custom_kind<kept_as<V>, S>>(h, {call, length}, where, nothing{}, nothing{},
                                                 own_step<V, S, false, false>{std::move(own)});
}

template <place W, object S, object End>
void add_aimed(const handle& h, const char* call, W where, S own, End given) {
    using V = value_at<W>;
    if (!accept_as_integer<W>(h, call, given)) return;
    auto end = as_end<V>(std::move(given));
    if (!accept(h, call, where, end, nothing{})) return;
    if constexpr (std::same_as<decltype(end), V>) {
        own.aim(std::as_const(end));
        detail::add_custom(h, call, std::move(where), std::move(own));
    } else {
        const ticks length = checked_duration(h, std::as_const(own).duration(), call);
        detail::add_step_to<custom_kind<kept_as<V>, S>>(h, {call, length}, where, nothing{}, end,
                                                        own_step<V, S, true, follows_a<End, V>>{std::move(own)});
    }
}

// `set`: a step of no length.

template <std::copyable T>
struct set_kind : step_traits<T> {
    static constexpr const shape* form = &set_shape;
    static constexpr bool moves = false;
    static constexpr bool writes_whole = true;
    static constexpr bool pure = copied_as_bytes<T>;
};

template <place W, object Value>
void add_set(const handle& h, W where, Value value) {
    if (!accept_as_integer<W>(h, "set()", value)) return;
    auto end = as_end<value_at<W>>(std::move(value));
    if (accept(h, "set()", where, end, nothing{}))
        detail::add_step_to<set_kind<kept_as<value_at<W>>>>(h, {"set()", 0}, where, nothing{}, end);
}

// `along`: a path that is moved to start at the value found.

template <measurable T, path_for<T> P, object F>
struct along_step {
    static constexpr bool fixed_duration = true;
    static constexpr bool incremental = true;
    static constexpr bool travels = true;

    P way;
    F on_turn;
    T from{};

    void start(const T& found) { from = found; }
    [[nodiscard]] float duration() const noexcept { return way.duration(); }
    [[nodiscard]] T sample(float seconds) const { return seconds > 0 ? moved(way.at(seconds)) : from; }
    [[nodiscard]] T end() const { return moved(way.at(duration())); }

    void on_shown(float seconds) requires callable<F, T> { static_cast<void>(on_turn(way.tangent_at(seconds))); }

    [[nodiscard]] T moved(const T& point) const { return displaced(from, displacement_between(way.sample(0), point)); }
};

template <place W, object P, object F>
void add_along(const handle& h, W where, P way, F on_turn) {
    if (is_empty(on_turn)) return refuse_null(h, "along()");
    if (has_nan(way.sample(0)) || has_nan(way.sample(1))) return refuse_nan(h, "along()");
    detail::add_custom(h, "along()", std::move(where),
                       along_step<value_at<W>, P, F>{std::move(way), std::move(on_turn)});
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
