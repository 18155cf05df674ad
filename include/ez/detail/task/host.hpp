// Starting a task in a sequence, and what it waits for there.
#pragma once

#include <coroutine>
#include <exception>
#include <ez/detail/core/callable.hpp>
#include <ez/detail/engine/program/sequence_state.hpp>
#include <ez/sequence/scheduler.hpp>
#include <ez/task/task.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct located;
class task_host;
struct watch;

/// A wait for all of some sequences, or for the first. It lives in the frame of the coroutine, and
/// takes itself off every list if that is destroyed.
class joint_wait {
public:
    watch* watches = nullptr;
    std::size_t count = 0;
    std::exception_ptr thrown;
    handle awaiting;  ///< The task's sequence; dead for a coroutine of another library.

    explicit joint_wait(bool first_wins) noexcept : first_wins_(first_wins) {}
    joint_wait(const joint_wait&) = delete;
    joint_wait& operator=(const joint_wait&) = delete;

    void one_ended(scheduler_state& world, watch& which, outcome how, bool later);

protected:
    ~joint_wait() {
        if (resumer_.home != nullptr) kill_resumer();
    }

    /// Gives whether the coroutine must stay suspended. `host` is null for a coroutine of another library.
    bool begin(task_host* host, std::coroutine_handle<> frame);
    /// Kills those that are still going, and rethrows what a task threw.
    void finish();

    [[nodiscard]] outcome result() const noexcept { return result_; }
    [[nodiscard]] std::size_t winner() const noexcept { return winner_; }

private:
    /// Whether one whose visit is still to come could end earlier in this update.
    [[nodiscard]] bool may_be_beaten(const scheduler_state& world) const noexcept;
    void wake(scheduler_state& world, bool later, bool after_all);
    /// A sequence that resumes a coroutine of another library.
    located resumer(scheduler_state& world);
    void kill_resumer() noexcept;
    /// Stops watching, and kills those that are still going.
    void kill_rest();

    task_host* host_ = nullptr;
    std::coroutine_handle<> frame_;
    handle resumer_;
    birth start_;
    std::uint64_t start_frame_ = 0;
    ticks when_ = 0;
    std::size_t ended_ = 0;
    std::size_t winner_ = 0;
    outcome result_ = outcome::completed;
    bool first_wins_;
};

/// A wait for one sequence.
struct watch final : waiter {
    joint_wait* all = nullptr;
    handle awaited;

    void ended(scheduler_state& world, outcome how, bool later) override { all->one_ended(world, *this, how, later); }
    [[nodiscard]] handle shares_ties_of() const noexcept override { return all->awaiting; }
};

// Starting a task in a sequence, and what its awaiters ask of the step that hosts it.

/// Makes `inner` the frame that runs next.
void enter_frame(task_host& host, task_promise::frame& inner) noexcept;
/// Has the task resume in the next update.
void await_frame(task_host& host) noexcept;
/// What `next_frame` gives.
[[nodiscard]] float frame_seconds(const task_host& host) noexcept;

/// A task, or a callable that makes one.
template <class Body>
concept task_body = std::same_as<Body, task> || requires(Body& body) {
    { body() } -> std::same_as<task>;
};

/// A `task_body` with its type erased.
struct task_source {
    virtual task start() = 0;
    virtual void release(scheduler_state& world) noexcept = 0;

protected:
    ~task_source() = default;
};

template <task_body Body>
class task_source_of final : public task_source {
public:
    explicit task_source_of(Body&& body) : body_(std::move(body)) {}

    task start() override {
        if constexpr (std::same_as<Body, task>) return std::move(body_);
        else return body_();
    }

    void release(scheduler_state& world) noexcept override { pool_of(world).destroy(this); }

private:
    Body body_;
};

/// Gives the scheduler of a sequence that can take a task. Gives null, and reports, if it is dead or the body `empty`.
scheduler_state* accept_task(const handle& h, bool empty);
/// Adds the step that runs `source`, and owns it. If it throws, `source` is released.
void add_task(const handle& h, scheduler_state& world, task_source& source);

template <class Body>
struct task_launcher {
    static_assert(task_body<Body>,
                  "ez: run takes a lambda that returns ez::task, as in run([&]() -> ez::task { ... }).");

    static sequence launch(const sequence& fresh, Body&& body) {
        const handle& h = detail_handle(fresh);
        if (scheduler_state* world = accept_task(h, is_empty(body)))
            add_task(h, *world, *pool_of(*world).template make<task_source_of<Body>>(std::move(body)));
        return fresh;
    }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
