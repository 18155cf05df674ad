// Mistakes with loops that show only as they play: one with no steps, and endless ones that pile up on one value.
#pragma once

#include <ez/detail/engine/play/lifetime.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Makes a loop with no steps play once, and reports it.
EZ_DETAIL_COLD inline void ignore_empty_loop(scheduler_state& world, sequence_state& root, loop_step& loop) {
    loop.count = 1;
    loop_step*& open = owner_of(loop).side->open_loop;
    if (open == &loop) open = as_loop(*loop.parent);
    note_change(world, root);
    report(&world, errc::bad_loop, "loop()",
           "no steps follow it, so it is ignored. To repeat the steps before it, use repeat().", &root);
}

inline constexpr std::uint32_t loops_in_a_pile = 8;

/// For a step that starts for the first time. Reports if many endless loops write its value.
EZ_DETAIL_COLD inline void watch_for_pile_up(scheduler_state& world, const motion_step& s) {
    group* loop = s.parent;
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
            writes = writes || (as_value(one) != nullptr && as_value(one)->address == s.address);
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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
