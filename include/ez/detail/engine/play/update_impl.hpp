// The bodies of update.hpp.
#pragma once

#include <ez/detail/engine/play/player_impl.hpp>
#include <ez/detail/engine/play/update.hpp>
#include <ez/detail/engine/values/evaluation.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Gives whether an update may go ahead, and reports if not.
inline bool accept_update(scheduler_state& world, given_time dt) {
    if (world.depth > 0) {
        report(&world, errc::nested_update, "update()",
               "called from a callback of the same scheduler, so it does nothing. Call it once a frame, from the game "
               "loop."
#if !EZ_DETAIL_EXCEPTIONS
               " If a callback has thrown instead, compile ez with exceptions in every library of the program."
#endif
        );
        return false;
    }
    if (dt.valid() && is_finite(dt.seconds)) return true;
    report(&world, errc::bad_dt, "update()",
           "dt is negative, NaN or infinite, so this update does nothing. Pass the seconds since the last frame.");
    return false;
}

/// Sets the clocks back to zero before they grow too large for a double to count single ticks.
EZ_DETAIL_COLD inline void rebase_clocks(scheduler_state& world) {
    for (std::uint32_t position = 0; position < world.order.end(); ++position) {
        if (sequence_state* root = world.order.at(position)) mark_dirty(world, *root);
    }
    for (std::uint32_t position = 0; position < world.order.end(); ++position) {
        sequence_state* root = world.order.at(position);
        if (root == nullptr) continue;
        world.sync(*root);
        root->synced = 0;
        world.order.sleep(*root, endless);
        world.order.poll(*root);
    }
    world.clocks.reset();
}

[[nodiscard]] inline bool has_ties(const sequence_state& root) noexcept {
    return (root.side != nullptr && (root.side->ties != nullptr || root.is_awaited())) || root.height > 0;
}

/// Takes the sequences whose ties are over out of their lanes. They are killed in their own visit.
EZ_DETAIL_HOT inline void ask_ties(scheduler_state& world) noexcept {
    world.order.each_tied([&](sequence_state& root) {
        if (!has_ties(root)) {
            // It only shared the ties of something that no longer waits for it.
            root.tied = false;
            return world.order.set_tied(root, false);
        }
        const bool clean = world.attempt([&] {
            const bool holds = ties_hold(world, root) && (root.height == 0 || nested_ties_hold(world, root, false));
            if (!holds && root.live) mark_dirty(world, root);
        });
        if (!clean) end_now(world, root, ending::untied);
    });
}

/// All that comes before the kernels.
inline void begin_update(scheduler_state& world, given_time dt) {
    world.order.tidy();
    const ticks frame = min_of(frame_ticks(dt), world.max_dt);
    if (world.ask_outside_clocks != nullptr) world.ask_outside_clocks(world, frame);
    if (world.clocks.is_worn()) rebase_clocks(world);
    world.clocks.advance(frame);
    ++world.frame;
    world.first_born = world.order.end();
    world.births.truncate(0);
    world.families.truncate(0);
    world.updating = true;
    world.play_extra_visits = &play_extra_visits;
    ask_ties(world);
    world.values.lanes.close_gaps();
}

/// Gives a polled sequence its visit. One that was spawned in this update gets it only as a follow-up.
inline void visit_polled(scheduler_state& world, sequence_state& root) noexcept {
    if (end_by_itself(world, root)) return;
    const bool is_new = root.position >= world.first_born;
    const birth& start = is_new ? world.births[root.position - world.first_born] : no_birth;
    if (is_new && !start.follows) return;
    if (is_new) root.synced = world.start_of(root, start);
    else if (root.held) root.synced = world.previous(root.clock);
    play_visit(world, root, !root.was_visited, start);
}

/// Goes to a page, and works out the progress of all its runners at once.
inline void open_page(walk& at, run_page& next, const clock_set& clocks) noexcept {
    at.page = &next;
    at.halted = 0;
    const std::uint64_t running = next.running & ~next.polled;
    if (running == 0) return;
    const runner_table& hot = *next.runners;
    const auto find_progress = [&](std::uint64_t lanes, ticks now) {
        for (lanes &= running & ~hot.lists; lanes != 0; lanes &= lanes - 1) {
            const std::uint32_t i = lowest_bit(lanes);
            at.progress[i] = static_cast<float>(now - hot.start[i]) / hot.span[i];
        }
    };
    const ticks scaled = clocks[0].now;
    std::uint64_t beyond_four = running & ~hot.lists & ~next.other_clocks;
    for (int i = 0; i < 4; ++i) beyond_four &= beyond_four - 1;
    if (beyond_four != 0) {
        EZ_DETAIL_UNROLL
        for (std::size_t i = 0; i < page_size; i += lane_count)
            store(at.progress + i, load_elapsed(scaled, hot.start + i) / load(hot.span + i));
    } else {
        find_progress(~next.other_clocks, scaled);
    }
    if ((running & next.other_clocks) == 0) return;
    for (const clock_lanes& own : *next.clocks) {
        if (clocks[own.clock].halted) at.halted |= own.lanes;
        else find_progress(own.lanes, clocks[own.clock].now);
    }
}

/// Plays closures of any types. The next one's function is read before this one runs, so that a wrong
/// guess of it is found out sooner.
EZ_DETAIL_NOINLINE inline void apply_mixed_closures(walk& at, std::uint64_t lanes) {
    const run_page& page = *at.page;
    const runner_table& hot = *page.runners;
    std::uint32_t lane = lowest_bit(lanes);
    auto apply = tween_type_in(hot.closure_at(lane)).apply;
    while ((lanes &= lanes - 1) != 0) {
        const std::uint32_t next = lowest_bit(lanes);
        const auto apply_next = tween_type_in(hot.closure_at(next)).apply;
        at.lane = lane;
        apply(hot.closure_at(lane), at.progress[lane]);
        if (page.disturbed) return;
        lane = next;
        apply = apply_next;
    }
    at.lane = lane;
    apply(hot.closure_at(lane), at.progress[lane]);
}

/// Plays the first of some running sequences, and as many more as one loop can.
EZ_DETAIL_HOT inline void play_runners(scheduler_state& world, run_page& page, std::uint64_t lanes) noexcept {
    walk& at = world.cursor;
    page.disturbed = false;
    const bool clean = world.attempt([&] {
        const runner_table& hot = *page.runners;
        const std::uint64_t closures = bits_before(lanes, lanes & hot.lists);
        if (closures == 0) apply_lists(world, bits_before(lanes, lanes & ~hot.lists));
        else if (hot.sole != nullptr) hot.sole->apply_all(at, closures);
        else apply_mixed_closures(at, closures);
    });
    if (!clean && page.owner[at.lane] != nullptr) end_now(world, *page.owner[at.lane], ending::killed);
}

inline void walk_page(scheduler_state& world, run_page& page, std::uint64_t ahead) noexcept {
    walk& at = world.cursor;
    // Fewer stay in the cache from one update to the next.
    for (std::uint64_t rest = world.order.size() > 1024 ? page.polled & ahead : 0; rest != 0; rest &= rest - 1) {
        const sequence_state* next = page.owner[lowest_bit(rest)];
        EZ_DETAIL_PREFETCH(&next->active);
        EZ_DETAIL_PREFETCH(&next->side);
    }
    const auto awake = [&] { return page.polled | (page.running & ~at.halted); };
    for (std::uint64_t rest = awake() & ahead; rest != 0; rest = awake() & (~std::uint64_t{1} << at.lane)) {
        at.lane = lowest_bit(rest);
        if ((page.polled >> at.lane & 1U) != 0) visit_polled(world, *page.owner[at.lane]);
        else play_runners(world, page, bits_before(rest, rest & page.polled));
        // The dead are freed at once, while they are in the cache and the next spawn can reuse them.
        settle(world);
    }
}

inline bool is_later(const extra_visit& a, const extra_visit& b) noexcept {
    return a.when != b.when ? a.when > b.when : static_cast<std::int32_t>(a.serial - b.serial) > 0;
}

EZ_DETAIL_BODY void queue_extra_visit(scheduler_state& world, sequence_state& root, const birth& start, ticks when,
                                      bool late) {
    world.play_extra_visits = &play_extra_visits;
    // If memory runs out, it still goes on in the next update.
    const bool queued = world.attempt([&] {
        (late ? world.late_visits : world.extra_visits)
            .push({world.handles.handle_of(root), start, when, ++world.visits_queued});
    });
    if (!queued) world.order.poll(root);
    else if (late) std::push_heap(world.late_visits.begin(), world.late_visits.end(), is_later);
}

inline void play_extra_visit(scheduler_state& world, const extra_visit& next, bool at_once) noexcept {
    sequence_state* root = world.handles.find(next.root);
    if (root == nullptr) return;
    if (next.only_ends) return play_visit(world, *root, false, {});
    if (!at_once || root->paused || (root->was_visited && !root->held)) return world.order.poll(*root);
    // What a finished update noted about its time no longer holds.
    birth start = world.updating ? next.start : birth{};
    root->synced = start.follows ? world.start_of(*root, start) : world.now(root->clock);
    const bool is_first = !start.follows || start.generations > 0;
    if (!start.follows) start.generations = 255;
    play_visit(world, *root, is_first, start);
    // Its own visit may still be to come, and the walk would not know that it has been played.
    if (root->live && !root->held && !root->completed) world.order.poll(*root);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void play_extra_visits(scheduler_state& world) noexcept {
    const std::size_t limit = world.extra_visits.size() + step_limit;
    for (std::size_t i = 0; i < world.extra_visits.size(); ++i)
        play_extra_visit(world, extra_visit{world.extra_visits[i]}, i < limit);
    world.extra_visits.truncate(0);
}

/// Only the earliest is played, since what it sets off may come before the others.
EZ_DETAIL_COLD inline void play_late_visit(scheduler_state& world, bool at_once) noexcept {
    std::pop_heap(world.late_visits.begin(), world.late_visits.end(), is_later);
    play_extra_visit(world, world.late_visits.pop(), at_once);
    settle(world);
}

/// All that comes after the kernels.
EZ_DETAIL_HOT inline void finish_update(scheduler_state& world) noexcept {
    walk& at = world.cursor;
    world.order.wake_due(world.clocks);
    world.walking = true;
    std::size_t rounds = 0;
    for (std::uint32_t from = 0; from < world.order.end() || !world.late_visits.empty();) {
        for (std::int64_t index = from / page_size;
             (index = world.order.next_awake_page(static_cast<std::size_t>(index))) >= 0; ++index) {
            at.page_start = static_cast<std::uint32_t>(index) * page_size;
            run_page& page = world.order.page_of(at.page_start);
            open_page(at, page, world.clocks);
            walk_page(world, page, ~std::uint64_t{0} << (max_of(from, at.page_start) - at.page_start));
        }
        from = world.order.end();
        at.page_start = from - 1;
        at.lane = 0;
        if (!world.late_visits.empty()) play_late_visit(world, ++rounds <= step_limit + world.first_born);
    }
    world.updating = world.walking = false;
}

EZ_DETAIL_BODY void update_scheduler(scheduler_state& world, given_time dt, function_ref<> run_kernels) {
    if (!accept_update(world, dt)) return;
    as_call(world, [&] {
        begin_update(world, dt);
        world.attempt(run_kernels);
        world.attempt([&] { finish_lanes(world.values, world.clocks); });
        finish_update(world);
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void reserve_scheduler(scheduler_state& world, std::size_t count) {
    count = min_of<std::size_t>(count, std::size_t{1} << 20U);
    world.values.records.reserve(2 * count);
    world.values.lanes.reserve();
    world.tags.reserve(2 * count);
    world.labels.reserve(count);
    world.asked_values.reserve(count);
    world.apart.memory.reserve(count * 256);
    world.memory.reserve(count * 2048 + std::size_t{256} * 1024);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void shrink_scheduler(scheduler_state& world) {
    as_call(world, [] {});
    world.births.truncate(0);
    world.families.truncate(0);
    world.asked_values.forget(world.frame);
    [](auto&... part) { (part.shrink(), ...); }(
        world.handles, world.order, world.values.lanes, world.values.records, world.tags, world.labels,
        world.asked_values, world.losers, world.births, world.families, world.extra_visits, world.late_visits,
        world.step_stack, world.owed, world.handle_stack, world.time_stack, world.memory, world.apart.memory);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
