// The bodies of all the engine's functions that are not templates.
#pragma once

#include <ez/detail/batch/batch_shape_impl.hpp>
#include <ez/detail/build/groups_impl.hpp>
#include <ez/detail/build/place_builder_impl.hpp>
#include <ez/detail/build/stagger_impl.hpp>
#include <ez/detail/build/steps_impl.hpp>
#include <ez/detail/play/bindings_impl.hpp>
#include <ez/detail/play/controls_impl.hpp>
#include <ez/detail/play/drawing_impl.hpp>
#include <ez/detail/play/jumps_impl.hpp>
#include <ez/detail/play/lifetime_impl.hpp>
#include <ez/detail/play/pile_ups_impl.hpp>
#include <ez/detail/play/player_impl.hpp>
#include <ez/detail/play/scheduler_calls_impl.hpp>
#include <ez/detail/play/skipping_impl.hpp>
#include <ez/detail/play/update_impl.hpp>
#include <ez/detail/program/playhead_impl.hpp>
#include <ez/detail/store/pool_impl.hpp>
#include <ez/detail/write/access_impl.hpp>
#include <ez/detail/write/moving_impl.hpp>
#include <ez/detail/write/offsets_impl.hpp>
#include <ez/detail/write/ownership_impl.hpp>
#include <ez/detail/write/replacing_impl.hpp>
#include <ez/detail/write/sharing_impl.hpp>
