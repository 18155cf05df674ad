// What a value needs while the player drags it.
#pragma once

#include <ez/sequence/scheduler.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// `x` between `low` and `high`. Past either it gives ever less, and never as much as `size`, which is usually that of
/// the view. Bad input goes to the default scheduler's handler.
template <detail::number X, detail::number Low, detail::number High, detail::number Size>
[[nodiscard]] std::common_type_t<X, float> rubber_band(X x, Low low, High high, Size size) {
    using result = std::common_type_t<X, float>;
    const double given[] = {static_cast<double>(x), static_cast<double>(low), static_cast<double>(high),
                            static_cast<double>(size)};
    const auto [value, least, most, reach] = given;
    if (detail::is_nan(value) || detail::is_nan(least) || detail::is_nan(most) || least > most ||
        !detail::is_finite(reach) || reach < 0) {
        detail::report_to_default(errc::bad_value, "rubber_band()",
                                  "min is above max, the size is negative or infinite, or a number is NaN, so x is "
                                  "given back as it is. Pass a min that is no more than max, and a size from 0 up.");
        return static_cast<result>(x);
    }
    const double bound = detail::clamped(value, least, most);
    if (value == bound || reach == 0) return static_cast<result>(bound);
    const double stretch = reach * (1 - 1 / (0.55 * detail::abs_of(value - bound) / reach + 1));
    return static_cast<result>(value > bound ? bound + stretch : bound - stretch);
}

/// Finds how fast a pointer was moving, for a `fling` or a `spring` to go on from. It never allocates.
template <detail::measurable T>
class velocity_tracker {
public:
    /// What `velocity_of` gives for a `T`.
    using velocity_type = detail::velocity_as<T>;

    /// Notes where the pointer is at a time of any clock. Add it in each frame or event, and when it is let go.
    /// An earlier time than the last starts a new drag. Bad input goes to the default scheduler's handler.
    template <time_span D>
    void add(D time, const T& position) {
        const double seconds = detail::to_seconds(time);
        if (!detail::is_finite(seconds) || !detail::is_finite(detail::norm(detail::numbers_of(position))))
            return detail::report_to_default(
                errc::bad_value, "velocity_tracker::add()",
                "the time or the position is NaN or infinite, so it is left out. Check how "
                "it was computed.");
        if (count_ > 0 && seconds < seen_) clear();
        const numbers change = count_ > 0 ? detail::displacement_between(latest_, position) : numbers{};
        if (count_ == 0) {
            push({seconds, {}});
        } else if (change != numbers{}) {
            if (seen_ > newest(0).seconds) push({seen_, newest(0).way});
            push({seconds, detail::add_scaled(newest(0).way, change, 1)});
            patience_ = detail::clamped(1.5 * (seconds - seen_), least_rest, 2 * window);
        }
        seen_ = seconds;
        latest_ = position;
    }

    /// The slope of the line that best fits its last 0.1 s of moving, in units a second. It is zero if the pointer has
    /// since stood still for 0.04 s, and for longer than one sample takes.
    [[nodiscard]] velocity_type velocity() const noexcept {
        numbers sum{};
        if (count_ == 0 || seen_ - newest(0).seconds >= patience_) return detail::from_numbers<velocity_type>(sum);
        const auto age = [this](std::size_t i) { return newest(0).seconds - newest(i).seconds; };
        std::size_t used = 0;
        double mean = 0;
        for (; used < detail::min_of(count_, capacity) && (used < 2 || age(used) <= window * 1.001); ++used)
            mean += age(used);
        mean /= static_cast<double>(used);
        double spread = 0;
        for (std::size_t i = 0; i < used; ++i) {
            sum = detail::add_scaled(sum, detail::add_scaled(newest(i).way, newest(0).way, -1), mean - age(i));
            spread += (mean - age(i)) * (mean - age(i));
        }
        return detail::from_numbers<velocity_type>(detail::add_scaled({}, sum, spread > 0 ? 1 / spread : 0));
    }

    /// Forgets all, for a new drag.
    void clear() noexcept { count_ = 0; }

private:
    using numbers = detail::displacement<T>;

    struct sample {
        double seconds;
        numbers way;  ///< From the first position.
    };

    static constexpr std::size_t capacity = 32;
    static constexpr double window = 0.1;
    static constexpr double least_rest = 0.04;

    [[nodiscard]] const sample& newest(std::size_t back) const noexcept {
        return samples_[(count_ - 1 - back) % capacity];
    }

    /// A fast mouse has more samples in the window than there is room for, so those that lie close give way.
    void push(const sample& made) noexcept {
        if (count_ < 2 || newest(0).seconds - newest(1).seconds >= window / (capacity - 2)) ++count_;
        samples_[(count_ - 1) % capacity] = made;
    }

    sample samples_[capacity] = {};  ///< The last is that of the last move.
    std::size_t count_ = 0;
    double seen_ = 0;               ///< The latest time.
    double patience_ = least_rest;  ///< How long after its last move it counts as at rest.
    T latest_{};
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
