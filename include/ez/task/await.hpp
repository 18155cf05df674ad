// What a coroutine can await: sequences, tasks, several of either, and the next frame.
#pragma once

#include <array>
#include <ez/task/host.hpp>
#include <tuple>
#include <vector>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

template <object Promise>
task_host* host_of([[maybe_unused]] std::coroutine_handle<Promise> frame) noexcept {
    if constexpr (std::same_as<Promise, task_promise>) return frame.promise().host;
    else return nullptr;
}

/// A wait for all of some sequences, or for the first. It lives in the frame of the coroutine, and
/// takes itself off every list if that is destroyed.
class joint_wait : public wait_group {
public:
    explicit joint_wait(bool first_wins) noexcept : first_wins_(first_wins) {}
    joint_wait(const joint_wait&) = delete;
    joint_wait& operator=(const joint_wait&) = delete;

    void one_ended(scheduler_state& world, watch& which, outcome how, bool later) final {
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

protected:
    ~joint_wait() { sequence{resumer_}.kill(); }

    /// Gives whether the coroutine must stay suspended.
    bool begin(task_host* host, std::coroutine_handle<> frame) {
        host_ = host;
        frame_ = frame;
        for (std::size_t i = 0; i < count; ++i) {
            watch& one = watches[i];
            one.all = this;
            const located at = locate(one.awaited);
            if (at && !at.state->completed) {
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

    /// Kills those that are still going, and rethrows what a task threw.
    void finish() {
        for (std::size_t i = 0; i < count; ++i) {
            if (watches[i].alone()) watches[i].awaited = {};
            watches[i].unlink();
        }
        for (std::size_t i = 0; i < count; ++i) sequence{watches[i].awaited}.kill();
        if (thrown) std::rethrow_exception(thrown);
    }

    [[nodiscard]] outcome result() const noexcept { return result_; }
    [[nodiscard]] std::size_t winner() const noexcept { return winner_; }

private:
    /// Whether one whose turn is still to come could end earlier in this update.
    [[nodiscard]] bool may_be_beaten(const scheduler_state& world) const noexcept {
        for (std::size_t i = 0; i < count; ++i) {
            const located at = watches[i].alone() ? located{} : locate(watches[i].awaited);
            if (!at || at.world != &world) continue;
            sequence_state& root = root_of(*at.state);
            if (root.paused || root.driven) continue;
            if (at.state != &root || root.reversed || (root.side != nullptr && root.side->gate != nullptr)) return true;
            const bool follows = root.position >= world.first_born && !root.had_turn;
            const ticks since =
                follows ? world.start_of(root, world.births[root.position - world.first_born]) : root.synced;
            if ((world.instant(root.clock()) - since) * root.speed() > length_of(root) - root.time) return true;
        }
        return false;
    }

    void wake(scheduler_state& world, bool later, bool after_all) {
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

    /// A sequence that resumes a coroutine of another library.
    located resumer(scheduler_state& world) {
        if (const located known = locate(resumer_)) return known;
        const bool spawns_inherit_time = std::exchange(world.turn.spawns_inherit_time, false);
        resumer_ = spawn_sequence(world, true);
        world.turn.spawns_inherit_time = spawns_inherit_time;
        sequence{resumer_}.call([this] {
            resumer_ = {};
            frame_.resume();
        });
        return locate(resumer_);
    }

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

template <class T>
concept awaitable_part = std::same_as<T, sequence> || task_body<T>;

/// A task becomes a sequence of its own, like the one that awaits it.
template <awaitable_part T>
handle launch_part(T& part, [[maybe_unused]] const task_host* host) {
    if constexpr (std::same_as<T, sequence>) {
        return detail_handle(part);
    } else {
        scheduler_state& world = host != nullptr ? host->world() : detail_state(default_scheduler());
        const sequence fresh{spawn_sequence(world, host != nullptr && host->root().persistent)};
        if (host != nullptr && host->root().unscaled) fresh.unscaled();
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
    explicit joint_awaiter(Parts parts) : joint_wait(FirstWins), parts_(std::move(parts)) {}

    [[nodiscard]] bool await_ready() const noexcept { return false; }

    template <object Promise>
    bool await_suspend(std::coroutine_handle<Promise> frame) {
        task_host* host = host_of(frame);
        if constexpr (tuple_like<Parts>) {
            std::apply([&](auto&... part) { ((storage_[count++].awaited = launch_part(part, host)), ...); }, parts_);
        } else {
            storage_ = Watches(parts_.size());
            for (auto& part : parts_) storage_[count++].awaited = launch_part(part, host);
        }
        watches = storage_.data();
        return begin(host, frame);
    }

    std::conditional_t<FirstWins, std::size_t, outcome> await_resume() {
        finish();
        if constexpr (FirstWins) return winner();
        else return result();
    }

private:
    Parts parts_;
    Watches storage_;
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

/// A task runs within the task that awaits it; for any other coroutine it runs as a sequence.
class task_awaiter {
public:
    explicit task_awaiter(task child) noexcept : child_(std::move(child)) {}

    [[nodiscard]] bool await_ready() noexcept { return !detail_frame(child_); }

    template <object Promise>
    bool await_suspend(std::coroutine_handle<Promise> frame) {
        if constexpr (std::same_as<Promise, task_promise>) {
            frame.promise().host->enter_frame(detail_frame(child_));
            return true;
        } else {
            foreign_ = new list_awaiter<false, task>{std::tuple<task>{std::move(child_)}};
            return foreign_->await_suspend(frame);
        }
    }

    outcome await_resume() {
        if (foreign_ != nullptr) return foreign_->await_resume();
        task done = std::move(child_);
        if (detail_frame(done) && detail_frame(done).promise().thrown)
            std::rethrow_exception(detail_frame(done).promise().thrown);
        return outcome::completed;
    }

    task_awaiter(const task_awaiter&) = delete;
    task_awaiter& operator=(const task_awaiter&) = delete;
    ~task_awaiter() { delete foreign_; }

private:
    task child_;
    list_awaiter<false, task>* foreign_ = nullptr;
};

class frame_awaiter {
public:
    [[nodiscard]] bool await_ready() const noexcept { return false; }

    void await_suspend(task_promise::frame frame) noexcept {
        host_ = frame.promise().host;
        host_->await_frame();
    }

    float await_resume() const noexcept { return host_->frame_seconds(); }  // NOLINT(modernize-use-nodiscard)

private:
    task_host* host_ = nullptr;
};

struct next_frame_tag {
    frame_awaiter operator co_await() const noexcept { return {}; }
};

}  // namespace detail

/// Waits until a sequence completes or is killed, and gives which. One that is dead, or kept and
/// complete, resumes at once. It works in any library's coroutines.
inline detail::list_awaiter<false, sequence> operator co_await(const sequence& awaited) {
    return detail::list_awaiter<false, sequence>{std::tuple<sequence>{awaited}};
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

}  // namespace ez::inline EZ_DETAIL_VERSION
