// One frame, as a short list of phases.
#pragma once

#include <ez/timeline/lookahead.hpp>
#include <ez/timeline/player.hpp>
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

/// Gives a polled sequence its turn. One that was spawned in this update gets it only as a follow-up.
EZ_DETAIL_INLINE void take_turn(stage& world, record& root) noexcept {
    std::uint8_t generations = 0;
    std::uint32_t family = no_family;
    if (root.position >= world.first_born) {
        const birth& start = world.births[root.position - world.first_born];
        if (!start.follows) return;
        root.synced = world.start_of(root, start);
        generations = start.generations;
        family = start.family;
    } else if (root.held) {
        root.synced = world.previous.at[root.clock()];
    }
    play_turn(world, root, !root.visited, generations, family);
}

/// An update with no event, for a sequence with a binding, `on_update` or several steps to draw.
inline void tend(stage& world, record& root) {
    if (!may_act(world, root, root) || root.paused || root.completed) return;
    const ticks time = root.time_at(world.now().at[root.clock()]);
    step* only = root.sides() == nullptr && !root.has(update_hook) ? root.cursor : nullptr;
    // For one step, the binding need not be asked again.
    if (only != nullptr && only->inside && only->is_drawn()) draw_at(world, root, *only, time);
    else show(world, root, time, false);
}

/// Plays running sequences that have no closure, unless a callback changes the page first.
EZ_DETAIL_NOINLINE inline void draw_steps(stage& world, std::uint64_t lanes) {
    walk& at = world.cursor;
    const roster_page& page = *at.page;
    do {
        at.lane = lowest_bit(lanes);
        record& root = *page.owner[at.lane];
        if (auto* s = static_cast<step*>(page.runners->who[at.lane]))
            draw_at(world, root, *s, root.time_at(at.now.at[root.clock()]));
        else tend(world, root);
        lanes &= lanes - 1;
    } while (lanes != 0 && !page.disturbed);
}

/// Plays the first of some running sequences, and as many more as one loop can.
EZ_DETAIL_INLINE void play_runners(stage& world, roster_page& page, std::uint64_t lanes) noexcept {
    walk& at = world.cursor;
    page.disturbed = false;
    const bool clean = world.attempt([&]() EZ_DETAIL_INLINE_LAMBDA {
        const runner_table& hot = *page.runners;
        const std::uint64_t closures = bits_before(lanes, lanes & hot.steps);
        if (closures == 0) draw_steps(world, bits_before(lanes, lanes & ~hot.steps));
        else if (hot.sole != nullptr) hot.sole->draw_all(at, closures);
        else draw_mixed_closures(at, closures);
    });
    if (!clean && page.owner[at.lane] != nullptr) end_now(world, *page.owner[at.lane], death::kill);
}

EZ_DETAIL_INLINE void walk_page(stage& world, lookahead& scout, roster_page& page, std::uint64_t ahead) noexcept {
    walk& at = world.cursor;
    for (std::uint64_t rest = page.awake() & ahead; rest != 0; rest = page.awake() & (~std::uint64_t{1} << at.lane)) {
        if (const std::uint64_t running = bits_before(rest, rest & page.polled)) {
            play_runners(world, page, running);
        } else {
            at.lane = lowest_bit(rest);
            if (at.page_start < world.first_born || world.births.size() > 2048) scout.before_turn();
            take_turn(world, *page.owner[at.lane]);
        }
        // The dead are freed at once, while they are in the cache and the next spawn can reuse them.
        settle(world);
    }
}

/// Resumes the tasks that waited for all others to have their turn; if not `at_once`, in the next update.
inline void play_last_encores(stage& world, bool at_once) noexcept {
    for (const encore& last : world.last_encores) {
        if (at_once) world.encores.push(last);
        else if (const record* host = world.handles.find(last.host)) world.order.poll(*host);
    }
    world.last_encores.truncate(0);
    settle(world);
}

/// Runs all user code, in spawn order.
inline void walk_roster(stage& world) noexcept {
    walk& at = world.cursor;
    lookahead scout{world.order};
    std::uint32_t rounds = 0;
    for (std::uint32_t from = 0; from < world.order.end() || !world.last_encores.empty();) {
        for (std::int64_t index = from / page_size;
             (index = world.order.next_awake_page(static_cast<std::size_t>(index))) >= 0; ++index) {
            at.page_start = static_cast<std::uint32_t>(index) * page_size;
            roster_page& page = world.order.page_of(at.page_start);
            at.open(page);
            scout.before_page(static_cast<std::size_t>(index));
            walk_page(world, scout, page, ~std::uint64_t{0} << (greater(from, at.page_start) - at.page_start));
        }
        from = world.order.end();
        at.page_start = from - 1;
        at.lane = 0;
        play_last_encores(world, ++rounds <= step_limit);
    }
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
