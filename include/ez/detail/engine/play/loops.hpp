// What the player must know of a loop: its mistakes, its tangles, and the passes that it may skip.
#pragma once

#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/detail/engine/play/offset_steps.hpp>
#include <ez/detail/engine/play/rivals.hpp>
#include <ez/detail/engine/values/record.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Makes a loop with no steps play once, and reports it.
EZ_DETAIL_COLD inline void ignore_empty_loop(scheduler_state& world, sequence_state& root, loop_step& loop) {
    loop.count = 1;
    loop_step*& open = owner_of(loop).side->open_loop;
    if (open == &loop) open = as_loop(*loop.parent);
    note_change(world, root);
    report(&world, errc::bad_loop, "loop()",
           "no steps follow it, so it is ignored. To repeat the steps before it, use repeat().", &root);
}

inline constexpr const char* unused_placing =
    "no step follows it, so it does nothing. Write it before the step that it is to place.";

/// The call that has said where the next step of a sequence goes.
[[nodiscard]] EZ_DETAIL_COLD inline const char* placing_call(const sequence_state& s) noexcept {
    return s.next_placed == placement::with ? "with()" : (s.next_placed == placement::overlap ? "overlap()" : "at()");
}

inline constexpr std::uint32_t loops_in_a_pile = 8;

/// For a step that starts for the first time. Reports if many endless loops write its value.
EZ_DETAIL_COLD inline void watch_for_pile_up(scheduler_state& world, const motion_step& s) {
    compound* loop = s.parent;
    while (loop != nullptr && (as_loop(*loop) == nullptr || !is_endless(as_loop(*loop)->count))) loop = loop->parent;
    if (loop == nullptr) return;
    sequence_state& owner = owner_of(*loop->parent);
    const tag_key name{tag_kind::looped_value, s.address};
    tag& own = world.tags.add(owner, side_of(world.memory, owner).tags, name, {});
    tag_list& all = *own.list;
    if (std::exchange(own.permanent, true) || all.reported || all.size < loops_in_a_pile ||
        !std::has_single_bit(all.size))
        return;
    // The values of the others may have moved away from this address.
    std::uint32_t count = 0;
    world.tags.each(name, [&](sequence_state& other) {
        bool writes = false;
        each_within(other, [&](step& one) {
            const motion_step* value = as_value(one);
            writes = writes || (value != nullptr && value->address == s.address && !value->retired);
        });
        count += writes ? 1 : 0;
    });
    all.reported = count >= loops_in_a_pile;
    if (all.reported)
        report(&world, errc::pile_up, "loop()",
               "eight or more endless loops write one value, and none of them will ever end. Spawn each with "
               "replace(key), or kill the old one.",
               &owner);
}

// A tangle is a loop that plays beside another step of its sequence on one value. What each finds then differs from
// pass to pass, so neither can be undone by itself, and passes do not simply repeat.

/// Marks the loops between a step and one of the compounds around it, and gives whether there are any.
inline bool mark_loops_below(const step& s, const compound* above) noexcept {
    bool any = false;
    for (compound* g = s.parent; g != above; g = g->parent) {
        if (loop_step* loop = as_loop(*g); loop != nullptr && loop->count > 1) any = loop->tangled = true;
    }
    return any;
}

EZ_DETAIL_COLD inline void find_tangles_of(sequence_state& root, motion_step& s) noexcept {
    s.value->each([&](motion_state& m) {
        const motion_step& other = step_of(m);
        if (!is_beside(s, other)) return;
        const step* first = &s;
        const step* second = &other;
        climb_to_siblings(first, second);
        if (second->added_before(*first)) std::swap(first, second);
        if (!(second->start < first->end() && first->start <= second->end()) || !mark_loops_below(s, first->parent))
            return;
        root.tangled = true;
        for (compound* g = first->parent; g != nullptr; g = g->parent) {
            if (loop_step* loop = as_loop(*g)) loop->holds_tangle = true;
        }
    });
}

/// Brings the marks of a root and its loops up to date. A tangle stays one.
EZ_DETAIL_COLD inline void find_tangles(sequence_state& root) noexcept {
    root.tangles_known = true;
    each_within(root, [&](step& s) {
        motion_step* value = as_value(s);
        const loop_step* loop =
            value != nullptr && value->value != nullptr && value->value->users > 1 ? lap_of(s).innermost : nullptr;
        bool beside = false;
        for (const compound* g = loop != nullptr ? loop->parent : nullptr; g != nullptr; g = g->parent)
            beside = beside || g->has_overlaps;
        if (beside) find_tangles_of(root, *value);
    });
}

// Rule 14: which passes of a loop nothing can see, and what those of an incremental loop add up to.

/// Whether `wanted` holds for a step or for any within it.
template <callable<step&> F>
[[nodiscard]] bool any_within(step& s, const F& wanted) {
    bool found = wanted(s);
    if (s.is_compound()) each_within(static_cast<compound&>(s), [&](step& inner) { found = found || wanted(inner); });
    return found;
}

/// Whether a step writes a value that another step within `loop` writes.
[[nodiscard]] EZ_DETAIL_COLD inline bool shares_a_value(step& s, loop_step& loop) {
    const motion_step* own = as_value(s);
    return own != nullptr && own->value != nullptr && own->value->users > 1 && any_within(loop, [&](step& other) {
               return &other != &s && as_value(other) != nullptr && as_value(other)->overlaps(*own);
           });
}

/// What a player must not go past unseen.
struct skip_rules {
    [[nodiscard]] EZ_DETAIL_COLD bool runs_code(step& around) const {
        return any_within(around, [this](step& s) {
            if (&s == label) return true;
            if (silent || s.is_gap() || s.kind == step_kind::label || s.kind == step_kind::endless_delay) return false;
            if (const motion_step* value = as_value(s)) return value->how->asks;
            if (!s.is_compound()) return s.kind != step_kind::call || !skips_calls;
            const sequence_state& owner = owner_of(static_cast<compound&>(s));
            return s.kind == step_kind::loop
                       ? owner.has(hook_kind::loop)
                       : s.watched && (owner.has(hook_kind::complete) || owner.has(hook_kind::update));
        });
    }

    /// How far it is to the next event outside a loop that could see its values. Its own are not in the heaps.
    /// With `reads`, each pass goes on from what a step that is playing beside it has written.
    [[nodiscard]] EZ_DETAIL_COLD ticks room_beside(scheduler_state& world, const playhead& head, loop_step& loop,
                                                   bool reads) const {
        borrowed<step*> others{world.step_stack};
        list_heap(head.waiting, others);
        list_heap(head.active, others);
        ticks room = 4 * endless;
        for (std::size_t i = 0; i < others.size(); ++i) {
            step& s = *others[i];
            if (reads && s.state == phase::active && !s.cancelled && shares_a_value(s, loop)) return 0;
            // What the playhead comes to at the loop's very start, it comes to after the loop.
            const ticks distance = head.distance_to(s) + (s.rank == rank_last ? 1 : 0);
            if (distance >= room || s.cancelled || (s.is_compound() && lies_within(loop, static_cast<compound*>(&s))))
                continue;
            if (runs_code(s) || any_within(s, [&](step& one) { return !has_length(one) || shares_a_value(one, loop); }))
                room = distance;
        }
        return room;
    }

    bool silent;
    bool skips_calls;
    const step* label;  ///< The one that is sought.
};

/// Whether a pass changes each value by the sum of what its steps add.
[[nodiscard]] EZ_DETAIL_COLD inline bool adds_up(loop_step& loop, bool replaying) {
    return !any_within(loop, [&](step& s) {
        const motion_step* value = as_value(s);
        if (value == nullptr) return false;
        // A computed end is the same in a replay, and its length from the second pass on.
        if (value->how->asks && (!replaying || loop.pass < 1)) return true;
        return (value->holes != nullptr && holds_any(*value, value->range())) ||
               (value->type().rotates && shares_a_value(s, loop));
    });
}

/// Adds to the value of a step what it would in so many passes.
EZ_DETAIL_COLD inline void repeat_value(scheduler_state& world, motion_step& s, double times) {
    const value_type& type = s.type();
    if (s.retired) return;
    if (s.how->form->lasts) {
        s.how->form->sample(s, step_end, s.now());
        if (!may_go_on(world.values, s)) return;
        change_settled(world, s, [&] {
            s.settings<by_settings>().after = {};
            fold(world.memory, s, s.now(), times);
        });
    }
    if (!s.how->goes_on) return;
    const scratch way{world.memory, *type.delta};
    const scratch copy{world.memory, type};
    // One that a step of its own sequence took over from got only so far.
    const kept_cell* reached = s.holes != nullptr ? find_kept(s, slot::reached) : nullptr;
    const void* from = std::exchange(s.from, s.how->has_start ? s.start_cell() : s.found());
    const void* to = std::exchange(s.to, s.goal());
    s.how->form->sample(s, reached != nullptr ? moment_in(s, value_in<ticks>(reached->cell)) : step_end, copy);
    type.way(way, s.from, copy);
    scale_delta(type, way, way, times);
    s.from = from;
    s.to = to;
    if (!may_go_on(world.values, s) || !read_place(world.values, s, copy)) return;
    read_under(world, s, copy);
    if (s.showing == shown_as::at_rest) read_unwritten(world, s, copy);
    type.displace(copy, way);
    if (may_go_on(world.values, s)) write_or_hold_back(world, s, copy);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
