// Moves through a tree of tracks one event at a time, in either direction. It runs no user code, so
// the tree is in order whenever a callback looks at it or changes it.
#pragma once

#include <ez/timeline/step.hpp>

namespace ez::detail {

// At one time, steps that took time end first. Backwards is the exact mirror.
inline constexpr std::uint8_t rank_ending = 0;
inline constexpr std::uint8_t rank_plain = 1;
inline constexpr std::uint8_t rank_reopening = 2;
inline constexpr std::uint8_t rank_next_update = 3;

struct comes_first {
    bool forward;

    bool operator()(const event& a, const event& b) const noexcept {
        if (a.time != b.time) return (a.time < b.time) == forward;
        if (a.rank != b.rank) return a.rank < b.rank;
        return forward ? a.via->added_before(*b.via) : b.via->added_before(*a.via);
    }
};

inline event peek(track& where, bool forward);

EZ_DETAIL_NOINLINE inline event next_event_within(group& g, bool forward) {
    event e = g.count > 0 ? peek(*g.body, forward != g.flipped()) : event{};
    if (e.who != nullptr) {
        e.time = g.to_outer(e.time);
        e.via = &g;
        e.retracing = e.retracing || !forward;
        return e;
    }
    const bool last = forward ? g.pass + 1 >= g.count : g.pass == 0;
    const ticks outer_edge = forward ? g.end() : g.start;
    const ticks time = last ? outer_edge : greater(g.start, g.pass_start() + (forward ? g.pass_length : 0));
    return {time,
            &g,
            &g,
            last ? edge::leave : edge::turn,
            forward && g.idling && !last ? rank_next_update : rank_plain,
            forward,
            !forward};
}

inline event next_event_of(step& s, bool forward) {
    if (s.inside && s.is_group() && static_cast<group&>(s).body != nullptr)
        return next_event_within(static_cast<group&>(s), forward);
    const bool at_end = s.inside == forward;
    std::uint8_t rank = rank_plain;
    if (at_end && s.length > 0 && !s.is_group()) rank = forward ? rank_ending : rank_reopening;
    return {
        at_end ? s.start + s.length : s.start, &s, &s, s.inside ? edge::leave : edge::enter, rank, forward, !forward};
}

inline bool is_behind(const step& s, bool forward) noexcept { return !s.inside && s.passed == forward; }

/// The earliest event among the side steps, or null.
EZ_DETAIL_NOINLINE inline const event* peek_sides(side_steps& sides, bool forward) {
    buffer<event>& heap = sides.pending;
    if (!sides.heap_valid || sides.heap_forward != forward) {
        heap.truncate(0);
        for (const side_steps::placed& side : sides.all) {
            if (!is_behind(*side.who, forward)) heap.push(next_event_of(*side.who, forward));
        }
        heapify(heap.begin(), heap.size(), comes_first{forward});
    } else if (sides.top_moved) {
        step& top = *heap[0].via;
        const event next = is_behind(top, forward) ? heap.pop() : next_event_of(top, forward);
        if (!heap.empty()) {
            heap[0] = next;
            sift_down(heap.begin(), heap.size(), 0, comes_first{forward});
        }
    }
    sides.heap_valid = true;
    sides.heap_forward = forward;
    sides.top_moved = false;
    return heap.empty() ? nullptr : heap.begin();
}

/// The next event in a direction. Nothing moves until it is committed.
inline event peek(track& where, bool forward) {
    step* chained = where.cursor;
    if (!forward && (chained == nullptr || !chained->inside)) {
        if (chained == nullptr) chained = where.last();
        else chained = chained == where.first ? nullptr : chained->previous;
    }
    event e = chained != nullptr ? next_event_of(*chained, forward) : event{};
    if (where.sides() == nullptr) return e;
    const event* side = peek_sides(*where.sides(), forward);
    return side != nullptr && (e.who == nullptr || comes_first{forward}(*side, e)) ? *side : e;
}

/// Puts the cursors of a track that the playhead is not in at one of its ends.
inline void place_cursors(track& where, bool at_end) noexcept {
    where.cursor = at_end ? nullptr : where.first;
    if (where.sides() == nullptr) return;
    for (const side_steps::placed& side : where.sides()->all) side.who->passed = at_end;
    where.sides()->heap_valid = false;
}

/// Readies the body for the group's present pass, which is entered going `forward`.
inline void begin_pass(group& g, bool forward) noexcept {
    g.idling = false;
    if (g.body != nullptr) place_cursors(*g.body, forward == g.flipped());
}

/// Tells the heaps from `s` up that their first event is no longer what they hold.
EZ_DETAIL_INLINE void note_moved(const step& s) noexcept {
    for (const step* at = &s; at != nullptr; at = at->parent->holder()) {
        if (at->beside) at->parent->sides()->top_moved = true;
    }
}

/// Tells the heaps from `s` up that something other than the playhead changed its next event.
inline void note_changed(const step* s) noexcept {
    for (; s != nullptr; s = s->parent->holder()) {
        if (s->beside && s->inside) s->parent->sides()->heap_valid = false;
    }
}

EZ_DETAIL_INLINE void commit_enter(step& s, bool forward) {
    s.inside = true;
    if (!s.beside) {
        s.parent->cursor = &s;
    } else if (!s.listed && (s.is_drawn() || s.is_group())) {
        s.parent->sides()->active.push(&s);
        s.listed = true;
    }
    if (s.is_group()) {
        auto& g = static_cast<group&>(s);
        // An endless loop has no last pass. It is entered backwards only if added in a later pass of an outer one.
        g.pass = forward || is_endless(g.count) ? 0 : clamped(g.count - 1, 0.0, 0x1p52);
        begin_pass(g, forward);
    }
    note_moved(s);
}

/// Goes forwards out of a step of a chain with nothing beside it. Such a chain is laid out as it plays,
/// so that a step which finds its length costs O(1).
EZ_DETAIL_INLINE void leave_chained(track& where, step& s) noexcept {
    s.inside = false;
    s.passed = true;
    where.cursor = s.next;
    if (s.next != nullptr) s.next->start = s.end();
}

/// Also passes an instant step, which is never entered.
EZ_DETAIL_INLINE void commit_leave(step& s, bool forward) noexcept {
    if (forward && s.parent->sides() == nullptr) {
        leave_chained(*s.parent, s);
    } else {
        s.inside = false;
        s.passed = forward;
        if (!s.beside) s.parent->cursor = forward ? s.next : &s;
    }
    note_moved(s);
}

/// Moves on by `passes`, which is odd for a yoyo.
inline void commit_turn(group& g, bool forward, double passes) noexcept {
    g.pass += forward ? passes : -passes;
    begin_pass(g, forward);
    note_moved(g);
}

inline bool starts_before(const step* a, const step* b) noexcept {
    return a->start != b->start ? a->start < b->start : a->added_before(*b);
}

EZ_DETAIL_NOINLINE inline void visit_active(track& where, const step_visitor& fn) {
    const auto visit = [&](step& s) {
        if (s.is_group() && static_cast<group&>(s).body != nullptr) visit_active(*static_cast<group&>(s).body, fn);
        fn(s);
    };
    step* chained = where.cursor != nullptr && where.cursor->inside ? where.cursor : nullptr;
    if (where.sides() != nullptr) {
        buffer<step*>& active = where.sides()->active;
        active.keep_if([](step* s) {
            s->listed = s->inside;
            return s->inside;
        });
        sort_items(active.begin(), active.size(), starts_before);
        for (step* s : active) {
            if (chained != nullptr && starts_before(chained, s)) visit(*std::exchange(chained, nullptr));
            visit(*s);
        }
    }
    if (chained != nullptr) visit(*chained);
}

/// Calls `fn`, which must change no track, for the steps that the playhead is in, in timeline order.
/// A group comes after its contents.
template <callable<step&> F>
void each_active(track& where, const F& fn) {
    if (where.sides() != nullptr || (where.cursor != nullptr && where.cursor->inside))
        visit_active(where, step_visitor{fn});
}

}  // namespace ez::detail
