// Plays one sequence through an update: its events in order, then its values, then back to sleep.
#pragma once

#include <ez/timeline/plain_player.hpp>

namespace ez::detail {

/// A step's timing on the clock of its sequence, which must be moving.
inline timing timing_of(const record& root, const step& s) noexcept {
    const double rate = root.velocity() * rate_in(*s.parent);
    return {root.synced - (time_in(*s.parent, root.time) - s.start) / rate,
            static_cast<float>(clamped(s.length / rate, -1e37, 1e37)), root.clock()};
}

/// Finds the cheapest way to keep a sequence going until its next event, at `event_time`.
inline void park(stage& world, record& root, ticks event_time) {
    if (root.speed() == 0) return world.order.poll(root);
    const ticks ahead = magnitude(event_time - root.time) - half_tick;
    const ticks wake = root.synced + ahead / root.speed();
    // A batch would write before the binding is asked.
    if (root.guarded) return world.order.run(root, wake, nullptr);
    step* single = nullptr;
    timing single_timing{};
    std::size_t unbatched = root.has(update_hook) ? 2 : 0;
    const auto consider = [&](step& s) {
        if (s.is_drawn() && s.batch == 0) {
            const timing when = timing_of(root, s);
            if (s.heat(world, when)) {
                single = &s;
                single_timing = when;
                ++unbatched;
            }
        } else if (const record* child = nested_in(s); child != nullptr && child->has(update_hook)) {
            unbatched += 2;
        }
    };
    each_active(root, consider);
    if (unbatched == 0) world.order.sleep(root, wake);
    else if (unbatched == 1) run_alone(world, root, wake, *single, single_timing);
    else world.order.run(root, wake, nullptr);
}

/// Any sequence's turn in an update.
class visit {
public:
    visit(stage& world, record& root, ticks began) noexcept : world_(world), root_(root), lap_began_(began) {}

    /// Goes on from what the short path came to.
    EZ_DETAIL_NOINLINE void play(verdict why) {
        moved_ = why != verdict::go_on;
        if (why == verdict::go_on) {
            if (!may_act(world_, root_, root_)) return;
            if (root_.completed) return rest(world_, root_);
            why = verdict::paused;
            if (!root_.paused) why = root_.rewound && !start_lap() ? verdict::waiting : play_events();
        }
        if (!root_.live || why == verdict::over) return;
        world_.turn.hands_on = false;
        if (why == verdict::caught_up) root_.time = root_.time_at(now());
        root_.synced = now();
        root_.held = why == verdict::waiting || why == verdict::at_gate;
        // With its bit cleared, a callback that changes the sequence shows by setting it again.
        world_.order.sleep(root_, endless);
        if (why != verdict::paused || moved_) show(world_, root_, root_.time, moved_ || root_.held);
        if (!root_.live) return;
        if (why == verdict::waiting || is_polled()) stir(world_, root_);
        else if (why != verdict::caught_up) rest(world_, root_);
        else park(world_, root_, next_time_);
    }

private:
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
            return ask(world_, root_, s);
        }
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
        finish_turn(world_, root_);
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
    const bool clean = world.attempt([&]() EZ_DETAIL_INLINE_LAMBDA {
        const verdict why = plain_visit{world, root}.play();
        if (why != verdict::over) visit{world, root, began}.play(why);
    });
    root.driven = false;
    if (turn.family != no_family) world.families[turn.family] = turn.steps_taken;
    turn.root = nullptr;
    turn.hands_on = false;
    if (!clean) end_now(world, root, death::kill);
}

}  // namespace ez::detail
