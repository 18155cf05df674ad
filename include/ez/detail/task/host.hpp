// Starting a task in a sequence, and what its awaiters ask of the step that hosts it.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/sequence/scheduler.hpp>
#include <ez/task/task.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
