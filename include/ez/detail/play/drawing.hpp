// Showing the steps that a playhead is in, and finding the cheapest way to go on with that.
#pragma once

#include <ez/detail/play/bindings.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Draws a sequence whose playhead stands still, and runs `on_update`. None of it may be in a batch.
void draw_still(scheduler_state& world, sequence_state& root);
/// Draws a moving sequence that sleeps, and leaves it to the batches and the run list until it wakes.
void draw_and_park(scheduler_state& world, sequence_state& root);
/// Where the start of a track lies on a clock, and how fast it runs.
struct track_timing {
    ticks origin;
    double rate;
};
track_timing timing_of(track& t, track_timing of_root) noexcept;

/// That of a moving root.
EZ_DETAIL_INLINE track_timing timing_of(const sequence_state& root, double velocity) noexcept {
    return {root.synced - (velocity == 1 ? root.time : root.time / velocity), velocity};
}

EZ_DETAIL_INLINE timing timing_of(const step& s, track_timing around, std::uint32_t clock) noexcept {
    if (EZ_DETAIL_LIKELY(around.rate == 1))
        return {around.origin + s.start, 1, static_cast<float>(min_of(s.length, 1e37)), clock};
    return {around.origin + s.start / around.rate, around.rate,
            static_cast<float>(clamped(s.length / around.rate, -1e37, 1e37)), clock};
}

/// Kills what is no longer bound. Gives whether the sequence may be drawn as it stands.
bool may_draw(scheduler_state& world, sequence_state& root);
/// Lets a sequence that is paused, complete or at a gate cost nothing.
void rest(scheduler_state& world, sequence_state& root);
/// An update with no event, for the sequences of the walk's page that have a `draw_list`. It stops early if a
/// callback changes the page.
void draw_lists(scheduler_state& world, std::uint64_t lanes);

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
