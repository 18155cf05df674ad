// The bodies of host.hpp: the step that runs a task. Its sequence sleeps at it while the task waits.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/engine/build/placing.hpp>
#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/detail/engine/play/ties.hpp>
#include <ez/detail/engine/play/update.hpp>
#include <ez/detail/task/host.hpp>
#include <ez/sequence/sequence.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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
        ties_shared_ = pause_shared_ = false;
        if (!root().live) {
            stop_together(*world_, [&] { sequence_stopped(root().silenced ? ending::destroyed : ending::untied); });
        } else if (root().paused || root().tied) {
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
            world_->visit.spawns_inherit_time = false;
        }
        world_->visit.opens_gate = !started_;
        resume();
        world_->visit.opens_gate = false;
        if (finished_) return answer::open;
        return wants_frame_ ? answer::ask_next_update : answer::ask_when_woken;
    }

    void sequence_changed() override {
        const bool share = root().tied && !std::exchange(ties_shared_, true);
        const bool paused = root().paused;
        const bool pause_changed = std::exchange(pause_shared_, paused) != paused;
        // Passing on only what is new also ends the round of tasks that await each other.
        if (!share && !pause_changed) return;
        cascade([share, paused, pause_changed](scheduler_state& home, sequence_state& awaited) {
            if (pause_changed && !awaited.is_nested()) set_paused(home, awaited, paused);
            if (!share) return;
            // Or a batch could write to the dead object before the task's own visit finds it gone.
            mark_tied(home, awaited);
            if (awaited.side->gate != nullptr) awaited.side->gate->sequence_changed();
        });
    }

    void sequence_stopped(ending how) noexcept override {
        scheduler_state& world = *world_;
        world.attempt([&] {
            cascade([&world, how](scheduler_state& home, sequence_state& awaited) {
                const auto stop_it = [&] {
                    const ending own = how >= ending::untied ? how : manner_of_kill(home, awaited);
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
        is_reported_ = false;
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

            ~group_of_spawns() { world.task_time_group = outer, world.task_depth = outer_depth; }
        } const restore{*world_, std::exchange(world_->task_time_group, root().time_group()),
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
            world_->task_time_group = own.time_group();
            current_.resume();
            if (current_.done()) leave_frame();
        }
    }

    EZ_DETAIL_COLD void run_away() {
        await_frame();
        ready_ = false;
        if (std::exchange(is_reported_, true)) return;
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

    /// Calls `fn` for what the task awaits. What those await is reached by the outermost call's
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
    bool ties_shared_ = false;
    bool wants_frame_ = false;
    bool is_reported_ = false;  ///< It has been reported as a runaway.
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

// Joining the ends of sequences, and resuming the coroutine at the instant that its wait is over.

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
        const bool follows = root.position >= world.first_born && !root.was_visited;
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
    // A visit that an earlier answer asked for would come at the wrong instant.
    for (std::size_t i = 0; first_wins_ && ended_ > 1 && i < world.late_visits.size(); ++i) {
        handle& queued = world.late_visits[i].root;
        if (queued == world.handles.handle_of(*at.state)) queued.slot = no_slot;
    }
    queue_extra_visit(world, *at.state, start_, when_, after_all);
}

EZ_DETAIL_BODY located joint_wait::resumer(scheduler_state& world) {
    if (const located known = locate(resumer_)) return known;
    const bool spawns_inherit_time = std::exchange(world.visit.spawns_inherit_time, false);
    const std::uint32_t task_time_group = std::exchange(world.task_time_group, 0);
    resumer_ = spawn_sequence(world, true);
    world.task_time_group = task_time_group;
    side_of(world.memory, *locate(resumer_).state).resumes = true;
    world.visit.spawns_inherit_time = spawns_inherit_time;
    sequence{resumer_}.call([this] {
        resumer_ = {};
        // The frame may only queue the coroutine on an executor, and a later end must not resume it again.
        kill_rest();
        frame_.resume();
    });
    return locate(resumer_);
}

EZ_DETAIL_BODY void joint_wait::kill_resumer() noexcept { sequence{resumer_}.kill(); }

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
