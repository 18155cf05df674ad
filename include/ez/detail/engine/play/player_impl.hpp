// The bodies of player.hpp.
#pragma once

#include <ez/detail/engine/play/loops.hpp>
#include <ez/detail/engine/play/player.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

// The part of the player that goes from one pass of a loop to another.
// A step knows what it found only in its latest pass. So the way back into an earlier pass, unless a yoyo mirrors it,
// is to rewind the loop and play it forwards in silence.

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Rule 14: how many whole passes the playhead may go over by arithmetic, from the end of a pass.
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
    if (period == 0 && !silent && mode <= play_mode::advance) return 0;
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

/// Does to the values of a compound what so many passes of an incremental loop would.
EZ_DETAIL_COLD inline void player::repeat_values(const compound& g, double times) {
    asked_ = nullptr;
    for (step* s = g.first(); s != nullptr && !interrupted(); s = g.after(*s)) {
        const loop_step* loop = as_loop(*s);
        if (motion_step* value = as_value(*s)) {
            if (value->from != nullptr && may_touch(world, *s) && value->value != nullptr)
                repeat_value(world, *value, times);
        } else if (s->is_compound() && (loop == nullptr || (loop->count > 0 && !loop->is_even_yoyo()))) {
            repeat_values(static_cast<compound&>(*s),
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
EZ_DETAIL_COLD inline void list_touched(const compound& g, ticks origin, double speed, buffer<first_start>& found) {
    g.each([&](step& s) {
        const ticks start = origin + s.start / speed;
        if (s.is_compound())
            list_touched(static_cast<compound&>(s), start, speed * static_cast<compound&>(s).speed, found);
        else if (s.touched && s.kind >= step_kind::lambda) found.push({start, found.size(), &s, s.state});
    });
}

/// Puts a loop or a root back at its start, and its values as it found them, the latest step first. It has not been
/// further than `until`. Lambdas are told only if it is `for_good`.
EZ_DETAIL_COLD inline void player::rewind_compound(compound& g, ticks until, bool for_good) {
    buffer<first_start> touched{world.memory};
    list_touched(g, 0, 1, touched);
    std::sort(touched.begin(), touched.end(), [](const first_start& a, const first_start& b) {
        return a.time != b.time ? a.time < b.time : a.index < b.index;
    });
    touched.keep_if([until](const first_start& one) { return one.time <= until || one.was != phase::pending; });
    go_to_start(g);
    const lap where = lap_of(g);
    for (const first_start& one : touched) {
        motion_step* s = as_value(*one.who);
        if (s == nullptr || s->value == nullptr || s->retired || s->part_played == role::offset) continue;
        set_role(*s, s->shows_start && !where.is_past_first() ? role::waiting : role::idle);
        s->added_to = false;
    }
    while (!touched.empty() && !interrupted()) {
        const first_start next = touched.pop();
        motion_step* s = as_value(*next.who);
        if (!may_touch(world, *next.who) || interrupted()) continue;
        if (s == nullptr && for_good) leave_lambda(static_cast<lambda_step&>(*next.who), false, to_root(g, next.time));
        if (s == nullptr || s->value == nullptr || s->retired || s->from == nullptr) continue;
        settle_early_ends(world, *s->value);
        if (s->how->form->is_offset) rewind_offset(world, *s, where, next.was, &g == &root);
        else if (owner_at(*s->value, s->address) == nullptr) write_or_hold_back(world, *s, value_before(*s, where));
    }
}

/// Plays a loop that has been rewound up to the end of a pass, on a playhead of its own.
EZ_DETAIL_COLD inline halt player::replay(loop_step& loop, double last_pass) {
    playhead own{.time = to_root(loop, 0), .heading = !heading_, .stale = false};
    player again{world, root, own, play_mode::seek};
    again.replayed = &loop;
    again.last_pass_ = last_pass;
    again.passes_ = passes_;
    again.heading_ = own.heading;
    again.target_ = own.heading ? 4 * endless : -4 * endless;
    queue_compound(own, loop, true, false, -1);
    const halt why = again.advance();
    passes_ = again.passes_;
    head.stale = head.stale || own.active != nullptr || own.waiting != &loop || loop.pass != last_pass;
    return why == halt::held ? why : halt::none;
}

EZ_DETAIL_COLD inline halt player::go_back_a_pass(loop_step& loop, double skipped) {
    const double pass = loop.pass - 1 - skipped;
    const ticks end = loop.offset - loop.gap - skipped * (loop.pass_length + loop.gap);
    if (replayed == nullptr && pass >= 0) owe(*lap_of(*loop.last).outermost);
    rewind_compound(loop, endless, pass < 0);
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
    if (retraced || loop.idle || (mode > play_mode::advance && !endless_seek)) return false;
    loop.idle = true;
    loop.offset = capped(max_of(loop.offset, time_in(*loop.parent, target_) - loop.start));
    pop_waiting(head);
    queue_edge(head, loop, false);
    head.stale = !is_endless(loop.count);
    return true;
}

/// Counts a pass, so that no loop can hang the player.
inline bool player::count_pass(loop_step& loop, bool is_empty) {
    if (mode == play_mode::update)
        return (!is_empty && ++passes_ <= step_limit) || ++world.visit.steps_taken <= step_limit;
    if (mode != play_mode::complete) return ++passes_ <= 10 * step_limit;
    return ++passes_ <= 2 * step_limit && (!owner_of(loop).has(hook_kind::loop) || ++repeats_ < step_limit);
}

EZ_DETAIL_NOINLINE inline void player::fire_on_loop(loop_step& loop) {
    if (mode == play_mode::seek || interrupted()) return;
    asked_ = nullptr;
    if (mode == play_mode::update) world.visit.spawns_inherit_time = true;
    const double outer_pass = std::exchange(world.pass_begun, loop.pass);
    fire(world, owner_of(loop), hook_kind::loop);
    world.pass_begun = outer_pass;
}

/// Whether a pass is being cut short, so that some of its events are still in the heaps. That takes steps which were
/// added after it was first played.
[[nodiscard]] EZ_DETAIL_NOINLINE inline bool has_events_left(loop_step& loop) noexcept {
    return any_within(loop, [&](step& s) {
        if (s.is_compound()) return &s != &loop && as_loop(s) != nullptr && as_loop(s)->idle;
        return !s.is_gap() && s.state != (s.parent->forward ? phase::done : phase::pending) && is_reached(s);
    });
}

EZ_DETAIL_HOT inline halt player::next_pass(loop_step& loop) {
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
    if (!count_pass(loop, is_empty)) return run_away();
    // A step may be entered again, which would break that list.
    if (entered_ != nullptr) root.parked = false;
    pop_waiting(head);
    if (!loop.settled && has_events_left(loop)) head.stale = true;
    if (!root.tangles_known) find_tangles(root);
    // In an update there is seldom the time for a whole pass.
    const bool has_room = loop.pace == 0 || abs_of(target_ - head.time) + 1 > loop.pass_length;
    const double skipped = has_room ? passes_to_skip(loop, forward) : 0;
    if (has_room && skipped > 0x1p50 && forward && (mode == play_mode::seek || mode == play_mode::advance)) {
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

// The jumps of player.hpp, and what lambdas are told on the way back.

/// Such a loop takes updates instead of time, so a replay would differ.
[[nodiscard]] inline bool is_empty_loop(step& s) noexcept {
    const loop_step* loop = as_loop(s);
    // One that is past its last pass has no reach.
    return loop != nullptr && loop->count > 1 && s.touched && loop->reach + loop->pass_length + loop->gap == 0;
}

/// Notes a lambda, or a loop for all of its lambdas, that must be told where things stand once the playhead has
/// stopped.
inline void player::owe(step& s) {
    if (world.owed.size() == first_owed_ || world.owed.back() != &s) world.owed.push(&s);
}

/// A seek backwards gives each lambda one call, so those that it may come to again must wait.
EZ_DETAIL_NOINLINE inline void player::leave_lambda(lambda_step& s, bool at_end, ticks time) {
    asked_ = nullptr;
    if (replayed != nullptr) return;
    if (!heading_) {
        const lap where = lap_of(s);
        const bool seeks = mode == play_mode::seek;
        if (where.pass != nullptr || (seeks && where.bounced)) owe(*where.outermost);
        if (seeks && where.is_past_first()) return;
        if (seeks && keep_calls_ && time <= target_ + half_tick) return owe(s);
    }
    call_lambda(s, at_end ? step_end : step_start);
}

/// Whether playing to here would last have called a lambda, which the playhead is not in, with its end.
[[nodiscard]] EZ_DETAIL_COLD inline bool was_left_at_end(const step& s) noexcept {
    const bool done = s.state == phase::done;
    bool came_back = false;
    for (const compound* g = s.parent; g != nullptr; g = g->parent) {
        const loop_step* loop = as_loop(*g);
        if (loop == nullptr) continue;
        const bool on_return = rate_in(*g->parent) < 0;
        if (loop->is_past_last()) return !came_back;
        const bool is_first_met = on_return ? loop->pass + 1 >= loop->count : loop->pass == 0;
        if (!is_first_met) return loop->mode == loop_mode::yoyo ? done : !on_return && (done || !came_back);
        came_back = came_back || loop->is_even_yoyo();
    }
    return done;
}

/// In a loop, those that have yet to start in this pass come first, since the pass before left them at their ends.
EZ_DETAIL_COLD inline void player::call_owed(bool of_loops) {
    const auto call = [&](step& s, bool at_end) {
        if (!interrupted() && may_touch(world, s))
            call_lambda(static_cast<lambda_step&>(s), at_end ? step_end : step_start);
    };
    for (std::size_t i = first_owed_; i < world.owed.size(); ++i) {
        if (world.owed[i] == nullptr || world.owed[i]->is_compound() != of_loops) continue;
        step& s = *world.owed[i];
        for (std::size_t again = i; again < world.owed.size() && of_loops; ++again)
            world.owed[again] = world.owed[again] == &s ? nullptr : world.owed[again];
        if (!of_loops && s.state == phase::pending) call(s, false);
        for (const phase wanted : {phase::pending, phase::done}) {
            if (!of_loops) break;
            each_within(static_cast<compound&>(s), [&](step& one) {
                if (one.kind != step_kind::lambda || !one.touched || one.state != wanted) return;
                if (wanted == phase::done || lap_of(one).is_past_first()) call(one, was_left_at_end(one));
            });
        }
    }
    asked_ = nullptr;
}

/// Rule 13: steps in a tangle cannot be undone one by one, so then the whole sequence is rewound and played again.
EZ_DETAIL_COLD inline void player::settle_after_going_back(bool inclusive) {
    const ticks until = std::exchange(undid_until_, 0);
    if (until > 0 && !root.tangles_known) find_tangles(root);
    if (until > 0 && root.tangled && !any_within(root, is_empty_loop)) {
        mark_dirty(world, root);
        player again{world, root, root, play_mode::seek};
        again.replayed = &root;
        again.target_ = root.time - (inclusive ? 1 : 0);
        again.began_ = root.beginning();
        const ticks time = std::exchange(root.time, again.began_);
        again.rewind_compound(root, until, false);
        root.stale = true;
        if (!again.interrupted()) again.advance();
        if (!again.interrupted()) root.time = time;
    }
    if (world.owed.size() > first_owed_) call_owed(true);
}

/// With `inclusive`, what happened at that very time is undone too.
EZ_DETAIL_COLD inline void player::go_back_to(ticks time, bool inclusive) {
    heading_ = false;
    target_ = time;
    keep_calls_ = inclusive;
    const halt why = advance();
    if (interrupted()) return;
    if (why != halt::held) root.time = min_of(root.time, max_of(time, root.beginning()));
    settle_after_going_back(inclusive || time <= root.beginning());
    if (time > root.beginning()) return;
    each_within(root, [&](step& s) {
        loop_step* loop = as_loop(s);
        if (loop == nullptr || !loop->cut) return;
        loop->cut = false;
        loop->count = endless;
        root.stale = true;
    });
}

EZ_DETAIL_COLD inline void player::rewind() {
    root.completed = root.held = false;
    if (root.tied && !may_apply(world, root)) return;
    take_values_back(*this);
    go_back_to(-1, false);
}

EZ_DETAIL_COLD inline void player::seek(ticks time, const step* label) {
    const bool at_rest = root.completed && label == nullptr && min_of(time, lay_out_all(root)) == root.time;
    if (!at_rest) {
        root.rewound = root.rewound || time <= root.time;
        root.completed = root.held = false;
        take_values_back(*this);
        const bool from_start = label != nullptr || time <= root.beginning();
        const bool goes_on = from_start || time >= root.time;
        if (time < root.time || (from_start && time == root.time)) go_back_to(time, from_start);
        heading_ = true;
        sought_label_ = label;
        keep_calls_ = from_start && label == nullptr;
        target_ = label != nullptr ? endless : time;
        const halt why = goes_on && !interrupted() ? advance() : halt::held;
        if (!interrupted()) call_owed(false);
        if (interrupted()) return;
        if (why == halt::arrived && !is_endless(target_)) root.time = max_of(target_, root.beginning());
    }
    apply_still(world, root);
}

inline halt player::play_to(ticks time) {
    target_ = time;
    const halt why = advance();
    if (why == halt::arrived) root.time = max_of(root.time, time);
    if (!interrupted()) apply_still(world, root);
    return why;
}

EZ_DETAIL_COLD inline void player::advance_to(ticks time, bool pauses) {
    target_ = time;
    const halt why = advance();
    if (!root.live) return;
    root.paused = root.paused || pauses;
    if (why == halt::arrived && !is_endless(time)) root.time = max_of(root.time, time);
    root.held = why == halt::held;
    if (interrupted()) return;
    if (why == halt::at_end && !root.reversed) finish_with_hooks();
    else apply_still(world, root);
}

EZ_DETAIL_COLD inline void player::complete() {
    root.held = false;
    heading_ = !root.reversed;
    target_ = heading_ ? 4 * endless : -endless;
    newest_order_ = root.last != nullptr ? root.last->order : 0;
    const halt why = advance();
    if (!interrupted() && !heading_) settle_after_going_back(true);
    if (interrupted()) return;
    if (why == halt::at_end) finish_with_hooks();
    else apply_still(world, root);
}

// The events of player.hpp, and a visit in an update.

inline void player::aim_at_now() noexcept {
    heading_ = !root.reversed;
    now_ = world.now(root.clock);
    target_ = root.time + (now_ - root.synced) * (heading_ ? root.speed : -root.speed);
}

/// Takes the playhead, and in an update the present moment, to an event. One added in the past happens now.
template <bool Updating>
void player::move_to(ticks due) noexcept {
    playhead& own = Updating ? root : head;
    const ticks distance = due - (heading_ ? own.time : -own.time);
    if (distance <= 0) return;
    own.time = heading_ ? due : -due;
    // Only rounding can take it past the end of the update.
    if (Updating) root.synced = min_of(root.synced + distance / max_of(1e-30, root.speed), now_);
}

inline halt player::take_in_changes() {
    if (!world.losers.empty()) {
        asked_ = nullptr;
        tell_losers(world);
    }
    changed = false;
    head.stale = head.stale || &head != &root;
    began_ = head.time;
    if (mode == play_mode::advance && root.paused) return halt::paused;
    if (mode != play_mode::update)
        return interrupted() || (mode == play_mode::complete && heading_ == root.reversed) ? halt::over : halt::none;
    superseded = false;
    if (!root.live || root.completed) return halt::over;
    if (root.paused) return halt::paused;
    if (root.rewound) {
        // A sequence that sends itself back runs again only if time has passed since it last did.
        root.rewound = false;
        if (std::exchange(lap_began_, root.synced) >= root.synced) return halt::held;
    }
    aim_at_now();
    return halt::none;
}

EZ_DETAIL_COLD inline halt player::run_away() {
    if (mode == play_mode::seek || mode == play_mode::advance) {
        report(&world, errc::runaway, mode == play_mode::seek ? "seek()" : "advance_to()",
               "the place is too many passes of a loop away, so the playhead stopped short. Seek to an earlier time.",
               &root);
    } else if (mode == play_mode::complete) {
        report(&world, errc::runaway, "complete()",
               "its loops or its callbacks made more than 100,000 steps or 200,000 passes of it, so it was left "
               "unfinished. Use kill(), or unloop() first.",
               &root);
    } else if (world.visit.steps_taken == step_limit + 1) {
        report(&world, errc::runaway, "update()",
               "a sequence and its follow-ups took more than 100,000 steps, so the rest of this update is dropped for "
               "them. Give the steps longer durations, or pass a smaller dt.",
               &root);
    }
    return halt::held;
}

/// Counts a step that may run user code, so that callbacks which add more cannot hang the player.
template <bool Updating>
bool player::may_start(const step& s) {
    bool within_limit = true;
    if constexpr (Updating) {
        within_limit = ++world.visit.steps_taken <= step_limit;
    } else if (mode == play_mode::complete &&
               (s.kind >= step_kind::lambda || (s.kind == step_kind::call && !skips_calls))) {
        // However long a sequence is, each step that it had at the start may run once.
        const bool is_new = s.parent == &root && static_cast<std::int32_t>(s.order - newest_order_) > 0;
        within_limit = (!s.touched && !is_new) || ++repeats_ < step_limit;
    }
    if (!within_limit) run_away();
    return within_limit;
}

/// Asks the wait or gate that the playhead has come to, and passes it if it is open.
EZ_DETAIL_NOINLINE inline halt player::ask(step& s) {
    using reply = gate_step::answer;
    world.visit.spawns_inherit_time = s.kind == step_kind::gate;
    reply given = reply::open;
    if (s.kind == step_kind::gate) given = static_cast<gate_step&>(s).ask();
    else if (!run_action(static_cast<action_step&>(s).action())) given = reply::ask_next_update;
    if (changed && root.live) face(root, root, !root.reversed);
    if (changed && (!root.live || next_event(root) != &s || s.cancelled || s.parent->retraced)) return halt::none;
    if (given != reply::open) return given == reply::ask_when_woken ? halt::at_gate : halt::held;
    commit_pass(head, s);
    return halt::none;
}

template <bool Updating>
halt player::play_instant(step& s) {
    const bool runs_code = s.kind != step_kind::label;
    if (!Updating && keep_calls_ && heading_ && runs_code) return halt::arrived;
    const bool fires = runs_code && !s.parent->retraced && (Updating || mode != play_mode::seek);
    if (fires) asked_ = nullptr;
    if (fires && s.kind == step_kind::gate && mode == play_mode::advance) return halt::at_gate;
    if (fires && s.kind != step_kind::call && (Updating || mode == play_mode::advance)) return ask(s);
    commit_pass(head, s);
    if (!Updating && &s == sought_label_) {
        keep_calls_ = true;
        target_ = head.time;
    }
    if (!fires) return halt::none;
    if (Updating) world.visit.spawns_inherit_time = true;
    if (s.kind == step_kind::call && (Updating || !skips_calls)) run_action(static_cast<action_step&>(s).action());
    else if (s.kind == step_kind::gate) static_cast<gate_step&>(s).force_open();
    return halt::none;
}

/// Enters or leaves a nested sequence that has callbacks, a tie or a waiter.
EZ_DETAIL_COLD inline void player::cross_edge(sequence_state& child) {
    side_data& side = side_of(world.memory, root);
    commit_edge(head, child);
    child.completed = false;
    if (child.has(hook_kind::update)) root.parked = false;
    if (child.state == phase::active) return side.inside.push_back(child.side->inside);
    // With a pass to come, `on_update` waits for the applying, so that it runs once.
    const bool waits = replayed == nullptr && child.has(hook_kind::update) && comes_again(child);
    if (!waits) child.side->inside.unlink();
    if (replayed != nullptr) return;
    asked_ = nullptr;
    if (mode == play_mode::update) world.visit.spawns_inherit_time = true;
    const bool completes = mode != play_mode::seek && !child.retraced;
    if (!waits) fire(world, child, hook_kind::update);
    if (!completes || !child.live) return;
    child.completed = true;
    fire(world, child, hook_kind::complete);
    if (child.live) tell_waiters(world, child, outcome::completed);
}

/// Passes over the step of a sequence that has been killed, and ends what is no longer alive around any other.
EZ_DETAIL_COLD inline bool player::is_playable(step& s) {
    if (s.cancelled && &s == head.active) commit_leave(head, s);
    else if (s.cancelled) pop_waiting(head);
    if (s.cancelled || end_untied(world, *s.parent) || changed) return false;
    asked_ = s.parent;
    return true;
}

template <bool Updating>
halt player::play_motion(motion_step& s) {
    const bool leaves = s.state == phase::active;
    if (!leaves && !EZ_DETAIL_LIKELY(world.fit_to_comfort == nullptr)) {
        world.fit_to_comfort(world, s);
        if (changed || s.value == nullptr) return halt::none;
    }
    if (!s.pure) {
        root.parked = false;
        asked_ = nullptr;
    }
    if (leaves) {
        if (s.how->form->is_offset) leave_offset(*this, s);
        else leave_owner(*this, s);
        return halt::none;
    }
    settle_early_ends(world, *s.value);
    if (!s.pure && s.how->asks && !may_start<Updating>(s)) return halt::held;
    if (Updating && s.parent->laps != &no_lap && !s.touched) {
        watch_for_pile_up(world, s);
        if (changed) return halt::none;
    }
    if (Updating) s.next_applied = std::exchange(entered_, &s);
    if (s.how->form->is_offset) enter_offset(*this, s);
    else enter_owner(*this, s);
    return halt::none;
}

template <bool Updating>
halt player::play(step& s) {
    if ((s.cancelled || (root.tied && asked_ != s.parent)) && !is_playable(s)) return halt::none;
    if (!EZ_DETAIL_LIKELY(heading_) && s.kind >= step_kind::value) undid_until_ = max_of(undid_until_, head.time + 1);
    if (motion_step* value = as_value(s); value != nullptr && value->value != nullptr)
        return play_motion<Updating>(*value);
    if (s.kind == step_kind::loop) return next_pass(static_cast<loop_step&>(s));
    if (s.is_compound()) {
        cross_edge(static_cast<sequence_state&>(s));
    } else if (s.state == phase::active) {
        commit_leave(head, s);
        if (s.kind == step_kind::lambda) leave_lambda(static_cast<lambda_step&>(s), s.parent->forward, head.time);
    } else if (!may_start<Updating>(s)) {
        return halt::held;
    } else if (s.is_instant()) {
        return play_instant<Updating>(s);
    } else {
        root.parked = false;
        commit_enter(head, s);
    }
    return halt::none;
}

/// For `complete`, ends what would otherwise never end. Gives whether that changed the timeline.
EZ_DETAIL_COLD inline bool player::cut_endless(step& s) {
    if (s.cancelled || !s.parent->forward) return false;
    step* late = nullptr;
    for (step* around = &s; around->parent != nullptr; around = around->parent)
        late = is_endless(around->start) ? around : late;
    loop_step* loop = as_loop(s);
    if (late != nullptr) {
        late->start = clamped(time_in(*late->parent, root.time), 0.0, longest_update);
        late->placed = placement::fixed;
        late->parent->has_pins = true;
    } else if (loop != nullptr && is_endless(loop->count) && loop->last != nullptr) {
        loop->cut = true;
        loop->count = loop->pass + 1;
    } else if (!s.is_compound() && s.state == phase::active && is_endless(s.length)) {
        s.length = clamped(time_in(*s.parent, root.time) - s.start, 0.0, longest_update);
    } else {
        return false;
    }
    head.stale = true;
    return true;
}

/// Takes in what user code has done, and makes the heaps fit that.
EZ_DETAIL_NOINLINE inline halt player::refresh() {
    if (const halt why = changed ? take_in_changes() : halt::none; why != halt::none) return why;
    if (head.stale && &head != &root) {
        head = {nullptr, nullptr, nullptr, head.time, 0, heading_, false};
        queue_compound(head, *replayed, true, false, -1);
        root.stale = true;
    }
    face(head, root, heading_);
    return halt::none;
}

/// The last `due` that is to be played. Rule 13: going back to an instant leaves what has happened at it, unless it is
/// the beginning.
inline ticks player::limit() const noexcept {
    if (heading_) return target_ + half_tick;
    return -target_ + (keep_calls_ || target_ <= root.beginning() + half_tick ? half_tick : -half_tick);
}

/// There are two copies, since an update needs few of the checks.
template <bool Updating>
halt player::advance_as() {
    playhead& own = Updating ? root : head;
    if (own.heading != heading_) own.stale = true;
    for (ticks last = limit();;) {
        if (changed || own.stale) {
            if (const halt why = refresh(); why != halt::none) return why;
            last = limit();
        }
        step* s = next_event(own);
        const ticks due = s != nullptr ? s->due : (heading_ ? root.reach : -root.beginning());
        if (due > (Updating ? last : limit())) return halt::arrived;
        if (!Updating && s == nullptr && &head != &root) return halt::at_end;
        if (!Updating && s != nullptr) {
            if (mode == play_mode::advance && is_endless(due)) return halt::arrived;
            if (mode == play_mode::seek && (is_endless(due) || (s == replayed && as_loop(*s)->pass >= last_pass_)))
                return halt::arrived;
            if (mode == play_mode::complete && cut_endless(*s)) continue;
        }
        if (Updating) world.visit.spawns_inherit_time = false;
        move_to<Updating>(due);
        if (s == nullptr) return halt::at_end;
        if (const halt why = play<Updating>(*s); why != halt::none) return why;
    }
}

EZ_DETAIL_NOINLINE inline halt player::advance() { return advance_as<false>(); }

/// Whether a root that has no event left has nothing to ask and nobody to tell.
[[nodiscard]] inline bool ends_unseen(const sequence_state& root) noexcept {
    return !root.kept && (root.side == nullptr || (root.side->hook_kinds == 0 && !root.is_awaited() && !root.tied));
}

/// Completes a sequence that has no event left. Its callbacks may revive it, which shows as a change.
inline void player::finish() {
    changed = true;
    if (ends_unseen(root) && !was_driven_) end_completed(world, root);
    else finish_with_hooks();
}

EZ_DETAIL_NOINLINE inline void player::finish_with_hooks() {
    if (mode == play_mode::update) world.visit.spawns_inherit_time = true;
    if (root.has(hook_kind::update) || root.tied) {
        root.jumped = false;
        if (may_act(world, root, root)) fire(world, root, hook_kind::update);
        if (!root.live || root.jumped || root.reversed == heading_) return;
        face(root, root, heading_);
        if (next_event(root) != nullptr || (heading_ && root.reach > root.time + half_tick)) return;
    }
    root.completed = true;
    const bool was_finishing = root.side != nullptr && std::exchange(root.side->finishing, true);
    const bool clean = world.attempt([&] { fire(world, root, hook_kind::complete); });
    if (clean && root.live) tell_waiters(world, root, outcome::completed);
    if (root.side != nullptr) root.side->finishing = was_finishing;
    if (!root.live) return;
    const bool dies = !clean || (root.side != nullptr && root.side->killed_while_finishing) || root.is_over();
    if (dies) tell_players(world, root);
    if (dies && root.completed) end_completed(world, root);
    else if (dies) end_now(world, root, ending::killed);
    else if (root.completed) rest(world, root);
}

/// How far a playhead may go unseen. Going backwards it wakes for every end, since a tangle may have to be replayed.
[[nodiscard]] inline ticks distance_to_wake(const sequence_state& root) noexcept {
    if (!root.heading) {
        const step* first = next_event(root);
        return root.time + (first != nullptr ? first->due : -root.beginning());
    }
    const ticks next = root.waiting != nullptr ? root.waiting->due : root.reach;
    return (root.loud > 0 ? min_of(next, root.active->due) : next) - root.time;
}

/// Sends a sequence that has caught up with its clock to sleep, until it has something to start or to call.
inline void player::park() {
    // With its bit cleared, a callback that changes the sequence shows by setting it again.
    world.order.sleep(root, clock_time_of(root, distance_to_wake(root)));
    if (!root.parked || root.speed == 0 || (root.tied && (asked_ != &root || root.height > 0)))
        return apply_and_park(world, root);
    if (entered_ != nullptr) set_going(world, root, entered_);
}

/// Applies a sequence that is held or paused, and has it asked again if it is held by a wait.
EZ_DETAIL_NOINLINE inline void player::stand_still(halt why) {
    mark_dirty(world, root);
    world.order.sleep(root, endless);
    apply_still(world, root);
    if (!root.live) return;
    if (why == halt::held || world.order.is_polled(root)) world.order.poll(root);
    else if (root.tied) world.order.set_tied(root, true);
}

inline void player::play_update() {
    lap_began_ = root.synced;
    if (!root.completed && !root.paused && !root.was_visited) {
        root.was_visited = root.started = true;
        if (root.next_placed != placement::after) {
            report(&world, errc::bad_placing, placing_call(root), unused_placing, &root);
            if (!root.live) return;
        }
    }
    if (root.tied) {
        if (!may_apply(world, root)) return;
        asked_ = &root;
    }
    if (root.completed || root.paused) {
        root.synced = world.now(root.clock);
        return rest(world, root);
    }
    aim_at_now();
    halt why = halt::none;
    while ((why = advance_as<true>()) == halt::at_end) {
        if (!heading_) settle_after_going_back(true);
        if (root.live && !changed) finish();
        if (!root.live) return;
        // An empty sequence that is revived must wait for the next update.
        root.rewound = root.rewound || root.reach == 0;
        if (++world.visit.steps_taken > 2 * step_limit && !root.completed) return mark_dirty(world, root);
    }
    if (why == halt::over || !root.live) return;
    world.visit.spawns_inherit_time = false;
    world.visit.applying = true;
    root.synced = why == halt::arrived ? now_ : world.now(root.clock);
    if (why == halt::arrived) root.time = max_of(0.0, target_);
    else root.held = why != halt::paused;
    if (!heading_) {
        settle_after_going_back(false);
        if (!root.live || root.completed) return;
        if (changed) return stand_still(halt::held);
    }
    if (why == halt::arrived && !root.paused) park();
    else stand_still(why);
}

/// Its group is paused, or follows a clock that has gone back to before its start.
[[nodiscard]] inline bool is_halted(const scheduler_state& world, const sequence_state& root) noexcept {
    return root.time_group() != 0 && (world.clocks[root.clock].halted || root.synced > world.now(root.clock));
}

/// What has ended by itself needs no player, and nor does a sequence that has nothing else left. Gives whether that
/// was all.
inline bool end_by_itself(scheduler_state& world, sequence_state& root) noexcept {
    if (root.active == nullptr || !root.parked || !root.heading || root.stale) return false;
    const ticks last = root.time + (world.now(root.clock) - root.synced) * root.speed + half_tick;
    world.attempt([&] { pass_finished_steps(world, root, last, false); });
    if (root.active != nullptr || root.waiting != nullptr || root.reach > last) return false;
    if (!ends_unseen(root) || is_halted(world, root)) return false;
    end_completed(world, root);
    return true;
}

/// A sequence in a paused group keeps its visit for later, unless its tie is over.
EZ_DETAIL_COLD inline void wait_for_time_group(scheduler_state& world, sequence_state& root) noexcept {
    world.order.poll(root);
    if (root.tied && !world.attempt([&] { may_apply(world, root); })) end_now(world, root, ending::untied);
}

/// Gives a sequence its visit from where it is. If one of its callbacks throws, it is killed.
inline void play_visit(scheduler_state& world, sequence_state& root, bool is_first, const birth& start) noexcept {
    if (is_halted(world, root)) return wait_for_time_group(world, root);
    visit_state& visit = world.visit;
    visit.root = &root;
    visit.start = start;
    visit.began = root.synced;
    visit.is_first = is_first;
    visit.steps_taken = start.family != no_family ? world.families[start.family] : 0;
    visit.applying = false;
    root.held = root.rewound = false;
    const bool clean = world.attempt([&] { player{world, root, root, play_mode::update}.play_update(); });
    if (visit.start.family != no_family) world.families[visit.start.family] = visit.steps_taken;
    visit.spawns_inherit_time = false;
    if (!clean) end_now(world, root, ending::killed);
    visit.root = nullptr;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
