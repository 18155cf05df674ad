// Joining the ends of sequences, and resuming the coroutine at the instant that its wait is over.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/detail/engine/play/update.hpp>
#include <ez/detail/task/host_impl.hpp>
#include <ez/detail/task/joint_wait.hpp>
#include <ez/sequence/sequence.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_BODY void joint_wait::one_ended(scheduler_state& world, watch& which, outcome how, bool later) {
    // If memory runs out, the coroutine still goes on, and only loses the rest of this update.
    birth at;
    world.attempt([&] { at = birth_now(world); });
    const ticks when = world.instant(1);
    const bool first = ended_++ == 0;
    if (how == outcome::killed) result_ = how;
    if (first || (first_wins_ ? when < when_ : when >= when_)) {
        winner_ = static_cast<std::size_t>(&which - watches);
        when_ = when;
        start_ = at;
        start_frame_ = world.frame;
    }
    if (start_frame_ != world.frame) start_ = at;
    if (first_wins_) wake(world, later, world.walking && may_be_beaten(world));
    else if (ended_ == count || thrown) wake(world, later, false);
}

EZ_DETAIL_BODY bool joint_wait::begin(task_host* host, std::coroutine_handle<> frame) {
    host_ = host;
    frame_ = frame;
    for (std::size_t i = 0; i < count; ++i) {
        watch& one = watches[i];
        one.all = this;
        const located at = locate(one.awaited);
        if (at && !has_completed(*at.world, *at.state)) {
            watch_edges(*at.world, *at.state);
            side_of(at.world->memory, *at.state).waiters.push_back(one);
            continue;
        }
        if (!at && (at.world == nullptr || !at.world->handles.completed(one.awaited))) result_ = outcome::killed;
        if (ended_++ == 0) winner_ = i;
    }
    const bool over = ended_ == count || (first_wins_ && ended_ > 0);
    if (host == nullptr) return !over;
    host->begin_wait(*this);
    if (over) host->end_wait();
    return true;
}

EZ_DETAIL_BODY void joint_wait::kill_rest() {
    for (std::size_t i = 0; i < count; ++i) {
        if (watches[i].alone()) watches[i].awaited = {};
        watches[i].unlink();
    }
    for (std::size_t i = 0; i < count; ++i) sequence{watches[i].awaited}.kill();
}

EZ_DETAIL_BODY void joint_wait::finish() {
    kill_rest();
    if (thrown) std::rethrow_exception(thrown);
}

EZ_DETAIL_BODY bool joint_wait::may_be_beaten(const scheduler_state& world) const noexcept {
    for (std::size_t i = 0; i < count; ++i) {
        const located at = watches[i].alone() ? located{} : locate(watches[i].awaited);
        if (!at || at.world != &world) continue;
        sequence_state& root = root_of(*at.state);
        if (root.paused || root.driven) continue;
        if (at.state != &root || root.reversed || (root.side != nullptr && root.side->gate != nullptr)) return true;
        const bool follows = root.position >= world.first_born && !root.had_turn;
        const ticks since =
            follows ? world.start_of(root, world.births[root.position - world.first_born]) : root.synced;
        if ((world.instant(root.clock) - since) * root.speed > length_of(root) - root.time) return true;
    }
    return false;
}

EZ_DETAIL_BODY void joint_wait::wake(scheduler_state& world, bool later, bool after_all) {
    if (host_ != nullptr) host_->end_wait();
    const located at = host_ != nullptr ? locate(host_->own()) : resumer(world);
    if (!at) return;
    if (later || at.world != &world) return at.world->order.poll(*at.state);
    // A turn that an earlier answer asked for would come at the wrong instant.
    for (std::size_t i = 0; first_wins_ && ended_ > 1 && i < world.late_turns.size(); ++i) {
        handle& queued = world.late_turns[i].root;
        if (queued == world.handles.handle_of(*at.state)) queued.slot = no_slot;
    }
    queue_extra_turn(world, *at.state, start_, when_, after_all);
}

EZ_DETAIL_BODY located joint_wait::resumer(scheduler_state& world) {
    if (const located known = locate(resumer_)) return known;
    const bool spawns_inherit_time = std::exchange(world.turn.spawns_inherit_time, false);
    const std::uint32_t task_group = std::exchange(world.task_group, 0);
    resumer_ = spawn_sequence(world, true);
    world.task_group = task_group;
    world.turn.spawns_inherit_time = spawns_inherit_time;
    sequence{resumer_}.call([this] {
        resumer_ = {};
        // The frame may only queue the coroutine on an executor, and a later end must not resume it again.
        kill_rest();
        frame_.resume();
    });
    return locate(resumer_);
}

EZ_DETAIL_BODY void joint_wait::kill_resumer() noexcept { sequence{resumer_}.kill(); }

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
