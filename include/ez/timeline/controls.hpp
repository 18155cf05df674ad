// What the control calls of a handle or a selection do to one live sequence.
#pragma once

#include <ez/timeline/jumps.hpp>

namespace ez::detail {

/// A handle looked up. `r` is null if the sequence is dead, and `world` too if its scheduler is.
struct located {
    stage* world = nullptr;
    record* r = nullptr;

    explicit operator bool() const noexcept { return r != nullptr; }
};

EZ_DETAIL_INLINE located locate(const handle& h) noexcept {
    stage* world = h.home != nullptr ? h.home->world : nullptr;
    return {world, world != nullptr ? world->handles.find(h) : nullptr};
}

/// Looks up a sequence that has a playhead of its own, which a nested one has not.
inline located locate_root(const handle& h, std::string_view call) {
    const located at = locate(h);
    if (!at || at.r->holder() == nullptr) return at;
    report(at.world, errc::bad_nesting, call,
           "this sequence is nested, so its parent plays it. Make the call on the parent.");
    return {};
}

inline void set_paused(stage& world, record& root, bool paused) {
    if (root.paused == paused) return;
    world.sync(root);
    root.paused = paused;
    stir(world, root);
    if (root.more() != nullptr && root.more()->stands_for != nullptr) root.more()->stands_for->changed(world);
}

/// Gives whether `factor` can be a speed, and reports it if not.
inline bool accept_speed(stage* world, double factor) {
    if (is_finite(factor) && factor >= 0) return true;
    report(world, errc::bad_value, "speed()",
           "the factor is negative, NaN or infinite, so it is ignored. To play backwards, use reverse().");
    return false;
}

inline void set_speed(stage& world, record& root, double factor) {
    if (!accept_speed(&world, factor)) return;
    world.sync(root);
    extras_of(world.memory, root).speed = exact_factor(factor);
    root.intricate = true;
    stir(world, root);
}

inline void turn_round(stage& world, record& root) {
    world.sync(root);
    root.reversed = !root.reversed;
    if (root.more() != nullptr) root.more()->retraced = true;
    root.completed = root.held = false;
    stir(world, root);
}

inline void set_unscaled(stage& world, record& root) {
    if (root.unscaled) return;
    world.sync(root);
    ticks synced = root.synced < world.now().at[0] ? world.previous.at[1] : world.now().at[1];
    if (world.turn.root == &root) synced = world.instant(1);
    root.synced = synced;
    root.unscaled = true;
    root.intricate = root.intricate || root.driven;
    world.order.set_unscaled(root);
    stir(world, root);
}

inline void restart_record(stage& world, record& root) {
    make_jump(world, root, "restart()", [&](jump_of& jump) {
        root.reversed = false;
        root.rewound = true;
        set_paused(world, root, false);
        jump.rewind();
    });
}

inline void complete_record(stage& world, record& root) {
    if (!root.completed) make_jump(world, root, "complete()", [](jump_of& jump) { jump.complete(); });
}

/// An offset must not be taken off an object that a binding says is gone.
inline death manner_of_kill(record& r) {
    if (!r.live || !root_of(r).guarded || is_over(r)) return death::kill;
    bool broken = broken_guard(r) != nullptr;
    if (!broken && r.live && r.more() != nullptr && r.more()->height > 0) {
        each_child(r, [&](record& child) { broken = broken || manner_of_kill(child) == death::unbound; });
    }
    return broken ? death::unbound : death::kill;
}

inline void kill_record(stage& world, record& r) {
    end_together(world, [&] { doom(world, r, manner_of_kill(r)); });
}

/// Makes every endless loop within `where` end with the pass that it is in, or its first.
inline void end_endless_loops(track& where) noexcept {
    where.each([](step& s) {
        if (!s.is_group() || !is_endless(s.length) || static_cast<group&>(s).body == nullptr) return;
        auto& g = static_cast<group&>(s);
        if (is_endless(g.count)) end_loop_now(g);
        end_endless_loops(*g.body);
    });
}

/// Ends the outermost loops that are playing, or with `upcoming`, the first that is still to come.
inline bool end_loops(track& where, bool upcoming) noexcept {
    bool found = false;
    where.each([&](step& s) {
        const bool wanted = upcoming ? !found && (s.inside || !s.passed) : s.inside;
        if (!wanted || !s.is_group() || static_cast<group&>(s).body == nullptr) return;
        auto& g = static_cast<group&>(s);
        // A block that plays once, such as a clip, is no loop to end.
        if (g.kind != step_kind::loop || g.count == 1) {
            found = end_loops(*g.body, upcoming) || found;
            return;
        }
        end_loop_now(g);
        end_endless_loops(*g.body);
        found = true;
    });
    return found;
}

inline void unloop_record(stage& world, record& r) {
    if (!end_loops(r, false)) end_loops(r, true);
    if (r.more() != nullptr) r.more()->open = nullptr;
    stir(world, root_of(r));
}

/// The playhead of any sequence, nested or not.
inline ticks playhead_of(const stage& world, record& r) noexcept {
    const ticks root_time = world.time_of(root_of(r));
    if (r.holder() == nullptr) return root_time;
    if (r.holder()->inside) return clamped(time_in(r, root_time), 0.0, r.length);
    return r.holder()->passed ? r.length : 0;
}

}  // namespace ez::detail
