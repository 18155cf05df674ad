// The settings of a spring.
#pragma once

#include <ez/detail/core/time.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// How a spring feels. The defaults settle in about a second with no visible bounce.
struct spring_params {
    float stiffness = 170;  ///< Pull for each unit of distance; above 0.
    float damping = 26;     ///< Drag for each unit of speed; 0 swings for ever.
    float mass = 1;         ///< Above 0.

    /// A spring whose undamped swing takes `duration`. A `bounce` of 0 is critically damped, up to 1
    /// is bouncier, and down to -1 is slower.
    template <time_span D>
    [[nodiscard]] static constexpr spring_params from(D duration, float bounce = 0) noexcept {
        const double rate = 2 * detail::pi / detail::clamped(detail::to_seconds(duration), 1e-4, 1e9);
        const double lively = detail::clamped(static_cast<double>(bounce), -0.999, 1.0);
        const double ratio = lively >= 0 ? 1 - lively : 1 / (1 + lively);
        return {static_cast<float>(rate * rate), static_cast<float>(2 * ratio * rate), 1};
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION
