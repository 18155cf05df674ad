// Adding to a live sequence: checking and placing steps, and attaching callbacks.
#pragma once

#include <ez/core/callable.hpp>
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
    if (at && at.r->more != nullptr) at.r->more->pending = {};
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
    return r.more != nullptr && r.more->open != nullptr ? *r.more->open : r;
}

/// Where a track starts in its own sequence, on the first pass.
inline ticks origin_of(const track& where) noexcept {
    ticks origin = 0;
    for (const group* g = where.holder; g != nullptr && g->kind != step_kind::nested; g = g->parent->holder)
        origin += g->start;
    return origin;
}

/// Drops the old steps of a queue that is not kept.
inline void trim_queue(stage& world, record& root) {
    trim(root, [&](step& old) {
        if (old.kind == step_kind::label) static_cast<label_step&>(old).forget(world);
        const auto end_child = [&](record& child) { invalidate_tree(world, child, death::completion); };
        if (record* child = nested_in(old)) end_child(*child);
        else if (old.is_group() && old.kind != step_kind::nested) each_child(*static_cast<group&>(old).body, end_child);
        world.graveyard.push({nullptr, &old});
    });
}

/// Wakes a sequence that was changed after it started.
EZ_DETAIL_NOINLINE inline void after_change(stage& world, record& r, const track& where) {
    record& root = root_of(r);
    if (!root.started) return;
    if (root.completed) {
        world.sync(root);
        root.completed = root.reversed;
    }
    if (&where != &root) return stir(world, root);
    world.order.poll(root);
    // A label that is about to be used, or the step of a task, must stay.
    const bool pinned =
        root.more != nullptr && (root.more->pending.label != nullptr || root.more->stands_for != nullptr);
    if (!root.kept && !root.reversed && !pinned) end_together(world, [&] { trim_queue(world, root); });
}

inline void place_beside(stage& world, track& where, step& s, const placement& how) {
    const step* anchor = how.label != nullptr && how.label->parent == &where ? how.label : nullptr;
    if (how.how == placement::with_previous) {
        anchor = newest_step(where);
        // A label takes no time and is not a step to start with.
        if (anchor != nullptr && anchor->kind == step_kind::label) {
            while (anchor != nullptr && anchor->kind == step_kind::label)
                anchor = anchor == where.first ? nullptr : anchor->previous;
            const step* side =
                where.sides != nullptr && !where.sides->all.empty() ? where.sides->all.back().who : nullptr;
            if (anchor == nullptr || (side != nullptr && anchor->added_before(*side))) anchor = side;
        }
        if (anchor == nullptr) return add_after(where, s);
    }
    add_beside(world.memory, where, s, anchor,
               is_endless(how.time) ? endless : greater(0.0, how.time - origin_of(where)));
}

/// Puts a step where the sequence's placing says. It runs no user code.
inline track& place_step(stage& world, record& r, step& s) {
    ++world.steps_added;
    track& where = open_track(r);
    if (r.more == nullptr || r.more->pending.how == placement::after_all || s.kind == step_kind::label)
        add_after(where, s);
    else place_beside(world, where, s, std::exchange(r.more->pending, {}));
    return where;
}

EZ_DETAIL_INLINE void append(stage& world, record& r, step& s) {
    const track& where = place_step(world, r, s);
    if (r.started) after_change(world, r, where);
}

/// Adds a step that was made for `h`, whose sequence may have died meanwhile.
EZ_DETAIL_NOINLINE inline void append_to(const handle& h, stage& world, step& s, ticks length, const char* call) {
    s.length = length;
    if (record* r = world.handles.find(h)) return append(world, *r, s);
    s.release(world);
    report_dead(&world, call);
}

template <std::derived_from<step> S, class... Args>
requires std::constructible_from<S, Args...> EZ_DETAIL_INLINE void add_step(const handle& h, const char* call,
                                                                            ticks length, Args&&... args) {
    if (stage* world = h.home != nullptr ? h.home->world : nullptr)
        append_to(h, *world, *world->memory.make<S>(static_cast<Args&&>(args)...), length, call);
    else report_dead(nullptr, call);
}

inline void set_placement(const handle& h, const char* call, const placement& how) {
    if (const located at = locate_for(h, call)) extras_of(at.world->memory, *at.r).pending = how;
}

inline void attach_hook(stage& world, record& r, hook_kind kind, hook& made) {
    hook*& last = extras_of(world.memory, r).hooks[kind];
    made.next = last != nullptr ? std::exchange(last->next, &made) : &made;
    last = &made;
    record& root = root_of(r);
    if (kind == guard_hook) r.guarded = root.guarded = true;
    if (kind >= update_hook) stir(world, root);
    if (kind == guard_hook && r.more->stands_for != nullptr) r.more->stands_for->changed(world);
}

template <object F>
void add_hook(const handle& h, hook_kind kind, const char* call, F fn) {
    const located at = locate(h);
    if (!at) return;
    if (is_empty(fn))
        return report(at.world, errc::null_argument, call,
                      "it was given an empty callable, so it is left out. Check the argument.");
    attach_hook(*at.world, *at.r, kind, *at.world->memory.make<hook_of<F>>(std::in_place, std::move(fn)));
}

}  // namespace ez::detail
