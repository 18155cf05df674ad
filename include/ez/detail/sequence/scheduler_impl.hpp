// The bodies of scheduler.hpp.
#pragma once

#include <cstdio>
#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/update.hpp>
#include <ez/detail/engine/values/evaluation.hpp>
#include <ez/sequence/scheduler.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY sequence scheduler::spawn(detail::spawn_site site) {
    return sequence{detail::spawn_sequence(world(), false, site)};
}

EZ_DETAIL_BODY sequence scheduler::spawn(persistent_t /*tag*/, detail::spawn_site site) {
    return sequence{detail::spawn_sequence(world(), true, site)};
}

EZ_DETAIL_BODY float scheduler::speed() const noexcept {
    return world_ != nullptr ? static_cast<float>(world_->clocks.group(0).speed) : 1;
}

EZ_DETAIL_BODY void scheduler::clear_scene() { detail::end_all(world(), detail::ending::untied, false); }

EZ_DETAIL_BODY std::size_t scheduler::size() const noexcept { return world_ != nullptr ? world_->order.size() : 0; }

EZ_DETAIL_BODY void scheduler::reserve(std::size_t count) { detail::reserve_scheduler(world(), count); }

EZ_DETAIL_BODY void scheduler::shrink() {
    if (world_ != nullptr && world_->depth == 0 && world_->snapshots == 0) detail::shrink_scheduler(*world_);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY detail::scheduler_state& scheduler::open() {
    world_ = &detail::make_world(source_);
    return *world_;
}

EZ_DETAIL_BODY void scheduler::close() noexcept {
    if (world_ != nullptr) detail::destroy_world(*world_);
    world_ = nullptr;
}

EZ_DETAIL_BODY void scheduler::advance(detail::given_time dt) {
    detail::scheduler_state& w = world();
    detail::update_scheduler(w, dt, [&] { detail::run_lanes(w.values.lanes, w.clocks); });
}

EZ_DETAIL_BODY selection scheduler::select(detail::tag_key key) { return {world().handles.reference(), key}; }

EZ_DETAIL_BODY void scheduler::advance(detail::given_time dt,
                                       detail::function_ref<std::size_t, const detail::batch_job&> parallel_for) {
    detail::scheduler_state& w = world();
    detail::update_scheduler(w, dt, [&] {
        if (const std::size_t count = detail::job_count(w.values.lanes); count > 0) parallel_for(count, {&w});
    });
}

EZ_DETAIL_BODY void detail::run_batch_job(const scheduler_state& world, std::size_t index) noexcept {
    run_job(world.values.lanes, index, world.clocks);
}

EZ_DETAIL_BODY void scheduler::set_speed(double factor) {
    if (detail::accept_speed(&world(), factor)) world_->clocks.group(0).speed = detail::exact_factor(factor);
}

EZ_DETAIL_BODY void scheduler::set_intensity(double factor) { detail::set_intensity(world(), 0, factor); }

EZ_DETAIL_BODY float scheduler::intensity() const noexcept {
    return world_ != nullptr ? world_->clocks.group(0).wanted.intensity : 1;
}

EZ_DETAIL_BODY void scheduler::reduce_motion(bool wanted) { detail::set_reduced(world(), 0, wanted); }

EZ_DETAIL_BODY bool scheduler::reduce_motion() const noexcept {
    return world_ != nullptr && world_->clocks.group(0).wanted.reduced;
}

EZ_DETAIL_BODY void scheduler::freeze_for(detail::given_time duration) {
    detail::freeze_time_group(world(), 0, duration);
}

EZ_DETAIL_BODY void scheduler::set_max_dt(detail::given_time longest) {
    if (longest.valid() && longest.seconds > 0) world().max_dt = detail::frame_ticks(longest);
    else
        detail::report(
            &world(), errc::bad_duration, "max_dt()",
            "the time is zero, negative or NaN, so it is ignored. Pass seconds above 0, or infinity for no cap.");
}

EZ_DETAIL_BODY void scheduler::set_handler(detail::error_handler* handler) {
    detail::replace_handler(world(), handler);
}

namespace detail {

/// It is inline in both modes, so that shared libraries which each hold the engine still share its variable.
inline scheduler& built_in_scheduler() noexcept {
    union immortal {
        scheduler built_in;
        constexpr immortal() noexcept : built_in() {}
        ~immortal() {}  // NOLINT(modernize-use-equals-default): a default one would be deleted
    };
    static immortal storage;
    return storage.built_in;
}

}  // namespace detail

EZ_DETAIL_BODY scheduler& default_scheduler() noexcept {
    return detail::chosen_scheduler != nullptr ? *detail::chosen_scheduler : detail::built_in_scheduler();
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void detail::report_to_default(errc code, const char* call, const char* text) {
    report(&detail_state(default_scheduler()), code, call, text);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY sequence spawn(detail::spawn_site site) { return default_scheduler().spawn(site); }

EZ_DETAIL_COLD EZ_DETAIL_BODY void set_default_scheduler(scheduler* chosen) noexcept {
    if (chosen == nullptr || chosen->version_ == detail::version_stamp) return void(detail::chosen_scheduler = chosen);
    // No handler may run here, since it could throw.
    static_cast<void>(
        std::fputs("ez: set_default_scheduler(): the scheduler comes from another version of ez, so it is not used. "
                   "Build the host and its plug-ins with one version.\n",
                   stderr));
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
