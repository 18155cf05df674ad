// The steps of typed_steps.hpp that call a lambda or set a value: checks their arguments, and picks the shape for their
// types.
#pragma once

#include <ez/detail/build/place_builder.hpp>
#include <ez/detail/build/typed_steps.hpp>
#include <ez/detail/play/closure_loops.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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
    if (is_nan_as_integer<value_at<W>>(given)) return refuse_nan(h, call), false;
    return true;
}

inline bool accept_pace(const handle& h, const char* call, per_second rate) {
    if (!is_nan(rate.speed) && rate.speed > 0) return true;
    report_argument(h, errc::bad_duration, call,
                    "per_second() is zero, negative or NaN, so the step takes no time. Pass a speed above 0.");
    return false;
}

/// The length of a step that goes a known way.
template <object T, pace D>
ticks length_for(const handle& h, const char* call, [[maybe_unused]] const T& from, [[maybe_unused]] const T& to,
                 D duration) {
    if constexpr (time_span<D>) return checked_duration(h, duration, call);
    else return accept_pace(h, call, duration) ? time_to_cover(from, to, duration) : 0;
}

template <place W, object E, object Shape>
EZ_DETAIL_INLINE void add_writer(const handle& h, const char* call, ticks length, W& where, E curve, Shape shape) {
    constexpr bool batched = Shape::pure && batch_shape<typename Shape::value_type>() != 0;
    detail::add_place_step<value_writer<Shape>, batched>(h, call, length, where, std::move(curve), std::move(shape));
}

template <object F>
EZ_DETAIL_INLINE void add_tween(const handle& h, given_time duration, F& fn) {
    if (is_empty(fn)) return refuse_null(h, "tween()");
    if (closure* made = closure_for_lambda(h, tween_type_of<F>)) {
        ::new (static_cast<void*>(callable_in<F>(*made))) F(static_cast<F&&>(fn));
        add_lambda(h, *made, duration);
    }
}

template <motion M, object F>
void add_motion_callback(const handle& h, M played, F fn) {
    const ticks length = checked_duration(h, played.duration(), "tween()");
    if (is_empty(fn)) return refuse_null(h, "tween()");
    scheduler_state* world = h.world();
    if (world == nullptr) return report_dead(nullptr, "tween()");
    auto* made = pool_of(*world).make<motion_callback_step<M, F>>(std::move(played), std::move(fn));
    append_to(h, *world, *made, length, "tween()");
}

template <motion M, place W>
void add_motion(const handle& h, M played, W where) {
    const ticks length = checked_duration(h, played.duration(), "tween()");
    if (place_traits<W>::is_null(where)) return refuse_null(h, "tween()");
    detail::add_writer(h, "tween()", length, where, nothing{}, motion_shape<value_at<W>, M>{std::move(played)});
}

/// Gives whether a step can take a `V` to such an end at such a pace, and if not stops the build with the cure.
template <object V, object End, object D, bool MayFollow>
constexpr bool require_step() noexcept {
    if constexpr (!MayFollow && follows_a<End, V>) {
        static_assert(never<V>, "ez: only the end of a step can follow. Pass the value itself.");
    } else if constexpr (!require_blend<V>()) {
        return false;
    } else if constexpr (!time_span<D> && !measurable<V>) {
        static_assert(
            never<V>,
            "ez: spring() and per_second() need a type's numbers. Specialise ez::components<T> to give them.");
    } else {
        return true;
    }
    return false;
}

/// What a shape keeps of an end that has been accepted.
template <object T, object V, object End>
EZ_DETAIL_INLINE auto kept_end(End& end) {
    if constexpr (is_computed<End>) return asked_end<T, V, decltype(end.function)>{{std::move(end.function)}};
    else if constexpr (follows_a<End, V>) return followed<T, decltype(end.target)>{std::move(end.target)};
    else return T(as_type<T>(std::move(end)));
}

/// Until a `per_second` step starts, the values as they are now give the best guess at its length.
template <object Shape, place W>
ticks guess_length(Shape& shape, W& where) {
    if constexpr (Shape::follows) {
        if (!shape.last.look()) return 0;
    }
    return find_value(where) ? shape.measure(as_type<typename Shape::value_type>(place_traits<W>::read(where))) : 0;
}

template <place W, object End, pace D, easing_function E>
EZ_DETAIL_INLINE void add_to(const handle& h, const char* call, W where, End given, D duration, E curve) {
    if constexpr (require_step<value_at<W>, End, D, true>()) {
        using T = blended_as<value_at<W>>;
        if (!accept_as_integer<W>(h, call, given)) return;
        auto end = as_end<value_at<W>>(std::move(given));
        using kept = decltype(kept_end<T, value_at<W>>(end));
        if (!accept(h, call, where, end, curve)) return;
        if constexpr (time_span<D>) {
            const ticks length = checked_duration(h, duration, call);
            detail::add_writer(h, call, length, where, std::move(curve),
                               blend_shape<T, nothing, kept, fixed_pace>{{}, kept_end<T, value_at<W>>(end), {}});
        } else {
            if (!accept_pace(h, call, duration))
                return detail::add_to(h, call, std::move(where), std::move(end), 0, std::move(curve));
            if (!accept_sequence(h, call)) return;
            blend_shape<T, nothing, kept, per_second> shape{{}, kept_end<T, value_at<W>>(end), duration};
            const ticks length = guess_length(shape, where);
            detail::add_writer(h, call, length, where, std::move(curve), std::move(shape));
        }
    }
}

template <object Start>
constexpr bool require_start() noexcept {
    static_assert(!is_computed<Start>,
                  "ez: a start is written at once, so it cannot be computed. Use set(&x, computed(fn)).to(...).");
    return !is_computed<Start>;
}

template <place W, object Start, pace D, easing_function E>
void add_from(const handle& h, W given_place, Start given, D duration, E curve) {
    if constexpr (require_start<Start>() && require_step<value_at<W>, Start, D, false>()) {
        using T = blended_as<value_at<W>>;
        // The callbacks of the rivals that it ends may move an `animated` value.
        using place_type = to_keep<W>;
        place_type where{std::move(given_place)};
        if (!accept_as_integer<W>(h, "from()", given)) return;
        const value_at<W> start = as_end<value_at<W>>(std::move(given));
        if (!accept(h, "from()", where, start, curve) || !accept_sequence(h, "from()")) return;
        scheduler_state& world = *h.world();
        as_call(world, [&] {
            const auto address = [&] { return place_traits<place_type>::address(where); };
            end_unbound_rivals(world, {address(), address() + extent_of<T>});
            if (!find_value(where)) return unbind(h);
            from_shape<T> shape{as_type<T>(start), as_type<T>(place_traits<place_type>::read(where)), {}};
            read_under(world, nullptr, nullptr, view_at(address(), shape.last));
            read_notes(h, view_at(address(), shape.last));
            read_rest(world, nullptr, nullptr, view_at(address(), shape.last));
            const ticks length = length_for(h, "from()", shape.first, shape.last, duration);
            if (place_traits<place_type>::is_null(where)) return unbind(h);
            detail::add_writer(h, "from()", length, where, std::move(curve), std::move(shape));
        });
    }
}

template <place W, object Start, object End, pace D, easing_function E>
void add_from_to(const handle& h, W given_place, Start given_start, End given_end, D duration, E curve) {
    using V = value_at<W>;
    if constexpr (require_start<Start>() && require_step<V, Start, D, false>()) {
        using T = blended_as<V>;
        constexpr const char* call = "from_to()";
        to_keep<W> where{std::move(given_place)};
        if (!accept_as_integer<W>(h, call, given_start) || !accept_as_integer<W>(h, call, given_end)) return;
        const V start = as_end<V>(std::move(given_start));
        auto end = as_end<V>(std::move(given_end));
        if (!accept(h, call, where, start, curve) || !accept(h, call, where, end, curve)) return;
        using kept = decltype(kept_end<T, V>(end));
        using kept_pace = std::conditional_t<time_span<D>, fixed_pace, per_second>;
        ticks length = 0;
        if constexpr (time_span<D>) length = checked_duration(h, duration, call);
        else if (!accept_pace(h, call, duration)) duration.speed = endless;
        if (!accept_sequence(h, call)) return;
        const kept_pace rate = [&] {
            if constexpr (time_span<D>) return fixed_pace{};
            else return duration;
        }();
        blend_shape<T, T, kept, kept_pace, true> shape{as_type<T>(start), kept_end<T, V>(end), rate, as_type<T>(start)};
        // A `from` that replaces it may ask where it is going before it has looked.
        if constexpr (!std::same_as<kept, T>) shape.last.seen.emplace(shape.first);
        if constexpr (!time_span<D>) length = guess_length(shape, where);
        if (!accept_sequence(h, call)) return;
        scheduler_state& world = *h.world();
        as_call(world, [&] {
            using traits = place_traits<to_keep<W>>;
            end_unbound_rivals(world, {traits::address(where), traits::address(where) + extent_of<T>});
            if (!find_value(where) || traits::is_null(where)) return unbind(h);
            shape.hidden = as_type<T>(traits::read(where));
            read_under(world, nullptr, nullptr, view_at(traits::address(where), shape.hidden));
            if (traits::is_null(where)) return unbind(h);
            detail::add_writer(h, call, length, where, std::move(curve), std::move(shape));
        });
    }
}

template <place W, object End>
void add_spring(const handle& h, W where, End given, spring_params params) {
    if constexpr (require_step<value_at<W>, End, spring_params, true>()) {
        using T = blended_as<value_at<W>>;
        if (!accept_as_integer<W>(h, "spring()", given)) return;
        auto end = as_end<value_at<W>>(std::move(given));
        if (!accept(h, "spring()", where, end, params)) return;
        if (!is_valid(params)) {
            report_argument(
                h, errc::bad_value, "spring()",
                "the parameters are out of range, so the default spring is used. Stiffness and mass must be above 0, "
                "and damping from 0 up.");
            params = {};
        }
        using shape = std::conditional_t<follows_a<End, value_at<W>> || is_computed<End>,
                                         chase_shape<T, decltype(kept_end<T, value_at<W>>(end))>, spring_shape<T>>;
        detail::add_writer(h, "spring()", 0, where, nothing{}, shape{kept_end<T, value_at<W>>(end), params});
    }
}

template <place W, object S>
void add_custom(const handle& h, const char* call, W where, S own) {
    const ticks length = checked_duration(h, std::as_const(own).duration(), call);
    if (place_traits<W>::is_null(where)) return refuse_null(h, call);
    detail::add_writer(h, call, length, where, nothing{}, custom_shape<value_at<W>, S>{std::move(own)});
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
        using shape = custom_shape<V, S, decltype(kept_end<kept_as<V>, V>(end))>;
        detail::add_writer(h, call, length, where, nothing{}, shape{std::move(own), kept_end<kept_as<V>, V>(end)});
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
