// Time groups that follow a clock of the game's, such as that of its music.
#pragma once

#include <ez/detail/engine/play/controls.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A clock that goes back by more than this has been sought or has looped. Any less is jitter, which is waited out.
inline constexpr ticks longest_wait = ticks_per_second;

/// How many ticks a group goes for each of `driven`, if it lies within that and no other drives it. Else 0.
[[nodiscard]] inline double pace_within(const clock_set& clocks, std::uint32_t group, std::uint32_t driven) noexcept {
    double pace = 1;
    for (; group != driven; group = clocks.group(group).parent) {
        if (group == 0 || clocks.group(group).driver != nullptr || clocks.group(group).paused) return 0;
        pace *= clocks.group(group).speed;
    }
    return pace;
}

/// Seeks the sequences of a driven group back with its clock. Those that began well after its new time play on.
EZ_DETAIL_COLD inline void follow_jump(scheduler_state& world, std::uint32_t driven, ticks jump) {
    borrowed<handle> roots{world.handle_stack};
    list_roots(world, roots);
    for (std::size_t i = 0; i < roots.size(); ++i) {
        sequence_state* root = world.handles.find(roots[i]);
        if (root == nullptr || root->paused || root->reversed || !root->started) continue;
        const double pace = pace_within(world.clocks, root->time_group(), driven) * root->speed;
        // One that is complete has stood still since it ended, while the clock went on.
        const ticks time =
            root->completed ? root->time + (world.now(root->clock) - root->synced) * root->speed : world.time_of(*root);
        const ticks target = time - jump * pace;
        const ticks slack = min_of(longest_wait, jump / 4) * pace;
        if (pace == 0 || target < -slack || (root->completed && target >= root->time)) continue;
        seek_sequence(world, *root, max_of(floor_of(target), 0.0), nullptr);
    }
}

/// Gives false, and reports, if the answer is of no use.
inline bool ask_outside_clock(scheduler_state& world, std::uint32_t group) {
    outside_clock& driver = *world.clocks.group(group).driver;
    // It may replace itself, or destroy its group.
    ++driver.snapshots;
    given_time time;
    const bool answered = world.attempt([&] { time = driver.ask(driver); });
    const bool is_current = !driver.alone();
    if (--driver.snapshots == 0 && !is_current) driver.destroy(driver);
    if (!answered || !is_current) return false;
    if (is_finite(time.seconds)) world.clocks.group(group).answer = signed_frame_ticks(time);
    else
        report(&world, errc::bad_value, "drive()",
               "the clock gave NaN or an infinite time, so the group waits. Check what the function returns.");
    return is_finite(time.seconds);
}

inline void ask_outside_clocks(scheduler_state& world, ticks dt) {
    for (std::uint32_t number = 0; number < world.clocks.group_count(); ++number) {
        if (world.clocks.group(number).driver == nullptr || !ask_outside_clock(world, number)) continue;
        time_group_state& own = world.clocks.group(number);
        if (own.reached - own.answer <= longest_wait) continue;
        // It jumped at some time in the last frame, and the cues since then are still to play.
        const ticks landing = max_of(own.answer - dt, min_of(own.answer, 0.0));
        follow_jump(world, number, std::exchange(own.reached, landing) - landing);
    }
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void drive_time_group(scheduler_state& world, std::uint32_t group,
                                                    outside_clock* driver) {
    as_call(world, [&] {
        if (driver != nullptr) {
            world.keepers.push_back(*driver);
            world.ask_outside_clocks = &ask_outside_clocks;
        }
        outside_clock* old = std::exchange(world.clocks.group(group).driver, driver);
        if (driver != nullptr) ask_outside_clock(world, group);
        world.clocks.group(group).reached = world.clocks.group(group).answer;
        if (old != nullptr) release(*old);
    });
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
