// The step that runs a task. Its sequence sleeps at it while the task waits.
#pragma once

#include <ez/detail/core/raised.hpp>
#include <ez/detail/engine/build/placing.hpp>
#include <ez/detail/engine/play/bindings.hpp>
#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/detail/task/host.hpp>
#include <ez/detail/task/joint_wait.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class task_host final : public gate_step {
public:
    task_host(scheduler_state& world, const handle& own, task_source& source) noexcept
        : world_(&world), own_(own), source_(&source) {}

    [[nodiscard]] scheduler_state& world() const noexcept { return *world_; }
    [[nodiscard]] const handle& own() const noexcept { return own_; }
    /// Its sequence, which may have been killed.
    [[nodiscard]] sequence_state& root() const noexcept { return root_of(*parent); }

    void enter_frame(task_promise::frame& inner) noexcept {
        inner.promise().host = this;
        inner.promise().parent = current_;
        inner.promise().held_by = &inner;
        current_ = inner;
        ready_ = true;
    }

    void begin_wait(joint_wait& on) {
        waiting_ = &on;
        on.awaiting = own_;
        bindings_shared_ = pause_shared_ = false;
        if (!root().live) {
            stop_together(*world_, [&] { sequence_stopped(root().silenced ? ending::destroyed : ending::unbound); });
        } else if (root().paused || root().bound) {
            sequence_changed();
        }
    }

    void end_wait() noexcept {
        waiting_ = nullptr;
        ready_ = true;
    }

    void await_frame() noexcept {
        wants_frame_ = true;
        wanted_frame_ = world_->frame + 1;
    }

    /// While it is being skipped, frames are made up, as long as the last real one.
    [[nodiscard]] float frame_seconds() const noexcept {
        const float real =
            seconds_of(world_->now(root().clock) - world_->previous(root().clock)) * static_cast<float>(root().speed);
        return skipping_ && real <= 0 ? 1 / 60.0F : real;
    }

    answer ask() override {
        if (wants_frame_ && world_->frame >= wanted_frame_) {
            // The task is given all of this update's time, so what it spawns starts with the next.
            wants_frame_ = false;
            ready_ = true;
            root().synced = world_->now(root().clock);
            world_->turn.spawns_inherit_time = false;
        }
        world_->turn.opens_gate = !started_;
        resume();
        world_->turn.opens_gate = false;
        if (finished_) return answer::open;
        return wants_frame_ ? answer::ask_next_update : answer::ask_when_woken;
    }

    void sequence_changed() override {
        const bool share = root().bound && !std::exchange(bindings_shared_, true);
        const bool paused = root().paused;
        const bool pause_changed = std::exchange(pause_shared_, paused) != paused;
        // Passing on only what is new also ends the round of tasks that await each other.
        if (!share && !pause_changed) return;
        cascade([share, paused, pause_changed](scheduler_state& home, sequence_state& awaited) {
            if (pause_changed && !awaited.is_nested()) set_paused(home, awaited, paused);
            if (!share) return;
            // Or a batch could write to the dead object before the task's own turn finds it gone.
            mark_bound(home, awaited);
            if (awaited.side->gate != nullptr) awaited.side->gate->sequence_changed();
        });
    }

    void sequence_stopped(ending how) noexcept override {
        scheduler_state& world = *world_;
        world.attempt([&] {
            cascade([&world, how](scheduler_state& home, sequence_state& awaited) {
                const auto stop_it = [&] {
                    const ending own = how >= ending::unbound ? how : manner_of_kill(home, awaited);
                    stop(home, awaited, own);
                };
                if (&home == &world) stop_it();
                else end_together(home, stop_it);
            });
        });
    }

    void force_open() override {
        const bool skips_calls = world_->player->skips_calls;
        skipping_ = true;
        // What ran away would do so again in each round.
        const std::uint32_t runaways = world_->runaways;
        spinning_ = false;
        for (std::uint32_t round = 0; !finished_ && root().live && !running_ && world_->runaways == runaways; ++round) {
            if (round > step_limit)
                return report(world_, errc::runaway, "complete()",
                              "the task awaited more than 100,000 times, so it is cut short. Use kill() on a task that "
                              "never ends.",
                              &root());
            ready_ = ready_ || std::exchange(wants_frame_, false);
            resume();
            for (std::size_t i = 0; waiting_ != nullptr && i < waiting_->count; ++i) {
                if (const located at = locate(waiting_->watches[i].awaited))
                    complete_sequence(*at.world, root_of(*at.state), skips_calls);
            }
        }
    }

    /// The frames go first: they refer to the body's captures.
    void release(scheduler_state& world) noexcept override {
        destroy_frames();
        source_->release(world);
        world.memory.destroy(this);
    }

private:
    /// From the innermost out, in a loop: each frame would otherwise destroy the next from within.
    void destroy_frames() noexcept {
        while (current_) {
            *current_.promise().held_by = {};
            std::exchange(current_, current_.promise().parent).destroy();
        }
    }

    void resume() {
        if (running_) return;
        const raised mark{running_};
        struct group_of_spawns {
            scheduler_state& world;
            std::uint32_t outer;
            int outer_depth;

            ~group_of_spawns() { world.task_group = outer, world.task_depth = outer_depth; }
        } const restore{*world_, std::exchange(world_->task_group, root().time_group()),
                        std::exchange(world_->task_depth, static_cast<int>(world_->depth))};
        if (!std::exchange(started_, true)) {
            outermost_ = source_->start();
            finished_ = !detail_frame(outermost_);
            if (!finished_) enter_frame(detail_frame(outermost_));
        }
        sequence_state& own = root();
        for (std::uint32_t count = 0; ready_ && own.live && (!own.paused || skipping_) && may_act(*world_, own, own);
             ++count) {
            if (count > 20 * step_limit) return run_away();
            ready_ = false;
            world_->task_group = own.time_group();
            current_.resume();
            if (current_.done()) leave_frame();
        }
    }

    EZ_DETAIL_COLD void run_away() {
        await_frame();
        ready_ = false;
        if (std::exchange(spinning_, true)) return;
        report(world_, errc::runaway, "co_await",
               "a task awaited 2,000,000 things in a row that had all ended, so it goes on in the next update. Await "
               "next_frame, or something that takes time.",
               &root());
    }

    void leave_frame() {
        const task_promise& done = current_.promise();
        if (done.parent) {
            current_ = done.parent;
            ready_ = true;
            return;
        }
        const std::exception_ptr thrown = done.thrown;
        finished_ = true;
        destroy_frames();
        if (!thrown) return;
        ring& waiters = root().side->waiters;
        if (waiters.alone()) std::rethrow_exception(thrown);
        for (ring* link = waiters.next; link != &waiters; link = link->next) {
            joint_wait& told = *static_cast<watch*>(link)->all;
            if (!told.thrown) told.thrown = thrown;
        }
        end_now(*world_, root(), ending::killed);
    }

    /// Calls `fn` for what the task awaits. What those await in turn is reached by the outermost call's
    /// loop, so that a long chain of tasks needs no deep stack.
    template <std::invocable<scheduler_state&, sequence_state&> F>
    void cascade(F fn) {
        if (waiting_ == nullptr) return;
        scheduler_state& world = *world_;
        const std::size_t base = world.handle_stack.size();
        world.attempt([&] {
            for (std::size_t i = 0; i < waiting_->count; ++i) {
                if (!waiting_->watches[i].alone()) world.handle_stack.push(waiting_->watches[i].awaited);
            }
        });
        if (std::exchange(world.cascading, true)) return;
        for (std::size_t i = base; i < world.handle_stack.size(); ++i) {
            if (const located at = locate(world.handle_stack[i])) world.attempt([&] { fn(*at.world, *at.state); });
        }
        world.handle_stack.truncate(base);
        world.cascading = false;
    }

    scheduler_state* world_;
    handle own_;
    task_source* source_;
    task outermost_;
    task_promise::frame current_;
    joint_wait* waiting_ = nullptr;
    std::uint64_t wanted_frame_ = 0;
    bool started_ = false;
    bool ready_ = false;
    bool running_ = false;
    bool finished_ = false;
    bool skipping_ = false;
    bool bindings_shared_ = false;
    bool wants_frame_ = false;
    bool spinning_ = false;  ///< It has been reported as a runaway.
    bool pause_shared_ = false;
};

EZ_DETAIL_BODY void enter_frame(task_host& host, task_promise::frame& inner) noexcept { host.enter_frame(inner); }
EZ_DETAIL_BODY void await_frame(task_host& host) noexcept { host.await_frame(); }
EZ_DETAIL_BODY float frame_seconds(const task_host& host) noexcept { return host.frame_seconds(); }

EZ_DETAIL_BODY scheduler_state* accept_task(const handle& h, bool empty) {
    const located at = locate_for(h, "run()");
    if (at && empty) refuse_null(h, "run()");
    return at && !empty ? at.world : nullptr;
}

EZ_DETAIL_BODY void add_task(const handle& h, scheduler_state& world, task_source& source) {
    struct unowned_source {
        scheduler_state& home;
        task_source* held;

        ~unowned_source() {
            if (held != nullptr) held->release(home);
        }
    } guard{world, &source};
    // Moving the body ran user code, so the sequence is looked up again.
    const located at = locate_for(h, "run()");
    if (!at) return;
    side_data& side = side_of(world.memory, *at.state);
    auto* host = world.memory.make<task_host>(world, h, source);
    guard.held = nullptr;
    append(world, *at.state, *host);
    side.gate = host;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
