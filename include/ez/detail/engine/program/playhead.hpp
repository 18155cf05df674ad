// The order of a program's events, and the playhead that moves over them.
#pragma once

#include <ez/detail/engine/program/time_map.hpp>
#include <ez/detail/engine/store/buffer.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A compound is entered before the events of its steps, and is left or begins another pass after them.
[[nodiscard]] inline bool is_being_entered(const step& outer) noexcept {
    return outer.watched && outer.state != phase::active;
}

EZ_DETAIL_NOINLINE inline bool comes_first_in_tree(const step& a, const step& b) noexcept {
    const step* x = &a;
    const step* y = &b;
    climb_to_siblings(x, y);
    if (x != y) return x->added_before(*y) == x->parent->forward;
    return is_being_entered(*x) == (x == &a);
}

inline bool comes_first(const step& a, const step& b) noexcept {
    if (a.due != b.due) return a.due < b.due;
    if (a.rank != b.rank) return a.rank < b.rank;
    if (a.parent == b.parent) return a.added_before(b) == a.parent->forward;
    return a.parent == &b ? !is_being_entered(b) : comes_first_in_tree(a, b);
}

inline void put_under(step& upper, step& lower) noexcept { lower.sibling = std::exchange(upper.child, &lower); }

inline step* meld(step& a, step& b) noexcept {
    const bool keeps = comes_first(a, b);
    step& upper = keeps ? a : b;
    put_under(upper, keeps ? b : a);
    upper.sibling = nullptr;
    return &upper;
}

inline void push(step*& top, step& s) noexcept {
    s.sibling = s.child = nullptr;
    top = top == nullptr ? &s : meld(*top, s);
}

/// In pairs from the first, and then the pairs from the last.
EZ_DETAIL_HOT inline step* meld_all(step* list) noexcept {
    step* pairs = nullptr;
    while (list != nullptr) {
        step* one = std::exchange(list, list->sibling);
        if (list != nullptr) one = meld(*one, *std::exchange(list, list->sibling));
        one->sibling = std::exchange(pairs, one);
    }
    step* top = std::exchange(pairs, pairs->sibling);
    while (pairs != nullptr) top = meld(*top, *std::exchange(pairs, pairs->sibling));
    return top;
}

inline void pop(step*& top) noexcept {
    step* rest = top->child;
    top = rest == nullptr || rest->sibling == nullptr ? rest : meld_all(rest);
}

/// Adds the steps of a heap to a list, in no order.
inline void list_heap(step* top, borrowed<step*>& list) {
    std::size_t i = list.size();
    if (top != nullptr) list.push(top);
    for (; i < list.size(); ++i) {
        for (step* s = list[i]->child; s != nullptr; s = s->sibling) list.push(s);
    }
}

// Places the steps of a program, finds the next event in either direction, and moves over it.
// It runs no user code, allocates nothing and needs no scheduler.

/// One playhead serves all the compounds of a program. A gap has no event, and a compound has none but for a loop's
/// changes of pass, unless it is watched.
struct playhead {
    /// How far the playhead has yet to go to a step's event.
    [[nodiscard]] ticks distance_to(const step& s) const noexcept { return s.due - (heading ? time : -time); }
    [[nodiscard]] bool knows_starts() const noexcept { return !stale || only_freed; }
    [[nodiscard]] ticks time_of(const step& s) const noexcept { return heading ? s.due : -s.due; }

    step* waiting = nullptr;  ///< A heap of the steps that it is coming to, and of compounds.
    step* active = nullptr;   ///< A heap of the steps that it is in.
    step* latest = nullptr;   ///< The one that was last added to `waiting`, while it is there.
    ticks time = 0;
    std::uint32_t loud = 0;   ///< How many of the active steps do not end by themselves.
    bool heading = true;      ///< Whether the heaps are for going forwards.
    bool stale = true;        ///< The heaps and the cursors must be worked out again from the phases.
    bool only_freed = false;  ///< It is stale only since steps in the heaps were freed, so all starts still hold.
};

void queue_compound(playhead& head, compound& g, bool forward, bool retraced, ticks now) noexcept;
void place_markers(playhead& head, const anchor_step& label, ticks floor) noexcept;

[[nodiscard]] inline bool ends_by_itself(const step& s) noexcept { return s.quiet && s.parent->forward; }

inline void set_event(const playhead& head, step& s, ticks time, event_rank rank) noexcept {
    const ticks in_root = placed_in_root(*s.parent, time);
    s.due = head.heading ? in_root : -in_root;
    s.rank = rank;
}

EZ_DETAIL_HOT inline void push_out_of_order(playhead& head, step* before, step& s) noexcept {
    if (before == nullptr || comes_first(s, *before)) push(head.waiting, s);
    else put_under(*before, s);
}

/// Steps mostly come in order. Each then goes under the one before it, which leaves the heap a list.
inline void push_waiting(playhead& head, step& s, ticks time, event_rank rank) noexcept {
    set_event(head, s, time, rank);
    step* before = std::exchange(head.latest, &s);
    s.child = s.sibling = nullptr;
    if (head.waiting == nullptr) head.waiting = &s;
    else if (before != nullptr && before->due < s.due) put_under(*before, s);
    else push_out_of_order(head, before, s);
}

inline void pop_waiting(playhead& head) noexcept {
    if (head.latest == head.waiting) head.latest = nullptr;
    pop(head.waiting);
}

inline void queue_exit(playhead& head, step& s) noexcept {
    if (!ends_by_itself(s)) ++head.loud;
    if (s.parent->forward && s.length > 0) set_event(head, s, s.end(), rank_first);
    else set_event(head, s, s.start, rank_in_order);
    push(head.active, s);
}

/// Queues the edge by which the playhead will come into a step.
inline void queue_entry(playhead& head, step& s) noexcept {
    const compound& g = *s.parent;
    if (g.forward) return push_waiting(head, s, s.start, rank_in_order);
    // At a high speed, a step may take no time in the root.
    const bool takes_time = s.length > 0 && (g.pace != 0 || to_root(g, s.end()) != to_root(g, s.start));
    push_waiting(head, s, s.end(), takes_time ? rank_last : rank_in_order);
}

/// Queues the next event of a step that has begun. `now` is the time of its parent.
inline void queue_begun(playhead& head, step& s, ticks now) noexcept {
    const compound& g = *s.parent;
    if (s.is_gap()) return;
    if (s.is_compound()) queue_compound(head, static_cast<compound&>(s), g.forward, g.retraced, now);
    else if (s.state == phase::active) queue_exit(head, s);
    else if (!g.forward) queue_entry(head, s);
}

/// Gives a step its start, unless it has begun, and queues it.
inline void place_step(playhead& head, step& s, ticks base, ticks floor) noexcept {
    if (!s.keeps_start) {
        s.start = start_from(s, base, floor);
        if (s.is_compound()) queue_compound(head, static_cast<compound&>(s), s.parent->forward, s.parent->retraced, -1);
        else if (!s.is_gap() && s.parent->forward) push_waiting(head, s, s.start, rank_in_order);
    }
    if (s.kind == step_kind::label) place_markers(head, static_cast<anchor_step&>(s), floor);
}

/// Places the steps that start with one that has been placed ahead of the cursor.
EZ_DETAIL_COLD inline void place_followers(playhead& head, const step& first, ticks floor) noexcept {
    const step* leader = &first;
    for (step* s = first.parent->after(first); s != nullptr; s = s->parent->after(*s)) {
        if (s->kind == step_kind::label) continue;
        if (s->placed != placement::with) return;
        if (leader->guessed) floor = max_of(floor, leader->start);
        place_step(head, *s, leader->start, floor);
        leader = s;
    }
}

EZ_DETAIL_COLD inline void place_markers(playhead& head, const anchor_step& label, ticks floor) noexcept {
    for (marker_step* one = label.markers; one != nullptr; one = one->next_of_label) {
        place_step(head, *one, label.start, floor);
        place_followers(head, *one, floor);
    }
}

/// The latest start of a step within `s` that finds its length, or 0.
[[nodiscard]] EZ_DETAIL_NOINLINE inline ticks floor_after(const step& s) noexcept {
    if (!s.is_compound()) return s.guessed ? s.start : 0;
    return s.guessed ? s.start + at_speed(static_cast<const compound&>(s), static_cast<const compound&>(s).floor) : 0;
}

[[nodiscard]] inline bool has_length(const step& s) noexcept {
    return s.is_compound() ? is_laid_out(static_cast<const compound&>(s)) : !s.guessed || s.touched;
}

inline void count_length(compound& g, const step& s) noexcept {
    g.reach = min_of(max_of(g.reach, s.end()), endless);
    if (!s.guessed) return;
    g.floor = max_of(g.floor, floor_after(s));
    g.guessed = true;
}

/// Places the steps from the cursor on, until one must wait for a length.
inline void advance_cursor(playhead& head, compound& g) noexcept {
    // The step that the next may start with, unless that was placed ahead of the cursor and its followers with it.
    const step* leader = nullptr;
    for (step* s = g.cursor; s != nullptr; s = g.after(*s)) {
        const bool follows = s->placed == placement::with;
        if (s->placed == placement::fixed || s->placed == placement::at_label) {
            leader = nullptr;
        } else if (!follows && g.blocking > 0 && !s->keeps_start) {
            g.cursor = s;
            if (s->kind == step_kind::label && leader != nullptr) place_followers(head, *leader, g.floor);
            return;
        } else if (!follows || leader != nullptr) {
            place_step(head, *s, follows ? leader->start : g.reach, g.floor);
            if (s->kind != step_kind::label) leader = s;
        }
        if (has_length(*s)) {
            count_length(g, *s);
        } else {
            ++g.blocking;
            g.floor = max_of(g.floor, s->start);
        }
    }
    g.cursor = nullptr;
}

[[nodiscard]] EZ_DETAIL_COLD inline bool has_begun_within(const compound& g) noexcept {
    bool any = false;
    each_within(g, [&](const step& one) { any = any || (!one.is_gap() && one.state != phase::pending); });
    return any;
}

[[nodiscard]] inline bool has_begun(const step& s, ticks now) noexcept {
    if (!s.is_gap() && (!s.is_compound() || s.watched)) return s.state != phase::pending;
    return s.start == now && s.is_compound() ? has_begun_within(static_cast<const compound&>(s)) : s.start < now;
}

EZ_DETAIL_NOINLINE inline void place_pins(playhead& head, compound& g) noexcept {
    for (step* s = g.cursor; s != nullptr; s = g.after(*s)) {
        if (s->placed != placement::fixed) continue;
        place_step(head, *s, s->start, 0);
        place_followers(head, *s, 0);
    }
}

/// Places the steps of a compound anew. Those that have begun at `now` stay where they are.
inline void lay_out(playhead& head, compound& g, ticks now) noexcept {
    g.reach = g.least;
    g.floor = 0;
    g.blocking = 0;
    g.cursor = as_loop(g) != nullptr && as_loop(g)->is_past_last() ? nullptr : g.first();
    for (step* s = g.touched ? g.cursor : nullptr; s != nullptr; s = g.after(*s)) {
        s->keeps_start = has_begun(*s, now);
        if (s->keeps_start) queue_begun(head, *s, now);
    }
    g.touched = true;
    if (g.has_pins) place_pins(head, g);
    advance_cursor(head, g);
}

/// Whether the playhead goes forwards through the parent of a compound.
[[nodiscard]] inline bool goes_forward_over(const compound& g) noexcept { return g.forward != is_mirrored(g); }

/// Queues a loop's change of pass, or the next edge of a watched compound.
inline void queue_edge(playhead& head, compound& g, bool retraced) noexcept {
    const bool forward = goes_forward_over(g);
    const auto at = [&](ticks time, bool idle = false) {
        push_waiting(head, g, time, idle ? rank_next_update : rank_in_order);
    };
    if (const loop_step* loop = as_loop(g)) {
        // A pass that is being gone back over had an end, so an endless loop in it was added since.
        const bool goes_on = loop->pass + 1 < loop->count && is_laid_out(g) && !(retraced && is_endless(loop->count));
        if (forward && (goes_on || (g.last == nullptr && loop->count != 1)))
            at(to_outer(g, loop->mirrored ? 0 : g.reach) + (g.last != nullptr ? loop->gap : 0), loop->idle);
        else if (!forward && loop->pass > 0)
            at(to_outer(g, loop->mirrored ? loop->pass_length : 0) - (loop->is_past_last() ? loop->gap : 0));
    } else if (g.watched) {
        if (g.state == (forward ? phase::pending : phase::active)) at(g.start);
        else if (g.state == (forward ? phase::active : phase::done) && (!forward || is_laid_out(g))) at(g.end());
    }
}

/// Notes which way the playhead goes through a compound, and how its time maps to the root's.
inline void orient(compound& g, bool forward, bool retraced, bool may_grow) noexcept {
    g.forward = forward != is_mirrored(g);
    g.retraced = retraced || !g.forward;
    map_to_root(g, may_grow);
}

inline void note_lap(loop_step& loop) noexcept {
    if (!loop.repeats()) return;
    loop.own_lap = lap_within(loop, *loop.laps);
    loop.laps = &loop.own_lap;
}

/// Whether the passes to come will be laid out as this one has been. The first never is, since its lap differs.
[[nodiscard]] inline bool is_settled(const loop_step& loop) noexcept {
    bool settled = loop.pass > 0 && !loop.mirrored && !loop.is_past_last() && is_laid_out(loop);
    loop.each([&](const step& s) { settled = settled && !s.keeps_start && !s.guessed && !s.is_compound(); });
    return settled;
}

EZ_DETAIL_NOINLINE inline void queue_compound(playhead& head, compound& g, bool forward, bool retraced,
                                              ticks now) noexcept {
    orient(g, forward, retraced, true);
    g.laps = g.parent->laps;
    if (g.kind == step_kind::loop) note_lap(static_cast<loop_step&>(g));
    lay_out(head, g, now < 0 ? now : to_inner(g, now));
    if (is_laid_out(g)) g.length = length_with(g, g.reach);
    if (loop_step* loop = as_loop(g)) loop->settled = is_settled(*loop);
    queue_edge(head, g, retraced);
}

/// Queues the pass that a loop has just come to. If that changes its `length`, all after it must be placed anew.
inline void queue_pass(playhead& head, loop_step& loop, bool forward, bool retraced, ticks length) noexcept {
    if (!loop.settled || !forward || loop.is_past_last()) {
        queue_compound(head, loop, forward, retraced, -1);
        head.stale = loop.length != length || !is_laid_out(loop);
        return;
    }
    orient(loop, true, retraced, false);
    loop.each([&](step& s) {
        EZ_DETAIL_ASSERT(s.is_gap() || s.state == (loop.forward ? phase::pending : phase::done));
        if (!s.is_gap()) queue_entry(head, s);
    });
    queue_edge(head, loop, retraced);
}

EZ_DETAIL_NOINLINE inline void lay_out_root(playhead& head, compound& root, bool heading) noexcept {
    head = {nullptr, nullptr, nullptr, head.time, 0, heading, false};
    root.forward = heading;
    root.retraced = !heading;
    lay_out(head, root, head.time);
}

/// Works out the heaps of a root again, if they are stale or for the other direction.
inline void face(playhead& head, compound& root, bool heading) noexcept {
    if (head.stale || head.heading != heading) lay_out_root(head, root, heading);
}

/// The step that has the next event, or null at the end.
[[nodiscard]] inline step* next_event(const playhead& head) noexcept {
    EZ_DETAIL_ASSERT(!head.stale);
    if (head.active == nullptr || head.waiting == nullptr) return head.active != nullptr ? head.active : head.waiting;
    return comes_first(*head.active, *head.waiting) ? head.active : head.waiting;
}

/// Lets the cursors go on that were waiting for the length of a step.
EZ_DETAIL_NOINLINE inline void note_length(playhead& head, step& known) noexcept {
    known.touched = true;
    for (step* s = &known; s->parent != nullptr; s = s->parent) {
        compound& g = *s->parent;
        // The compounds around a loop that is being replayed are retraced, and their steps are on another playhead.
        if (g.retraced) head.stale = true;
        if (head.stale || (g.cursor != nullptr && !s->added_before(*g.cursor))) return;
        EZ_DETAIL_ASSERT(g.blocking > 0);
        --g.blocking;
        count_length(g, *s);
        advance_cursor(head, g);
        if (g.parent == nullptr || !is_laid_out(g)) return;
        g.length = length_with(g, g.reach);
        if (!g.watched || g.state == phase::active) queue_edge(head, g, false);
    }
}

/// Moves the playhead over the step of the next event, which takes no time.
inline void commit_pass(playhead& head, step& s) noexcept {
    EZ_DETAIL_ASSERT(head.waiting == &s && s.is_instant());
    pop_waiting(head);
    s.touched = true;
    s.state = s.parent->forward ? phase::done : phase::pending;
}

/// Moves the playhead into the step of the next event.
inline void commit_enter(playhead& head, step& s) noexcept {
    EZ_DETAIL_ASSERT(head.waiting == &s && !s.is_instant());
    pop_waiting(head);
    s.state = phase::active;
    queue_exit(head, s);
    if (s.guessed && !s.touched) note_length(head, s);
    s.touched = true;
}

/// Moves the playhead out of the step of the next event.
inline void commit_leave(playhead& head, step& s) noexcept {
    EZ_DETAIL_ASSERT(head.active == &s);
    pop(head.active);
    head.loud -= ends_by_itself(s) ? 0U : 1U;
    s.state = s.parent->forward ? phase::done : phase::pending;
}

/// Moves the playhead over the start or the end of a watched compound.
inline void commit_edge(playhead& head, compound& g) noexcept {
    EZ_DETAIL_ASSERT(head.waiting == &g);
    pop_waiting(head);
    g.state = g.state != phase::active ? phase::active : (g.forward ? phase::done : phase::pending);
    if (g.state == phase::active) queue_edge(head, g, false);
}

/// Puts the playhead of a compound before all of its steps.
EZ_DETAIL_NOINLINE inline void start_steps_over(compound& g) noexcept {
    each_within(g, [](step& s) {
        s.state = phase::pending;
        if (loop_step* loop = as_loop(s)) loop->go_to_first_pass();
    });
}

/// The same in its first pass.
inline void go_to_start(compound& g) noexcept {
    if (loop_step* loop = as_loop(g)) loop->go_to_first_pass();
    start_steps_over(g);
}

/// Goes on so many passes of a loop whose event has been taken off the heap, or back. `queue_pass` must follow.
inline void move_passes(loop_step& loop, double passes) noexcept {
    loop.pass += passes;
    loop.offset += passes * (loop.pass_length + loop.gap);
    loop.mirrored = loop.mode == loop_mode::yoyo && loop.is_odd_pass();
    loop.idle = false;
}

/// Gives a start to a step of known length, in a compound whose other steps are all placed.
inline void place_last(compound& g, step& s, ticks start) noexcept {
    EZ_DETAIL_ASSERT(is_laid_out(g));
    link_step(g, s);
    s.due = s.start = start;
    g.reach = min_of(endless, max_of(g.reach, s.end()));
}

/// Queues such a step, or a heap of them, on a playhead that has yet to move.
inline void queue_last(playhead& head, step& first, step& latest) noexcept {
    EZ_DETAIL_ASSERT(!head.stale && head.heading);
    // Of the steps that start together, the newest comes last.
    if (head.latest != nullptr && head.latest->due <= first.due) put_under(*head.latest, first);
    else head.waiting = head.waiting != nullptr ? meld(*head.waiting, first) : &first;
    head.latest = &latest;
}

/// Whether a compound that has been laid out as a root, with the playhead `own`, needs no more than a start to be
/// nested.
[[nodiscard]] inline bool is_ready_to_nest(const compound& g, const playhead& own) noexcept {
    return !own.stale && own.heading && !g.guessed && !g.watched && g.blocking == 0 && g.speed == 1;
}

/// Moves the events of such a compound to the playhead around it, after `place_last`.
inline void adopt_events(playhead& head, compound& g, const playhead& own) noexcept {
    const ticks shift = g.origin = g.parent->origin + g.start;
    each_within(g, [shift](step& s) {
        s.due += shift;
        if (s.is_compound()) static_cast<compound&>(s).origin += shift;
    });
    if (own.waiting != nullptr) queue_last(head, *own.waiting, *own.latest);
}

/// Takes in any step that has been linked to a program, at once if that leaves the others as they are.
inline void note_linked(playhead& head, step& s, const step* previous) noexcept {
    compound& g = *s.parent;
    const bool follows = s.placed == placement::with && previous->kind != step_kind::label;
    const bool chained = s.placed == placement::after || s.placed == placement::overlap;
    head.stale = head.stale || g.parent != nullptr || !head.heading || s.is_compound() != s.is_sequence ||
                 !(chained || (g.cursor == nullptr && (follows || s.placed == placement::fixed)));
    if (head.stale || g.cursor != nullptr) return;
    if (!chained) place_step(head, s, follows ? previous->start : s.start, g.floor);
    g.cursor = &s;
    advance_cursor(head, g);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
