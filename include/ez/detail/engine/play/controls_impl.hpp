// The bodies of controls.hpp.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/player.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// How many jumps may be started from within each other's callbacks.
inline constexpr std::uint32_t deepest_call = 256;

EZ_DETAIL_BODY located locate_root(const handle& h, std::string_view call) {
    const located at = locate(h);
    if (!at || !at.state->is_nested()) return at;
    report(at.world, errc::bad_nesting, call,
           "this sequence is nested, so its parent plays it. Make the call on the parent.", at.state);
    return {};
}

EZ_DETAIL_BODY bool accept_speed(scheduler_state* world, double factor) {
    if (is_finite(factor) && factor >= 0) return true;
    report(world, errc::bad_value, "speed()",
           "the factor is negative, NaN or infinite, so it is ignored. To play backwards, use reverse().");
    return false;
}

EZ_DETAIL_BODY bool change_pace(scheduler_state& world, sequence_state& root) {
    if (world.walking && root.has_lanes && manner_of_kill(world, root) == ending::killed && root.live) {
        wake(world, root);
        borrowed<step*> active{world.step_stack};
        list_active(root, active);
        for (std::size_t i = 0; i < active.size(); ++i) {
            if (motion_step* value = as_value(*active[i])) undo_early_write(world, root, *value);
        }
    }
    if (!root.live) return false;
    mark_dirty(world, root);
    world.sync(root);
    return true;
}

EZ_DETAIL_BODY void set_paused(scheduler_state& world, sequence_state& root, bool paused) {
    if (root.paused == paused || !change_pace(world, root)) return;
    root.paused = paused;
    if (root.side != nullptr && root.side->gate != nullptr) root.side->gate->sequence_changed();
}

EZ_DETAIL_BODY void set_speed(scheduler_state& world, sequence_state& root, double factor) {
    if (accept_speed(&world, factor) && change_pace(world, root)) root.speed = exact_factor(factor);
}

EZ_DETAIL_BODY void set_unscaled(scheduler_state& world, sequence_state& root) {
    if (!root.is_unscaled() && change_pace(world, root)) change_clock(world, root, root.time_group(), true);
}

EZ_DETAIL_BODY void join_time_group(scheduler_state& world, sequence_state& root, const handle& clock) {
    if (clock.world() == nullptr) {
        report(&world, errc::bad_group, "group()",
               "the time group was moved from, or its scheduler is gone, so the sequence does not join it. Make a new "
               "group.",
               &root);
    } else if (clock.world() != &world) {
        report(&world, errc::bad_group, "group()",
               "the time group belongs to another scheduler, so the sequence does not join it. Make the group with "
               "this one: ez::time_group{scheduler}.",
               &root);
    } else if (root.time_group() != clock.slot) {
        // A new sequence has nothing to take out of the lanes.
        if ((root.started || root.paused) && !change_pace(world, root)) return;
        change_clock(world, root, clock.slot, root.is_unscaled());
        if (root.started) refit(world, root);
    }
}

EZ_DETAIL_BODY void freeze_time_group(scheduler_state& world, std::uint32_t time_group, given_time duration) {
    ticks& left = world.clocks.group(time_group).freeze;
    if (duration.valid() && !is_endless(duration_ticks(duration))) left = max_of(left, duration_ticks(duration));
    else
        report(&world, errc::bad_duration, "freeze()",
               "the time is negative, NaN or infinite, so it is ignored. To stop for good, use pause() or speed(0).");
}

EZ_DETAIL_BODY void set_direction(scheduler_state& world, sequence_state& root, bool backwards) {
    // A tie that is asked on the way may kill it.
    as_call(world, [&] {
        if (root.reversed != backwards) reverse_sequence(world, root);
        if (root.live) set_paused(world, root, false);
    });
}

EZ_DETAIL_BODY void reverse_sequence(scheduler_state& world, sequence_state& root) {
    if (!change_pace(world, root)) return;
    root.reversed = !root.reversed;
    root.completed = root.held = false;
    step_context reversal{world, root, root, nullptr, play_mode::seek};
    take_values_back(reversal);
    if (!world.losers.empty()) as_call(world, [&] { tell_losers(world); });
}

/// Runs `fn(player)` as one public call, named `call` in errors. A jump that is under way gives up.
template <callable<player&> F>
void make_jump(scheduler_state& world, sequence_state& root, std::string_view call, play_mode mode, F fn) {
    if (world.depth > deepest_call) {
        return report(&world, errc::runaway, call,
                      "callbacks are calling each other without end, so this call is left out. Look for one that seeks "
                      "or completes its own sequence.",
                      &root);
    }
    as_call(world, [&] {
        const bool clean = world.attempt([&] {
            for (step_context* at = world.player; at != nullptr; at = at->outer)
                at->superseded = at->superseded || &at->root == &root;
            if (!change_pace(world, root)) return;
            root.started = true;
            root.synced = min_of(root.synced, world.now(root.clock));
            player moving{world, root, root, mode};
            fn(moving);
        });
        root.jumped = true;
        if (!clean) end_now(world, root, ending::killed);
        tell_losers(world);
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void restart_sequence(scheduler_state& world, sequence_state& root) {
    make_jump(world, root, "restart()", play_mode::seek, [&](player& moving) {
        root.reversed = false;
        root.rewound = true;
        set_paused(world, root, false);
        moving.rewind();
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void complete_sequence(scheduler_state& world, sequence_state& root, bool skips_calls) {
    if (root.completed) return;
    make_jump(world, root, "complete()", play_mode::complete, [&](player& moving) {
        moving.skips_calls = skips_calls;
        moving.complete();
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void seek_sequence(scheduler_state& world, sequence_state& root, ticks time,
                                                 const step* label) {
    make_jump(world, root, "seek()", play_mode::seek, [&](player& moving) { moving.seek(time, label); });
}

EZ_DETAIL_BODY bool advance_sequence(scheduler_state& world, sequence_state& root, ticks time) {
    bool is_at_end = false;
    root.paused = false;
    make_jump(world, root, "update()", play_mode::advance,
              [&](player& moving) { is_at_end = moving.play_to(time) == halt::at_end; });
    return is_at_end;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void play_sequence_to(scheduler_state& world, sequence_state& root, ticks time) {
    make_jump(world, root, "advance_to()", play_mode::advance, [&](player& moving) {
        const bool was_paused = root.paused;
        root.paused = root.held = false;
        moving.advance_to(time, was_paused);
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void seek_share(scheduler_state& world, sequence_state& root, double share) {
    as_call(world, [&] {
        bool is_guessed = false;
        each_within(root, [&](const step& s) { is_guessed = is_guessed || (!s.is_compound() && !has_length(s)); });
        if (is_guessed && share > 0 && !is_endless(length_of(root))) seek_sequence(world, root, endless, nullptr);
        if (!root.live) return;
        const ticks length = length_of(root);
        if (!is_endless(length) || share == 0)
            return seek_sequence(world, root, floor_of(share * length + 0.5), nullptr);
        report(&world, errc::bad_value, "progress()",
               "this sequence has no end, so it has no such share. Use seek(seconds).", &root);
    });
}

/// Ends the outermost loops that are playing, or with `upcoming`, the first that is still to come.
EZ_DETAIL_COLD inline bool end_loops(const compound& around, ticks time, bool upcoming, bool playing) noexcept {
    const auto end_with_this_pass = [time](loop_step& loop) {
        loop.count = min_of(loop.count, phase_at(loop, time) == phase::active ? loop.pass + 1 : 1);
    };
    bool found = false;
    around.each([&](step& s) {
        if (!s.is_compound()) return;
        const phase where = phase_at(static_cast<compound&>(s), time);
        if (upcoming ? found || (playing && where == phase::done) : where != phase::active) return;
        // A block that plays once, such as a clip, is no loop to end.
        loop_step* loop = as_loop(s);
        if (loop == nullptr || loop->count == 1) {
            found = end_loops(static_cast<compound&>(s), time, upcoming, where == phase::active) || found;
            return;
        }
        end_with_this_pass(*loop);
        each_within(*loop, [&](step& inner) {
            if (as_loop(inner) != nullptr && is_endless(as_loop(inner)->count)) end_with_this_pass(*as_loop(inner));
        });
        found = true;
    });
    return found;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void unloop_sequence(scheduler_state& world, sequence_state& s) {
    sequence_state& root = root_of(s);
    lay_out_all(root);
    const ticks time = root.started ? world.time_of(root) : -1;
    if (!end_loops(s, time, false, true)) end_loops(s, time, true, true);
    if (s.side != nullptr) s.side->open_loop = nullptr;
    note_change(world, root);
    refit(world, s);
}

EZ_DETAIL_BODY void kill_sequence(scheduler_state& world, sequence_state& s) {
    end_together(world, [&] { stop(world, s, manner_of_kill(world, s)); });
}

EZ_DETAIL_BODY ticks length_of(sequence_state& s) noexcept {
    const ticks whole = lay_out_all(root_of(s));
    if (!s.is_nested()) return whole;
    return !root_of(s).stale && is_reached(s) && is_laid_out(s) ? s.reach : plan(s);
}

EZ_DETAIL_BODY ticks playhead_of(const scheduler_state& world, sequence_state& s) noexcept {
    const ticks length = length_of(s);
    const ticks root_time = world.time_of(root_of(s));
    const phase where = phase_at(s, root_time);
    return where == phase::active ? clamped(time_in(s, root_time), 0.0, length) : (where == phase::done ? length : 0);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
