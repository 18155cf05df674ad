// The bodies of playhead.hpp.
#pragma once

#include <ez/detail/program/drawn_step.hpp>
#include <ez/detail/program/playhead.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Calls `fn` for the steps that are pinned to the start of `leader`.
template <callable<step&> F>
void each_follower(const track& t, const step& leader, F fn) {
    if (step* next = t.after(leader); next != nullptr && next->placed == placement::with_pinned) fn(*next);
    if (leader.kind != step_kind::label) return;
    for (step* follower : static_cast<const label_step&>(leader).followers) fn(*follower);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void queue_followers(track& t, const step& leader) noexcept {
    each_follower(t, leader, [&](step& follower) {
        if (follower.state != phase::pending) return;
        follower.start = leader.start;
        waiting_heap::push(t.waiting, follower, true);
    });
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void enter_backwards(step& s) noexcept {
    waiting_heap::pop(s.parent->waiting, false);
    s.is.touched = true;
    s.state = s.is_instant() ? phase::pending : phase::active;
    if (!s.is_instant()) active_heap::push(s.parent->active, s, false);
}

/// A key that no event comes before, so that the group is asked for its true one.
inline void forget_due(group& g, bool forward) noexcept {
    g.due = forward ? -endless : 2 * endless;
    g.due_rank = rank_first;
}

EZ_DETAIL_BODY void rebuild(track& t, bool forward) noexcept {
    if (t.has_markers && t.stale) lay_out(t, false);
    t.cursor = t.active = t.waiting = nullptr;
    t.reach = least_reach_of(t);
    t.blocking = 0;
    t.forward = forward;
    t.stale = t.cursor_waits = false;
    ticks previous = 0;
    t.each([&](step& s) {
        if (s.state == phase::active) {
            if (s.is_group()) forget_due(static_cast<group&>(s), forward);
            active_heap::push(t.active, s, forward);
        }
        if (!forward) {
            if (s.state == phase::done) waiting_heap::push(t.waiting, s, false);
            return;
        }
        if (s.state != phase::pending) {
            if (s.is.leads) queue_followers(t, s);
        } else if (s.placed == placement::at_time) {
            waiting_heap::push(t.waiting, s, true);
        } else if (!s.is_pinned() && t.cursor == nullptr) {
            t.cursor = &s;
            queue_cursor(t, previous);
        }
        if (t.cursor == nullptr) count_before_cursor(t, s);
        previous = s.start;
    });
}

EZ_DETAIL_BODY void note_new_length(track& t) noexcept {
    for (track* around = &t; around != nullptr; around = around->in_group ? group_of(*around)->parent : nullptr) {
        if (!around->has_markers) continue;
        around->stale = true;
        expedite(*around);
    }
}

EZ_DETAIL_BODY void expedite(track& t) noexcept {
    for (group* g = group_of(t); g != nullptr && g->state == phase::active; g = group_around(*g)) {
        if (g->parent->active == g) forget_due(*g, g->parent->forward);
        else g->parent->stale = true;
    }
}

EZ_DETAIL_BODY ticks end_of_pass(const group& g) noexcept {
    return g.mirrored ? g.origin + g.pass_length : g.to_outer(g.reach);
}

/// The next event of an active group, in the time of its parent.
EZ_DETAIL_INLINE void find_event_in(group& g, bool forward, event& found) noexcept {
    if (find_event(g, forward != g.mirrored, found)) {
        found.time = max_of(g.to_outer(found.time), g.start);
        found.retracing = found.retracing || !forward;
    } else if (forward) {
        const bool more = g.pass + 1 < g.count;
        const std::uint8_t rank = more && g.idle ? rank_next_update : rank_in_order;
        found = {&g, end_of_pass(g) + (more ? g.gap : 0), more ? edge::turn : edge::leave, rank, true, false};
    } else {
        const bool more = g.pass > 0;
        found = {&g,  more ? max_of(g.origin, g.start) : g.start, more ? edge::turn : edge::leave, rank_in_order, false,
                 true};
    }
}

EZ_DETAIL_BODY void find_group_event(track& t, bool forward, event& found) noexcept {
    for (;;) {
        step& top = *t.active;
        if (!top.is_group()) {
            const event_key key = active_key(top, forward);
            found = {&top, key.time, edge::leave, key.rank, forward, !forward};
            return;
        }
        auto& g = static_cast<group&>(top);
        find_event_in(g, forward, found);
        const bool moved = g.due != found.time || g.due_rank != found.rank;
        g.due = found.time;
        g.due_rank = found.rank;
        if (!moved || top.child == nullptr) return;
        active_heap::pop(t.active, forward);
        active_heap::push(t.active, top, forward);
        if (t.active == &top) return;
    }
}

/// Puts the playhead of a group before all of its steps.
inline void go_to_start(group& g) noexcept {
    g.each([](step& s) { s.state = phase::pending; });
    g.stale = true;
}

/// Puts it after them, and gives the time there. An endless step must have been added since that pass.
inline ticks go_to_end(group& g) noexcept {
    ticks reach = g.least_reach;
    lay_out(g, true);
    g.each([&](step& s) {
        s.state = is_endless(s.end()) ? phase::pending : phase::done;
        if (s.state == phase::done) reach = max_of(reach, s.end());
    });
    g.stale = true;
    return reach;
}

inline bool is_mirrored(const group& g) noexcept {
    return g.mode == loop_mode::yoyo && floor_of(g.pass / 2) * 2 != g.pass;
}

EZ_DETAIL_BODY void open_group(group& g, bool forward) noexcept {
    // A loop that has ended though it is endless was made so afterwards, from steps that had played once.
    g.pass = forward || is_endless(g.count) ? 0 : max_of(g.count - 1, 0.0);
    g.origin = g.start;
    g.mirrored = is_mirrored(g);
    g.idle = false;
    g.due = forward ? g.start : g.end();
    g.due_rank = rank_first;
    if (g.count == 0) {
        // It has no pass, so the playhead starts where it would end.
        g.pass_length = 0;
        g.mirrored = forward;
        return go_to_start(g);
    }
    if (forward) {
        if (g.is.touched) go_to_start(g);
        return;
    }
    g.pass_length = go_to_end(g);
    g.origin = max_of(g.start, g.end() - g.pass_length / g.speed);
    if (g.mirrored) go_to_start(g);
}

EZ_DETAIL_BODY void commit_turn(group& loop, bool forward) noexcept {
    const bool mirrors = loop.mode == loop_mode::yoyo;
    if (forward) {
        if (!loop.mirrored) loop.pass_length = loop.reach;
        loop.origin += loop.period();
        if (!mirrors) go_to_start(loop);
    } else {
        if (!mirrors) loop.pass_length = go_to_end(loop);
        else if (loop.mirrored) loop.pass_length = loop.reach;
        loop.origin -= loop.period();
    }
    loop.pass += forward ? 1 : -1;
    loop.mirrored = mirrors && !loop.mirrored;
    loop.idle = false;
}

inline ticks planned_length(group& g, bool afresh) noexcept {
    if (afresh || g.state == phase::pending) {
        const ticks pass = lay_out(g, true) / g.speed;
        // An endless loop that takes no time still takes an update for each pass.
        return is_endless(g.count) && g.last != nullptr
                   ? endless
                   : capped(pass * min_of(g.count, 0x1p400) + g.gap * clamped(g.count - 1, 0.0, 0x1p400));
    }
    const ticks pass = lay_out(g, false) / g.speed;
    if (is_endless(g.count)) return endless;
    const ticks present = g.mirrored ? g.pass_length : pass;
    return capped(g.origin - g.start + present + (pass + g.gap) * max_of(g.count - g.pass - 1, 0.0));
}

/// It comes no sooner than the start of `guessed`, the last step whose length is unknown until then.
inline void place_marker(track& t, label_step& marker, ticks reach, const step* guessed) noexcept {
    const ticks base = marker.anchor != nullptr ? marker.anchor->start : reach;
    const bool depends = guessed != nullptr && (marker.anchor == nullptr || guessed->added_before(*marker.anchor));
    const ticks start = capped(max_of(base + marker.offset, depends ? min_of(guessed->start, base) : 0));
    if (std::exchange(marker.start, start) != start) t.stale = true;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY ticks lay_out(track& t, bool afresh, const step* until) noexcept {
    ticks reach = least_reach_of(t);
    ticks previous = 0;
    const step* guessed = nullptr;
    // A marker may be in a heap, so it moves only when those are to be made anew.
    const bool moves_markers = t.has_markers && (afresh || t.stale);
    for (step* s = t.first(); s != nullptr; s = t.after(*s)) {
        if (afresh || s->state == phase::pending) {
            if (s->placed == placement::after) s->start = reach;
            else if (s->placed <= placement::with_pinned) s->start = previous;
            else if (moves_markers && s->kind == step_kind::label && static_cast<label_step*>(s)->is_marker)
                place_marker(t, static_cast<label_step&>(*s), reach, guessed);
        }
        if (moves_markers && s->kind == step_kind::value && static_cast<place_step*>(s)->finds_length()) guessed = s;
        if (s == until) return s->start;
        if (s->is.leads) {
            each_follower(t, *s, [&](step& follower) {
                if (afresh || follower.state == phase::pending) follower.start = s->start;
            });
        }
        if (s->is_group() && (afresh || s->state != phase::done))
            s->length = planned_length(static_cast<group&>(*s), afresh);
        previous = s->start;
        reach = capped(max_of(reach, s->end()));
    }
    return reach;
}

EZ_DETAIL_BODY ticks origin_of(track& t) noexcept {
    ticks origin = 0;
    for (group* g = group_of(t); g != nullptr && g->kind == step_kind::loop; g = group_around(*g))
        origin += lay_out(*g->parent, false, g);
    return capped(origin);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY local_time time_in(track& t, ticks root_time) noexcept {
    const group* g = group_of(t);
    if (g == nullptr) return {root_time, 1};
    const local_time outer = time_in(*g->parent, root_time);
    return {g->to_inner(outer.time), outer.rate * (g->mirrored ? -1 : g->speed)};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
