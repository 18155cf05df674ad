// Following a goal with no state but the value.
#pragma once

#include <ez/sequence/scheduler.hpp>
#include <ez/value/lerp.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Gives `value` after it has gone towards `goal` for `dt`, halving its distance in each `time`. That is the same at
/// any frame rate. It blends as `lerp` does, so angles go the short way. Bad input goes to the default scheduler's
/// handler.
template <blendable T, time_span D>
[[nodiscard]] T damp(const T& value, const std::type_identity_t<T>& goal, half_life time, D dt) {
    const detail::given_time frame{dt};
    if (!frame.valid() || detail::has_nan(goal)) {
        detail::report_to_default(errc::bad_value, "damp()",
                                  "dt is negative, or it or the goal is NaN, so the value stays. Check how they were "
                                  "computed.");
        return value;
    }
    if (!detail::is_valid(time)) {
        detail::report_to_default(errc::bad_duration, "damp()", detail::bad_half_life);
        return goal;
    }
    return ez::lerp(value, goal, static_cast<float>(-detail::math::expm1(-detail::law_of(time).drag * frame.seconds)));
}

/// @cond
template <blendable T, time_span Time, time_span D>
T damp(const T& value, const std::type_identity_t<T>& /*goal*/, Time /*time*/, D /*dt*/) {
    static_assert(detail::never<T>, "ez: say what the time means: damp(value, goal, ez::half_life{seconds}, dt).");
    return value;
}
/// @endcond

}}  // namespace ez
EZ_DETAIL_END_EXACT
