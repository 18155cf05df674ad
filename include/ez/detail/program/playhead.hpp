// Finds the next event of a track in either direction, and moves the playhead over it. It runs no user
// code and allocates nothing. A step's start is worked out only when the step is due, so one whose length
// changes costs the others nothing.
#pragma once

#include <ez/detail/program/label_step.hpp>
#include <ez/detail/program/sequence_state.hpp>
#include <ez/detail/program/step_heap.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A step that takes no time has only an `enter`. A `turn` lies between two passes of a loop.
enum class edge : std::uint8_t { enter, leave, turn };

struct event {
    step* who;
    ticks time;  ///< In the time of the track that was asked.
    edge what;
    std::uint8_t rank;
    bool forward;    ///< In the step's own track.
    bool retracing;  ///< That track or one around it is going backwards, so no call fires.
};

/// Works out the heaps and the cursor of a track from the phases of its steps.
void rebuild(track& t, bool forward) noexcept;
/// The next event of the active steps of a track, when the first of them is a group.
void find_group_event(track& t, bool forward, event& found) noexcept;
/// Puts the pending steps that are pinned to the start of `leader` among the waiting.
void queue_followers(track& t, const step& leader) noexcept;
/// Takes note that the next event of a track may be sooner than the groups around it know.
void expedite(track& t) noexcept;
/// Has the markers placed anew that lie after a step of this track whose length has changed.
void note_new_length(track& t) noexcept;

/// The part of `commit_enter` for that direction.
void enter_backwards(step& s) noexcept;
/// Starts the first pass of a group, or going backwards the last. `commit_enter` does the rest.
void open_group(group& g, bool forward) noexcept;
/// Goes on to the next pass of a loop, or back to the one before.
void commit_turn(group& loop, bool forward) noexcept;
/// Where the present pass of a group ends, once its steps have.
ticks end_of_pass(const group& g) noexcept;

/// Gives the length of a track, and sets the start of each step that is still to come. With `afresh`, all
/// count as still to come. With `until`, it gives the start of that step instead.
ticks lay_out(track& t, bool afresh, const step* until = nullptr) noexcept;
/// Where a track begins in its own sequence, on the first pass.
ticks origin_of(track& t) noexcept;

/// The time of a track when its root is at `root_time`, and how fast it runs beside the root's.
struct local_time {
    ticks time;
    double rate;
};
local_time time_in(track& t, ticks root_time) noexcept;

/// Gives false if the playhead has come to the end.
EZ_DETAIL_INLINE bool find_event(track& t, bool forward, event& found) noexcept {
    if (t.stale || t.forward != forward) rebuild(t, forward);
    if (step* inside = t.active) {
        if (inside->is_group()) {
            find_group_event(t, forward, found);
        } else {
            const event_key key = active_key(*inside, forward);
            found = {inside, key.time, edge::leave, key.rank, forward, !forward};
        }
    }
    step* next = t.waiting;
    if (next == nullptr) return t.active != nullptr;
    const event_key key = entry_key(*next, forward);
    if (t.active == nullptr || comes_first(key, *next, {found.time, found.rank}, *t.active, forward))
        found = {next, key.time, edge::enter, key.rank, forward, !forward};
    return true;
}

/// Puts the cursor among the waiting if its start is known. `previous` is the start of the step before it.
EZ_DETAIL_INLINE void queue_cursor(track& t, ticks previous) noexcept {
    step& s = *t.cursor;
    t.cursor_waits = s.placed == placement::with || t.blocking == 0;
    if (!t.cursor_waits) return;
    s.start = s.placed == placement::with ? previous : t.reach;
    waiting_heap::push(t.waiting, s, true);
}

/// Counts a step as lying before the cursor.
EZ_DETAIL_INLINE void count_before_cursor(track& t, const step& s) noexcept {
    if (s.state == phase::done) t.reach = max_of(t.reach, s.end());
    else ++t.blocking;
}

EZ_DETAIL_INLINE void note_ended(track& t, const step& s) noexcept {
    if (t.cursor != nullptr && !s.added_before(*t.cursor)) return;
    t.reach = max_of(t.reach, s.end());
    if (--t.blocking == 0 && t.cursor != nullptr && !t.cursor_waits) queue_cursor(t, 0);
}

/// Moves the playhead into the step of the next event, or over it if it is never in it.
EZ_DETAIL_INLINE void commit_enter(step& s, bool forward) noexcept {
    if (!forward) return enter_backwards(s);
    track& t = *s.parent;
    waiting_heap::pop(t.waiting, true);
    s.is.touched = true;
    const bool passes = s.is_instant();
    s.state = passes ? phase::done : phase::active;
    if (!passes) active_heap::push(t.active, s, true);
    if (!EZ_DETAIL_LIKELY(!s.is.leads && !s.is_pinned())) {
        if (s.is.leads) queue_followers(t, s);
        if (s.is_pinned()) return passes ? note_ended(t, s) : void();
    }
    if (passes) t.reach = max_of(t.reach, s.end());
    else ++t.blocking;
    step* next = t.after(s);
    for (; next != nullptr && (next->is_pinned() || next->state != phase::pending); next = t.after(*next))
        count_before_cursor(t, *next);
    t.cursor = next;
    if (next != nullptr) queue_cursor(t, s.start);
    else t.cursor_waits = false;
}

/// Moves the playhead out of the step of the next event.
EZ_DETAIL_INLINE void commit_leave(step& s, bool forward) noexcept {
    track& t = *s.parent;
    active_heap::pop(t.active, forward);
    s.state = forward ? phase::done : phase::pending;
    if (forward) note_ended(t, s);
}

/// Adds a new step to the end of a track. One that starts with another is given that one as `leader`.
EZ_DETAIL_INLINE void link_step(track& t, step& s, const step* leader) noexcept {
    s.parent = &t;
    s.order = t.last != nullptr ? t.last->order + 2 : 0;
    s.next = t.last != nullptr ? std::exchange(t.last->next, &s) : &s;
    t.last = &s;
    if (t.stale || !t.forward) return;
    if (!s.is_pinned()) {
        if (t.cursor != nullptr) return;
        t.cursor = &s;
        return queue_cursor(t, leader != nullptr ? leader->start : 0);
    }
    if (t.cursor == nullptr) ++t.blocking;
    if (leader != nullptr && leader->state == phase::pending) return;
    if (leader != nullptr) s.start = leader->start;
    waiting_heap::push(t.waiting, s, true);
}

/// Adds the active steps of one track to a list, in no order.
EZ_DETAIL_INLINE void list_active(track& t, borrowed<step*>& list) {
    if (t.stale) rebuild(t, t.forward);
    if (t.active == nullptr) return;
    std::size_t i = list.size();
    for (list.push(t.active); i < list.size(); ++i) {
        for (step* below = list[i]->child; below != nullptr; below = below->sibling) list.push(below);
    }
}

/// The same at every depth.
EZ_DETAIL_NOINLINE inline void list_active_within(track& t, borrowed<step*>& list) {
    std::size_t i = list.size();
    for (list_active(t, list); i < list.size(); ++i) {
        if (list[i]->is_group()) list_active(*static_cast<group*>(list[i]), list);
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
