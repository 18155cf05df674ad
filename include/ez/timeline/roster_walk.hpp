// The part of an update that runs user code: every awake sequence, in spawn order.
#pragma once

#include <ez/timeline/lookahead.hpp>
#include <ez/timeline/player.hpp>

namespace ez::detail {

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
            // Those born in this update are still in the cache, unless they are many.
            if (at.page_start < world.first_born || world.births.size() > lookahead::fewest_sequences)
                scout.before_turn();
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

}  // namespace ez::detail
