// The events of player.hpp, and a turn in an update.
#pragma once

#include <ez/detail/play/jumps_impl.hpp>
#include <ez/detail/play/passes_impl.hpp>
#include <ez/detail/play/withdrawal.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_INLINE void player::aim_at_now() noexcept {
    heading_ = !root.reversed;
    target_ = root.time + (world.now(root.clock) - root.synced) * (heading_ ? root.speed : -root.speed);
}

/// Takes the playhead, and in an update the present moment, to an event. One added in the past happens now.
template <bool Updating>
EZ_DETAIL_INLINE void player::move_to(ticks due) noexcept {
    const ticks time = heading_ ? due : -due;
    const ticks distance = due - (heading_ ? head.time : -head.time);
    if (distance <= 0) return;
    head.time = time;
    if (!Updating) return;
    // Only rounding can take it past the end of the update.
    if (root.speed == 1 && heading_ && time <= target_) root.synced += distance;
    else root.synced = min_of(world.now(root.clock), root.synced + distance / max_of(root.speed, 1e-30));
}

EZ_DETAIL_NOINLINE inline halt player::take_in_changes() {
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

/// Counts a step that `complete` starts, so that it cannot hang.
inline halt player::count_step(const step& s) {
    const bool runs_code = s.kind == step_kind::lambda || (s.kind == step_kind::call && !skips_calls) ||
                           (s.kind == step_kind::value && static_cast<const motion_step&>(s).how->asks);
    if (mode == play_mode::seek || !runs_code) return halt::none;
    // However long a sequence is, each step that it had at the start may run once.
    const bool is_new = s.parent == &root && static_cast<std::int32_t>(s.order - newest_order_) > 0;
    return (s.touched || is_new) && ++repeats_ >= step_limit ? run_away() : halt::none;
}

/// Asks the wait or gate that the playhead has come to, and passes it if it is open.
EZ_DETAIL_NOINLINE inline halt player::ask(step& s) {
    using reply = gate_step::answer;
    world.turn.spawns_inherit_time = s.kind == step_kind::gate;
    reply given = reply::open;
    if (s.kind == step_kind::gate) given = static_cast<gate_step&>(s).ask();
    else if (!run_action(static_cast<action_step&>(s).action())) given = reply::ask_next_update;
    if (changed &&
        (!root.live || (face(root, root, !root.reversed), next_event(root) != &s) || s.cancelled || s.parent->retraced))
        return halt::none;
    if (given != reply::open) return given == reply::ask_when_woken ? halt::at_gate : halt::held;
    commit_enter(head, s);
    return halt::none;
}

template <bool Updating>
EZ_DETAIL_INLINE halt player::play_instant(step& s) {
    const bool runs_code = s.kind != step_kind::label;
    if (!Updating && keep_calls_ && heading_ && runs_code) return halt::arrived;
    const bool fires = runs_code && !s.parent->retraced && (Updating || mode != play_mode::seek);
    if (fires) asked_ = nullptr;
    if (Updating && fires && s.kind != step_kind::call) return ask(s);
    commit_enter(head, s);
    if (!Updating && &s == sought_label_) keep_calls_ = true, target_ = head.time;
    if (!fires) return halt::none;
    if (Updating) world.turn.spawns_inherit_time = true;
    if (s.kind == step_kind::call && (Updating || !skips_calls)) run_action(static_cast<action_step&>(s).action());
    else if (s.kind == step_kind::gate) static_cast<gate_step&>(s).force_open();
    return halt::none;
}

/// Enters or leaves a nested sequence that has callbacks, a binding or a waiter.
EZ_DETAIL_NOINLINE inline void player::cross_edge(sequence_state& child) {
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
EZ_DETAIL_NOINLINE inline bool player::is_playable(step& s) {
    if (s.cancelled) return &s == head.active ? commit_leave(head, s) : pop_waiting(head), false;
    if (end_unbound(world, *s.parent) || changed) return false;
    asked_ = s.parent;
    return true;
}

template <bool Updating>
EZ_DETAIL_INLINE halt player::play(step& s) {
    if ((s.cancelled || (root.bound && asked_ != s.parent)) && !is_playable(s)) return halt::none;
    if (!heading_ && s.kind >= step_kind::value) undid_until_ = max_of(undid_until_, head.time + 1);
    if (s.is_group())
        return s.kind == step_kind::loop ? turn(static_cast<loop_step&>(s))
                                         : (cross_edge(static_cast<sequence_state&>(s)), halt::none);
    const bool enters = s.state != phase::active;
    if (enters &&
        (Updating ? ++world.turn.steps_taken > step_limit && run_away() != halt::none : count_step(s) != halt::none))
        return halt::held;
    if (s.kind == step_kind::value && static_cast<motion_step&>(s).value != nullptr) {
        auto& value = static_cast<motion_step&>(s);
        if (!value.pure) root.parked = false, asked_ = nullptr;
        if (!enters)
            return value.how->form->is_offset ? leave_offset(*this, value) : leave_owner(*this, value), halt::none;
        if (Updating && s.parent->in_loop && !s.touched && (watch_for_pile_up(world, value), changed))
            return halt::none;
        if (entered_count_ < std::size(entered_)) entered_[entered_count_++] = &value;
        else root.parked = false;
        return value.how->form->is_offset ? enter_offset(*this, value) : enter_owner(*this, value), halt::none;
    }
    if (s.is_instant()) return play_instant<Updating>(s);
    if (enters) return root.parked = false, commit_enter(head, s), halt::none;
    commit_leave(head, s);
    if (s.kind == step_kind::lambda) leave_lambda(static_cast<lambda_step&>(s), s.parent->forward, head.time);
    return halt::none;
}

/// For `complete`, ends what would otherwise never end. Gives whether that changed the timeline.
EZ_DETAIL_NOINLINE inline bool player::cut_endless(step& s) {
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
    return head.stale = true;
}

/// Takes in what user code has done, and makes the heaps fit that.
EZ_DETAIL_INLINE halt player::refresh() {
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
EZ_DETAIL_INLINE ticks player::limit() const noexcept {
    if (heading_) return target_ + half_tick;
    return -target_ + (keep_calls_ || target_ <= root.beginning() + half_tick ? half_tick : -half_tick);
}

/// There are two copies, since an update needs few of the checks.
template <bool Updating>
EZ_DETAIL_INLINE halt player::advance_as() {
    for (;;) {
        if (const halt why = refresh(); why != halt::none) return why;
        const playhead& own = Updating ? root : head;
        for (ticks last = limit(); !changed && !own.stale; last = Updating ? last : limit()) {
            step* s = next_event(own);
            const ticks due = s != nullptr ? s->due : (heading_ ? root.reach : -root.beginning());
            if (due > last) return halt::arrived;
            if (Updating) {
                world.turn.spawns_inherit_time = false;
            } else if (s != nullptr) {
                if (mode == play_mode::seek && (is_endless(due) || (s == replayed && as_loop(*s)->pass >= last_pass_)))
                    return halt::arrived;
                if (mode == play_mode::complete && cut_endless(*s)) break;
            } else if (&head != &root) {
                return halt::at_end;
            }
            move_to<Updating>(due);
            if (s == nullptr) return halt::at_end;
            if (const halt why = play<Updating>(*s); why != halt::none) return why;
        }
    }
}

EZ_DETAIL_NOINLINE inline halt player::advance() { return advance_as<false>(); }

[[nodiscard]] inline bool dies_unseen(const sequence_state& root) noexcept {
    return root.side == nullptr && !root.kept && root.height == 0;
}

/// Completes such a sequence.
EZ_DETAIL_INLINE void end_unseen(scheduler_state& world, sequence_state& root) noexcept {
    root.completed = true;
    root.live = false;
    world.order.remove(root);
    world.handles.invalidate(root, true);
    queue_free(world, root);
}

/// Completes a sequence that has no event left. Its callbacks may revive it, which shows as a change.
EZ_DETAIL_INLINE void player::finish() {
    changed = true;
    if (!dies_unseen(root)) return finish_with_hooks();
    for (step_context* at = was_driven_ ? outer : nullptr; at != nullptr; at = at->outer) at->changed = true;
    end_unseen(world, root);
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
    if (!clean || (root.side != nullptr && root.side->killed_while_finishing) || root.is_over())
        end_now(world, root, root.completed ? ending::completed : ending::killed);
    else if (root.live && root.completed) rest(world, root);
}

/// Sends a sequence that has caught up with its clock to sleep, until it has something to start or to call.
EZ_DETAIL_INLINE void player::park() {
    ticks distance = heading_ ? root.reach - root.time : root.time - root.beginning();
    if (root.waiting != nullptr) distance = root.distance_to(*root.waiting);
    if (root.loud > 0) distance = min_of(distance, root.distance_to(*root.active));
    // With its bit cleared, a callback that changes the sequence shows by setting it again.
    world.order.sleep(root, clock_time_of(root, distance));
    if (!root.parked || root.speed == 0 || (root.bound && (asked_ != &root || root.height > 0)))
        return draw_and_park(world, root);
    if (entered_count_ > 0) set_going(world, root, entered_, entered_count_);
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

EZ_DETAIL_INLINE void player::play_update() {
    lap_began_ = root.synced;
    if (root.bound) {
        if (!may_draw(world, root)) return;
        asked_ = &root;
    }
    if (root.completed || root.paused) return root.synced = world.now(root.clock), rest(world, root);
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
    root.synced = world.now(root.clock);
    if (why == halt::arrived) root.time = max_of(target_, 0.0);
    else root.held = why != halt::paused;
    if (!heading_) {
        settle_after_going_back(false);
        if (!root.live || root.completed) return;
        if (changed) return stand_still(halt::held);
    }
    if (why == halt::arrived && !root.paused) park();
    else stand_still(why);
}

/// A sequence in a paused group keeps its turn for later, unless its binding is over.
EZ_DETAIL_COLD inline void wait_for_group(scheduler_state& world, sequence_state& root) noexcept {
    world.order.poll(root);
    if (root.bound && !world.attempt([&] { may_draw(world, root); })) end_now(world, root, ending::unbound);
}

/// Gives a sequence its turn from where it is. If one of its callbacks throws, it is killed.
inline void play_turn(scheduler_state& world, sequence_state& root, bool is_first, const birth& start) noexcept {
    if (root.time_group() != 0 && world.clocks[root.clock].halted) return wait_for_group(world, root);
    if (root.active != nullptr && root.parked && root.heading && !root.stale) {
        // What has ended by itself needs no player, and nor does a sequence that has nothing else left.
        const ticks last = root.time + (world.now(root.clock) - root.synced) * root.speed + half_tick;
        world.attempt([&]() EZ_DETAIL_INLINE_LAMBDA { pass_quiet_ends(world, root, last); });
        if (root.active == nullptr && root.waiting == nullptr && root.reach <= last && dies_unseen(root))
            return end_unseen(world, root);
    }
    turn_state& turn = world.turn;
    turn.root = &root;
    turn.born = is_first ? root.synced : -1;
    turn.followed_at = -1;
    turn.family = start.family;
    turn.steps_taken = start.family != no_family ? world.families[start.family] : 0;
    turn.generations = start.generations;
    turn.drawing = false;
    if (start.follows) turn.followed_at = root.synced, turn.cause = {start.when, start.clock};
    if (!root.paused && !root.completed) root.had_turn = root.started = true;
    root.held = root.rewound = false;
    const bool clean = world.attempt([&]() EZ_DETAIL_INLINE_LAMBDA {
        player{world, root, root, play_mode::update}.play_update();
    });
    if (turn.family != no_family) world.families[turn.family] = turn.steps_taken;
    turn.spawns_inherit_time = false;
    if (!clean) end_now(world, root, ending::killed);
    turn.root = nullptr;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
