// The bodies of controls.hpp.
#pragma once

#include <ez/detail/play/controls.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// How many jumps may be started from within each other's callbacks.
inline constexpr std::uint32_t deepest_call = 256;

EZ_DETAIL_BODY located locate_root(const handle& h, std::string_view call) {
    const located at = locate(h);
    if (!at || !at.state->is_nested) return at;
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

/// Readies a sequence for a change of pace, so that its values agree with its time. Gives whether it lives.
inline bool change_pace(scheduler_state& world, sequence_state& root) {
    if (world.walking && root.has_batched && manner_of_kill(world, root) == ending::killed && root.live) {
        borrowed<step*> active{world.step_stack};
        list_active_within(root, active);
        for (std::size_t i = 0; i < active.size(); ++i) {
            if (active[i]->is.batched) undo_early_write(world, root, static_cast<place_step&>(*active[i]));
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
    if (!accept_speed(&world, factor)) return;
    side_data& side = side_of(world.memory, root);
    if (change_pace(world, root)) side.speed = exact_factor(factor);
}

EZ_DETAIL_BODY void set_unscaled(scheduler_state& world, sequence_state& root) {
    if (!root.unscaled && change_pace(world, root)) change_clock(world, root, root.time_group(), true);
}

EZ_DETAIL_BODY void join_group(scheduler_state& world, sequence_state& root, const handle& clock) {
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
        // A new sequence has nothing to take out of the batches.
        if ((!root.started && !root.paused) || change_pace(world, root))
            change_clock(world, root, clock.slot, root.unscaled);
    }
}

EZ_DETAIL_BODY void freeze_group(scheduler_state& world, std::uint32_t time_group, given_time duration) {
    ticks& left = world.clocks.group(time_group).freeze;
    if (duration.valid() && !is_endless(duration_ticks(duration))) left = max_of(left, duration_ticks(duration));
    else
        report(&world, errc::bad_duration, "freeze()",
               "the time is negative, NaN or infinite, so it is ignored. To stop for good, use pause() or speed(0).");
}

EZ_DETAIL_BODY void set_direction(scheduler_state& world, sequence_state& root, bool backwards) {
    // A binding that is asked on the way may kill it.
    as_call(world, [&] {
        if (root.reversed != backwards) reverse_sequence(world, root);
        if (root.live) set_paused(world, root, false);
    });
}

EZ_DETAIL_BODY void reverse_sequence(scheduler_state& world, sequence_state& root) {
    if (!change_pace(world, root)) return;
    root.reversed = !root.reversed;
    root.completed = root.held = false;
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
            player moving{world, root, mode};
            fn(moving);
        });
        root.jumped = true;
        if (!clean) end_now(world, root, ending::killed);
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

/// Makes a loop end with the pass that it is in, or its first.
inline void end_with_this_pass(group& loop) noexcept {
    loop.count = min_of(loop.count, loop.state == phase::active ? loop.pass + 1 : 1);
    expedite(loop);
    note_new_length(loop);
    for (group* g = group_around(loop); g != nullptr; g = group_around(*g)) g->played = false;
}

/// Ends the outermost loops that are playing, or with `upcoming`, the first that is still to come.
EZ_DETAIL_NOINLINE inline bool end_loops(const track& t, bool upcoming, bool playing) noexcept {
    bool found = false;
    t.each([&](step& s) {
        const bool wanted = upcoming ? !found && (!playing || s.state != phase::done) : s.state == phase::active;
        if (!wanted || !s.is_group()) return;
        auto& g = static_cast<group&>(s);
        // A block that plays once, such as a clip, is no loop to end.
        if (g.count == 1) {
            found = end_loops(g, upcoming, g.state == phase::active) || found;
            return;
        }
        end_with_this_pass(g);
        each_within(g, [](step& inner) {
            if (inner.is_group() && is_endless(static_cast<group&>(inner).count))
                end_with_this_pass(static_cast<group&>(inner));
        });
        found = true;
    });
    return found;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void unloop_sequence(scheduler_state& world, sequence_state& s) {
    if (!end_loops(s.body(), false, true)) end_loops(s.body(), true, true);
    if (s.side != nullptr) s.side->open_loop = nullptr;
    note_change(world, root_of(s));
}

EZ_DETAIL_BODY void kill_sequence(scheduler_state& world, sequence_state& s) {
    end_together(world, [&] { stop(world, s, manner_of_kill(world, s)); });
}

EZ_DETAIL_BODY ticks length_of(sequence_state& s) noexcept {
    if (s.is_nested) return lay_out(s.body(), s.holder()->state == phase::pending);
    if (s.side == nullptr) return lay_out(s, false);
    if (!std::exchange(s.side->length_known, true)) s.side->length = lay_out(s, false);
    return s.side->length;
}

EZ_DETAIL_BODY ticks playhead_of(const scheduler_state& world, sequence_state& s) noexcept {
    const ticks root_time = world.time_of(root_of(s));
    if (!s.is_nested) return min_of(root_time, length_of(s));
    // The phases within a group that is not active are those of an earlier pass.
    phase where = phase::active;
    for (const group* g = s.holder(); g != nullptr; g = group_around(*g))
        where = g->state != phase::active ? g->state : where;
    if (where == phase::active) return clamped(time_in(s.body(), root_time).time, 0.0, length_of(s));
    return where == phase::done ? length_of(s) : 0;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
