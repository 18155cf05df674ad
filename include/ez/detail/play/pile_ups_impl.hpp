// Notices endless loops that pile up on one value, as they do when an effect is spawned anew and never killed.
#pragma once

#include <ez/detail/play/player.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::uint32_t loops_in_a_pile = 8;

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void watch_for_pile_up(scheduler_state& world, const place_step& s) {
    const group* loop = group_around(s);
    while (loop != nullptr && !is_endless(loop->count)) loop = group_around(*loop);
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
        each_within(other.body(), [&](const step& one) {
            writes =
                writes || (one.kind == step_kind::value && static_cast<const place_step&>(one).address == s.address);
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
