// What a coroutine can await: sequences, tasks, several of either, and the next frame.
//
// Other libraries wrap awaiters, so each can be moved until it is awaited, and one that has been moved from waits
// for nothing. They may also resume through a frame of their own, or one whose type is erased.
#pragma once

#include <array>
#include <ez/detail/task/host.hpp>
#include <ez/sequence/scheduler.hpp>
#include <tuple>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

template <class T>
concept awaitable_part = std::same_as<T, sequence> || task_body<T>;

/// A sequence for a task that runs beside the one of `host`, and is like that one.
sequence spawn_beside(const task_host& host);

/// A task becomes a sequence of its own.
template <awaitable_part T>
handle launch_part(T& part, [[maybe_unused]] const task_host* host) {
    if constexpr (std::same_as<T, sequence>) {
        return detail_handle(part);
    } else {
        const sequence fresh = host != nullptr ? spawn_beside(*host) : default_scheduler().spawn();
        return detail_handle(task_launcher<T>::launch(fresh, std::move(part)));
    }
}

/// What `all_of` and `any_of` give. Nothing starts until it is awaited.
template <bool FirstWins, awaitable_part... Parts>
struct [[nodiscard]] part_list {
    std::tuple<Parts...> parts;
};

template <bool FirstWins, awaitable_part Part>
struct [[nodiscard]] part_range {
    std::vector<Part> parts;
};

template <bool FirstWins, object Parts, object Watches>
class joint_awaiter final : public joint_wait {
public:
    explicit joint_awaiter(Parts&& parts) : joint_wait(FirstWins), parts_(std::move(parts)) {}

    joint_awaiter(joint_awaiter&& other) noexcept(std::is_nothrow_move_constructible_v<Parts>)
        : joint_wait(FirstWins), parts_(std::move(other.parts_)), moved_from_(std::exchange(other.moved_from_, true)) {}

    [[nodiscard]] bool await_ready() const noexcept { return moved_from_; }
    bool await_suspend(task_promise::frame frame) { return launch(frame.promise().host, frame); }
    bool await_suspend(std::coroutine_handle<> frame) { return launch(nullptr, frame); }

    std::conditional_t<FirstWins, std::size_t, outcome> await_resume() {
        finish();
        if constexpr (FirstWins) return winner();
        else return result();
    }

private:
    bool launch(task_host* host, std::coroutine_handle<> frame) {
        if constexpr (tuple_like<Parts>) {
            std::apply([&](auto&... part) { ((storage_[count++].awaited = launch_part(part, host)), ...); }, parts_);
        } else {
            storage_ = Watches(parts_.size());
            for (auto& part : parts_) storage_[count++].awaited = launch_part(part, host);
        }
        watches = storage_.data();
        return begin(host, frame);
    }

    Parts parts_;
    Watches storage_;
    bool moved_from_ = false;  ///< Handles are copied by a move, and a race would kill their sequences.
};

template <bool FirstWins, awaitable_part... Parts>
using list_awaiter = joint_awaiter<FirstWins, std::tuple<Parts...>, std::array<watch, sizeof...(Parts)>>;

template <bool FirstWins, awaitable_part... Parts>
list_awaiter<FirstWins, Parts...> operator co_await(part_list<FirstWins, Parts...> list) {
    return list_awaiter<FirstWins, Parts...>{std::move(list.parts)};
}

template <bool FirstWins, awaitable_part Part>
joint_awaiter<FirstWins, std::vector<Part>, std::vector<watch>> operator co_await(part_range<FirstWins, Part> range) {
    return joint_awaiter<FirstWins, std::vector<Part>, std::vector<watch>>{std::move(range.parts)};
}

class sequence_awaiter final : public joint_wait {
public:
    explicit sequence_awaiter(const handle& awaited) noexcept : joint_wait(false) {
        watch_.awaited = awaited;
        watches = &watch_;
        count = 1;
    }

    sequence_awaiter(sequence_awaiter&& other) noexcept : sequence_awaiter(std::exchange(other.watch_.awaited, {})) {}

    [[nodiscard]] bool await_ready() const noexcept { return false; }
    bool await_suspend(task_promise::frame frame) { return begin(frame.promise().host, frame); }
    bool await_suspend(std::coroutine_handle<> frame) { return begin(nullptr, frame); }

    outcome await_resume() {
        finish();
        return result();
    }

private:
    watch watch_;
};

/// A task runs within the task that awaits it; for any other coroutine it runs as a sequence.
class task_awaiter {
public:
    explicit task_awaiter(task&& child) noexcept : child_(std::move(child)) {}
    task_awaiter(task_awaiter&& other) noexcept : child_(std::move(other.child_)) {}
    ~task_awaiter() { delete foreign_; }

    [[nodiscard]] bool await_ready() noexcept { return !detail_frame(child_); }
    void await_suspend(task_promise::frame frame) noexcept { enter_frame(*frame.promise().host, detail_frame(child_)); }
    // The default scheduler is that of the caller's shared library, so it is not looked up in the body.
    bool await_suspend(std::coroutine_handle<> frame) { return run_on(default_scheduler(), frame); }
    outcome await_resume();

private:
    bool run_on(scheduler& owner, std::coroutine_handle<> frame);

    task child_;
    sequence_awaiter* foreign_ = nullptr;
};

class frame_awaiter {
public:
    [[nodiscard]] bool await_ready() const noexcept { return false; }

    void await_suspend(task_promise::frame frame) noexcept {
        host_ = frame.promise().host;
        await_frame(*host_);
    }

    float await_resume() const noexcept { return frame_seconds(*host_); }  // NOLINT(modernize-use-nodiscard)

private:
    task_host* host_ = nullptr;
};

struct next_frame_tag {
    frame_awaiter operator co_await() const noexcept { return {}; }
};

}  // namespace detail

/// Waits until a sequence completes or is killed, and gives which. One that is dead, or kept and
/// complete, resumes at once. It works in any library's coroutines.
inline detail::sequence_awaiter operator co_await(const sequence& awaited) noexcept {
    return detail::sequence_awaiter{detail_handle(awaited)};
}

/// @{
/// Runs a task to its end, and leaves it with nothing to do. Gives an `outcome`.
inline detail::task_awaiter operator co_await(task&& child) noexcept { return detail::task_awaiter{std::move(child)}; }
inline detail::task_awaiter operator co_await(task& child) noexcept { return detail::task_awaiter{std::move(child)}; }
/// @}

/// @{
/// Awaits sequences and tasks side by side. Gives `completed` if all did, and else `killed`.
template <detail::awaitable_part... Parts>
detail::part_list<false, Parts...> all_of(Parts... parts) {
    return {{std::move(parts)...}};
}

template <detail::awaitable_part Part>
detail::part_range<false, Part> all_of(std::vector<Part> parts) {
    return {std::move(parts)};
}
/// @}

/// @{
/// Awaits the first of some sequences and tasks to end, kills the rest, and gives its index.
template <detail::awaitable_part... Parts>
detail::part_list<true, Parts...> any_of(Parts... parts) {
    return {{std::move(parts)...}};
}

template <detail::awaitable_part Part>
detail::part_range<true, Part> any_of(std::vector<Part> parts) {
    return {std::move(parts)};
}
/// @}

/// In a task, `co_await ez::next_frame` waits for the next update and gives its `dt` in seconds.
inline constexpr detail::next_frame_tag next_frame{};

}}  // namespace ez
EZ_DETAIL_END_EXACT
