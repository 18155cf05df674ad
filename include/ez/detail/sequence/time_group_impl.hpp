// The bodies of time_group.hpp.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/sequence/time_group.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// Gives null, and reports, if the group is dead.
inline time_group_state* locate_group(const handle& clock, const char* call) {
    if (scheduler_state* world = clock.world()) return &world->clocks.group(clock.slot);
    report_to_default(
        errc::bad_group, call,
        "this time group was moved from, or its scheduler is gone, so the call is left out. Make a new group.");
    return nullptr;
}

inline handle make_clock(scheduler_state& world, std::uint32_t parent) {
    handle made = world.handles.reference();
    made.slot = world.clocks.make_group(parent, world.updating);
    return made;
}

}  // namespace detail

EZ_DETAIL_BODY time_group::time_group() : time_group(default_scheduler()) {}

EZ_DETAIL_BODY time_group::time_group(scheduler& owner) : clock_(detail::make_clock(detail_state(owner), 0)) {}

EZ_DETAIL_BODY time_group::~time_group() {
    detail::scheduler_state* world = clock_.world();
    if (world == nullptr) return;
    const detail::comfort had = world->clocks.group(clock_.slot).wanted;
    detail::outside_clock* driver = world->clocks.group(clock_.slot).driver;
    world->clocks.abandon(clock_.slot);
    if (driver != nullptr && !world->closing) detail::release(*driver);
    if (had.reduced || had.intensity != 1) world->attempt([world] { detail::refit_all(*world); });
}

EZ_DETAIL_BODY time_group time_group::child() const {
    if (detail::locate_group(clock_, "child()") == nullptr) return time_group{detail::handle{}};
    return time_group{detail::make_clock(*clock_.world(), clock_.slot)};
}

EZ_DETAIL_BODY time_group& time_group::set_speed(double factor) {
    detail::time_group_state* own = detail::locate_group(clock_, "speed()");
    if (own != nullptr && detail::accept_speed(clock_.world(), factor)) own->speed = detail::exact_factor(factor);
    return *this;
}

EZ_DETAIL_BODY time_group& time_group::pause() {
    if (detail::time_group_state* own = detail::locate_group(clock_, "pause()")) own->paused = true;
    return *this;
}

EZ_DETAIL_BODY time_group& time_group::play() {
    if (detail::time_group_state* own = detail::locate_group(clock_, "play()")) own->paused = false;
    return *this;
}

EZ_DETAIL_BODY time_group& time_group::freeze_for(detail::given_time duration) {
    if (detail::locate_group(clock_, "freeze()") != nullptr)
        detail::freeze_time_group(*clock_.world(), clock_.slot, duration);
    return *this;
}

EZ_DETAIL_BODY time_group& time_group::unscaled() {
    if (detail::time_group_state* own = detail::locate_group(clock_, "unscaled()")) own->unscaled = true;
    return *this;
}

EZ_DETAIL_BODY time_group& time_group::set_driver(detail::outside_clock* driver) {
    if (detail::locate_group(clock_, "drive()") != nullptr)
        detail::drive_time_group(*clock_.world(), clock_.slot, driver);
    return *this;
}

EZ_DETAIL_BODY time_group& time_group::set_intensity(double factor) {
    if (detail::locate_group(clock_, "intensity()") != nullptr)
        detail::set_intensity(*clock_.world(), clock_.slot, factor);
    return *this;
}

EZ_DETAIL_BODY time_group& time_group::reduce_motion(bool wanted) {
    if (detail::locate_group(clock_, "reduce_motion()") != nullptr)
        detail::set_reduced(*clock_.world(), clock_.slot, wanted);
    return *this;
}

EZ_DETAIL_BODY float time_group::intensity() const noexcept {
    const detail::scheduler_state* world = clock_.world();
    return world != nullptr ? world->clocks.group(clock_.slot).wanted.intensity : 1;
}

EZ_DETAIL_BODY bool time_group::reduce_motion() const noexcept {
    const detail::scheduler_state* world = clock_.world();
    return world != nullptr && world->clocks.group(clock_.slot).wanted.reduced;
}

EZ_DETAIL_BODY float time_group::speed() const noexcept {
    const detail::scheduler_state* world = clock_.world();
    return world != nullptr ? static_cast<float>(world->clocks.group(clock_.slot).speed) : 1;
}

EZ_DETAIL_BODY bool time_group::paused() const noexcept {
    const detail::scheduler_state* world = clock_.world();
    return world != nullptr && world->clocks.group(clock_.slot).paused;
}

EZ_DETAIL_BODY sequence sequence::group(const time_group& clock) const {
    const sequence self = *this;
    if (const detail::located at = detail::locate_root(handle_, "group()"))
        detail::join_time_group(*at.world, *at.state, detail_clock(clock));
    return self;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
