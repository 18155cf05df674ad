// What happens when a playhead crosses an edge, shows its values or reaches its end.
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

EZ_DETAIL_NOINLINE inline void fire_all(stage& world, record& r, hook_kind kind) {
    run_hooks(r, kind, [&] { return r.live && may_act(world, root_of(r), r); });
}

/// Runs the hooks of a sequence until one of them kills it, or its binding is over.
inline void fire(stage& world, record& r, hook_kind kind) {
    if (r.has(kind)) fire_all(world, r, kind);
}

/// Makes a loop end with the pass that it is in.
inline void end_loop_now(group& loop) noexcept {
    loop.count = lesser(loop.count, loop.inside ? loop.pass + 1 : 1);
    if (!loop.inside) loop.slip = 0;
    retime(loop);
}

/// Readies a group for a new start. Gives false if that changed the timeline.
EZ_DETAIL_NOINLINE inline bool prepare_group(stage& world, group& g) {
    if (g.kind == step_kind::loop && !g.body->has_steps() && g.count != 1) {
        g.count = 1;
        extras& more = *owner_of(*g.parent).more();
        if (more.open == g.body)
            more.open =
                g.parent->holder() != nullptr && g.parent->holder()->kind == step_kind::loop ? g.parent : nullptr;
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

EZ_DETAIL_COLD inline void measure_step(const cue& now, step& s) {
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
        } else if (record* child = nested_in(s); child != nullptr && child->more() != nullptr) {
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

/// Writes a step's value for a time of its sequence.
inline void draw_at(stage& world, record& root, step& s, ticks time) {
    s.draw({world, root}, clamped(time_in(*s.parent, time) - s.start, 0.0, s.length));
}

/// Writes the values of the steps that the playhead is in.
inline void draw_active(stage& world, record& root, ticks time, bool batched_too) {
    if (step* only = root.cursor; root.sides() == nullptr && (only == nullptr || !only->is_group())) {
        const bool wanted = only != nullptr && only->inside && only->is_drawn() && (batched_too || only->batch == 0);
        if (wanted && root.live && may_act(world, root, root) && only->inside) draw_at(world, root, *only, time);
        return;
    }
    borrowed<step*> active{world.step_stack};
    each_active(root, [&](step& s) {
        if (s.is_drawn() ? batched_too || s.batch == 0 : nested_in(s) != nullptr) active.push(&s);
    });
    const std::uint16_t version = root.version;
    for (std::size_t i = 0; i < active.size() && root.live && root.version == version; ++i) {
        step& s = *active[i];
        if (!s.inside) continue;
        if (record* child = nested_in(s)) {
            if (may_act(world, root, *child)) fire(world, *child, update_hook);
        } else if (s.is_drawn() && may_act(world, root, *s.parent) && s.inside) {
            draw_at(world, root, s, time);
        }
    }
}

/// Writes the values, and then runs `on_update` unless a callback has moved the playhead.
inline void show(stage& world, record& root, ticks time, bool batched_too) {
    const std::uint16_t version = root.version;
    draw_active(world, root, time, batched_too);
    if (root.version == version) fire(world, root, update_hook);
}

/// What a turn comes to, or one event of it.
enum class verdict : std::uint8_t { go_on, caught_up, waiting, at_gate, paused, over };

/// Asks the wait or gate that the playhead has come to, and passes it if it is open.
EZ_DETAIL_NOINLINE inline verdict ask(stage& world, record& root, step& s) {
    world.turn.hands_on = s.kind == step_kind::gate;
    const bool open = s.run({world, root});
    const bool stays = root.is_plain(true) && root.cursor == &s;
    if (!stays && (!root.live || peek(root, !root.reversed).who != &s)) return verdict::go_on;
    if (!open)
        return s.kind == step_kind::gate && !root.more()->stands_for->restless ? verdict::at_gate : verdict::waiting;
    commit_leave(s, !root.reversed);
    return verdict::go_on;
}

/// Lets a sequence that is paused, complete or at a gate cost nothing.
inline void rest(stage& world, record& root) {
    stir(world, root);
    if (!root.guarded) world.order.sleep(root, endless);
}

EZ_DETAIL_NOINLINE inline void finish_with_callbacks(stage& world, record& root) {
    if (root.has(update_hook) || root.guarded) {
        const std::uint16_t version = root.version;
        const bool reversed = root.reversed;
        fire(world, root, update_hook);
        if (!root.live || root.version != version || root.reversed != reversed || peek(root, !reversed).who != nullptr)
            return;
    }
    root.completed = true;
    const bool was_finishing = root.finishing;
    root.finishing = true;
    const bool clean = world.attempt([&] { fire(world, root, complete_hook); });
    if (clean && root.live) tell_waiters(world, root, outcome::completed);
    root.finishing = was_finishing;
    if (!clean || (root.more() != nullptr && root.more()->condemned) || (root.completed && !root.kept))
        end_now(world, root, root.completed ? death::completion : death::kill);
    else if (root.live && root.completed) rest(world, root);
}

/// Completes a sequence that has no event left. Its callbacks may revive it.
EZ_DETAIL_INLINE void finish(stage& world, record& root) {
    if (root.more() != nullptr || root.kept) return finish_with_callbacks(world, root);
    root.completed = true;
    world.order.remove(root);
    world.handles.invalidate(root);
    world.graveyard.push({&root, nullptr});
}

/// The same within an update, where an empty sequence that is revived must wait for the next.
EZ_DETAIL_INLINE void finish_turn(stage& world, record& root) {
    finish(world, root);
    if (root.length == 0) root.rewound = true;
}

}  // namespace ez::detail
