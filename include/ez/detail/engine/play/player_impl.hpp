// The events of player.hpp, and a turn in an update.
#pragma once

#include <ez/detail/engine/play/jumps_impl.hpp>
#include <ez/detail/engine/play/passes_impl.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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
    changed = false;
    head.stale = head.stale || &head != &root;
    began_ = head.time;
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
    if (mode == play_mode::seek) {
        report(&world, errc::runaway, "seek()",
               "the place is too many passes of a loop away, so the playhead stopped short. Seek to an earlier time.",
               &root);
    } else if (mode == play_mode::complete) {
        report(&world, errc::runaway, "complete()",
               "its loops or its callbacks made more than 100,000 steps or 200,000 passes of it, so it was left "
               "unfinished. Use kill(), or unloop() first.",
               &root);
    } else if (world.turn.steps_taken == step_limit + 1) {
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
        within_limit = ++world.turn.steps_taken <= step_limit;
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
    world.turn.spawns_inherit_time = s.kind == step_kind::gate;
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
    if (Updating && fires && s.kind != step_kind::call) return ask(s);
    commit_pass(head, s);
    if (!Updating && &s == sought_label_) {
        keep_calls_ = true;
        target_ = head.time;
    }
    if (!fires) return halt::none;
    if (Updating) world.turn.spawns_inherit_time = true;
    if (s.kind == step_kind::call && (Updating || !skips_calls)) run_action(static_cast<action_step&>(s).action());
    else if (s.kind == step_kind::gate) static_cast<gate_step&>(s).force_open();
    return halt::none;
}

/// Enters or leaves a nested sequence that has callbacks, a binding or a waiter.
EZ_DETAIL_COLD inline void player::cross_edge(sequence_state& child) {
    side_data& side = side_of(world.memory, root);
    commit_edge(head, child);
    child.completed = false;
    if (child.has(hook_kind::update)) root.parked = false;
    if (child.state == phase::active) return side.inside.push_back(child.side->inside);
    // With a pass to come, `on_update` waits for the drawing, so that it runs once.
    const bool waits = replayed == nullptr && child.has(hook_kind::update) && comes_again(child);
    if (!waits) child.side->inside.unlink();
    if (replayed != nullptr) return;
    asked_ = nullptr;
    if (mode == play_mode::update) world.turn.spawns_inherit_time = true;
    const bool completes = mode != play_mode::seek && !child.retraced;
    if (!waits) fire(world, child, hook_kind::update);
    if (!completes || !child.live) return;
    child.completed = true;
    fire(world, child, hook_kind::complete);
    if (child.live) tell_waiters(world, child, outcome::completed);
}

/// Passes over the step of a sequence that has been killed, and ends what is no longer bound around any other.
EZ_DETAIL_COLD inline bool player::is_playable(step& s) {
    if (s.cancelled && &s == head.active) commit_leave(head, s);
    else if (s.cancelled) pop_waiting(head);
    if (s.cancelled || end_unbound(world, *s.parent) || changed) return false;
    asked_ = s.parent;
    return true;
}

template <bool Updating>
halt player::play_motion(motion_step& s) {
    if (!s.pure) {
        root.parked = false;
        asked_ = nullptr;
    }
    if (s.state == phase::active) {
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
    if (Updating) s.next_drawn = std::exchange(entered_, &s);
    if (s.how->form->is_offset) enter_offset(*this, s);
    else enter_owner(*this, s);
    return halt::none;
}

template <bool Updating>
halt player::play(step& s) {
    if ((s.cancelled || (root.bound && asked_ != s.parent)) && !is_playable(s)) return halt::none;
    if (!EZ_DETAIL_LIKELY(heading_) && s.kind >= step_kind::value) undid_until_ = max_of(undid_until_, head.time + 1);
    if (motion_step* value = as_value(s); value != nullptr && value->value != nullptr)
        return play_motion<Updating>(*value);
    if (s.kind == step_kind::loop) return turn(static_cast<loop_step&>(s));
    if (s.is_group()) {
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
    } else if (!s.is_group() && s.state == phase::active && is_endless(s.length)) {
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
        queue_group(head, *replayed, true, false, -1);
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
            if (mode == play_mode::seek && (is_endless(due) || (s == replayed && as_loop(*s)->pass >= last_pass_)))
                return halt::arrived;
            if (mode == play_mode::complete && cut_endless(*s)) continue;
        }
        if (Updating) world.turn.spawns_inherit_time = false;
        move_to<Updating>(due);
        if (s == nullptr) return halt::at_end;
        if (const halt why = play<Updating>(*s); why != halt::none) return why;
    }
}

EZ_DETAIL_NOINLINE inline halt player::advance() { return advance_as<false>(); }

/// Whether a root that has no event left has nothing to ask and nobody to tell.
[[nodiscard]] inline bool ends_unseen(const sequence_state& root) noexcept {
    return !root.kept && (root.side == nullptr || (root.side->hook_kinds == 0 && !root.is_awaited() && !root.bound));
}

/// Completes a sequence that has no event left. Its callbacks may revive it, which shows as a change.
inline void player::finish() {
    changed = true;
    if (ends_unseen(root) && !was_driven_) end_completed(world, root);
    else finish_with_hooks();
}

EZ_DETAIL_NOINLINE inline void player::finish_with_hooks() {
    if (mode == play_mode::update) world.turn.spawns_inherit_time = true;
    if (root.has(hook_kind::update) || root.bound) {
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
    if (!root.heading) return root.time + (next_event(root) != nullptr ? next_event(root)->due : -root.beginning());
    const ticks next = root.waiting != nullptr ? root.waiting->due : root.reach;
    return (root.loud > 0 ? min_of(next, root.active->due) : next) - root.time;
}

/// Sends a sequence that has caught up with its clock to sleep, until it has something to start or to call.
inline void player::park() {
    // With its bit cleared, a callback that changes the sequence shows by setting it again.
    world.order.sleep(root, clock_time_of(root, distance_to_wake(root)));
    if (!root.parked || root.speed == 0 || (root.bound && (asked_ != &root || root.height > 0)))
        return draw_and_park(world, root);
    if (entered_ != nullptr) set_going(world, root, entered_);
}

/// Draws a sequence that is held or paused, and has it asked again if it is held by a wait.
EZ_DETAIL_NOINLINE inline void player::stand_still(halt why) {
    mark_dirty(world, root);
    world.order.sleep(root, endless);
    draw_still(world, root);
    if (!root.live) return;
    if (why == halt::held || world.order.is_polled(root)) world.order.poll(root);
    else if (root.bound) world.order.set_bound(root, true);
}

inline void player::play_update() {
    lap_began_ = root.synced;
    if (!root.completed && !root.paused) root.had_turn = root.started = true;
    if (root.bound) {
        if (!may_draw(world, root)) return;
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
        if (++world.turn.steps_taken > 2 * step_limit && !root.completed) return mark_dirty(world, root);
    }
    if (why == halt::over || !root.live) return;
    world.turn.spawns_inherit_time = false;
    world.turn.drawing = true;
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

[[nodiscard]] inline bool is_halted(const scheduler_state& world, const sequence_state& root) noexcept {
    return root.time_group() != 0 && world.clocks[root.clock].halted;
}

/// What has ended by itself needs no player, and nor does a sequence that has nothing else left. Gives whether that
/// was all.
inline bool end_by_itself(scheduler_state& world, sequence_state& root) noexcept {
    if (root.active == nullptr || !root.parked || !root.heading || root.stale) return false;
    const ticks last = root.time + (world.now(root.clock) - root.synced) * root.speed + half_tick;
    world.attempt([&] { pass_quiet_ends(world, root, last); });
    if (root.active != nullptr || root.waiting != nullptr || root.reach > last) return false;
    if (!ends_unseen(root) || is_halted(world, root)) return false;
    end_completed(world, root);
    return true;
}

/// A sequence in a paused group keeps its turn for later, unless its binding is over.
EZ_DETAIL_COLD inline void wait_for_group(scheduler_state& world, sequence_state& root) noexcept {
    world.order.poll(root);
    if (root.bound && !world.attempt([&] { may_draw(world, root); })) end_now(world, root, ending::unbound);
}

/// Gives a sequence its turn from where it is. If one of its callbacks throws, it is killed.
inline void play_turn(scheduler_state& world, sequence_state& root, bool is_first, const birth& start) noexcept {
    if (is_halted(world, root)) return wait_for_group(world, root);
    turn_state& turn = world.turn;
    turn.root = &root;
    turn.start = start;
    turn.began = root.synced;
    turn.is_first = is_first;
    turn.steps_taken = start.family != no_family ? world.families[start.family] : 0;
    turn.drawing = false;
    root.held = root.rewound = false;
    const bool clean = world.attempt([&] { player{world, root, root, play_mode::update}.play_update(); });
    if (turn.start.family != no_family) world.families[turn.start.family] = turn.steps_taken;
    turn.spawns_inherit_time = false;
    if (!clean) end_now(world, root, ending::killed);
    turn.root = nullptr;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
