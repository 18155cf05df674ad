// The bodies of all the engine's functions that are not templates.
#pragma once

#include <ez/detail/engine/build/replacing_impl.hpp>
#include <ez/detail/engine/build/stagger_impl.hpp>
#include <ez/detail/engine/build/steps_impl.hpp>
#include <ez/detail/engine/play/bindings_impl.hpp>
#include <ez/detail/engine/play/controls_impl.hpp>
#include <ez/detail/engine/play/lifetime_impl.hpp>
#include <ez/detail/engine/play/moving_impl.hpp>
#include <ez/detail/engine/play/scheduler_calls_impl.hpp>
#include <ez/detail/engine/play/update_impl.hpp>
#include <ez/detail/engine/store/pool_impl.hpp>
#include <ez/detail/engine/values/offset_shapes_impl.hpp>
#include <ez/detail/engine/values/shapes_impl.hpp>
