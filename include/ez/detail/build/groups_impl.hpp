// The bodies of builder.hpp that make groups: loops and nested sequences.
#pragma once

#include <ez/detail/build/placing.hpp>
#include <ez/detail/write/ownership.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::uint32_t deepest_looping = 32;
inline constexpr std::uint32_t deepest_nesting = 256;

/// The passes that a user's count means. DOTween and GSAP write -1 for ever.
inline double checked_count(const handle& h, double count, const char* call) {
    // Beyond this, a double could not count single passes.
    if (count >= 0) return is_endless(count) ? endless : min_of(count, 0x1p50);
    if (count == -1) return endless;
    report_argument(h, errc::bad_value, call,
                    "the count is negative, so the steps play once. Leave it out to loop for ever.");
    return 1;
}

inline std::uint32_t loops_around(track& where) noexcept {
    std::uint32_t count = 0;
    for (const group* g = group_of(where); g != nullptr && g->kind == step_kind::loop; g = group_around(*g)) ++count;
    return count;
}

EZ_DETAIL_NOINLINE inline std::uint32_t loops_within(const track& where) noexcept {
    std::uint32_t deepest = 0;
    where.each([&](const step& s) {
        if (s.kind == step_kind::loop) deepest = max_of(deepest, 1 + loops_within(static_cast<const group&>(s)));
    });
    return deepest;
}

/// Gives a group the steps of a track, with the playhead in them, and leaves the track empty.
EZ_DETAIL_INLINE void move_steps(track& from, group& to) noexcept {
    const bool in_group = from.in_group;
    static_cast<track&>(to) = std::exchange(from, {});
    to.in_group = true;
    from.in_group = in_group;
    from.site = to.site;
    to.each([&](step& s) { s.parent = &to; });
}

/// Makes the steps of a track the first pass of a loop.
inline void wrap_in_loop(scheduler_state& world, sequence_state& s, track& where, group& loop) noexcept {
    const group* around = group_of(where);
    // The phases within a group that is not active are those of an earlier pass.
    loop.state = root_of(s).started ? phase::active : phase::pending;
    for (const group* g = around; g != nullptr; g = group_around(*g))
        loop.state = g->state != phase::active && loop.state != phase::pending ? g->state : loop.state;
    loop.is.touched = around != nullptr ? around->is.touched : s.started;
    loop.least_reach = least_reach_of(where);
    loop.length = loop.state == phase::done ? lay_out(where, false) : 0;
    const bool forward = where.forward;
    move_steps(where, loop);
    if (loop.state != phase::pending) {
        loop.count = max_of(loop.count, 1.0);
        where.stale = true;
        where.forward = forward;
    }
    link_step(where, loop, nullptr);
    if (around == nullptr && s.side != nullptr) s.side->has_dropped = s.side->length_known = false;
    if (s.started) note_added(world, s, *loop.last);
}

EZ_DETAIL_BODY void add_loop(const handle& h, double count, loop_mode mode, bool of_earlier_steps) {
    const char* call = of_earlier_steps ? "repeat()" : "loop()";
    count = checked_count(h, count, call);
    const located at = locate_for(h, call);
    if (!at) return;
    scheduler_state& world = *at.world;
    sequence_state& s = *at.state;
    track& where = s.open_track();
    if (of_earlier_steps && where.last == nullptr) {
        return report(&world, errc::bad_loop, call,
                      "no steps come before it, so it is ignored. To repeat the steps after it, use loop().", &s);
    }
    if (loops_around(where) + (of_earlier_steps ? loops_within(where) : 0) >= deepest_looping) {
        return report(
            &world, errc::bad_nesting, call,
            "one sequence takes 32 loops within each other, so this one is ignored. Close loops with end_loop().", &s);
    }
    if (!of_earlier_steps || s.started) side_of(world.memory, s);
    auto* loop = world.memory.make<group>(step_kind::loop);
    loop->count = count;
    loop->mode = mode;
    // A block that plays once, such as a clip, needs none of what loops do.
    if (count > 1) root_of(s).has_loops = true;
    if (of_earlier_steps) return wrap_in_loop(world, s, where, *loop);
    append(world, s, *loop);
    s.side->open_loop = loop;
}

EZ_DETAIL_BODY void close_loop(const handle& h) {
    const located at = locate_for(h, "end_loop()");
    if (!at) return;
    group* loop = at.state->side != nullptr ? at.state->side->open_loop : nullptr;
    if (loop == nullptr)
        return report(at.world, errc::bad_loop, "end_loop()",
                      "no loop is open, so it is ignored. Begin one with loop().", at.state);
    at.state->side->open_loop = loop->parent == &at.state->body() ? nullptr : group_around(*loop);
    if (loop->last == nullptr && loop->count != 1) ignore_empty_loop(*at.world, root_of(*at.state), *loop);
}

EZ_DETAIL_BODY void set_loop_gap(const handle& h, ticks gap) {
    const located at = locate_for(h, "between()");
    if (!at) return;
    track& where = at.state->open_track();
    group* loop = at.state->side != nullptr ? at.state->side->open_loop : nullptr;
    if (where.last != nullptr && where.last->kind == step_kind::loop) loop = static_cast<group*>(where.last);
    if (loop == nullptr)
        return report(at.world, errc::bad_loop, "between()",
                      "no loop comes before it, so it is ignored. Put it directly after loop() or repeat().", at.state);
    loop->gap = gap;
    expedite(*loop);
    note_new_length(*loop);
    if (at.state->side != nullptr) at.state->side->length_known = false;
    if (at.state->started) note_change(*at.world, root_of(*at.state));
}

EZ_DETAIL_BODY int pass_begun(const handle& h) noexcept {
    return static_cast<int>(min_of(h.world()->pass_begun, 2147483647.0));
}

/// Why `child` cannot go into `parent`, or null.
inline const char* nesting_fault(const located& parent, const located& child) noexcept {
    if (!child) return "the sequence to nest is over, so it is left out. Nest it before the next update.";
    if (child.world != parent.world)
        return "the sequence belongs to another scheduler, so it is left out. Spawn both from one.";
    const sequence_state& inner = *child.state;
    if (inner.is_nested) return "the sequence is nested already, so it is left out. Build one for each parent.";
    if (&inner == &root_of(*parent.state))
        return "a sequence cannot be nested in itself, so it is left out. To repeat it, use repeat().";
    if (inner.started) return "the sequence has started, so it is left out. Nest it before the next update.";
    if (inner.side != nullptr && inner.side->gate != nullptr)
        return "a task cannot be nested, so it runs by itself. Await it from another task.";
    std::uint32_t levels = 1U + inner.height;
    for (const group* g = parent.state->holder(); g != nullptr; g = group_around(*g))
        levels += g->kind == step_kind::nested ? 1 : 0;
    return levels > deepest_nesting
               ? "sequences nest 256 deep at most, so it is left out. Chain the steps in one sequence."
               : nullptr;
}

inline constexpr const char* own_playhead_fault =
    "the sequence is paused, reversed, unscaled or in a time group, but its parent plays it, so that is ignored. Make "
    "the call on the "
    "parent.";

/// Takes `child` off the run list, and moves its steps to a group that is in place within `parent`. Gives
/// whether it was meant to play otherwise than its parent will play it.
inline bool enclose(scheduler_state& world, sequence_state& parent, sequence_state& child, group& holder) noexcept {
    sequence_state& root = root_of(parent);
    const std::uint32_t time_group = child.time_group();
    const bool differs = child.paused || child.reversed || (child.unscaled && !root.unscaled) ||
                         (time_group != 0 && time_group != root.time_group() && time_group != world.task_group);
    std::uint32_t height = child.height;
    for (sequence_state* above = &parent; above != nullptr;
         above = above->is_nested ? &owner_of(*above->holder()->parent) : nullptr)
        above->height = max_of<std::uint32_t>(above->height, ++height) & 511U;
    root.has_loops = root.has_loops || child.has_loops;
    root.parked = root.parked && child.parked;
    if (child.bound) mark_bound(world, root);
    world.order.remove(child);
    move_steps(child, holder);
    holder.nested = &child;
    holder.speed = max_of(child.speed(), 1e-12);
    child.last = &holder;
    child.is_nested = child.started = true;
    child.paused = child.reversed = false;
    return differs;
}

EZ_DETAIL_BODY void nest(const handle& outer, const handle& inner) {
    const located parent = locate_for(outer, "then()");
    if (!parent) return;
    const located child = locate(inner);
    if (const char* fault = nesting_fault(parent, child)) return refuse(outer, errc::bad_nesting, "then()", fault);
    auto* holder = parent.world->memory.make<group>(step_kind::nested);
    append(*parent.world, *parent.state, *holder);
    const bool had_own_playhead = enclose(*parent.world, *parent.state, *child.state, *holder);
    if (parent.world->has_from_to) yield_starts(*parent.world, *holder);
    if (had_own_playhead) report_argument(outer, errc::bad_nesting, "then()", own_playhead_fault);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
