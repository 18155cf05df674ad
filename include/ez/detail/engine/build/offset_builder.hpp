// `by`, `punch` and `shake`: checks their arguments, and picks their kind.
#pragma once

#include <ez/detail/engine/build/owner_builder.hpp>
#include <optional>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The size of an offset on a `T`. Numbers are doubles, since `T` may have no sign.
template <object T>
using offset_size = std::conditional_t<measurable<T>, std::array<double, freedom_in<T>()>, T>;

/// A size that is given as those numbers.
template <object T>
struct signed_size {
    offset_size<T> numbers;
};

/// The size for a place of type `V`, or none if it is not a number.
template <object V, object Size>
std::optional<offset_size<V>> size_from(Size given) {
    if constexpr (std::same_as<Size, turn>) {
        const axis_angle by = add_scaled({}, given.axis, given.angle / norm(given.axis));
        return is_finite(norm(by)) ? std::optional{by} : std::nullopt;
    } else if constexpr (std::same_as<Size, signed_size<V>>) {
        return has_nan(given.numbers) ? std::nullopt : std::optional{given.numbers};
    } else if constexpr (std::same_as<Size, three_numbers<V>>) {
        return has_nan(given.size) ? std::nullopt : std::optional{given.size};
    } else if constexpr (number<Size> && (std::integral<V> || one_number_for<Size, V> ||
                                          (wraps_number<V> && !std::convertible_to<Size, V>))) {
        if (is_nan(given)) return {};
        offset_size<V> all;
        if constexpr (std::integral<scalar_of<V>>)
            all.fill(static_cast<double>(shifted(std::int64_t{0}, static_cast<double>(given))));
        else all.fill(static_cast<double>(static_cast<scalar_of<V>>(given)));
        if constexpr (translucent<V>) all[stored_index<V>(3)] = 0;
        return all;
    } else {
        const V value = as_end<V>(std::move(given));
        if (has_nan(value)) return {};
        if constexpr (quaternion<V>) {
            // Half a turn keeps its axis, though rounding may have put it just past half.
            rotation whole = rotation::of(value);
            if (abs_of(whole.w) < 1e-6) whole.w = 0;
            return whole.shortest_turn();
        } else if constexpr (measurable<V>) {
            return numbers_of(value);
        } else {
            return value;
        }
    }
}

/// The length of a `by` at a speed, which has the unit of the size that it goes with.
template <object Size, std::size_t Count>
ticks time_to_add([[maybe_unused]] const Size& given, const std::array<double, Count>& size, double speed) noexcept {
    if constexpr (std::same_as<Size, turn>) speed *= given.unit;
    return time_to_cover(norm(size), speed);
}

/// A size that is computed.
template <object V, object F>
struct asked_size {
    static constexpr bool asks = true;

    aim_result aim(void* cell) {
        const auto given = fn();
        const auto size = size_from<V>(given);
        if constexpr (measurable<V>) length = speed == 0 ? length : (size ? time_to_add(given, *size, speed) : 0);
        if (size) put_in(cell, *size);
        return size ? aim_result::given : aim_result::not_a_number;
    }

    F fn;
    double speed;
    ticks length;
};

template <object T, const shape* Form, object Settings, bool FindsLength>
struct offset_kind : step_traits<T> {
    using settings = Settings;
    static constexpr const shape* form = Form;
    static constexpr bool adds = true;
    static constexpr bool uses_start = true;
    static constexpr bool finds_length = FindsLength;
    static constexpr bool pure = measurable<T> && copied_as_bytes<T>;
};

template <const shape* Form, place W, object Size, pace D, object E, object Settings>
void add_offset(const handle& h, const char* call, W& where, Size& given, D duration, E curve,
                const Settings& settings) {
    using V = value_at<W>;
    if constexpr (can_blend<V>() && !measurable<V> && !has_operators<V>) {
        static_assert(never<V>,
                      "ez: by, punch and shake need a type with +, - and * float, or its numbers. Use them on its "
                      "members, or specialise ez::components<T> to give them.");
    } else if constexpr (require_step<V, Size, D, false>()) {
        using kind = offset_kind<offset_as<V>, Form, Settings, is_computed<Size> && !time_span<D>>;
        pace_settings rate;
        if constexpr (is_computed<Size>) {
            if (!accept(h, call, where, given, curve)) return;
            const ticks length = length_for(h, call, duration, rate);
            detail::add_step<kind>(
                h, {call, length, &settings}, where, std::move(curve),
                asked_size<V, decltype(given.function)>{std::move(given.function), rate.speed, length});
        } else {
            const auto size = size_from<V>(given);
            if (place_traits<W>::is_null(where) || is_empty(curve)) return refuse_null(h, call);
            if (!size && !std::same_as<Size, turn>) return refuse_nan(h, call);
            if (!size)
                return refuse(h, errc::bad_value, call,
                              "the turn has no axis or is not a number, so the step is left out. Give it an axis such "
                              "as {0, 1, 0}.");
            ticks length = length_for(h, call, duration, rate);
            if constexpr (!time_span<D>) length = time_to_add(given, *size, rate.speed);
            detail::add_step<kind>(h, {call, length, &settings, nullptr, __builtin_addressof(*size)}, where,
                                   std::move(curve));
        }
    }
}

template <place W, object Size, pace D, easing_function E>
void add_by(const handle& h, W where, Size size, D duration, E curve) {
    if constexpr (std::same_as<D, feel>)
        detail::add_by(h, std::move(where), std::move(size), duration.duration, easing_in<E>(duration));
    else detail::add_offset<&by_shape>(h, "by()", where, size, duration, std::move(curve), by_settings{});
}

inline bool lies_between(float value, float low, float high) noexcept {
    return !is_nan(value) && value >= low && value <= high;
}

inline punch_settings checked_punch(const handle& h, punch_options options) {
    if (!lies_between(options.swings, 1e-3F, 1e6F) || !lies_between(options.rebound, 0, 1)) {
        report_argument(
            h, errc::bad_value, "punch()",
            "the options are out of range, so the defaults are used. Swings must be above 0, and rebound from 0 to 1.");
        options = {};
    }
    // The first peak of the default swings is known.
    return {{}, options.swings, options.rebound, options.swings == punch_options{}.swings ? 0.8181 : 0};
}

/// With no seed it takes the scheduler's next, so that two objects do not shake in step.
inline shake_settings checked_shake(const handle& h, shake_options options) {
    if (!lies_between(options.frequency, 1e-3F, 1e6F) || !lies_between(options.fade, 0, 1)) {
        report_argument(
            h, errc::bad_value, "shake()",
            "the options are out of range, so the defaults are used. Frequency must be above 0, and fade from 0 to 1.");
        options = {.seed = options.seed};
    }
    return {{},
            scramble(options.seed.given ? static_cast<std::uint64_t>(options.seed.value) : next_seed(h)),
            static_cast<double>(options.frequency) / ticks_per_second,
            options.fade};
}

template <place W, object Size, time_span D>
void add_punch(const handle& h, W where, Size size, D duration, punch_options options) {
    detail::add_offset<&punch_shape>(h, "punch()", where, size, duration, nothing{}, checked_punch(h, options));
}

template <place W, object Size, time_span D>
void add_shake(const handle& h, W where, Size size, D duration, shake_options options) {
    detail::add_offset<&shake_shape>(h, "shake()", where, size, duration, nothing{}, checked_shake(h, options));
}

// `jump`: a straight line with parabolas on it.

template <measurable T, time_span D>
struct jump_step {
    static constexpr bool fixed_duration = true;
    static constexpr bool incremental = true;
    static constexpr bool travels = true;

    displacement<T> rise;
    D time;
    double hops;
    std::optional<T> from{};
    std::optional<T> to{};

    void aim(const T& end) { to = end; }
    void start(const T& found) { from = found; }
    [[nodiscard]] D duration() const noexcept { return time; }
    [[nodiscard]] const T& end() const noexcept { return *to; }

    [[nodiscard]] T sample(float seconds) const {
        if (seconds <= 0) return *from;
        const double progress = min_of(static_cast<double>(seconds) / to_seconds(time), 1.0);
        const double hop = progress * hops - floor_of(progress * hops);
        return displaced(
            *from, add_scaled(add_scaled({}, displacement_between(*from, *to), progress), rise, 4 * hop * (1 - hop)));
    }
};

template <place W, object End, object Rise, time_span D>
void add_jump(const handle& h, W where, End end, Rise rise, D duration, double hops) {
    using V = value_at<W>;
    if constexpr (!measurable<V> || quaternion<V>) {
        static_assert(never<V>,
                      "ez: jump() needs a number or a vector. Specialise ez::components<T> to give its numbers.");
    } else {
        const std::optional<displacement<V>> up = size_from<V>(std::move(rise));
        if (!up) return refuse_nan(h, "jump()");
        if (hops < 0) {
            report_argument(h, errc::bad_value, "jump()",
                            "the number of hops is negative, so it hops once. Pass a count from 0 up.");
            hops = 1;
        }
        detail::add_aimed(h, "jump()", std::move(where), jump_step<V, D>{*up, duration, hops}, std::move(end));
    }
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
