// A duration and an easing as one value.
#pragma once

#include <ez/detail/core/time.hpp>
#include <ez/easing/easing.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// A duration with an easing. It stands for both wherever they are taken together: `to(&x, 1, snappy)`.
struct feel {
    /// Linear, and 0.3 seconds long.
    constexpr feel() noexcept = default;

    /// The time is kept in seconds.
    template <time_span D>
    constexpr feel(D time, easing shape) noexcept : duration(detail::to_seconds(time)), ease(shape) {
        // As a double, 20.1f would no longer be taken for 20.1.
        const detail::given_time given{time};
        if (given.is_usual() && given.meant() >= 0) duration = given.meant() / detail::ticks_per_second;
    }

    /// Compares both.
    friend constexpr bool operator==(const feel&, const feel&) noexcept = default;

    double duration = 0.3;  ///< In seconds.
    easing ease;            ///< The curve.
};

namespace detail {

/// `Other` is the easing of the call that was given the feel.
template <easing_function Other>
constexpr easing easing_in(const feel& given) noexcept {
    static_assert(std::same_as<Other, linear_curve>,
                  "ez: a feel has its own easing. To use another, pass its duration: how.duration, easing.");
    return given.ease;
}

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
