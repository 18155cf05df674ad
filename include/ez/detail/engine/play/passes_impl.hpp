// The part of the player that goes from one pass of a loop to another.
// A step knows what it found only in its latest pass. So the way back into an earlier pass, unless a yoyo mirrors it,
// is to rewind the loop and play it forwards in silence.
#pragma once

#include <ez/detail/engine/play/loop_mistakes.hpp>
#include <ez/detail/engine/play/loops.hpp>
#include <ez/detail/engine/play/player.hpp>
#include <ez/detail/engine/play/tangles.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Rule 14: how many whole passes the playhead may go over by arithmetic, from the turn that it has come to.
EZ_DETAIL_COLD inline double player::passes_to_skip(loop_step& loop, bool forward) {
    const ticks period = loop.pass_length + loop.gap;
    const bool is_yoyo = loop.mode == loop_mode::yoyo;
    // A restart loop ends as its first pass does, and going back, any but a yoyo may be left altogether.
    const double last =
        &loop == replayed ? last_pass_ : loop.count - (loop.mode == loop_mode::restart && period > 0 ? 0 : 1);
    const double left = forward ? last - loop.pass - 1 : loop.pass - (is_yoyo ? 1 : 0);
    const double pace = abs_of(rate_in(*loop.parent));
    const ticks slack = !heading_ && (keep_calls_ || target_ <= root.beginning() + half_tick) ? 1 : 0;
    ticks room = abs_of(target_ - head.time) + slack;
    if (left < 1 || room * pace <= period || (is_endless(left) && (period == 0 || mode == play_mode::complete)))
        return 0;
    const bool silent = mode == play_mode::seek || (period == 0 && loop.parent->retraced);
    if (period == 0 && !silent && mode == play_mode::update) return 0;
    const skip_rules rules{silent, skips_calls, sought_label_};
    const bool adds = forward && loop.mode == loop_mode::incremental;
    if (rules.runs_code(loop) || (loop.holds_tangle && period > 0) || (adds && !adds_up(loop, replayed != nullptr)))
        return 0;
    if (period > 0)
        room =
            min_of(room, rules.room_beside(world, head, loop,
                                           loop.tangled && (adds || (!forward && (heading_ || replayed != nullptr)))));
    double count = period == 0 ? left : min_of(left, -floor_of(-room * pace / period) - 1);
    // Unless this move has just played a pass with nothing in between, the last whole one is still played. That also
    // puts right what a `set` or a spring in an incremental loop writes over.
    const bool clean = !loop.tangled && (abs_of(head.time - began_) + half_tick) * pace >= period;
    if (adds || (!clean && (forward || is_yoyo))) count -= is_yoyo ? 2 : 1;
    count = min_of(count, forward ? 0x1p51 - loop.pass : count);
    return max_of(is_yoyo ? floor_of(count / 2) * 2 : count, 0.0);
}

/// Does to the values of a group what so many passes of an incremental loop would.
EZ_DETAIL_COLD inline void player::repeat_values(const group& g, double times) {
    asked_ = nullptr;
    for (step* s = g.first(); s != nullptr && !interrupted(); s = g.after(*s)) {
        const loop_step* loop = as_loop(*s);
        if (motion_step* value = as_value(*s)) {
            if (value->from != nullptr && may_touch(world, *s) && value->value != nullptr)
                repeat_value(world, *value, times);
        } else if (s->is_group() && (loop == nullptr || (loop->count > 0 && !loop->is_even_yoyo()))) {
            repeat_values(static_cast<group&>(*s),
                          loop != nullptr && loop->mode == loop_mode::incremental ? times * loop->count : times);
        }
    }
}

struct first_start {
    ticks time;
    std::size_t index;
    step* who;
    phase was;
};

/// Lists the steps that have shown something, with the time at which each first did.
EZ_DETAIL_COLD inline void list_touched(const group& g, ticks origin, double speed, buffer<first_start>& found) {
    g.each([&](step& s) {
        const ticks start = origin + s.start / speed;
        if (s.is_group()) list_touched(static_cast<group&>(s), start, speed * static_cast<group&>(s).speed, found);
        else if (s.touched && s.kind >= step_kind::lambda) found.push({start, found.size(), &s, s.state});
    });
}

/// Puts a loop or a root back at its start, and its values as it found them, the latest step first. It has not been
/// further than `until`. Lambdas are told only if it is `for_good`.
EZ_DETAIL_COLD inline void player::rewind_group(group& g, ticks until, bool for_good) {
    buffer<first_start> touched{world.memory};
    list_touched(g, 0, 1, touched);
    sort_items(touched.begin(), touched.size(), [](const first_start& a, const first_start& b) {
        return a.time != b.time ? a.time < b.time : a.index < b.index;
    });
    touched.keep_if([until](const first_start& one) { return one.time <= until || one.was != phase::pending; });
    go_to_start(g);
    const lap where = lap_of(g);
    for (const first_start& one : touched) {
        motion_step* s = as_value(*one.who);
        if (s == nullptr || s->value == nullptr || s->part_played == role::offset) continue;
        set_role(*s, s->shows_start && !where.is_past_first() ? role::waiting : role::idle);
        s->added_to = false;
    }
    while (!touched.empty() && !interrupted()) {
        const first_start next = touched.pop();
        motion_step* s = as_value(*next.who);
        if (!may_touch(world, *next.who) || interrupted()) continue;
        if (s == nullptr && for_good) leave_lambda(static_cast<lambda_step&>(*next.who), false, to_root(g, next.time));
        if (s == nullptr || s->value == nullptr) continue;
        settle_early_ends(world, *s->value);
        if (s->how->form->is_offset) rewind_offset(world, *s, where, next.was, &g == &root);
        else if (owner_at(*s->value, s->address) == nullptr) write_alone(world.values, *s, value_before(*s, where));
    }
}

/// Plays a loop that has been rewound up to the end of a pass, on a playhead of its own.
EZ_DETAIL_COLD inline halt player::replay(loop_step& loop, double last_pass) {
    playhead own{.time = to_root(loop, 0), .heading = !heading_, .stale = false};
    player again{world, root, own, play_mode::seek};
    again.replayed = &loop;
    again.last_pass_ = last_pass;
    again.turns_ = turns_;
    again.heading_ = own.heading;
    again.target_ = own.heading ? 4 * endless : -4 * endless;
    queue_group(own, loop, true, false, -1);
    const halt why = again.advance();
    turns_ = again.turns_;
    head.stale = head.stale || own.active != nullptr || own.waiting != &loop || loop.pass != last_pass;
    return why == halt::held ? why : halt::none;
}

EZ_DETAIL_COLD inline halt player::go_back_a_pass(loop_step& loop, double skipped) {
    const double pass = loop.pass - 1 - skipped;
    const ticks end = loop.offset - loop.gap - skipped * (loop.pass_length + loop.gap);
    if (replayed == nullptr && pass >= 0) owe(*lap_of(*loop.last).outermost);
    rewind_group(loop, endless, pass < 0);
    asked_ = nullptr;
    head.stale = head.stale || changed;
    if (pass < 0 || interrupted()) return halt::none;
    const halt why = replay(loop, pass);
    loop.pass_length = loop.reach;
    // The passes may have grown since they were played.
    if (loop.pass > 0 && why == halt::none && !interrupted()) loop.offset = end - loop.reach;
    head.stale = head.stale || changed;
    return why;
}

/// For a pass that takes no time. Gives whether it takes up the rest of the update, so that steps beside it play on.
EZ_DETAIL_COLD inline bool player::waits_for_update(loop_step& loop, bool retraced) {
    const bool endless_seek = mode == play_mode::seek && is_endless(loop.count) && &loop != replayed;
    if (retraced || loop.idle || (mode != play_mode::update && !endless_seek)) return false;
    loop.idle = true;
    loop.offset = capped(max_of(loop.offset, time_in(*loop.parent, target_) - loop.start));
    pop_waiting(head);
    queue_edge(head, loop, false);
    head.stale = !is_endless(loop.count);
    return true;
}

/// Counts a turn, so that no loop can hang the player.
inline bool player::may_turn(loop_step& loop, bool is_empty) {
    if (mode == play_mode::update)
        return (!is_empty && ++turns_ <= step_limit) || ++world.turn.steps_taken <= step_limit;
    if (mode == play_mode::seek) return ++turns_ <= 10 * step_limit;
    return ++turns_ <= 2 * step_limit && (!owner_of(loop).has(hook_kind::loop) || ++repeats_ < step_limit);
}

EZ_DETAIL_NOINLINE inline void player::fire_on_loop(loop_step& loop) {
    if (mode == play_mode::seek || interrupted()) return;
    asked_ = nullptr;
    if (mode == play_mode::update) world.turn.spawns_inherit_time = true;
    const double outer_pass = std::exchange(world.pass_begun, loop.pass);
    fire(world, owner_of(loop), hook_kind::loop);
    world.pass_begun = outer_pass;
}

/// Whether a pass is being cut short, so that some of its events are still in the heaps. That takes steps which were
/// added after it was first played.
[[nodiscard]] EZ_DETAIL_NOINLINE inline bool has_events_left(loop_step& loop) noexcept {
    return any_within(loop, [&](step& s) {
        if (s.is_group()) return &s != &loop && as_loop(s) != nullptr && as_loop(s)->idle;
        return !s.is_gap() && s.state != (s.parent->forward ? phase::done : phase::pending) && is_reached(s);
    });
}

EZ_DETAIL_HOT inline halt player::turn(loop_step& loop) {
    if (loop.last == nullptr) {
        ignore_empty_loop(world, root, loop);
        return halt::none;
    }
    if (loop.idle && heading_ && loop.due > target_ - half_tick) return halt::arrived;
    const bool forward = goes_forward_over(loop);
    const bool retraced = loop.parent->retraced && &loop != replayed;
    if (loop.forward && !loop.mirrored) loop.pass_length = loop.reach;
    const bool is_empty = loop.pass_length + loop.gap <= 0;
    if (is_empty && waits_for_update(loop, retraced)) return halt::none;
    if (!may_turn(loop, is_empty)) return run_away();
    // A step may be entered again, which would break that list.
    if (entered_ != nullptr) root.parked = false;
    pop_waiting(head);
    if (!loop.settled && has_events_left(loop)) head.stale = true;
    if (!root.tangles_known) find_tangles(root);
    // In an update there is seldom the time for a whole pass.
    const bool has_room = loop.pace == 0 || abs_of(target_ - head.time) + 1 > loop.pass_length;
    const double skipped = has_room ? passes_to_skip(loop, forward) : 0;
    if (has_room && skipped > 0x1p50 && forward && mode == play_mode::seek) {
        head.stale = true;
        return run_away();
    }
    // Going forwards, it is always laid out by now.
    const ticks length = forward || is_laid_out(loop) ? loop.length : -1;
    halt why = halt::none;
    if (forward || loop.mode == loop_mode::yoyo) move_passes(loop, forward ? 1 + skipped : -1 - skipped);
    else why = go_back_a_pass(loop, skipped);
    if (forward && loop.mode != loop_mode::yoyo) start_steps_over(loop);
    if (!head.stale) queue_pass(head, loop, forward, retraced, length);
    if (skipped > 0 && forward && loop.mode == loop_mode::incremental) repeat_values(loop, skipped);
    if (owner_of(loop).has(hook_kind::loop)) fire_on_loop(loop);
    return why;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
