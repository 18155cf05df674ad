// Time groups that follow a clock of the game's, such as that of its music.
#pragma once

#include <ez/detail/engine/play/controls.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A clock that goes back by more than this has been sought or has looped. Any less is jitter, which is waited out.
inline constexpr ticks longest_wait = ticks_per_second;

/// Audio tells its time by whole buffers, so a jump may have landed this long before the frame in which it is seen. The
/// cues since then are played too.
inline constexpr ticks longest_lag = ticks_per_second / 10;

/// How many ticks a group goes for each of `driven`, if it lies within that and no other drives it. Else 0.
[[nodiscard]] inline double pace_within(const clock_set& clocks, std::uint32_t group, std::uint32_t driven) noexcept {
    double pace = 1;
    for (; group != driven; group = clocks.group(group).parent) {
        if (group == 0 || clocks.group(group).driver != nullptr || clocks.group(group).paused) return 0;
        pace *= clocks.group(group).speed;
    }
    return pace;
}

/// Takes the kept sequences of a driven group back with its clock. Others are effects, which their cues spawn anew.
EZ_DETAIL_COLD inline void follow_jump(scheduler_state& world, std::uint32_t driven, ticks jump) {
    borrowed<handle> roots{world.handle_stack};
    list_roots(world, roots);
    for (std::size_t i = 0; i < roots.size(); ++i) {
        sequence_state* root = world.handles.find(roots[i]);
        if (root == nullptr || !root->kept || !root->started || root->paused || root->reversed) continue;
        // The game has just sent it back itself.
        if (root->rewound && !root->completed) continue;
        const double pace = pace_within(world.clocks, root->time_group(), driven) * root->speed;
        if (pace == 0) continue;
        // The clock has gone on since a complete one ended, and one that waits for its start is at a negative time.
        const ticks now = world.now(root->clock);
        const ticks target = root->time + (root->held ? 0 : now - root->synced) * root->speed - jump * pace;
        const ticks sought = floor_of(target - longest_lag * pace);
        if (sought < 0) restart_sequence(world, *root);
        else if (!root->completed || sought < root->time) seek_sequence(world, *root, sought, nullptr);
        root = world.handles.find(roots[i]);
        if (root == nullptr) continue;
        root->rewound = false;
        root->synced = now - floor_of((target - root->time) / max_of(1e-30, root->speed) + 0.5);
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
    let_go_of(driver);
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
        if (own.reached - own.answer <= longest_wait || world.clocks.outlook(number).halted) continue;
        const ticks landing = own.answer - dt;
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
        ++world.clocks.group(group).drivers;
        if (driver != nullptr) ask_outside_clock(world, group);
        world.clocks.group(group).reached = world.clocks.group(group).answer;
        if (old != nullptr) release(*old);
    });
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
