// Checks the arguments of the steps that write values, and picks the step for their types.
#pragma once

#include <ez/timeline/builder.hpp>
#include <ez/timeline/steps/motion.hpp>
#include <ez/timeline/steps/offset.hpp>
#include <ez/timeline/steps/offset_shapes.hpp>
#include <ez/timeline/steps/private_offset.hpp>
#include <ez/timeline/steps/spring.hpp>
#include <ez/timeline/steps/to.hpp>

namespace ez::detail {

/// Gives whether a step can use these arguments, and reports if not.
template <place W, object End, object E>
EZ_DETAIL_INLINE bool accept(const handle& h, const char* call, const W& where, const End& end, const E& curve) {
    bool null = place_traits<W>::is_null(where) || is_empty(curve);
    bool nan = false;
    if constexpr (std::same_as<End, value_at<W>>) nan = has_nan(end);
    else null = null || end.target == nullptr;
    if (null) refuse_null(h, call);
    else if (nan) refuse_nan(h, call);
    return !null && !nan;
}

inline bool accept_pace(const handle& h, const char* call, per_second rate) {
    if (!is_nan(rate.speed) && rate.speed > 0) return true;
    report(locate(h).world, errc::bad_duration, call,
           "per_second() is zero, negative or NaN, so the step takes no time. Pass a speed above 0.");
    return false;
}

/// The length of a step that goes a known way.
template <object T, pace D>
ticks length_of(const handle& h, const char* call, [[maybe_unused]] const T& from, [[maybe_unused]] const T& to,
                D duration) {
    if constexpr (time_span<D>) return checked_duration(h, duration, call);
    else return accept_pace(h, call, duration) ? time_to_cover(from, to, duration) : 0;
}

template <object T>
const T& present_value(const T& end) noexcept {
    return end;
}

template <object T>
const T& present_value(const follow<T>& end) noexcept {
    return *end.target;
}

template <place W, object End, pace D, easing_function E>
EZ_DETAIL_INLINE void add_to(const handle& h, const char* call, W where, End end, D duration, E curve) {
    if (!accept(h, call, where, end, curve)) return;
    if constexpr (time_span<D>) {
        const ticks length = checked_duration(h, duration, call);
        value_at<W> placeholder = present_value(end);
        add_step<to_step<W, End, E, fixed_pace>>(h, call, length, std::move(where), std::move(placeholder),
                                                 std::move(end), std::move(curve), fixed_pace{});
    } else {
        if (!accept_pace(h, call, duration))
            return add_to(h, call, std::move(where), std::move(end), 0, std::move(curve));
        if (!locate_for(h, call)) return;
        // Until the step starts, the value as it is now gives the best guess at its length.
        const value_at<W> guess = place_traits<W>::read(where);
        const ticks length = time_to_cover(guess, present_value(end), duration);
        stage& world = *h.home->world;
        auto* made = world.memory.make<to_step<W, End, E, per_second>>(std::move(where), guess, std::move(end),
                                                                       std::move(curve), duration);
        made->unmeasured = true;
        append_to(h, world, *made, length, call);
    }
}

template <place W, pace D, easing_function E>
void add_from(const handle& h, W where, const value_at<W>& first, D duration, E curve) {
    using T = value_at<W>;
    if (!accept(h, "from()", where, first, curve) || !locate_for(h, "from()")) return;
    stage& world = *h.home->world;
    T found = place_traits<W>::read(where);
    if constexpr (std::is_pointer_v<W>) found = under_offsets(world, where);
    const ticks length = length_of(h, "from()", first, found, duration);
    if constexpr (std::is_pointer_v<W>) write_under_offsets(world, where, first);
    else place_traits<W>::write(where, first);
    auto* made = world.memory.make<to_step<W, T, E, fixed_pace>>(std::move(where), first, std::move(found),
                                                                 std::move(curve), fixed_pace{});
    made->captured = true;
    append_to(h, world, *made, length, "from()");
}

template <place W>
void add_spring(const handle& h, W where, const value_at<W>& end, spring_params params) {
    if (!accept(h, "spring()", where, end, params)) return;
    if (!is_valid(params)) {
        report(locate(h).world, errc::bad_value, "spring()",
               "the parameters are out of range, so the default spring is used. Stiffness and mass must be above 0, "
               "and damping from 0 up.");
        params = {};
    }
    add_step<spring_step<W>>(h, "spring()", 0, std::move(where), end, params);
}

template <place W, pace D, object Shape>
void add_offset(const handle& h, const char* call, W where, const value_at<W>& size, D duration, Shape shape) {
    using T = value_at<W>;
    if constexpr (Shape::lasting) {
        if (!accept(h, call, where, size, shape.curve)) return;
    } else {
        if (!accept(h, call, where, size, shape)) return;
    }
    ticks length = 0;
    if constexpr (time_span<D>) length = checked_duration(h, duration, call);
    else if constexpr (quaternion<T>)
        length = length_of(h, call, 0.0, norm(rotation::of(size).shortest_turn()), duration);
    else length = length_of(h, call, 0.0, norm(numbers_of(size)), duration);
    if constexpr (std::is_pointer_v<W> && flat<T> && !quaternion<T>)
        add_step<offset_step<T, Shape>>(h, call, length, where, size, std::move(shape));
    else add_step<private_offset_step<W, Shape>>(h, call, length, std::move(where), size, std::move(shape));
}

}  // namespace ez::detail
