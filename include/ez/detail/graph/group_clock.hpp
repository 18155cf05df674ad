// The time group that an animator has joined.
#pragma once

#include <ez/detail/engine/play/scheduler_state.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Turns an animator's `dt` into its group's time. It goes by the group's settings and not by its clock, so it does not
/// matter whether the scheduler is updated before or after. It only reads, so animators may be on other threads.
class group_clock {
public:
    group_clock() = default;
    group_clock(const group_clock&) = delete;
    group_clock& operator=(const group_clock&) = delete;
    ~group_clock() { join({}); }

    [[nodiscard]] bool is_joined() const noexcept { return group_.world() != nullptr; }

    void join(const handle& group) noexcept {
        if (scheduler_state* world = group.world()) world->clocks.retain(group.slot);
        if (scheduler_state* world = group_.world()) world->clocks.release(group_.slot);
        group_ = group;
        set_lead(0);
    }

    /// @{
    /// How much more of the hit-stops it has served than the scheduler, which is what a snapshot keeps.
    [[nodiscard]] ticks lead() const noexcept { return is_joined() ? stood_ - group_stood() : 0; }
    void set_lead(ticks lead) noexcept { stood_ = is_joined() ? group_stood() + lead : 0; }
    /// @}

    /// Negative while the group is paused.
    [[nodiscard]] ticks scaled(ticks dt) noexcept {
        const scheduler_state* world = group_.world();
        if (world == nullptr) return dt;
        dt = min_of(dt, world->max_dt);
        const clock_outlook group = world->clocks.outlook(group_.slot);
        // It serves each hit-stop in full, but not those that ended while it had no updates.
        const ticks owed = clamped(group.stood + group.freeze - stood_, 0.0, group.freeze + dt);
        const ticks frozen = min_of(owed, dt);
        stood_ = group.stood + group.freeze - (owed - frozen);
        return group.halted ? -1 : scaled_frame(dt - frozen, group.rate);
    }

private:
    [[nodiscard]] ticks group_stood() const noexcept { return group_.world()->clocks.group(group_.slot).stood; }

    handle group_;
    ticks stood_ = 0;  ///< How much of the group's `stood` and `freeze` it has served.
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
