// The bodies of <ez/sequence.hpp>.
#pragma once

#include <ez/detail/engine_impl.hpp>
#include <ez/detail/sequence/scheduler_impl.hpp>
#include <ez/detail/sequence/scope_impl.hpp>
#include <ez/detail/sequence/selection_impl.hpp>
#include <ez/detail/sequence/sequence_impl.hpp>
#include <ez/detail/sequence/time_group_impl.hpp>
