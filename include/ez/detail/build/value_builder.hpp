// Checks the arguments of the steps that write values, and picks the shape for their types.
#pragma once

#include <ez/detail/build/builder.hpp>
#include <ez/detail/write/offset_step.hpp>
#include <ez/detail/write/value_writer.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Gives whether a step can use these arguments, and reports if not.
template <place W, object End, object E>
EZ_DETAIL_INLINE bool accept(const handle& h, const char* call, const W& where, const End& end, const E& curve) {
    bool null = place_traits<W>::is_null(where) || is_empty(curve);
    bool nan = false;
    if constexpr (std::same_as<End, follow<value_at<W>>>) null = null || end.target == nullptr;
    else nan = has_nan(end);
    if (null) refuse_null(h, call);
    else if (nan) refuse_nan(h, call);
    return !null && !nan;
}

inline bool accept_pace(const handle& h, const char* call, per_second rate) {
    if (!is_nan(rate.speed) && rate.speed > 0) return true;
    report(h.world(), errc::bad_duration, call,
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

template <place W, object Shape>
EZ_DETAIL_INLINE value_writer<W, Shape>* add_writer(const handle& h, const char* call, ticks length, W where,
                                                    Shape shape) {
    return add_step<value_writer<W, Shape>>(h, call, length, std::move(where), std::move(shape));
}

template <place W, object End, pace D, easing_function E>
EZ_DETAIL_INLINE void add_to(const handle& h, const char* call, W where, End end, D duration, E curve) {
    using T = value_at<W>;
    if (!accept(h, call, where, end, curve)) return;
    if constexpr (time_span<D>) {
        const ticks length = checked_duration(h, duration, call);
        add_writer(h, call, length, std::move(where),
                   blend_shape<T, nothing, End, E, fixed_pace>{{}, std::move(end), std::move(curve), {}});
    } else {
        if (!accept_pace(h, call, duration))
            return add_to(h, call, std::move(where), std::move(end), 0, std::move(curve));
        if (!locate_for(h, call)) return;
        blend_shape<T, nothing, End, E, per_second> shape{{}, std::move(end), std::move(curve), duration};
        // Until the step starts, the value as it is now gives the best guess at its length.
        const ticks length = shape.measure(place_traits<W>::read(where));
        add_writer(h, call, length, std::move(where), std::move(shape));
    }
}

template <place W, pace D, easing_function E>
void add_from(const handle& h, W where, const value_at<W>& first, D duration, E curve) {
    using T = value_at<W>;
    if (!accept(h, "from()", where, first, curve) || !locate_for(h, "from()")) return;
    scheduler_state& world = *h.world();
    as_call(world, [&] {
        const std::uint64_t address = place_traits<W>::address(where);
        end_unbound_rivals(world, {address, address + sizeof(T)});
        T found = place_traits<W>::read(where);
        read_under(world, nullptr, nullptr, view_at(address, found));
        read_rest(world, nullptr, nullptr, view_at(address, found));
        const ticks length = length_for(h, "from()", first, found, duration);
        world.addresses.make_room();
        auto* made = add_writer(h, "from()", length, std::move(where),
                                blend_shape<T, T, T, E, fixed_pace>{first, std::move(found), std::move(curve), {}});
        if (made != nullptr) made->show_start(world);
    });
}

template <place W>
void add_spring(const handle& h, W where, const value_at<W>& end, spring_params params) {
    if (!accept(h, "spring()", where, end, params)) return;
    if (!is_valid(params)) {
        report(h.world(), errc::bad_value, "spring()",
               "the parameters are out of range, so the default spring is used. Stiffness and mass must be above 0, "
               "and damping from 0 up.");
        params = {};
    }
    add_writer(h, "spring()", 0, std::move(where), spring_shape<value_at<W>>{end, params});
}

template <place W, object Size, pace D, object Shape>
void add_offset(const handle& h, const char* call, W where, const Size& size, D duration, Shape shape) {
    if constexpr (Shape::lasting) {
        if (!accept(h, call, where, size, shape.curve)) return;
    } else {
        if (!accept(h, call, where, size, shape)) return;
    }
    ticks length = 0;
    if constexpr (time_span<D>) length = checked_duration(h, duration, call);
    else if constexpr (quaternion<Size>)
        length = length_for(h, call, 0.0, norm(rotation::of(size).shortest_turn()), duration);
    else length = length_for(h, call, 0.0, norm(numbers_of(size)), duration);
    add_step<offset_step<W, Shape>>(h, call, length, std::move(where), size, std::move(shape));
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
