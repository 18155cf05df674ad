// A sequence that is not kept and is fed while it plays keeps only its last finished steps.
#pragma once

#include <ez/detail/engine/build/placing.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr int steps_a_queue_keeps = 16;

/// Makes a step start where it does now, whatever becomes of those before it.
inline void fix_start(step& s) noexcept {
    s.placed = placement::fixed;
    s.parent->has_pins = true;
    if (s.kind == step_kind::marker) static_cast<marker_step&>(s).offset = 0;
}

EZ_DETAIL_COLD inline void drop_first_step(scheduler_state& world, sequence_state& root, side_data& side) noexcept {
    step& old = *root.first();
    step& next = *old.next;
    root.last->next = &next;
    root.least = max_of(root.least, old.end());
    step* follower = &next;
    while (follower != nullptr && follower->kind == step_kind::label) follower = root.after(*follower);
    if (follower != nullptr && follower->placed == placement::with) fix_start(*follower);
    if (old.kind == step_kind::label) {
        auto& label = static_cast<label_step&>(old);
        for (marker_step* marker = label.markers; marker != nullptr; marker = marker->next_of_label) fix_start(*marker);
        if (label.filed_as != 0) world.labels.erase(label);
        label.filed_as = 0;
    }
    if (side.gate != nullptr &&
        (side.gate == &old || (old.is_group() && lies_within(*side.gate, static_cast<group*>(&old)))))
        side.gate = nullptr;
    if (old.is_group()) stop_together(world, [&] { stop_nested(world, old, ending::completed); });
    old.sibling = std::exchange(world.dropped_steps, &old);
    if (side.drops_to_sweep-- > 0) return;
    side.drops_to_sweep = world.tags.remove_if(side.tags, [&](const tag& own) {
        return !own.permanent && static_cast<std::int32_t>(own.step_order - next.order) < 0;
    });
}

EZ_DETAIL_COLD inline void drop_finished_steps(scheduler_state& world, sequence_state& root) {
    if (root.stale || !root.heading || root.last == nullptr) return;
    pass_quiet_ends(world, root);
    const step* next = next_event(root);
    const auto is_finished = [&](const step& s) {
        if (&s == root.cursor || (!s.is_gap() && !s.is_group())) return s.state == phase::done && &s != root.cursor;
        return has_length(s) && s.end() <= root.time && (next == nullptr || next->due > s.end());
    };
    int finished = 0;
    for (const step* old = root.first(); old != nullptr && is_finished(*old); old = root.after(*old)) ++finished;
    for (; finished > steps_a_queue_keeps; --finished) drop_first_step(world, root, side_of(world.memory, root));
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
