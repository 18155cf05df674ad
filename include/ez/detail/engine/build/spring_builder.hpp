// `spring`, `chase` and `fling`: checks their arguments, and picks their kind.
#pragma once

#include <ez/detail/engine/build/owner_builder.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Gives the law of the default spring, and reports, if the parameters are out of range.
inline spring_law checked_law(const handle& h, const char* call, const spring_params& params) {
    if (is_valid(params)) return law_of(params);
    report_argument(h, errc::bad_value, call,
                    "the parameters are out of range, so the default spring is used. Stiffness and mass must be above "
                    "0, and damping from 0 up.");
    return law_of(spring_params{});
}

inline spring_law checked_law(const handle& h, const char* call, half_life time) {
    if (is_valid(time)) return law_of(time);
    report_argument(h, errc::bad_duration, call, bad_half_life);
    return law_of(half_life{0});
}

/// Gives whether a velocity can be that of a value with so many numbers, and reports if not.
inline bool accept_velocity(const handle& h, const char* call, const per_component& given, std::size_t count) {
    bool usable = given.fits(count);
    for (const double one : given.numbers) usable = usable && is_finite(one);
    if (!usable)
        report_argument(h, errc::bad_value, call,
                        given.fits(count)
                            ? "the velocity is NaN or infinite, so it counts as zero. Check how it was computed."
                            : "the velocity has another count of numbers than the value, so it counts as zero. Pass "
                              "one for each component.");
    return usable;
}

/// Where number `i` of a velocity or a bound lies among those that steps see.
template <measurable T>
constexpr std::size_t part_index(std::size_t i) noexcept {
    if constexpr (quaternion<T>) return i;
    else return stored_index<T>(i);
}

template <measurable T, const shape* Form, bool Follows>
struct spring_kind : step_traits<T> {
    using settings = with_parts<spring_settings, double, freedom_of<T>>;
    static constexpr const shape* form = Form;
    static constexpr std::size_t numbers = 5 * freedom_of<T>;
    static constexpr bool uses_start = Follows;
    static constexpr bool finds_length = true;
    static constexpr bool pure = copied_as_bytes<T>;
    static constexpr travel travels = travel::always;
};

template <place W, object End, object Pace>
void add_spring(const handle& h, const char* call, W where, End given, Pace params, const velocity* first) {
    using V = value_at<W>;
    if constexpr (require_step<V, End, spring_params, true>()) {
        if (!accept_as_integer<W>(h, call, given)) return;
        auto end = as_end<V>(std::move(given));
        if (!accept(h, call, where, end, params)) return;
        using kind = spring_kind<blended_as<V>, &spring_shape, follows_a<End, V>>;
        typename kind::settings settings{{checked_law(h, call, params)}, {}};
        settings.own.has_velocity = first != nullptr;
        if (first != nullptr && accept_velocity(h, call, first->units, freedom_of<V>)) {
            for (std::size_t i = 0; i < freedom_of<V>; ++i) settings.parts[part_index<V>(i)] = first->units[i];
        }
        detail::add_step_to<kind>(h, {call, 0, &settings}, where, nothing{}, end);
    }
}

template <measurable T>
struct chase_kind : spring_kind<T, &chase_shape, true> {
    static constexpr bool finds_length = false;
};

template <place W, object End, object Pace>
void add_chase(const handle& h, W where, End leader, Pace how) {
    using V = value_at<W>;
    if constexpr (!follows_a<End, V>) {
        static_assert(never<V>, "ez: chase() needs something to follow: chase(&x, ez::follow(&leader)).");
    } else if constexpr (require_step<V, End, spring_params, true>()) {
        if (!accept(h, "chase()", where, leader, nothing{})) return;
        using kind = chase_kind<blended_as<V>>;
        const typename kind::settings settings{{checked_law(h, "chase()", how)}, {}};
        detail::add_step_to<kind>(h, {"chase()", endless, &settings}, where, nothing{}, leader);
    }
}

/// Puts right what is out of range for a value with so many numbers, and reports it.
EZ_DETAIL_COLD inline void check_fling(const handle& h, fling_options& options, std::size_t count) {
    const auto put_right = [&](bool is_right, auto& option, auto usual, const char* text) {
        if (is_right) return;
        option = usual;
        report_argument(h, errc::bad_value, "fling()", text);
    };
    const fling_options usual;
    bool bounded = options.min.fits(count) && options.max.fits(count);
    bool snaps = options.snap.fits(count);
    for (std::size_t i = 0; i < count; ++i) {
        bounded = bounded && !is_nan(options.min[i]) && !is_nan(options.max[i]) && options.min[i] <= options.max[i] &&
                  options.min[i] < endless && options.max[i] > -endless;
        snaps = snaps && is_finite(options.snap[i]) && options.snap[i] >= 0;
    }
    put_right(is_finite(options.friction) && options.friction > 0, options.friction, usual.friction,
              "the friction is zero, negative, NaN or infinite, so the default of 4.2 is used. Pass one above 0.");
    if (!bounded) options.min = usual.min;
    put_right(bounded, options.max, usual.max,
              "min is above max, or one of them is NaN or has another count of numbers than the value, so there are "
              "no bounds. Pass a min that is no more than its max.");
    put_right(snaps, options.snap, usual.snap,
              "snap is negative, NaN or infinite, or has another count of numbers than the value, so it is left out. "
              "Pass the distance between two stops.");
}

template <measurable T>
struct fling_kind : step_traits<T> {
    using settings = with_parts<fling_settings, fling_part, freedom_of<T>>;
    static constexpr const shape* form = &fling_shape;
    static constexpr std::size_t numbers = freedom_of<T>;
    static constexpr bool finds_length = true;
    static constexpr bool pure = copied_as_bytes<T>;
    static constexpr travel travels = travel::always;

    static void read(const void* cell, double* row) {
        if constexpr (quaternion<T>) put_in(row, displacement<T>{});
        else put_in(row, numbers_of(value_in<T>(cell)));
    }

    static void write(void* cell, const double* row) {
        if constexpr (quaternion<T>) functions_of<T>::displace(cell, row);
        else put_in(cell, from_numbers(value_in<displacement<T>>(row), value_in<T>(cell)));
    }
};

template <place W>
void add_fling(const handle& h, W where, const per_component& first, fling_options options) {
    using V = value_at<W>;
    if constexpr (!measurable<V>) {
        static_assert(never<V>,
                      "ez: fling() needs a number or a vector. Specialise ez::components<T> to give its numbers.");
    } else {
        if (place_traits<W>::is_null(where)) return refuse_null(h, "fling()");
        const bool moves = accept_velocity(h, "fling()", first, freedom_of<V>);
        check_fling(h, options, freedom_of<V>);
        using kind = fling_kind<blended_as<V>>;
        const spring_law bounce = checked_law(h, "fling()", options.bounce);
        typename kind::settings settings{{bounce, static_cast<double>(options.friction), &kind::read, &kind::write},
                                         {}};
        for (std::size_t i = 0; i < freedom_of<V>; ++i) {
            settings.parts[part_index<V>(i)] = {moves ? first[i] : 0, max_of(options.min[i], -endless),
                                                min_of(options.max[i], endless), options.snap[i]};
        }
        detail::add_step<kind>(h, {"fling()", 0, &settings}, where, nothing{});
    }
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
