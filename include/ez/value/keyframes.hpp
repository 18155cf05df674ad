// A value that passes through a list of others.
#pragma once

#include <ez/easing/curve.hpp>
#include <ez/value/tween.hpp>
#include <vector>

namespace ez {

/// A motion through key values, looked up in logarithmic time. Negative and NaN durations count as zero.
template <detail::object T>
class keyframes {
public:
    /// Starts at `first`.
    explicit keyframes(T first) { keys_.push_back({first, first, 0, {}}); }

    /// @{
    /// Goes on to `value`.
    template <time_span D>
    keyframes& to(T value, D duration, curve shape = {}) & {
        T reached = ez::lerp(keys_.back().reached, value, shape(1));
        keys_.push_back({std::move(value), std::move(reached),
                         detail::capped(keys_.back().time + detail::duration_ticks(duration)), std::move(shape)});
        return *this;
    }

    template <time_span D>
    keyframes to(T value, D duration, curve shape = {}) && {
        return std::move(to(std::move(value), duration, std::move(shape)));
    }
    /// @}

    /// @{
    /// Stays at the last value.
    template <time_span D>
    keyframes& hold(D duration) & {
        return to(keys_.back().reached, duration);
    }

    template <time_span D>
    keyframes hold(D duration) && {
        return std::move(hold(duration));
    }
    /// @}

    /// Its length in seconds.
    [[nodiscard]] float duration() const noexcept { return detail::seconds_of(keys_.back().time); }

    /// The value at a time, which is clamped. Exact at every key.
    template <time_span D>
    [[nodiscard]] T at(D time) const {
        if (detail::to_seconds(time) < 0) return keys_.front().value;
        const detail::ticks now = detail::position_ticks(time, keys_.back().time);
        const std::size_t next =
            detail::count_leading(keys_.size(), [&](std::size_t i) { return keys_[i].time <= now; });
        if (next == keys_.size()) return keys_.back().reached;
        const detail::ticks begin = keys_[next - 1].time;
        return ez::lerp(keys_[next - 1].reached, keys_[next].value,
                        keys_[next].shape(detail::progress_of(now - begin, keys_[next].time - begin)));
    }

private:
    struct key {
        T value;
        T reached;  ///< Not `value` after a shape such as `beat`.
        detail::ticks time;
        curve shape;
    };

    std::vector<key> keys_;
};

}  // namespace ez
