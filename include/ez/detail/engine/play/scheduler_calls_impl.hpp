// The bodies of scheduler_calls.hpp.
#pragma once

#include <ez/detail/engine/play/scheduler_state.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_BODY pool& pool_of(scheduler_state& world) noexcept { return world.memory; }

EZ_DETAIL_COLD EZ_DETAIL_BODY void each_writing_sequence(const scheduler_state& world, byte_range range,
                                                         function_ref<const handle&> fn) {
    for (const role part : {role::owner, role::offset}) {
        world.values.records.each_over(range, [&](address_entry& entry) {
            // The list has the newest first, and each link leads back to the one before it.
            motion_state* oldest = nullptr;
            std::size_t count = 0;
            static_cast<record&>(entry).each(part, [&](motion_state& m) {
                oldest = &m;
                ++count;
            });
            for (motion_state* m = oldest; count-- > 0; m = count > 0 ? newer_in_role(*m) : nullptr) {
                const sequence_state& owner = owner_of(*step_of(*m).parent);
                if (owner.live && !m->ended && holds_any(*m, range)) fn(world.handles.handle_of(owner));
            }
        });
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
