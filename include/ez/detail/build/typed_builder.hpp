// The steps of typed_steps.hpp: checks their arguments, and picks the shape for their types.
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
    if constexpr (!follows_a<End, value_at<W>>) nan = has_nan(end);
    else if constexpr (std::is_pointer_v<decltype(end.target)> || !place<decltype(end.target)>)
        null = null || is_empty(end.target);
    else null = null || place_traits<decltype(end.target)>::is_null(end.target);
    if (null) refuse_null(h, call);
    else if (nan) refuse_nan(h, call);
    return !null && !nan;
}

/// An integer cannot hold the NaN that `accept` looks for, so this asks before the value becomes one.
template <place W, object V>
EZ_DETAIL_INLINE bool accept_as_integer([[maybe_unused]] const handle& h, [[maybe_unused]] const char* call,
                                        [[maybe_unused]] const V& given) {
    if constexpr (std::integral<value_at<W>> && std::floating_point<V>) {
        if (is_nan(given)) return refuse_nan(h, call), false;
    }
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

template <place W, object S>
void add_custom(const handle& h, W where, S own) {
    const ticks length = checked_duration(h, std::as_const(own).duration(), "step()");
    if (place_traits<W>::is_null(where)) return refuse_null(h, "step()");
    detail::add_writer(h, "step()", length, where, nothing{}, custom_shape<value_at<W>, S>{std::move(own)});
}

/// Gives whether a step can take a `V` to such an end at such a pace, and if not stops the build with the cure.
template <object V, object End, object D, bool MayFollow>
constexpr bool require_step() noexcept {
    if constexpr (!MayFollow && follows_a<End, V>) {
        static_assert(never<V>, "ez: only to(), spring() and the shortcuts can follow. Pass the value itself.");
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
template <object T, object End>
EZ_DETAIL_INLINE T kept_end(End& end) {
    return as_type<T>(std::move(end));
}

template <object T, object V, object Source>
followed<T, Source> kept_end(follow<V, Source>& end) {
    return {std::move(end.target)};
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
        using kept = decltype(kept_end<T>(end));
        if (!accept(h, call, where, end, curve)) return;
        if constexpr (time_span<D>) {
            const ticks length = checked_duration(h, duration, call);
            detail::add_writer(h, call, length, where, std::move(curve),
                               blend_shape<T, nothing, kept, fixed_pace>{{}, kept_end<T>(end), {}});
        } else {
            if (!accept_pace(h, call, duration))
                return detail::add_to(h, call, std::move(where), std::move(end), 0, std::move(curve));
            if (!accept_sequence(h, call)) return;
            blend_shape<T, nothing, kept, per_second> shape{{}, kept_end<T>(end), duration};
            const ticks length = guess_length(shape, where);
            detail::add_writer(h, call, length, where, std::move(curve), std::move(shape));
        }
    }
}

template <place W, object Start, pace D, easing_function E>
void add_from(const handle& h, W given_place, Start given, D duration, E curve) {
    if constexpr (require_step<value_at<W>, Start, D, false>()) {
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
        using shape = std::conditional_t<follows_a<End, value_at<W>>, chase_shape<T, decltype(kept_end<T>(end))>,
                                         spring_shape<T>>;
        detail::add_writer(h, "spring()", 0, where, nothing{}, shape{kept_end<T>(end), params});
    }
}

template <place W, object Size, pace D, object E, object Shape>
EZ_DETAIL_INLINE void add_offset(const handle& h, const char* call, W& where, Size& given, D duration, E curve,
                                 Shape shape) {
    using V = value_at<W>;
    if constexpr (can_blend<V>() && !measurable<V> && !has_operators<V>) {
        static_assert(never<V>,
                      "ez: by, punch and shake need a type with +, - and * float, or its numbers. Specialise "
                      "ez::components<T> to give them.");
    } else if constexpr (require_step<V, Size, D, false>()) {
        using offset = sized_offset<offset_as<V>, Shape>;
        if (!accept_as_integer<W>(h, call, given)) return;
        const auto size = as_size<V>(std::move(given));
        if (!accept(h, call, where, size, curve)) return;
        ticks length = 0;
        if constexpr (time_span<D>) length = checked_duration(h, duration, call);
        else if constexpr (quaternion<V>)
            length = length_for(h, call, 0.0, norm(rotation::of(size).shortest_turn()), duration);
        else length = length_for(h, call, 0.0, norm(numbers_of(size)), duration);
        if constexpr (number<component_type<offset_as<V>>>)
            detail::add_place_step<offset_step<offset>, false>(h, call, length, where, std::move(curve),
                                                               offset{numbers_of(size), shape});
        else
            detail::add_place_step<offset_step<offset>, false>(h, call, length, where, std::move(curve),
                                                               offset{size, shape});
    }
}

template <place W, object Size, pace D, easing_function E>
void add_by(const handle& h, W where, Size size, D duration, E curve) {
    detail::add_offset(h, "by()", where, size, duration, std::move(curve), by_shape{});
}

template <place W, object Size, time_span D>
void add_punch(const handle& h, W where, Size size, D duration) {
    detail::add_offset(h, "punch()", where, size, duration, nothing{}, punch_shape{});
}

template <place W, object Size, time_span D>
void add_shake(const handle& h, W where, Size size, D duration, std::uint64_t seed) {
    detail::add_offset(h, "shake()", where, size, duration, nothing{}, shake_shape{seed});
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
