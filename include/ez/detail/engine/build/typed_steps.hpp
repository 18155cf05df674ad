// The steps whose code depends on the types that they are given. They are only declared here, so that a file which
// holds handles need not read that code. It is in the files of this folder that <ez/sequence.hpp> includes.
#pragma once

#include <ez/detail/engine/build/arguments.hpp>
#include <ez/detail/engine/store/handle.hpp>
#include <ez/step/options.hpp>
#include <ez/step/velocity.hpp>
#include <ez/value/traits.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <object F>
EZ_DETAIL_INLINE void add_tween(const handle& h, given_time duration, F& fn);

template <motion M, object F>
void add_motion_callback(const handle& h, M played, F fn);

template <motion M, place W>
void add_motion(const handle& h, M played, W where);

template <place W, object S>
void add_custom(const handle& h, const char* call, W where, S own);

template <place W, object S, object End>
void add_aimed(const handle& h, const char* call, W where, S own, End given);

template <place W, object Value>
void add_set(const handle& h, W where, Value value);

template <place W, object End, object Rise, time_span D>
void add_jump(const handle& h, W where, End end, Rise rise, D duration, double hops);

/// `on_turn` may be `nullptr` itself, for none.
template <place W, object P, object F>
void add_along(const handle& h, W where, P way, F on_turn);

template <travel Travels = travel::by_type, place W, object End, pace D, easing_function E>
EZ_DETAIL_INLINE void add_to(const handle& h, const char* call, W where, End given, D duration, E curve);

template <place W, object Start, pace D, easing_function E>
void add_from(const handle& h, W given_place, Start given, D duration, E curve);

template <place W, object Start, object End, pace D, easing_function E>
void add_from_to(const handle& h, W given_place, Start given_start, End given_end, D duration, E curve);

template <place W, object End, object Pace>
void add_spring(const handle& h, const char* call, W where, End given, Pace params, const velocity* first);

template <place W, object End, object Pace>
void add_chase(const handle& h, W where, End leader, Pace how);

template <place W>
void add_fling(const handle& h, W where, const per_component& first, fling_options options);

template <place W, object Size, pace D, easing_function E>
void add_by(const handle& h, W where, Size size, D duration, E curve);

template <place W, object Size, time_span D>
void add_punch(const handle& h, W where, Size size, D duration, punch_options options);

template <place W, object Size, time_span D>
void add_shake(const handle& h, W where, Size size, D duration, shake_options options);

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
