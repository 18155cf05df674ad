// One frame: the clocks, the ties, the lanes, and then every awake sequence in spawn order.
#pragma once

#include <ez/detail/engine/play/ties.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// `run_kernels` evaluates the lanes, on whichever threads it likes.
void update_scheduler(scheduler_state& world, given_time dt, function_ref<> run_kernels);

/// Gives a sequence whose gate has opened a visit from that instant. With `late`, it waits until all others
/// have had theirs, since one of those may open it at an earlier instant.
void queue_extra_visit(scheduler_state& world, sequence_state& root, const birth& start, ticks when, bool late);
void play_extra_visits(scheduler_state& world) noexcept;

void reserve_scheduler(scheduler_state& world, std::size_t count);
/// Not from within a call.
void shrink_scheduler(scheduler_state& world);

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
