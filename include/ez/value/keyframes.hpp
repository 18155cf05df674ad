// A value that passes through a list of others.
#pragma once

#include <ez/easing/feel.hpp>
#include <ez/value/tween.hpp>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// The keys around a time. Before the first and from the last on, they are one.
struct key_span {
    std::size_t before = 0;
    std::size_t after = 0;
    double share = 0;
    double length = 0;  ///< From one to the other.
};

/// `time_of(i)` gives the time of each of `count` keys, in order.
template <number T, callable<std::size_t> F>
EZ_DETAIL_INLINE key_span keys_around(std::size_t count, T time, F time_of) {
    const std::size_t passed = count_leading(count, [&](std::size_t i) { return time_of(i) <= time; });
    if (passed == 0 || passed == count) return {passed - (passed != 0), passed - (passed != 0)};
    const auto begin = static_cast<double>(time_of(passed - 1));
    const double length = static_cast<double>(time_of(passed)) - begin;
    return {passed - 1, passed, (static_cast<double>(time) - begin) / length, length};
}

}  // namespace detail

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

    keyframes& to(T value, const feel& how) & { return to(std::move(value), how.duration, how.ease); }
    keyframes to(T value, const feel& how) && { return std::move(to(std::move(value), how)); }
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
        const detail::key_span span =
            detail::keys_around(keys.size(), now, [&](std::size_t i) { return keys[i].time; });
        const key& from = keys[span.before];
        const key& to = keys[span.after];
        if (&from == &to) return from.reached;
        return ez::lerp(from.reached, to.value, to.shape(detail::progress_of(now - from.time, span.length)));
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
EZ_DETAIL_END_EXACT
