// One frame, as a short list of phases.
#pragma once

#include <ez/timeline/roster_walk.hpp>
#include <ez/timeline/services.hpp>

namespace ez::detail {

/// Sets the clocks back to zero before they grow too large for a double to count single ticks.
EZ_DETAIL_COLD inline void rebase_clocks(stage& world) {
    for (std::uint32_t position = 0; position < world.order.end(); ++position) {
        record* root = world.order.at(position);
        if (root == nullptr) continue;
        world.sync(*root);
        root->synced = 0;
        world.order.sleep(*root, endless);
        stir(world, *root);
    }
    world.cursor.now = {};
}

inline void advance_clocks(stage& world, ticks dt) {
    if (greater(world.now().at[0], world.now().at[1]) > 0x1p50) rebase_clocks(world);
    const ticks scaled = world.speed == 1 ? dt : lesser(-floored(1e-3 - dt * world.speed), longest_update);
    world.previous = world.now();
    world.cursor.now.at[0] += scaled;
    world.cursor.now.at[1] += dt;
    world.last_frame = {{scaled, dt}};
    ++world.frame;
}

inline bool accept_update(stage& world, given_time dt) {
    if (world.depth > 0) {
        report(&world, errc::nested_update, "update()",
               "called from a callback of the same scheduler, so it does nothing. Call it once a frame, from the game "
               "loop.");
        return false;
    }
    if (dt.valid() && is_finite(dt.seconds)) return true;
    report(&world, errc::bad_dt, "update()",
           "dt is negative, NaN or infinite, so this update does nothing. Pass the seconds since the last frame.");
    return false;
}

template <callable F>
void update_stage(stage& world, given_time dt, F run_batches) {
    if (!accept_update(world, dt)) return;
    as_call(world, [&] {
        provide_services(world);
        world.order.tidy();
        advance_clocks(world, frame_ticks(dt));
        world.first_born = world.order.end();
        world.births.truncate(0);
        world.families.truncate(0);
        world.updating = true;
        world.attempt(run_batches);
        world.order.rouse(world.now());
        world.walking = true;
        walk_roster(world);
        world.updating = world.walking = false;
    });
}

}  // namespace ez::detail
