// What building and writing need from the player; see `play_services`.
#pragma once

#include <ez/timeline/ownership.hpp>
#include <ez/timeline/steps/basic.hpp>

namespace ez::detail {

/// Drops the old steps of a queue that is not kept.
EZ_DETAIL_COLD inline void trim_queue(stage& world, record& root) {
    trim(root, [&](step& old) {
        if (old.kind == step_kind::label) static_cast<label_step&>(old).forget(world);
        const auto end_child = [&](record& child) { invalidate_tree(world, child, death::completion); };
        if (record* child = nested_in(old)) end_child(*child);
        else if (old.is_group() && old.kind != step_kind::nested) each_child(*static_cast<group&>(old).body, end_child);
        world.graveyard.push({nullptr, &old});
    });
}

inline void wake_changed(stage& world, record& root, const track& where) {
    // A step that was placed in the past happens now, not when the sequence last had a turn.
    world.sync(root);
    if (root.completed) root.completed = root.reversed;
    if (&where != &root) return stir(world, root);
    world.order.poll(root);
    // A label that is about to be used, or the step of a task, must stay.
    const extras* more = root.more();
    const bool pinned = more != nullptr && (more->pending.label != nullptr || more->stands_for != nullptr);
    if (!root.kept && !root.reversed && !pinned) end_together(world, [&] { trim_queue(world, root); });
}

/// To be called before anything plays.
inline void provide_services(stage& world) noexcept {
    static constexpr play_services all{&wake_changed, &claim, &hand_back};
    world.services = &all;
}

}  // namespace ez::detail
