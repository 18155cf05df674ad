// Plays one sequence through an update: its events in order, then its values, then back to sleep.
#pragma once

#include <ez/timeline/lifetime.hpp>

namespace ez::detail {

// The fuzzers lower it, so that they do not spend their time reaching it.
#if !defined(EZ_DETAIL_STEP_LIMIT)
#define EZ_DETAIL_STEP_LIMIT 100'000
#endif

inline constexpr std::uint32_t step_limit = EZ_DETAIL_STEP_LIMIT;

/// Marks a sequence as being played, for as long as it lives.
class driving {
public:
    EZ_DETAIL_INLINE explicit driving(record& root) noexcept : root_(&root), was_driven_(root.driven) {
        root.driven = true;
    }
    driving(const driving&) = delete;
    driving& operator=(const driving&) = delete;
    EZ_DETAIL_INLINE ~driving() { root_->driven = was_driven_; }

private:
    record* root_;
    bool was_driven_;
};

/// Runs the hooks of a sequence until one of them kills it, or its binding is over.
inline void fire(stage& world, record& r, hook_kind kind) {
    run_hooks(r, kind, [&] { return r.live && may_act(world, root_of(r), r); });
}

/// Makes a loop end with the pass that it is in.
inline void end_loop_now(group& loop) noexcept {
    loop.count = lesser(loop.count, loop.inside ? loop.pass + 1 : 1);
    retime(loop);
}

/// Readies a group for a new start. Gives false if that changed the timeline.
EZ_DETAIL_NOINLINE inline bool prepare_group(stage& world, group& g) {
    if (g.kind == step_kind::loop && !g.body->has_steps() && g.count != 1) {
        g.count = 1;
        extras& more = *owner_of(*g.parent).more;
        if (more.open == g.body)
            more.open = g.parent->holder != nullptr && g.parent->holder->kind == step_kind::loop ? g.parent : nullptr;
        report(&world, errc::bad_loop, "loop()",
               "no steps follow it, so it is ignored. To repeat the steps before it, use repeat().");
        return false;
    }
    if (record* child = nested_in(g)) child->completed = false;
    if (g.slip == 0 || g.body == nullptr) return true;
    g.slip = 0;
    retime(g);
    return false;
}

EZ_DETAIL_NOINLINE inline void measure_step(const cue& now, step& s) {
    s.unmeasured = false;
    const ticks length = s.measure(now);
    if (now.root.live) resize(s, length);
}

/// The end of a nested sequence's part in its parent.
EZ_DETAIL_NOINLINE inline void finish_child(stage& world, record& child, bool completes) {
    fire(world, child, update_hook);
    if (!completes || !child.live) return;
    child.completed = true;
    fire(world, child, complete_hook);
    if (child.live) tell_waiters(world, child, outcome::completed);
}

/// Crosses the edge of a step that takes time, or of a group. `announce` is false for a seek.
/// The playhead moves before any user code runs.
inline void cross(stage& world, record& root, const event& e, bool announce) {
    step& s = *e.who;
    const cue now{world, root, e.forward};
    if (e.what == edge::leave) {
        commit_leave(s, e.forward);
        if (s.is_drawn()) {
            const bool hands_on = std::exchange(world.turn.hands_on, false);
            s.leave(now);
            world.turn.hands_on = hands_on;
        } else if (record* child = nested_in(s); child != nullptr && child->more != nullptr) {
            finish_child(world, *child, announce && !e.retracing);
        } else if (child != nullptr) {
            child->completed = announce && !e.retracing;
        }
        return;
    }
    if (s.unmeasured && e.forward) return measure_step(now, s);
    if (s.is_group() && e.forward && !prepare_group(world, static_cast<group&>(s))) return;
    commit_enter(s, e.forward);
    if (s.kind == step_kind::value || s.kind == step_kind::pointer) s.enter(now);
    s.touched = true;
}

/// Writes the values of the steps that the playhead is in.
inline void draw_active(stage& world, record& root, bool batched_too) {
    borrowed<step*> active{world.step_stack};
    each_active(root, [&](step& s) {
        if (s.is_drawn() ? batched_too || s.batch == 0 : nested_in(s) != nullptr) active.push(&s);
    });
    const std::uint16_t version = root.version;
    const ticks time = root.time;
    for (std::size_t i = 0; i < active.size() && root.live && root.version == version; ++i) {
        step& s = *active[i];
        if (!s.inside) continue;
        if (record* child = nested_in(s)) {
            if (may_act(world, root, *child)) fire(world, *child, update_hook);
        } else if (s.is_drawn() && may_act(world, root, *s.parent) && s.inside) {
            s.draw({world, root}, clamped(time_in(*s.parent, time) - s.start, 0.0, s.length));
        }
    }
}

/// A step's timing on the clock of its sequence, which must be moving.
inline timing timing_of(const record& root, const step& s) noexcept {
    const double rate = root.velocity() * rate_in(*s.parent);
    return {root.synced - (time_in(*s.parent, root.time) - s.start) / rate,
            static_cast<float>(clamped(s.length / rate, -1e37, 1e37)), root.clock()};
}

/// Finds the cheapest way to keep a sequence going until its next event, at `event_time`.
inline void park(stage& world, record& root, ticks event_time) {
    if (root.guarded || root.speed() == 0) return world.order.poll(root);
    const ticks ahead = magnitude(event_time - root.time) - half_tick;
    const ticks wake = root.synced + ahead / root.speed();
    runner single{};
    std::size_t unbatched = root.has(update_hook) ? 2 : 0;
    const auto consider = [&](step& s) {
        if (s.is_drawn() && s.batch == 0) {
            const timing when = timing_of(root, s);
            if (const run_kernel kernel = s.heat(world, when)) {
                single = {kernel, &s, when};
                ++unbatched;
            }
        } else if (const record* child = nested_in(s); child != nullptr && child->has(update_hook)) {
            unbatched += 2;
        }
    };
    each_active(root, consider);
    if (unbatched == 0) world.order.sleep(root, wake);
    else if (unbatched == 1) world.order.run(root, wake, single);
    else world.order.poll(root);
}

/// Lets a sequence that is paused, complete or at a gate cost nothing.
inline void rest(stage& world, record& root) {
    stir(world, root);
    if (!root.guarded) world.order.sleep(root, endless);
}

EZ_DETAIL_NOINLINE inline void finish_with_callbacks(stage& world, record& root) {
    const std::uint16_t version = root.version;
    const bool reversed = root.reversed;
    fire(world, root, update_hook);
    if (!root.live || root.version != version || root.reversed != reversed || peek(root, !reversed).who != nullptr)
        return;
    root.completed = true;
    const bool was_finishing = root.finishing;
    root.finishing = true;
    const bool clean = world.attempt([&] { fire(world, root, complete_hook); });
    if (clean && root.live) tell_waiters(world, root, outcome::completed);
    root.finishing = was_finishing;
    if (!clean || root.condemned || (root.completed && !root.kept))
        end_now(world, root, root.completed ? death::completion : death::kill);
    else if (root.live && root.completed) rest(world, root);
}

/// Completes a sequence that has no event left. Its callbacks may revive it.
EZ_DETAIL_INLINE void finish(stage& world, record& root) {
    if (root.more != nullptr || root.kept) return finish_with_callbacks(world, root);
    root.completed = true;
    world.order.remove(root);
    world.handles.invalidate(root);
    world.graveyard.push({&root, nullptr});
}

/// Whether a sequence is a chain that runs forwards at the pace of its clock, as most are.
EZ_DETAIL_INLINE bool is_plain(const record& root) noexcept {
    if (!root.live || root.paused || root.reversed || root.completed || root.guarded || root.rewound) return false;
    return root.more == nullptr ||
           (root.sides == nullptr && root.more->speed == 1 && root.more->hooks[update_hook] == nullptr);
}

/// The turn of a plain sequence: what `visit` does, without the search for the next event. It gives
/// false at the first thing that it does not know, and `visit` goes on from there.
EZ_DETAIL_INLINE bool play_plain(stage& world, record& root) {
    const ticks now = world.now().at[root.clock()];
    const bool unscaled = root.unscaled;
    for (; is_plain(root) && root.unscaled == unscaled && world.turn.steps_taken < step_limit;
         world.turn.hands_on = false) {
        step* s = root.cursor;
        if (s == nullptr) {
            if (root.time < root.length) return false;
            world.turn.hands_on = true;
            finish(world, root);
            root.rewound = root.rewound || root.length == 0;
            world.turn.hands_on = false;
            return !root.live || root.completed;
        }
        const step_kind kind = s->kind;
        if (!s->inside) {
            if (kind >= step_kind::loop || kind == step_kind::wait || kind == step_kind::gate || s->unmeasured ||
                s->start > root.time)
                return false;
            ++world.turn.steps_taken;
            if (kind < step_kind::delay) {
                leave_chained(root, *s);
                world.turn.hands_on = true;
                s->run({world, root});
                continue;
            }
            s->inside = true;
            if (kind >= step_kind::value) {
                const std::uint16_t version = root.version;
                s->enter({world, root});
                s->touched = true;
                // A property's getter is user code.
                if (kind == step_kind::value && (root.version != version || !is_plain(root))) return false;
            }
            s->touched = true;
        } else if (kind >= step_kind::loop) {
            return false;
        }
        const ticks end = root.synced + (s->start + s->length - root.time);
        if (end - half_tick > now) {
            root.time += now - root.synced;
            root.synced = now;
            if (kind == step_kind::delay) {
                world.order.sleep(root, end - half_tick);
                return true;
            }
            const timing when{end - s->length, static_cast<float>(lesser(s->length, 1e37)), root.clock()};
            if (is_endless(end)) return false;
            const run_kernel kernel = s->batch == 0 ? s->heat(world, when) : nullptr;
            if (kernel != nullptr) world.order.run(root, end - half_tick, {kernel, s, when});
            else world.order.sleep(root, end - half_tick);
            // Last, so that whatever the callback does to the sequence stands.
            s->draw({world, root}, root.time - s->start);
            return true;
        }
        root.time = s->start + s->length;
        root.synced = lesser(end, now);
        leave_chained(root, *s);
        if (kind != step_kind::delay) s->leave({world, root});
    }
    return !root.live;
}

/// Any sequence's turn in an update.
class visit {
public:
    visit(stage& world, record& root, ticks began) noexcept : world_(world), root_(root), lap_began_(began) {}

    EZ_DETAIL_NOINLINE void play() {
        if (!may_act(world_, root_, root_)) return;
        if (root_.completed) return rest(world_, root_);
        verdict why = verdict::paused;
        if (!root_.paused) why = root_.rewound && !start_lap() ? verdict::waiting : play_events();
        if (!root_.live || why == verdict::over) return;
        world_.turn.hands_on = false;
        if (why == verdict::caught_up) root_.time = root_.time_at(now());
        root_.synced = now();
        root_.held = why == verdict::waiting || why == verdict::at_gate;
        // With its bit cleared, a callback that changes the sequence shows by setting it again.
        world_.order.sleep(root_, endless);
        if (why != verdict::paused || moved_) draw();
        if (!root_.live) return;
        if (why == verdict::waiting || is_polled()) stir(world_, root_);
        else if (why != verdict::caught_up) rest(world_, root_);
        else park(world_, root_, next_time_);
    }

private:
    enum class verdict : std::uint8_t { go_on, caught_up, waiting, at_gate, paused, over };

    [[nodiscard]] EZ_DETAIL_INLINE ticks now() const noexcept { return world_.now().at[root_.clock()]; }
    [[nodiscard]] EZ_DETAIL_INLINE bool is_polled() const noexcept {
        return (world_.order.page_of(root_.position).polled & bit(root_.position)) != 0;
    }

    verdict play_events() {
        for (;;) {
            const bool forward = !root_.reversed;
            const event e = peek(root_, forward);
            if (e.who == nullptr) next_time_ = forward ? root_.length : root_.time;
            else next_time_ = e.time;
            const ticks target = root_.time_at(now());
            const ticks ahead = forward ? next_time_ - target : target - next_time_;
            if (ahead > (e.rank == rank_next_update ? -half_tick : half_tick)) return verdict::caught_up;
            move_to(next_time_, forward);
            moved_ = world_.turn.hands_on = true;
            const verdict why = e.who != nullptr ? handle(e) : complete();
            if (!root_.live || root_.completed) return verdict::over;
            if (why != verdict::go_on) return why;
            if (root_.paused) return verdict::paused;
            if (root_.rewound && !start_lap()) return verdict::waiting;
        }
    }

    /// Puts the playhead and the present moment at an event. One added in the past happens now.
    void move_to(ticks time, bool forward) noexcept {
        const ticks distance = forward ? time - root_.time : root_.time - time;
        if (distance <= 0) return;
        root_.time = time;
        root_.synced = lesser(now(), root_.synced + distance / greater(root_.speed(), 1e-30));
    }

    verdict handle(const event& e) {
        step& s = *e.who;
        if (!may_act(world_, root_, *s.parent)) return verdict::go_on;
        if (e.what == edge::turn) return turn(static_cast<group&>(s), e.forward);
        if (e.what == edge::enter && s.kind != step_kind::loop && !s.unmeasured &&
            ++world_.turn.steps_taken > step_limit)
            return run_away();
        if (!s.is_instant()) {
            cross(world_, root_, e, true);
        } else if (s.kind == step_kind::label || e.retracing) {
            commit_leave(s, e.forward);
        } else if (s.kind == step_kind::call) {
            commit_leave(s, true);
            s.run({world_, root_});
        } else {
            return ask(s);
        }
        return verdict::go_on;
    }

    EZ_DETAIL_NOINLINE verdict ask(step& s) {
        if (s.kind == step_kind::wait) world_.turn.hands_on = false;
        const bool open = s.run({world_, root_});
        if (!root_.live || peek(root_, !root_.reversed).who != &s) return verdict::go_on;
        if (!open)
            return s.kind == step_kind::gate && !root_.more->stands_for->restless ? verdict::at_gate : verdict::waiting;
        commit_leave(s, !root_.reversed);
        return verdict::go_on;
    }

    EZ_DETAIL_NOINLINE verdict turn(group& loop, bool forward) {
        if (loop.pass_length == 0 && forward && !loop.idling && rate_in(*loop.parent) * root_.velocity() > 0) {
            // An empty pass takes up the rest of the update, so steps beside the loop play on.
            loop.idling = true;
            loop.slip = greater(loop.slip, time_in(*loop.parent, root_.time_at(now())) - loop.start);
            stir(world_, root_);
            retime(loop);
            return verdict::go_on;
        }
        if (loop.pass_length == 0 && ++world_.turn.steps_taken > step_limit) return run_away();
        commit_turn(loop, forward, loop.pass_length == 0 && !forward ? loop.pass : 1);
        fire(world_, owner_of(*loop.parent), loop_hook);
        return verdict::go_on;
    }

    verdict complete() {
        finish(world_, root_);
        root_.rewound = root_.rewound || root_.length == 0;
        return verdict::go_on;
    }

    /// A sequence that sends itself back runs again only if time has passed since it last did.
    bool start_lap() noexcept {
        root_.rewound = false;
        return std::exchange(lap_began_, root_.synced) < root_.synced;
    }

    EZ_DETAIL_COLD verdict run_away() {
        if (world_.turn.steps_taken == step_limit + 1) {
            report(&world_, errc::runaway, "update()",
                   "a sequence and its follow-ups took more than 100,000 steps, so the rest of this update is dropped "
                   "for them. Give the steps longer durations, or pass a smaller dt.");
        }
        return verdict::waiting;
    }

    void draw() {
        const std::uint16_t version = root_.version;
        draw_active(world_, root_, moved_ || root_.held);
        if (root_.version == version) fire(world_, root_, update_hook);
    }

    stage& world_;
    record& root_;
    ticks lap_began_;
    ticks next_time_ = 0;
    bool moved_ = false;
};

/// Plays `root` from where it is to the end of the update. If one of its callbacks throws, it is killed.
EZ_DETAIL_INLINE void play_turn(stage& world, record& root, bool is_first, std::uint8_t generations,
                                std::uint32_t family) noexcept {
    turn_state& turn = world.turn;
    const ticks began = root.synced;
    turn = {&root, is_first ? began : -1, family, family != no_family ? world.families[family] : 0, generations};
    if (!root.paused && !root.completed) root.visited = root.started = true;
    root.held = root.rewound = false;
    root.driven = true;
    const bool clean = world.attempt([&] {
        if (!play_plain(world, root)) visit{world, root, began}.play();
    });
    root.driven = false;
    if (turn.family != no_family) world.families[turn.family] = turn.steps_taken;
    turn.root = nullptr;
    turn.hands_on = false;
    if (!clean) end_now(world, root, death::kill);
}

}  // namespace ez::detail
