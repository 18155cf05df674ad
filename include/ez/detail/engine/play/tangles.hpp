// A tangle is a loop that plays beside another step of its sequence on one value. What each finds then differs from
// pass to pass, so neither can be undone by itself, and passes do not simply repeat.
#pragma once

#include <ez/detail/engine/play/laps.hpp>
#include <ez/detail/engine/values/record.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Marks the loops between a step and one of the groups around it, and gives whether there are any.
inline bool mark_loops_below(const step& s, const group* above) noexcept {
    bool any = false;
    for (group* g = s.parent; g != above; g = g->parent) {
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
        for (group* g = first->parent; g != nullptr; g = g->parent) {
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
        for (const group* g = loop != nullptr ? loop->parent : nullptr; g != nullptr; g = g->parent)
            beside = beside || g->has_overlaps;
        if (beside) find_tangles_of(root, *value);
    });
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
