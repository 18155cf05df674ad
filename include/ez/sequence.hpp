// Sequences, schedulers, scopes and curves: what gameplay code needs, and quicker to compile than <ez/ez.hpp>.
#pragma once

#include <ez/detail/engine/build/offset_builder.hpp>
#include <ez/detail/engine/build/spring_builder.hpp>
#include <ez/detail/sequence/value_calls.hpp>
#include <ez/easing/feel.hpp>
#include <ez/fwd.hpp>
#include <ez/place/animated.hpp>
#include <ez/sequence/scope.hpp>
#include <ez/step/stagger.hpp>

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_CORE)
#include <ez/detail/engine/build/groups_impl.hpp>
#include <ez/detail/engine/build/steps_impl.hpp>
#include <ez/detail/engine/build/value_steps_impl.hpp>
#include <ez/detail/engine/play/comfort_impl.hpp>
#include <ez/detail/engine/play/controls_impl.hpp>
#include <ez/detail/engine/play/lifetime_impl.hpp>
#include <ez/detail/engine/play/outside_clocks_impl.hpp>
#include <ez/detail/engine/play/scheduler_calls_impl.hpp>
#include <ez/detail/engine/play/stopping_impl.hpp>
#include <ez/detail/engine/play/ties_impl.hpp>
#include <ez/detail/engine/play/update_impl.hpp>
#include <ez/detail/engine/store/pool_impl.hpp>
#include <ez/detail/engine/values/fling_shape_impl.hpp>
#include <ez/detail/engine/values/shapes_impl.hpp>
#include <ez/detail/engine/values/spring_shapes_impl.hpp>
#include <ez/detail/sequence/scheduler_impl.hpp>
#include <ez/detail/sequence/scope_impl.hpp>
#include <ez/detail/sequence/selection_impl.hpp>
#include <ez/detail/sequence/sequence_impl.hpp>
#include <ez/detail/sequence/time_group_impl.hpp>
#endif
