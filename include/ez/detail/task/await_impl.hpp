// Starting the tasks that are awaited, and taking their results.
#pragma once

#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/detail/task/host_impl.hpp>
#include <ez/task/await.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_BODY sequence spawn_beside(const task_host& host) {
    const sequence fresh{spawn_sequence(host.world(), host.root().persistent, host.world().sites[host.root().site])};
    if (host.root().is_unscaled()) fresh.unscaled();
    return fresh;
}

EZ_DETAIL_BODY bool task_awaiter::run_on(scheduler& owner, std::coroutine_handle<> frame) {
    foreign_ = new sequence_awaiter{detail_handle(owner.run(std::move(child_)))};
    return foreign_->await_suspend(frame);
}

EZ_DETAIL_BODY outcome task_awaiter::await_resume() {
    if (foreign_ != nullptr) return foreign_->await_resume();
    task done = std::move(child_);
    if (detail_frame(done) && detail_frame(done).promise().thrown)
        std::rethrow_exception(detail_frame(done).promise().thrown);
    return outcome::completed;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
