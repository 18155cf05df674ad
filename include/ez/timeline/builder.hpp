// Adding to a live sequence: checking and placing steps, and attaching callbacks.
#pragma once

#include <ez/timeline/controls.hpp>
#include <ez/timeline/steps/basic.hpp>

namespace ez::detail {

EZ_DETAIL_COLD inline void report_dead(stage* world, const char* call) {
    report(world, errc::dead_sequence, call,
           "this sequence is over, so the call is left out. Spawn a new one, or keep() it.");
}

/// Looks up a sequence to add to, and reports if it is dead.
EZ_DETAIL_INLINE located locate_for(const handle& h, const char* call) {
    const located at = locate(h);
    if (!at) report_dead(at.world, call);
    return at;
}

/// Reports a step that is left out. Its placing goes with it.
EZ_DETAIL_COLD inline void refuse(const handle& h, errc code, const char* call, std::string_view text) {
    const located at = locate(h);
    if (at && at.r->more() != nullptr) at.r->more()->pending = {};
    report(at.world, code, call, text);
}

EZ_DETAIL_COLD inline void refuse_null(const handle& h, const char* call) {
    refuse(h, errc::null_argument, call,
           "it was given a null pointer or an empty callable, so it is left out. Check the argument.");
}

EZ_DETAIL_COLD inline void refuse_nan(const handle& h, const char* call) {
    refuse(h, errc::bad_value, call, "the value is NaN, so the step is left out. Check how it was computed.");
}

EZ_DETAIL_COLD inline void report_duration(const handle& h, const char* call) {
    report(locate(h).world, errc::bad_duration, call,
           "the time is negative or NaN, so it counts as zero. Pass seconds from 0 up.");
}

/// The handler may do anything, so call this before looking the sequence up.
EZ_DETAIL_INLINE ticks checked_duration(const handle& h, given_time time, const char* call) {
    if (!time.valid()) report_duration(h, call);
    return duration_ticks(time);
}

EZ_DETAIL_INLINE track& open_track(record& r) noexcept {
    return r.more() != nullptr && r.more()->open != nullptr ? *r.more()->open : r;
}

/// Where a track starts in its own sequence, on the first pass.
inline ticks origin_of(const track& where) noexcept {
    ticks origin = 0;
    for (const group* g = where.holder(); g != nullptr && g->kind != step_kind::nested; g = g->parent->holder())
        origin += g->start;
    return origin;
}

/// Wakes a sequence that was changed after it started.
inline void after_change(stage& world, record& r, const track& where) {
    record& root = root_of(r);
    if (root.started) world.services->after_change(world, root, where);
}

inline void place_at(stage& world, track& where, step& s, const placement& how) {
    const step* anchor = how.label != nullptr && how.label->parent == &where ? how.label : nullptr;
    add_beside(world.memory, where, s, anchor,
               is_endless(how.time) ? endless : greater(0.0, how.time - origin_of(where)));
}

inline void place_with_previous(stage& world, track& where, step& s, const placement& /*how*/) {
    const step* anchor = newest_step(where);
    // A label takes no time and is not a step to start with.
    if (anchor != nullptr && anchor->kind == step_kind::label) {
        while (anchor != nullptr && anchor->kind == step_kind::label)
            anchor = anchor == where.first ? nullptr : anchor->previous;
        const step* side = newest_side_step(where);
        if (anchor == nullptr || (side != nullptr && anchor->added_before(*side))) anchor = side;
    }
    if (anchor != nullptr) add_beside(world.memory, where, s, anchor, 0);
    else add_after(where, s);
}

/// Puts a step where the sequence's placing says. It runs no user code.
inline track& place_step(stage& world, record& r, step& s) {
    ++world.steps_added;
    track& where = open_track(r);
    extras* more = r.more();
    if (more == nullptr || more->pending.place == nullptr || s.kind == step_kind::label) {
        add_after(where, s);
    } else {
        const placement how = std::exchange(more->pending, {});
        how.place(world, where, s, how);
    }
    return where;
}

EZ_DETAIL_NOINLINE inline void append(stage& world, record& r, step& s) {
    const track& where = place_step(world, r, s);
    if (r.started) after_change(world, r, where);
}

EZ_DETAIL_COLD inline void discard(stage& world, step& s, const char* call) {
    s.release(world);
    report_dead(&world, call);
}

/// Adds a step that was made for `h`, whose sequence may have died meanwhile.
EZ_DETAIL_INLINE void append_inline(const handle& h, stage& world, step& s, ticks length, const char* call) {
    s.length = length;
    record* r = world.handles.find(h);
    if (r == nullptr) return discard(world, s, call);
    if (!r->is_plain(false)) return append(world, *r, s);
    ++world.steps_added;
    add_to_new_chain(*r, s);
}

EZ_DETAIL_NOINLINE inline void append_to(const handle& h, stage& world, step& s, ticks length, const char* call) {
    append_inline(h, world, s, length, call);
}

template <std::derived_from<step> S, class... Args>
requires std::constructible_from<S, Args...> EZ_DETAIL_INLINE void add_step(const handle& h, const char* call,
                                                                            ticks length, Args&&... args) {
    if (stage* world = h.home != nullptr ? h.home->world : nullptr)
        append_to(h, *world, *world->memory.make<S>(static_cast<Args&&>(args)...), length, call);
    else report_dead(nullptr, call);
}

inline void set_placement(const handle& h, const char* call, const placement& how) {
    const located at = locate_for(h, call);
    if (!at) return;
    extras_of(at.world->memory, *at.r).pending = how;
    at.r->intricate = true;
}

}  // namespace ez::detail
