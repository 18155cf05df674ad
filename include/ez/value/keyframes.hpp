// A value that passes through a list of others.
#pragma once

#include <ez/easing/easing.hpp>
#include <ez/value/tween.hpp>
#include <vector>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// A motion through key values, looked up in logarithmic time. Copies share the keys until one is added to.
/// Negative and NaN durations count as zero.
template <detail::object T>
class keyframes {
public:
    /// Starts at `first`.
    explicit keyframes(T first) : list_(new key_list) { list_->keys.push_back({first, first, 0, {}}); }

    /// @{
    /// Goes on to `value`.
    template <time_span D>
    keyframes& to(T value, D duration, curve shape = {}) & {
        if (!list_.unique()) list_ = detail::shared<key_list>{new key_list{list_->keys}};
        T reached = ez::lerp(last().reached, value, shape(1));
        list_->keys.push_back({std::move(value), std::move(reached),
                               detail::capped(last().time + detail::duration_ticks(duration)), std::move(shape)});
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
        return to(last().reached, duration);
    }

    template <time_span D>
    keyframes hold(D duration) && {
        return std::move(hold(duration));
    }
    /// @}

    /// Its length in seconds.
    [[nodiscard]] float duration() const noexcept { return detail::seconds_of(last().time); }

    /// The value at a time, which is clamped. Exact at every key.
    template <time_span D>
    [[nodiscard]] T at(D time) const {
        const std::vector<key>& keys = list_->keys;
        if (detail::to_seconds(time) < 0) return keys.front().value;
        const detail::ticks now = detail::position_ticks(time, last().time);
        const std::size_t next = detail::count_leading(keys.size(), [&](std::size_t i) { return keys[i].time <= now; });
        if (next == keys.size()) return last().reached;
        const detail::ticks begin = keys[next - 1].time;
        return ez::lerp(keys[next - 1].reached, keys[next].value,
                        keys[next].shape(detail::progress_of(now - begin, keys[next].time - begin)));
    }

private:
    struct key {
        T value;
        T reached;  ///< Not `value` after a shape such as `beat`.
        detail::ticks time;
        curve shape;
    };

    struct key_list : detail::counted {
        key_list() = default;
        explicit key_list(std::vector<key> copied) : keys(std::move(copied)) {}

        std::vector<key> keys;
    };

    [[nodiscard]] const key& last() const noexcept { return list_->keys.back(); }

    detail::shared<key_list> list_;
};

}}  // namespace ez
