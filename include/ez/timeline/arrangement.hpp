// Where steps lie in time: adding them to a track, and moving them when a length changes.
#pragma once

#include <ez/timeline/playhead.hpp>

namespace ez::detail {

inline step* newest_side_step(const track& where) noexcept {
    const side_steps* sides = where.sides();
    return sides != nullptr && !sides->all.empty() ? sides->all.back().who : nullptr;
}

/// The step that was added last, or null.
inline step* newest_step(const track& where) noexcept {
    step* chained = where.last();
    step* side = newest_side_step(where);
    return side == nullptr || (chained != nullptr && side->added_before(*chained)) ? chained : side;
}

/// The step that was added first, of those still there, or null.
inline step* oldest_step(const track& where) noexcept {
    if (where.sides() == nullptr || where.sides()->all.empty()) return where.first;
    step* side = where.sides()->all[0].who;
    return where.first != nullptr && where.first->added_before(*side) ? where.first : side;
}

/// Works out every start again. The oldest step stays put, since a queue may have dropped others.
EZ_DETAIL_COLD inline void rearrange(track& where) noexcept {
    step* chained = where.first;
    ticks reach = chained != nullptr && chained == oldest_step(where) ? chained->start : 0;
    const auto lay_chain_before = [&](const step* side) {
        for (; chained != nullptr && (side == nullptr || chained->added_before(*side)); chained = chained->next) {
            chained->start = reach;
            reach = chained->end();
        }
    };
    if (where.sides() != nullptr) {
        for (const side_steps::placed& side : where.sides()->all) {
            lay_chain_before(side.who);
            if (side.anchor != nullptr) side.who->start = side.anchor->start;
            reach = greater(reach, side.who->end());
        }
        where.sides()->heap_valid = false;
    }
    lay_chain_before(nullptr);
    where.length = reach;
}

/// Gives a step another length within its own track.
inline void set_length(step& s, ticks length) noexcept {
    track& where = *s.parent;
    const ticks old = std::exchange(s.length, length);
    const bool followed = where.first != nullptr && s.added_before(*where.last());
    if (!followed && (length > old || s.start + old < where.length)) {
        where.length = greater(where.length, s.end());
    } else if (where.sides() == nullptr && where.cursor == &s && !is_endless(where.length + length)) {
        where.length += length - old;
    } else {
        rearrange(where);
    }
}

/// The length of a group for what its body now holds.
inline ticks measure_group(group& g) noexcept {
    const ticks pass_length = is_endless(g.body->length) ? endless : g.body->length / g.speed;
    if (g.inside && g.pass > 0 && !is_endless(pass_length)) g.slip -= g.pass * (pass_length - g.pass_length);
    g.pass_length = pass_length;
    if (g.count == 0 || !g.body->has_steps()) return 0;
    return is_endless(g.count) ? endless : capped(greater(0.0, g.slip + g.count * pass_length));
}

/// Brings the lengths of `g` and the groups around it up to date.
EZ_DETAIL_NOINLINE inline void refit(group* g) noexcept {
    for (; g != nullptr; g = g->parent->holder()) {
        const ticks length = measure_group(*g);
        if (length == g->length) return;
        set_length(*g, length);
    }
}

inline void resize(step& s, ticks length) noexcept {
    if (length == s.length) return;
    set_length(s, length);
    refit(s.parent->holder());
}

/// After a change to a loop's count or slip.
inline void retime(group& g) noexcept {
    refit(&g);
    note_changed(&g);
}

EZ_DETAIL_INLINE void adopt(track& where, step& s) noexcept {
    const step* newest = newest_step(where);
    s.order = newest != nullptr ? newest->order + 1 : 0;
    s.parent = &where;
}

EZ_DETAIL_INLINE void extend(track& where, const step& s) noexcept {
    where.length = greater(where.length, s.end());
    if (where.holder() == nullptr) return;
    retime(*where.holder());
}

/// Adds a step that starts when everything before it has ended.
inline void add_after(track& where, step& s) noexcept {
    adopt(where, s);
    s.start = where.length;
    if (where.first == nullptr) {
        where.first = &s;
    } else {
        s.previous = where.first->previous;
        s.previous->next = &s;
    }
    where.first->previous = &s;
    if (where.cursor == nullptr) where.cursor = &s;
    extend(where, s);
}

/// The same for a track that has not played, is not nested and has nothing beside its chain.
EZ_DETAIL_INLINE void add_to_new_chain(track& where, step& s) noexcept {
    s.parent = &where;
    s.start = where.length;
    where.length = s.end();
    if (step* first = where.first) {
        step* last = std::exchange(first->previous, &s);
        last->next = &s;
        s.previous = last;
        s.order = last->order + 1;
    } else {
        where.first = where.cursor = s.previous = &s;
    }
}

/// Adds a step that starts with `anchor`, or at `start` if that is null.
EZ_DETAIL_NOINLINE inline void add_beside(pool& memory, track& where, step& s, const step* anchor, ticks start) {
    if (where.sides() == nullptr) {
        where.links->sides = memory.make<side_steps>(memory);
        rearrange(where);
    }
    side_steps& sides = *where.sides();
    adopt(where, s);
    s.beside = true;
    s.start = anchor != nullptr ? anchor->start : start;
    if (sides.heap_valid && sides.heap_forward) {
        peek_sides(sides, true);
        buffer<event>& heap = sides.pending;
        heap.push(next_event_of(s, true));
        for (std::size_t at = heap.size() - 1; at > 0 && comes_first{true}(heap[at], heap[(at - 1) / 2]);
             at = (at - 1) / 2) {
            std::swap(heap[at], heap[(at - 1) / 2]);
        }
    }
    sides.all.push({&s, anchor});
    extend(where, s);
}

/// Moves all the steps of `where` into the empty body of `g`, and makes `g` its only step.
inline void wrap(track& where, group& g, bool playhead_inside) noexcept {
    track& body = *g.body;
    body.first = std::exchange(where.first, nullptr);
    body.cursor = std::exchange(where.cursor, nullptr);
    body.length = std::exchange(where.length, 0);
    body.links->sides = std::exchange(where.links->sides, nullptr);
    body.each([&](step& s) { s.parent = &body; });
    g.inside = playhead_inside;
    g.touched = playhead_inside;
    g.length = measure_group(g);
    add_after(where, g);
}

/// How many finished steps a queue keeps, so that a short sequence can always be rewound.
inline constexpr std::uint32_t kept_history = 16;

/// Takes the finished steps off the front of a long track, and hands each to `dispose`.
template <callable<step&> F>
EZ_DETAIL_COLD void trim(track& where, F dispose) {
    if (where.first == nullptr) return;
    const step& playing = where.cursor != nullptr ? *where.cursor : *where.last();
    const auto spent = [&](const step& s) {
        return s.passed && !s.inside && static_cast<std::int32_t>(playing.order - s.order) > std::int32_t{kept_history};
    };
    if (!spent(*where.first)) return;
    if (side_steps* sides = where.sides()) {
        // Only when the list has doubled, so that the sweep costs O(1) a step.
        if (sides->trim_at > 0 && --sides->trim_at > 0) return;
        sides->active.keep_if([&](const step* s) { return !spent(*s); });
        for (side_steps::placed& side : sides->all) {
            if (side.anchor != nullptr && spent(*side.anchor)) side.anchor = nullptr;
        }
        sides->all.keep_if([&](const side_steps::placed& side) {
            if (!spent(*side.who)) return true;
            dispose(*side.who);
            return false;
        });
        sides->trim_at = sides->all.size();
        sides->heap_valid = false;
    }
    while (spent(*where.first)) {
        step& old = *std::exchange(where.first, where.first->next);
        where.first->previous = old.previous;
        dispose(old);
    }
}

}  // namespace ez::detail
