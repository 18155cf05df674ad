// The step that runs a task. Its sequence sleeps at it while the task waits.
#pragma once

#include <ez/core/raised.hpp>
#include <ez/task/coroutine.hpp>
#include <ez/timeline/scope.hpp>

namespace ez::detail {

struct wait_group;

/// A wait for one sequence.
struct watch final : waiter {
    wait_group* all = nullptr;
    handle awaited;

    void ended(stage& world, outcome how, bool later) override;
};

/// What a suspended coroutine is waiting for.
struct wait_group {
    watch* watches = nullptr;
    std::size_t count = 0;
    std::exception_ptr thrown;

    virtual void one_ended(stage& world, watch& which, outcome how, bool later) = 0;

protected:
    ~wait_group() = default;
};

inline void watch::ended(stage& world, outcome how, bool later) { all->one_ended(world, *this, how, later); }

/// Gives each task whose wait has ended its turn, from the instant at which that happened.
inline void play_encores(stage& world) noexcept {
    const std::size_t limit = world.encores.size() + step_limit;
    for (std::size_t i = 0; i < world.encores.size(); ++i) {
        const encore next = world.encores[i];
        record* root = world.handles.find(next.host);
        if (root == nullptr) continue;
        if (i >= limit || root->paused || (root->visited && !root->held)) {
            world.order.poll(*root);
            continue;
        }
        // What a finished update noted about its time no longer holds.
        const birth start = world.updating ? next.start : birth{};
        root->synced = start.follows ? world.start_of(*root, start) : world.now().at[root->clock()];
        const bool at_once = !start.follows || start.generations > 0;
        play_turn(world, *root, at_once, start.follows ? start.generations : std::uint8_t{255}, start.family);
        // Its own turn may still be to come, and a kernel would not know that it has been played.
        if (root->live && !root->held && !root->completed) stir(world, *root);
    }
    world.encores.truncate(0);
}

class task_host : public step, public delegate {
public:
    task_host(stage& world, const handle& own) noexcept : step(step_kind::gate), world_(&world), own_(own) {}

    [[nodiscard]] stage& world() const noexcept { return *world_; }
    [[nodiscard]] const handle& own() const noexcept { return own_; }
    /// Its sequence, which may have been killed.
    [[nodiscard]] record& root() const noexcept { return root_of(*parent); }

    /// Makes `child` the frame that runs next.
    void enter_frame(task_promise::frame& child) noexcept {
        child.promise().host = this;
        child.promise().parent = current_;
        child.promise().held_by = &child;
        current_ = child;
        ready_ = true;
    }

    void begin_wait(wait_group& on) {
        waiting_ = &on;
        guards_shared_ = pause_shared_ = false;
        if (!root().live) doomed(*world_, root().silenced ? death::destroyed : death::unbound);
        else if (root().paused || root().guarded) changed(*world_);
    }

    void end_wait() noexcept {
        waiting_ = nullptr;
        ready_ = true;
    }

    void await_frame() noexcept {
        restless = true;
        wanted_frame_ = world_->frame + 1;
    }

    [[nodiscard]] float frame_seconds() const noexcept {
        return skipping_ ? 0 : seconds_of(world_->last_frame.at[root().clock()]) * static_cast<float>(root().speed());
    }

    bool run(const cue& now) final {
        if (restless && world_->frame >= wanted_frame_) {
            // The task is given all of this update's time, so what it spawns starts with the next.
            restless = false;
            ready_ = true;
            now.root.synced = world_->now().at[now.root.clock()];
            world_->turn.hands_on = false;
        }
        world_->turn.starts_task = !started_;
        resume();
        world_->turn.starts_task = false;
        return finished_;
    }

    void changed(stage& /*world*/) final {
        const bool share = root().guarded && !std::exchange(guards_shared_, true);
        const bool paused = root().paused;
        const bool pause_changed = std::exchange(pause_shared_, paused) != paused;
        // Passing on only what is new also ends the round of tasks that await each other.
        if (!share && !pause_changed) return;
        cascade([share, paused, pause_changed, own = own_](stage& home, record& awaited) {
            if (pause_changed && awaited.holder() == nullptr) set_paused(home, awaited, paused);
            if (!share) return;
            // Or a batch could write to the dead object before the task's own turn finds it gone.
            add_hook<guard_hook>(home.handles.handle_of(awaited), "co_await", [own]() -> bool {
                const located host = locate(own);
                return !host || static_cast<task_host*>(host.r->more()->stands_for)->bindings_last();
            });
        });
    }

    void doomed(stage& world, death how) final {
        cascade([&world, how](stage& home, record& awaited) {
            if (&home == &world) doom(home, awaited, greater_death(how, manner_of_kill(awaited)));
            else end_together(home, [&] { doom(home, awaited, greater_death(how, death::kill)); });
        });
    }

    void skip(stage& world) final {
        skipping_ = true;
        for (std::uint32_t round = 0; !finished_ && root().live && !running_; ++round) {
            if (round > step_limit)
                return report(&world, errc::runaway, "complete()",
                              "the task awaited more than 100,000 times, so it is cut short. Use kill() on a task that "
                              "never ends.");
            ready_ = ready_ || std::exchange(restless, false);
            resume();
            for (std::size_t i = 0; waiting_ != nullptr && i < waiting_->count; ++i) {
                if (const located at = locate(waiting_->watches[i].awaited)) complete_record(*at.world, root_of(*at.r));
            }
        }
    }

protected:
    ~task_host() = default;

    virtual task start() = 0;

    /// From the innermost out, in a loop: each frame would otherwise destroy the next from within.
    void destroy_frames() noexcept {
        while (current_) {
            *current_.promise().held_by = {};
            std::exchange(current_, current_.promise().parent).destroy();
        }
    }

private:
    static death greater_death(death a, death b) noexcept { return a < b ? b : a; }

    /// Tasks that await each other also share each other's bindings.
    bool bindings_last() {
        if (asking_guards_) return true;
        const raised mark{asking_guards_};
        return guards_hold(root());
    }

    void resume() {
        if (running_) return;
        const raised mark{running_};
        if (!std::exchange(started_, true)) {
            outermost_ = start();
            finished_ = !detail_frame(outermost_);
            if (!finished_) enter_frame(detail_frame(outermost_));
        }
        while (ready_ && root().live && (!root().paused || skipping_) && may_act(*world_, root(), root())) {
            ready_ = false;
            current_.resume();
            if (current_.done()) leave_frame();
        }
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
        ring& waiters = root().more()->waiters;
        if (waiters.alone()) std::rethrow_exception(thrown);
        for (ring* link = waiters.next; link != &waiters; link = link->next) {
            wait_group& told = *static_cast<watch*>(link)->all;
            if (!told.thrown) told.thrown = thrown;
        }
        end_now(*world_, root(), death::kill);
    }

    /// Calls `fn` for what the task awaits. What those await in turn is reached by the outermost call's
    /// loop, so that a long chain of tasks needs no deep stack.
    template <std::invocable<stage&, record&> F>
    void cascade(F fn) {
        if (waiting_ == nullptr) return;
        stage& world = *world_;
        const std::size_t base = world.handle_stack.size();
        for (std::size_t i = 0; i < waiting_->count; ++i) {
            if (!waiting_->watches[i].alone()) world.handle_stack.push(waiting_->watches[i].awaited);
        }
        if (std::exchange(world.cascading, true)) return;
        for (std::size_t i = base; i < world.handle_stack.size(); ++i) {
            if (const located at = locate(world.handle_stack[i])) world.attempt([&] { fn(*at.world, *at.r); });
        }
        world.handle_stack.truncate(base);
        world.cascading = false;
    }

    stage* world_;
    handle own_;
    task outermost_;
    task_promise::frame current_;
    wait_group* waiting_ = nullptr;
    std::uint64_t wanted_frame_ = 0;
    bool started_ = false;
    bool ready_ = false;
    bool running_ = false;
    bool finished_ = false;
    bool skipping_ = false;
    bool guards_shared_ = false;
    bool asking_guards_ = false;
    bool pause_shared_ = false;
};

/// A task, or a callable that makes one.
template <class Body>
concept task_body = std::same_as<Body, task> || requires(Body& body) {
    { body() } -> std::same_as<task>;
};

template <task_body Body>
class task_step final : public task_host {
public:
    task_step(stage& home, const handle& h, Body made) : task_host(home, h), body_(std::move(made)) {}

    /// The frames go first: they refer to the body's captures.
    void release(stage& home) noexcept override {
        destroy_frames();
        home.memory.destroy(this);
    }

private:
    task start() override {
        if constexpr (std::same_as<Body, task>) return std::move(body_);
        else return body_();
    }

    Body body_;
};

template <class Body>
struct task_launcher {
    static_assert(task_body<Body>,
                  "ez: run takes a lambda that returns ez::task, as in run([&]() -> ez::task { ... }).");

    static sequence launch(const sequence& fresh, Body body) {
        const handle& h = detail_handle(fresh);
        const located at = locate_for(h, "run()");
        if (!at) return fresh;
        if (is_empty(body)) {
            refuse_null(h, "run()");
            return fresh;
        }
        auto* host = at.world->memory.template make<task_step<Body>>(*at.world, h, std::move(body));
        extras_of(at.world->memory, *at.r).stands_for = host;
        append(*at.world, *at.r, *host);
        return fresh;
    }
};

}  // namespace ez::detail
