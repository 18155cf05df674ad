// The coroutine type, and memory for its frames.
#pragma once

#include <coroutine>
#include <cstddef>
#include <exception>
#include <ez/core/config.hpp>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Takes memory now for `count` tasks that live at once on this thread, with up to 4 KiB of locals each. That is 15 KiB
/// a task, since their sizes are not known yet.
void reserve_tasks(std::size_t count);

namespace detail {

[[nodiscard]] void* allocate_frame(std::size_t size);
/// Any thread may free a frame, which then joins the pool of that thread.
void deallocate_frame(void* frame, std::size_t size) noexcept;

}  // namespace detail

// The coroutine type. A task never resumes another: it names the next, and its host's loop resumes
// that, so the stack stays flat at any optimisation level.

class task;

namespace detail {

class task_host;

struct task_promise {
    using frame = std::coroutine_handle<task_promise>;

    task_host* host = nullptr;
    frame parent;
    frame* held_by = nullptr;  ///< Where the awaiting task keeps this frame.
    std::exception_ptr thrown;

    static void* operator new(std::size_t size) { return allocate_frame(size); }
    static void operator delete(void* block, std::size_t size) noexcept { deallocate_frame(block, size); }

    task get_return_object() noexcept;
    [[nodiscard]] std::suspend_always initial_suspend() const noexcept { return {}; }
    [[nodiscard]] std::suspend_always final_suspend() const noexcept { return {}; }
    void return_void() const noexcept {}
    void unhandled_exception() noexcept { thrown = std::current_exception(); }
};

}  // namespace detail

/// The return type of a coroutine that `run` plays or that another task awaits. It does nothing until
/// then, and one that is dropped is destroyed.
class [[nodiscard]] task {
public:
    /// For the compiler.
    using promise_type = detail::task_promise;

    /// A task with nothing to do.
    task() noexcept = default;
    /// Leaves `other` with nothing to do.
    task(task&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}

    /// Destroys its own coroutine, and takes that of `other`.
    task& operator=(task&& other) noexcept {
        task old{std::move(other)};
        std::swap(frame_, old.frame_);
        return *this;
    }

    /// Destroys a coroutine that has not been run or awaited.
    ~task() {
        if (frame_) frame_.destroy();
    }

    /// For the library's own use.
    friend promise_type::frame& detail_frame(task& self) noexcept { return self.frame_; }

private:
    promise_type::frame frame_;
};

inline task detail::task_promise::get_return_object() noexcept {
    task made;
    detail_frame(made) = frame::from_promise(*this);
    return made;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
