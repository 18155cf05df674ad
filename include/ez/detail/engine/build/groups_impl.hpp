// The bodies of builder.hpp that make groups: loops and nested sequences.
#pragma once

#include <ez/detail/engine/build/value_steps_impl.hpp>
#include <ez/detail/engine/play/loop_mistakes.hpp>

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

inline std::uint32_t loops_around(const group& where) noexcept {
    std::uint32_t count = 0;
    for (const group* g = &where; g->kind == step_kind::loop; g = g->parent) ++count;
    return count;
}

EZ_DETAIL_COLD inline std::uint32_t loops_within(const group& where) noexcept {
    std::uint32_t deepest = 0;
    where.each([&](const step& s) {
        if (s.kind == step_kind::loop) deepest = max_of(deepest, 1 + loops_within(static_cast<const group&>(s)));
    });
    return deepest;
}

/// Makes the steps of a group the first pass of a loop.
EZ_DETAIL_COLD inline void wrap_in_loop(scheduler_state& world, sequence_state& root, group& where,
                                        loop_step& loop) noexcept {
    loop.last = std::exchange(where.last, nullptr);
    loop.least = std::exchange(where.least, 0);
    loop.has_overlaps = where.has_overlaps;
    loop.has_pins = where.has_pins;
    loop.touched = true;
    loop.start = 0;
    if (root.started && phase_at(where, world.time_of(root)) != phase::pending) loop.count = max_of(loop.count, 1.0);
    loop.each([&](step& s) { s.parent = &loop; });
    link_step(where, loop);
    note_change(world, root);
    if (root.started) note_added(world, root);
}

EZ_DETAIL_BODY void add_loop(const handle& h, double count, loop_mode mode, bool of_earlier_steps) {
    const char* call = of_earlier_steps ? "repeat()" : "loop()";
    count = checked_count(h, count, call);
    const located at = locate_for(h, call);
    if (!at) return;
    scheduler_state& world = *at.world;
    sequence_state& s = *at.state;
    group& where = s.open_group();
    if (of_earlier_steps && where.last == nullptr) {
        return report(&world, errc::bad_loop, call,
                      "no steps come before it, so it is ignored. To repeat the steps after it, use loop().", &s);
    }
    if (loops_around(where) + (of_earlier_steps ? loops_within(where) : 0) >= deepest_looping) {
        return report(
            &world, errc::bad_nesting, call,
            "one sequence takes 32 loops within each other, so this one is ignored. Close loops with end_loop().", &s);
    }
    side_of(world.memory, s);
    auto* loop = world.memory.make<loop_step>();
    loop->count = count;
    loop->mode = mode;
    if (of_earlier_steps) return wrap_in_loop(world, root_of(s), where, *loop);
    append(world, s, *loop);
    s.side->open_loop = loop;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void close_loop(const handle& h) {
    const located at = locate_for(h, "end_loop()");
    if (!at) return;
    loop_step* loop = at.state->side != nullptr ? at.state->side->open_loop : nullptr;
    if (loop == nullptr)
        return report(at.world, errc::bad_loop, "end_loop()",
                      "no loop is open, so it is ignored. Begin one with loop().", at.state);
    at.state->side->open_loop = as_loop(*loop->parent);
    if (loop->last == nullptr && loop->count != 1) ignore_empty_loop(*at.world, root_of(*at.state), *loop);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void set_loop_gap(const handle& h, ticks gap) {
    const located at = locate_for(h, "between()");
    if (!at) return;
    group& where = at.state->open_group();
    loop_step* loop = at.state->side != nullptr ? at.state->side->open_loop : nullptr;
    if (where.last != nullptr && where.last->kind == step_kind::loop) loop = as_loop(*where.last);
    if (loop == nullptr)
        return report(at.world, errc::bad_loop, "between()",
                      "no loop comes before it, so it is ignored. Put it directly after loop() or repeat().", at.state);
    loop->gap = gap;
    note_change(*at.world, root_of(*at.state));
}

EZ_DETAIL_BODY int pass_begun(const handle& h) noexcept {
    return static_cast<int>(min_of(h.world()->pass_begun, 2147483647.0));
}

/// Why `child` cannot go into `parent`, or null.
inline const char* nesting_fault(const located& parent, const sequence_state& root, const located& child) noexcept {
    if (!child) return "the sequence to nest is over, so it is left out. Nest it before the next update.";
    if (child.world != parent.world)
        return "the sequence belongs to another scheduler, so it is left out. Spawn both from one.";
    const sequence_state& inner = *child.state;
    if (inner.is_nested()) return "the sequence is nested already, so it is left out. Build one for each parent.";
    if (&inner == &root) return "a sequence cannot be nested in itself, so it is left out. To repeat it, use repeat().";
    if (inner.started) return "the sequence has started, so it is left out. Nest it before the next update.";
    if (inner.side != nullptr && inner.side->gate != nullptr)
        return "a task cannot be nested, so it runs by itself. Await it from another task.";
    std::uint32_t levels = 1U + inner.height;
    for (const group* g = parent.state; g->parent != nullptr; g = g->parent) levels += g->is_sequence ? 1 : 0;
    return levels > deepest_nesting
               ? "sequences nest 256 deep at most, so it is left out. Chain the steps in one sequence."
               : nullptr;
}

inline constexpr const char* own_playhead_fault =
    "the sequence is paused, reversed, unscaled or in a time group, but its parent plays it, so that is ignored. Make "
    "the call on the parent.";

[[nodiscard]] inline bool has_other_clock(const scheduler_state& world, const sequence_state& root,
                                          const sequence_state& child) noexcept {
    const std::uint32_t own = child.time_group();
    return (child.is_unscaled() && !root.is_unscaled()) ||
           (own != 0 && own != root.time_group() && own != world.task_group);
}

/// Takes `child` off the run list, and readies it to be a step of `parent`. Gives whether it was meant to play
/// otherwise than its parent will play it.
inline bool enclose(scheduler_state& world, sequence_state& root, sequence_state& parent,
                    sequence_state& child) noexcept {
    const bool differs = child.paused || child.reversed || (child.clock != 0 && has_other_clock(world, root, child));
    std::uint16_t height = child.height;
    for (sequence_state* above = &parent; above != nullptr;
         above = above->is_nested() ? &owner_of(*above->parent) : nullptr) {
        above->height = max_of(above->height, ++height);
        if (child.shows_start) above->shows_start = true;
    }
    if (child.bound) mark_bound(world, root);
    world.order.remove(child);
    child.started = true;
    child.paused = child.reversed = false;
    return differs;
}

/// Lets the next spawns have the positions of the sequences that have just been nested, unless the walk has passed
/// them.
inline void give_up_positions(scheduler_state& world) noexcept {
    world.order.trim(world.updating ? max_of(world.first_born, world.cursor.page_start + world.cursor.lane + 1) : 0);
}

/// All that must be done to a child before it is linked to its parent.
inline void prepare_child(sequence_state& child) noexcept {
    child.speed = max_of(1e-12, child.speed);
    child.length = child.reach;
    if (child.side == nullptr) return;
    child.side->inside.member = &child;
    child.watched =
        (child.side->hook_kinds & ~(1U << static_cast<unsigned>(hook_kind::loop))) != 0 || child.is_awaited();
}

EZ_DETAIL_HOT EZ_DETAIL_BODY void nest(const handle& outer, const handle& inner) {
    const located parent = locate_for(outer, "then()");
    if (!parent) return;
    scheduler_state& world = *parent.world;
    sequence_state& root = root_of(*parent.state);
    const located found = locate(inner);
    if (const char* fault = nesting_fault(parent, root, found))
        return refuse(outer, errc::bad_nesting, "then()", fault);
    sequence_state& child = *found.state;
    prepare_child(child);
    if (is_ready_to_nest(child, child) && place_plainly(*parent.state, child)) adopt_events(root, child, child);
    else append(world, *parent.state, child);
    const bool had_own_playhead = enclose(world, root, *parent.state, child);
    give_up_positions(world);
    if (child.shows_start) yield_starts(world, child);
    if (had_own_playhead) report_argument(outer, errc::bad_nesting, "then()", own_playhead_fault);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
