// The bodies of scope.hpp.
#pragma once

#include <ez/detail/engine/play/ties.hpp>
#include <ez/sequence/scope.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY scope::scope(scheduler& owner) : scheduler_(detail_state(owner).handles.reference()), fixed_(true) {}

EZ_DETAIL_BODY scope::scope(const time_group& clock) {
    detail::scheduler_state* world = detail_clock(clock).world();
    if (world == nullptr) {
        detail::report(&detail_state(default_scheduler()), errc::bad_group, "scope()",
                       "the time group was moved from, or its scheduler is gone, so the scope spawns on the default "
                       "scheduler. Make a new group.");
        return;
    }
    scheduler_ = world->handles.reference();
    fixed_ = true;
    hold_time_group(detail_clock(clock).slot);
}

EZ_DETAIL_BODY void scope::hold_time_group(std::uint32_t number) noexcept {
    detail::scheduler_state* world = number != group_ ? scheduler_.world() : nullptr;
    if (world != nullptr) world->clocks.retain(number), world->clocks.release(group_);
    group_ = number;
}

EZ_DETAIL_BODY std::size_t scope::kill() {
    detail::scheduler_state* world = scheduler_.world();
    std::size_t killed = 0;
    if (world == nullptr) return 0;
    detail::end_together(*world, [&] {
        // A snapshot, since asking a tie may destroy this scope.
        detail::borrowed<detail::handle> own{world->handle_stack};
        for (detail::ring* link = members_.next; link != &members_; link = link->next) {
            const detail::sequence_state& member = *static_cast<detail::sequence_link*>(link)->member;
            if (member.live) own.push(world->handles.handle_of(member));
        }
        for (std::size_t i = 0; i < own.size(); ++i) {
            detail::sequence_state* member = world->handles.find(own[i]);
            if (member != nullptr && detail::stop(*world, *member, detail::manner_of_kill(*world, *member))) ++killed;
        }
    });
    return killed;
}

EZ_DETAIL_BODY sequence scope::spawn_as(bool outlasts_scene, detail::spawn_site site) {
    if (!fixed_ && members_.alone()) scheduler_ = detail_state(default_scheduler()).handles.reference();
    detail::scheduler_state* world = scheduler_.world();
    if (world == nullptr) return {};
    const detail::handle made = detail::spawn_sequence(*world, outlasts_scene, site);
    detail::sequence_state& member = *world->handles.find(made);
    detail::sequence_link& link = detail::side_of(world->memory, member).scope;
    link.member = &member;
    members_.push_back(link);
    if (group_ != 0) detail::change_clock(*world, member, group_, false);
    return sequence{made};
}

EZ_DETAIL_BODY void scope::abandon() noexcept {
    while (!members_.alone()) {
        detail::scheduler_state& world = *scheduler_.world();
        world.attempt([&] {
            detail::end_together(world, [&] {
                while (!members_.alone()) {
                    auto& link = static_cast<detail::sequence_link&>(*members_.next);
                    link.unlink();
                    detail::stop(world, *link.member, detail::ending::destroyed);
                }
            });
        });
    }
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
