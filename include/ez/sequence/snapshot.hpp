// What a scheduler was playing at one moment.
#pragma once

#include <ez/core/result.hpp>
#include <ez/sequence/scheduler.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {
class snapshot_state;
}

/// What `scheduler::snapshot` gives, for `scheduler::restore`. Copies share it. It keeps the callbacks of its sequences
/// alive, and belongs to its scheduler's thread. It may outlive that, and is then empty.
class scheduler_snapshot {
public:
    /// Empty.
    scheduler_snapshot() noexcept = default;

    /// @{
    /// Neither copies anything but a pointer.
    scheduler_snapshot(const scheduler_snapshot& other) noexcept;
    scheduler_snapshot(scheduler_snapshot&& other) noexcept
        : scheduler_(std::exchange(other.scheduler_, {})), state_(std::exchange(other.state_, nullptr)) {}

    scheduler_snapshot& operator=(scheduler_snapshot other) noexcept {
        std::swap(scheduler_, other.scheduler_);
        std::swap(state_, other.state_);
        return *this;
    }
    /// @}

    /// The last copy destroys the callbacks that nothing else holds.
    ~scheduler_snapshot();

private:
    friend class scheduler;

    detail::handle scheduler_;
    detail::snapshot_state* state_ = nullptr;  ///< It is gone with its scheduler.
};

/// @{
/// The function of the same name on `default_scheduler()`.
[[nodiscard]] inline result<scheduler_snapshot> snapshot() { return default_scheduler().snapshot(); }
inline bool snapshot(scheduler_snapshot& into) { return default_scheduler().snapshot(into); }
inline bool restore(const scheduler_snapshot& saved) { return default_scheduler().restore(saved); }
/// @}

}}  // namespace ez
EZ_DETAIL_END_EXACT
