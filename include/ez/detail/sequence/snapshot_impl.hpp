// The bodies of sequence/snapshot.hpp, and of the calls of a scheduler that take one.
#pragma once

#include <ez/detail/engine/play/snapshot.hpp>
#include <ez/sequence/snapshot.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

EZ_DETAIL_BODY scheduler_snapshot::scheduler_snapshot(const scheduler_snapshot& other) noexcept
    : scheduler_(other.scheduler_), state_(other.state_) {
    if (scheduler_.world() != nullptr && !scheduler_.world()->closing) ++state_->users;
}

EZ_DETAIL_BODY scheduler_snapshot::~scheduler_snapshot() {
    detail::scheduler_state* world = scheduler_.world();
    if (world == nullptr || world->closing || --state_->users > 0) return;
    world->attempt([&] { detail::as_call(*world, [&] { detail::release(*state_); }); });
}

EZ_DETAIL_BODY result<scheduler_snapshot> scheduler::snapshot() {
    if (const char* why = detail::snapshot_state::obstacle(world()))
        return error{errc::bad_snapshot, std::string{"ez: snapshot(): "} + why};
    scheduler_snapshot made;
    snapshot(made);
    return made;
}

EZ_DETAIL_BODY bool scheduler::snapshot(scheduler_snapshot& into) {
    detail::scheduler_state& own = world();
    if (const char* why = detail::snapshot_state::obstacle(own)) {
        detail::report(&own, errc::bad_snapshot, "snapshot()", why);
        return false;
    }
    // What it held goes last, since that may run the destructors of callbacks.
    scheduler_snapshot old;
    if (into.scheduler_.world() != &own || into.state_->users > 1) {
        old = std::move(into);
        into.state_ = &own.apart.make<detail::snapshot_state>(own.keepers, own);
        into.scheduler_ = own.handles.reference();
    }
    const scheduler_snapshot kept_alive{into};
    kept_alive.state_->take();
    return true;
}

EZ_DETAIL_BODY bool scheduler::restore(const scheduler_snapshot& saved) {
    detail::scheduler_state& own = world();
    const char* why = detail::snapshot_state::obstacle(own);
    if (saved.state_ != nullptr && saved.scheduler_.world() != &own)
        why = "the snapshot is of another scheduler, so nothing changes. Take it from this one.";
    else if (saved.state_ == nullptr || !saved.state_->is_whole())
        why = "the snapshot is empty, so nothing changes. Take one first.";
    if (why != nullptr) {
        detail::report(&own, errc::bad_snapshot, "restore()", why);
        return false;
    }
    const scheduler_snapshot kept_alive{saved};
    kept_alive.state_->restore();
    return true;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
