// What the control calls and queries of a handle or a selection do to one live sequence.
#pragma once

#include <ez/detail/engine/play/ties.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Looks up a sequence that has a playhead of its own, which a nested one has not.
located locate_root(const handle& h, std::string_view call);
/// Gives whether `factor` can be a speed, and reports it if not.
bool accept_speed(scheduler_state* world, double factor);

/// Readies a sequence for a change of pace, so that its values agree with its time. Gives whether it lives.
bool change_pace(scheduler_state& world, sequence_state& root);

void set_paused(scheduler_state& world, sequence_state& root, bool paused);
void set_speed(scheduler_state& world, sequence_state& root, double factor);
void set_unscaled(scheduler_state& world, sequence_state& root);
/// `clock` is that of a `time_group`. One that cannot be joined is reported.
void join_time_group(scheduler_state& world, sequence_state& root, const handle& clock);
void freeze_time_group(scheduler_state& world, std::uint32_t time_group, given_time duration);
/// @{
/// These are in comfort_impl.hpp. After a change of what a sequence obeys, `refit` brings its steps that have started
/// up to date. The others follow as they start.
void set_intensity(scheduler_state& world, std::uint32_t time_group, double factor);
void set_reduced(scheduler_state& world, std::uint32_t time_group, bool reduced);
void refit(scheduler_state& world, sequence_state& s);
void refit_all(scheduler_state& world);
/// @}

/// Has a group follow an outside clock from its present answer on, or with null, real time again. It is in
/// outside_clocks_impl.hpp.
void drive_time_group(scheduler_state& world, std::uint32_t group, outside_clock* driver);

/// For a walk that runs user code, which may spawn and kill.
inline void list_roots(const scheduler_state& world, borrowed<handle>& roots) {
    for (std::uint32_t position = 0; position < world.order.end(); ++position) {
        if (const sequence_state* root = world.order.at(position)) roots.push(world.handles.handle_of(*root));
    }
}

/// Sets the direction, and plays.
void set_direction(scheduler_state& world, sequence_state& root, bool backwards);
void reverse_sequence(scheduler_state& world, sequence_state& root);
void restart_sequence(scheduler_state& world, sequence_state& root);
void complete_sequence(scheduler_state& world, sequence_state& root, bool skips_calls);
/// With a label, `time` is where that is expected.
void seek_sequence(scheduler_state& world, sequence_state& root, ticks time, const step* label);
/// Plays a sequence that no update plays, forwards to a time or until a call pauses it. Gives whether it is at its end.
bool advance_sequence(scheduler_state& world, sequence_state& root, ticks time);
/// Plays any sequence forwards to a time as updates would, even a paused one.
void play_sequence_to(scheduler_state& world, sequence_state& root, ticks time);

/// Seeks to a share of its length, once every step has found its own.
void seek_share(scheduler_state& world, sequence_state& root, double share);

void unloop_sequence(scheduler_state& world, sequence_state& s);
void kill_sequence(scheduler_state& world, sequence_state& s);

/// The length of any sequence, nested or not.
ticks length_of(sequence_state& s) noexcept;
/// Its playhead.
ticks playhead_of(const scheduler_state& world, sequence_state& s) noexcept;

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
