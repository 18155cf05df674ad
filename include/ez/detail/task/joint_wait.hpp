// What a suspended coroutine is waiting for.
#pragma once

#include <coroutine>
#include <exception>
#include <ez/detail/engine/program/birth.hpp>
#include <ez/detail/engine/program/sequence_state.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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
    /// Whether one whose turn is still to come could end earlier in this update.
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
    [[nodiscard]] handle shares_bindings_of() const noexcept override { return all->awaiting; }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
