// The bodies of all the engine's functions that are not templates.
#pragma once

#include <ez/detail/build/replacing_impl.hpp>
#include <ez/detail/build/stagger_impl.hpp>
#include <ez/detail/build/steps_impl.hpp>
#include <ez/detail/play/bindings_impl.hpp>
#include <ez/detail/play/controls_impl.hpp>
#include <ez/detail/play/lifetime_impl.hpp>
#include <ez/detail/play/moving_impl.hpp>
#include <ez/detail/play/scheduler_calls_impl.hpp>
#include <ez/detail/play/update_impl.hpp>
#include <ez/detail/store/pool_impl.hpp>
#include <ez/detail/values/offset_shapes_impl.hpp>
#include <ez/detail/values/spring_shape_impl.hpp>
