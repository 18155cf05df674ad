// Immediate mode: values that are asked for in every frame, and move by themselves when their goal changes.
#pragma once

#include <ez/detail/immediate/calls.hpp>
#include <ez/ez.hpp>
#include <ez/immediate/presence.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// @{
/// The function of the same name on `default_scheduler()`.
template <detail::object T, detail::approach P = spring_params, easing_function E = detail::linear_curve>
[[nodiscard]] T animate(detail::key_argument name, const T& goal, const P& how, const E& curve = {}) {
    return default_scheduler().animate(name, goal, how, curve);
}

template <detail::object T, detail::approach P = spring_params, easing_function E = detail::linear_curve>
[[nodiscard]] T animate_from(detail::key_argument name, const std::type_identity_t<T>& first, const T& goal,
                             const P& how, const E& curve = {}) {
    return default_scheduler().animate_from(name, first, goal, how, curve);
}

template <place W, detail::end_for<value_at<W>> Goal = value_at<W>, detail::approach P = spring_params,
          easing_function E = detail::linear_curve>
void towards(W where, Goal goal, const P& how, E curve = {}, detail::spawn_site site = EZ_DETAIL_CALLER) {
    default_scheduler().towards(std::move(where), std::move(goal), how, std::move(curve), site);
}
/// @}

}}  // namespace ez
EZ_DETAIL_END_EXACT
