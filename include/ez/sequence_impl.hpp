// The bodies of <ez/sequence.hpp>.
#pragma once

#include <ez/detail/engine_impl.hpp>
#include <ez/timeline/scheduler_impl.hpp>
#include <ez/timeline/scope_impl.hpp>
#include <ez/timeline/selection_impl.hpp>
#include <ez/timeline/sequence_impl.hpp>
#include <ez/timeline/time_group_impl.hpp>
