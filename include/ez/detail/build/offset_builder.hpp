// `by`, `punch` and `shake`: checks their arguments, and picks the shape for their types.
#pragma once

#include <ez/detail/build/typed_builder.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <place W, object F, pace D, object E, object Shape>
void add_asked_offset(const handle& h, const char* call, W& where, computed<F>& given, D duration, E curve,
                      Shape shape) {
    using V = value_at<W>;
    if (!accept(h, call, where, given, curve)) return;
    const auto add = [&]<object Pace>(ticks length, Pace rate) {
        using offset = sized_offset<offset_as<V>, Shape, asked_size<V, F, Pace>>;
        detail::add_place_step<offset_step<offset>, false>(h, call, length, where, std::move(curve),
                                                           offset{{}, shape, {{std::move(given.function)}, rate}});
    };
    if constexpr (time_span<D>) add(checked_duration(h, duration, call), fixed_pace{});
    else add(0, accept_pace(h, call, duration) ? duration : per_second{endless});
}

template <place W, object Size, pace D, object E, object Shape>
EZ_DETAIL_INLINE void add_offset(const handle& h, const char* call, W& where, Size& given, D duration, E curve,
                                 Shape shape) {
    using V = value_at<W>;
    if constexpr (can_blend<V>() && !measurable<V> && !has_operators<V>) {
        static_assert(never<V>,
                      "ez: by, punch and shake need a type with +, - and * float, or its numbers. Specialise "
                      "ez::components<T> to give them.");
    } else if constexpr (!require_step<V, Size, D, false>()) {
        return;
    } else if constexpr (is_computed<Size>) {
        detail::add_asked_offset(h, call, where, given, duration, std::move(curve), shape);
    } else {
        using offset = sized_offset<offset_as<V>, Shape>;
        const auto size = size_from<V>(given);
        if (place_traits<W>::is_null(where) || is_empty(curve)) return refuse_null(h, call);
        if (!size) {
            if constexpr (!std::same_as<Size, turn>) return refuse_nan(h, call);
            else
                return refuse(h, errc::bad_value, call,
                              "the turn has no axis or is not a number, so the step is left out. Give it an axis such "
                              "as {0, 1, 0}.");
        }
        ticks length = 0;
        if constexpr (time_span<D>) length = checked_duration(h, duration, call);
        else if (accept_pace(h, call, duration)) length = time_to_add(*size, rate_for(given, duration));
        detail::add_place_step<offset_step<offset>, false>(h, call, length, where, std::move(curve),
                                                           offset{*size, shape});
    }
}

template <place W, object Size, pace D, easing_function E>
void add_by(const handle& h, W where, Size size, D duration, E curve) {
    detail::add_offset(h, "by()", where, size, duration, std::move(curve), by_shape{});
}

inline bool lies_between(float value, float low, float high) noexcept {
    return !is_nan(value) && value >= low && value <= high;
}

inline punch_shape checked_punch(const handle& h, punch_options options) {
    if (lies_between(options.swings, 1e-3F, 1e6F) && lies_between(options.rebound, 0, 1)) return punch_shape{options};
    report_argument(
        h, errc::bad_value, "punch()",
        "the options are out of range, so the defaults are used. Swings must be above 0, and rebound from 0 to 1.");
    return punch_shape{punch_options{}};
}

/// With no seed it takes the scheduler's next, so that two objects do not shake in step.
inline shake_shape checked_shake(const handle& h, shake_options options) {
    if (!lies_between(options.frequency, 1e-3F, 1e6F) || !lies_between(options.fade, 0, 1)) {
        report_argument(
            h, errc::bad_value, "shake()",
            "the options are out of range, so the defaults are used. Frequency must be above 0, and fade from 0 to 1.");
        options = {.seed = options.seed};
    }
    return {options.seed.given ? static_cast<std::uint64_t>(options.seed.value) : next_seed(h), options.frequency,
            options.fade};
}

template <place W, object Size, time_span D>
void add_punch(const handle& h, W where, Size size, D duration, punch_options options) {
    detail::add_offset(h, "punch()", where, size, duration, nothing{}, checked_punch(h, options));
}

template <place W, object Size, time_span D>
void add_shake(const handle& h, W where, Size size, D duration, shake_options options) {
    detail::add_offset(h, "shake()", where, size, duration, nothing{}, checked_shake(h, options));
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
