// The events of player.hpp, and a turn in an update.
#pragma once

#include <ez/detail/play/player.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_INLINE void player::aim_at_now() noexcept {
    heading = !root.reversed;
    speed_ = root.speed();
    target_ = root.time + (world.now(root.clock()) - root.synced) * (heading ? speed_ : -speed_);
}

/// Puts the playhead, and in an update the present moment, at an event. One added in the past happens now.
template <bool Updating>
EZ_DETAIL_INLINE void player::move_to(ticks time) noexcept {
    const ticks distance = heading ? time - root.time : root.time - time;
    if (distance <= 0) return;
    root.time = time;
    if (!Updating) return;
    // Only rounding can take it past the end of the update.
    if (EZ_DETAIL_LIKELY(speed_ == 1 && heading && time <= target_)) root.synced += distance;
    else root.synced = min_of(world.now(root.clock()), root.synced + distance / max_of(speed_, 1e-30));
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY halt player::take_in_changes() {
    changed = false;
    if (mode_ != play_mode::update)
        return interrupted() || (mode_ == play_mode::complete && heading == root.reversed) ? halt::over : halt::none;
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

EZ_DETAIL_COLD EZ_DETAIL_BODY halt player::run_away() {
    if (mode_ == play_mode::seek) {
        report(&world, errc::runaway, "seek()",
               "the place is too many passes of a loop away, so the playhead stopped short. Seek to an earlier time.",
               &root);
    } else if (mode_ == play_mode::complete) {
        report(&world, errc::runaway, "complete()",
               "its loops or its callbacks made more than 100,000 steps of it, so it was left unfinished. Use kill(), "
               "or unloop() first.",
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
EZ_DETAIL_BODY halt player::count_repeat(const step& s) {
    const bool runs_code = s.kind == step_kind::lambda || (s.kind == step_kind::call && !skips_calls) ||
                           (s.kind == step_kind::value && static_cast<const place_step&>(s).asks());
    if (mode_ == play_mode::seek || !runs_code) return halt::none;
    // However long a sequence is, each step that it had at the start may run once.
    const bool is_new = !s.parent->in_group && static_cast<std::int32_t>(s.order - newest_order_) > 0;
    return (s.is.touched || is_new) && ++repeats_ >= step_limit ? run_away() : halt::none;
}

/// Asks the wait or gate that the playhead has come to, and passes it if it is open.
EZ_DETAIL_NOINLINE EZ_DETAIL_BODY halt player::ask(step& s) {
    using answer = gate_step::answer;
    world.turn.spawns_inherit_time = s.kind == step_kind::gate;
    answer given = answer::open;
    if (s.kind == step_kind::gate) given = static_cast<gate_step&>(s).ask();
    else if (!run_action(static_cast<action_step&>(s).action())) given = answer::ask_next_update;
    event next;
    if (changed && !(root.live && find_event(root, !root.reversed, next) && next.who == &s && !next.retracing))
        return halt::none;
    if (given != answer::open) return given == answer::ask_when_woken ? halt::at_gate : halt::held;
    commit_enter(s, true);
    return halt::none;
}

template <bool Updating>
EZ_DETAIL_INLINE halt player::play_instant(const event& e) {
    step& s = *e.who;
    const bool runs_code = s.kind > step_kind::delay;
    if (!Updating && keep_calls_ && runs_code) return halt::arrived;
    const bool fires = runs_code && !e.retracing && (Updating || mode_ != play_mode::seek);
    if (fires) asked_ = nullptr;
    if (Updating && fires && s.kind != step_kind::call) return ask(s);
    commit_enter(s, e.forward);
    if (!Updating && &s == sought_label_) keep_calls_ = true, target_ = root.time;
    if (!fires) return halt::none;
    if (Updating) world.turn.spawns_inherit_time = true;
    if (s.kind == step_kind::call && (Updating || !skips_calls)) run_action(static_cast<action_step&>(s).action());
    else if (s.kind == step_kind::gate) static_cast<gate_step&>(s).force_open();
    return halt::none;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void ignore_empty_loop(scheduler_state& world, sequence_state& root, group& loop) {
    loop.count = 1;
    group*& open = owner_of(loop).side->open_loop;
    group* around = group_around(loop);
    if (open == &loop) open = around != nullptr && around->kind == step_kind::loop ? around : nullptr;
    note_change(world, root);
    report(&world, errc::bad_loop, "loop()",
           "no steps follow it, so it is ignored. To repeat the steps before it, use repeat().", &root);
}

EZ_DETAIL_BODY void player::enter_group(const event& e) {
    auto& g = static_cast<group&>(*e.who);
    if (g.kind == step_kind::loop && g.last == nullptr && g.count != 1) return ignore_empty_loop(world, root, g);
    if (g.nested != nullptr) {
        g.nested->completed = false;
        if (g.nested->has(hook_kind::update)) root.parked = false;
    }
    open_group(g, e.forward);
    commit_enter(g, e.forward);
    if (g.played && g.count > 1 && g.mode != loop_mode::incremental) skip_passes(g, e);
}

EZ_DETAIL_BODY void player::leave_group(const event& e) {
    auto& g = static_cast<group&>(*e.who);
    if (e.forward) {
        g.length = end_of_pass(g) - g.start;
        if (!g.mirrored) g.pass_length = g.reach, g.played = true;
    }
    commit_leave(g, e.forward);
    if (put_off_ != nullptr && g.count > 1) make_put_off_calls(&g);
    sequence_state* child = g.nested;
    if (child == nullptr) return;
    const bool completes = mode_ != play_mode::seek && !e.retracing;
    if (child->side == nullptr || restoring) return void(child->completed = completes);
    asked_ = nullptr;
    if (mode_ == play_mode::update) world.turn.spawns_inherit_time = true;
    fire(world, *child, hook_kind::update);
    if (!completes || !child->live) return;
    child->completed = true;
    fire(world, *child, hook_kind::complete);
    if (child->live) tell_waiters(world, *child, outcome::completed);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY halt player::turn(const event& e) {
    auto& loop = static_cast<group&>(*e.who);
    // The pass that is being gone back over had an end, so this loop has been made endless since.
    if (e.forward && e.retracing && is_endless(loop.count)) return leave_group(e), halt::none;
    if (e.forward && !loop.mirrored) loop.pass_length = loop.reach, loop.played = true;
    const bool idles = mode_ == play_mode::update || (mode_ == play_mode::seek && is_endless(loop.count));
    if (loop.period() == 0 && !e.retracing && !loop.idle && idles) {
        // An empty pass takes up the rest of the update, so steps beside the loop play on.
        side_data& side = side_of(world.memory, root);
        side.has_idled = loop.idle = true;
        side.length_known = false;
        loop.origin = capped(max_of(loop.origin, time_in(*loop.parent, target_).time));
        note_new_length(*loop.parent);
        return halt::none;
    }
    sequence_state& owner = owner_of(loop);
    const bool fires = mode_ != play_mode::seek && owner.has(hook_kind::loop);
    // A pass that starts no step must be counted by itself.
    const bool counts = loop.period() == 0 || events_ > 10 * step_limit;
    if (mode_ == play_mode::update ? counts && ++world.turn.steps_taken > step_limit
                                   : fires && ++repeats_ >= step_limit)
        return run_away();
    commit_turn(loop, e.forward);
    const halt why = skip_passes(loop, e);
    if (!fires) return why;
    asked_ = nullptr;
    if (mode_ == play_mode::update) world.turn.spawns_inherit_time = true;
    const double outer_pass = std::exchange(world.pass_begun, loop.pass);
    fire(world, owner, hook_kind::loop);
    world.pass_begun = outer_pass;
    return why;
}

EZ_DETAIL_INLINE void player::leave_callback(callback_step& s, bool at_end) {
    asked_ = nullptr;
    if (put_off_ != nullptr && loop_around(s) != nullptr) return put_off(s, at_end);
    if (restoring) return;
    s.last_call = at_end ? phase::done : phase::pending;
    s.draw(world, at_end ? step_end : step_start);
}

template <bool Updating>
EZ_DETAIL_INLINE halt player::play(const event& e) {
    step& s = *e.who;
    if (root.bound && asked_ != s.parent) {
        if (end_unbound(world, *s.parent) || changed) return halt::none;
        asked_ = s.parent;
    }
    if (e.what != edge::enter) {
        if (s.kind == step_kind::value) {
            forward = e.forward;
            if (!s.is.pure) asked_ = nullptr;
            static_cast<place_step&>(s).leave(*this);
        } else if (s.is_group()) {
            if (e.what == edge::turn) return turn(e);
            leave_group(e);
        } else {
            commit_leave(s, e.forward);
            if (s.kind == step_kind::lambda) leave_callback(static_cast<callback_step&>(s), e.forward);
        }
        return halt::none;
    }
    if (!Updating && count_repeat(s) != halt::none) return halt::held;
    if (Updating && s.kind != step_kind::loop && ++world.turn.steps_taken > step_limit) return run_away();
    if (s.kind == step_kind::value) {
        if (Updating && root.has_loops && !s.is.touched) {
            watch_for_pile_up(world, static_cast<place_step&>(s));
            if (changed) return halt::none;
        }
        forward = e.forward;
        if (Updating && s.is.pure && entered_count_ < std::size(entered_))
            entered_[entered_count_++] = static_cast<place_step*>(&s);
        else root.parked = false, asked_ = nullptr;
        static_cast<place_step&>(s).enter(*this);
    } else if (s.is_instant()) {
        return play_instant<Updating>(e);
    } else if (s.is_group()) {
        enter_group(e);
    } else {
        commit_enter(s, e.forward);
        if (s.kind != step_kind::lambda) return halt::none;
        root.parked = false;
        auto& drawn = static_cast<callback_step&>(s);
        if (!Updating && put_off_ != nullptr && drawn.put_off != 0)
            put_off_->calls[std::exchange(drawn.put_off, 0) - 1].who = nullptr;
        if (!restoring) drawn.last_call = phase::active;
    }
    return halt::none;
}

/// For `complete`, ends what would otherwise never end. Gives whether that changed the timeline.
EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool player::cut_endless(const event& e) {
    step& s = *e.who;
    if (e.what == edge::turn && e.forward && is_endless(static_cast<group&>(s).count)) {
        auto& loop = static_cast<group&>(s);
        loop.cut = true;
        loop.count = loop.pass + 1;
    } else if (e.what == edge::leave && !s.is_group() && is_endless(s.length)) {
        s.length = clamped(time_in(*s.parent, root.time).time - s.start, 0.0, longest_update);
    } else if (e.what == edge::enter && is_endless(s.start)) {
        s.start = clamped(time_in(*s.parent, root.time).time, 0.0, longest_update);
    } else {
        return false;
    }
    expedite(*s.parent);
    note_new_length(*s.parent);
    note_change(world, root);
    return true;
}

template <bool Updating>
EZ_DETAIL_INLINE halt player::advance_as() {
    for (;;) {
        if (changed) {
            if (const halt why = take_in_changes(); why != halt::none) return why;
        }
        event e;
        const bool any = EZ_DETAIL_LIKELY(heading) ? find_event(root, true, e) : find_event(root, false, e);
        if (!any) e.time = heading ? root.reach : root.beginning(), e.rank = rank_in_order;
        const ticks ahead = heading ? e.time - target_ : target_ - e.time;
        if (ahead > half_tick || (e.rank == rank_next_update && ahead > -half_tick))
            return next_time_ = e.time, halt::arrived;
        if (Updating) {
            world.turn.spawns_inherit_time = false;
        } else if (any) {
            if (events_ > 100 * step_limit) return run_away();
            if (mode_ == play_mode::seek && is_endless(e.time)) return halt::arrived;
            if (mode_ == play_mode::complete && cut_endless(e)) continue;
        }
        ++events_;
        move_to<Updating>(e.time);
        if (!any) return halt::at_end;
        if (const halt why = play<Updating>(e); why != halt::none) return why;
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY halt player::advance() { return advance_as<false>(); }

/// Completes a sequence that has no event left. Its callbacks may revive it, which shows as a change.
EZ_DETAIL_INLINE void player::finish() {
    changed = true;
    if (root.side == nullptr && !root.kept && root.height == 0) {
        root.completed = true;
        root.live = false;
        world.order.remove(root);
        world.handles.invalidate(root, true);
        for (step_context* at = was_driven_ ? outer : nullptr; at != nullptr; at = at->outer) at->changed = true;
        return queue_free(world, root);
    }
    finish_with_hooks();
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void player::finish_with_hooks() {
    if (mode_ == play_mode::update) world.turn.spawns_inherit_time = true;
    if (root.has(hook_kind::update) || root.bound) {
        root.jumped = false;
        if (may_act(world, root, root)) fire(world, root, hook_kind::update);
        event next;
        if (!root.live || root.jumped || root.reversed == heading || find_event(root, heading, next)) return;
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

/// Sends a sequence that has caught up with its clock to sleep until its next event.
EZ_DETAIL_INLINE void player::park() {
    const ticks ahead = abs_of(next_time_ - root.time) - half_tick;
    // With its bit cleared, a callback that changes the sequence shows by setting it again.
    world.order.sleep(root, root.synced + (speed_ == 1 ? ahead : ahead / max_of(speed_, 1e-30)));
    if (!root.parked || speed_ == 0 || (root.bound && (asked_ != &root || root.height > 0)))
        return draw_and_park(world, root);
    if (entered_count_ == 0) return;
    const track_timing own = timing_of(root, heading ? speed_ : -speed_);
    for (std::uint32_t i = 0; i < entered_count_; ++i) {
        place_step& s = *entered_[i];
        if (s.state != phase::active || s.is.batched || s.is.lost) continue;
        root.has_batched = true;
        const timing when = timing_of(s, s.parent == &root ? own : timing_of(*s.parent, own), root.clock());
        s.join_batch(world, when, when.at(root.synced, s.length));
    }
}

/// Draws a sequence that is held or paused, and has it asked again if it is held by a wait.
EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void player::stand_still(halt why) {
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
    if (root.completed || root.paused) return root.synced = world.now(root.clock()), rest(world, root);
    aim_at_now();
    halt why = halt::none;
    while ((why = advance_as<true>()) == halt::at_end) {
        if (!heading && root.has_loops && events_ > 1) restore_values();
        if (root.live) finish();
        if (!root.live) return;
        // An empty sequence that is revived must wait for the next update.
        root.rewound = root.rewound || root.reach == 0;
        if (++world.turn.steps_taken > 2 * step_limit && !root.completed) return mark_dirty(world, root);
    }
    if (why == halt::over || !root.live) return;
    world.turn.spawns_inherit_time = false;
    world.turn.drawing = true;
    root.synced = world.now(root.clock());
    if (why == halt::arrived) root.time = max_of(target_, 0.0);
    else root.held = why != halt::paused;
    if (!heading && root.has_loops && events_ > 0) {
        restore_values();
        if (!root.live) return;
        // The replay has turned the heaps round, so the next event is found in the next update.
        next_time_ = root.time;
    }
    if (why == halt::arrived && !root.paused) park();
    else stand_still(why);
}

/// A sequence in a paused group keeps its turn for later, unless its binding is over.
EZ_DETAIL_COLD inline void wait_for_group(scheduler_state& world, sequence_state& root) noexcept {
    world.order.poll(root);
    if (root.bound && !world.attempt([&] { may_draw(world, root); })) end_now(world, root, ending::unbound);
}

EZ_DETAIL_BODY void play_turn(scheduler_state& world, sequence_state& root, bool is_first,
                              const birth& start) noexcept {
    if (root.time_group() != 0 && world.clocks[root.clock()].halted) return wait_for_group(world, root);
    turn_state& turn = world.turn;
    turn = {&root, is_first ? root.synced : -1, start.family,
            start.family != no_family ? world.families[start.family] : 0, start.generations};
    if (start.follows) turn.followed_at = root.synced, turn.cause = {start.when, start.clock};
    if (!root.paused && !root.completed) root.had_turn = root.started = true;
    root.held = root.rewound = false;
    const bool clean = world.attempt([&]() EZ_DETAIL_INLINE_LAMBDA {
        player{world, root, play_mode::update}.play_update();
    });
    if (turn.family != no_family) world.families[turn.family] = turn.steps_taken;
    turn.spawns_inherit_time = false;
    if (!clean) end_now(world, root, ending::killed);
    turn.root = nullptr;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
