// Controlling many sequences at once.
#pragma once

#include <ez/detail/engine/store/handle.hpp>
#include <ez/detail/engine/store/keys.hpp>
#include <ez/step/options.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// The sequences with one id or target, or all of them. It is looked up anew by each call, and each
/// call gives how many it touched. Of nested sequences, `kill` and `count` see those with the id or target.
class selection {
public:
    /// Selects nothing.
    constexpr selection() noexcept = default;
    /// For the library's own use.
    constexpr selection(detail::handle scheduler, detail::tag_key key) noexcept : scheduler_(scheduler), key_(key) {}

    /// How many there are.
    [[nodiscard]] EZ_DETAIL_BODY std::size_t count() const;

    /// Pauses them.
    EZ_DETAIL_BODY std::size_t pause() const;
    /// Lets them go on.
    EZ_DETAIL_BODY std::size_t play() const;
    /// Completes them, in spawn order.
    EZ_DETAIL_BODY std::size_t complete() const;
    /// The same, with no `call` step.
    EZ_DETAIL_BODY std::size_t complete(silent_t tag) const;
    /// Restarts them, in spawn order.
    EZ_DETAIL_BODY std::size_t restart() const;

    /// Gives each this speed of its own.
    template <detail::number T>
    std::size_t speed(T factor) const {
        return set_speed(static_cast<double>(factor));
    }

    /// Kills them. All have stopped before the first `on_kill` runs.
    EZ_DETAIL_BODY std::size_t kill() const;

private:
    std::size_t set_speed(double factor) const;

    detail::handle scheduler_;
    detail::tag_key key_;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
