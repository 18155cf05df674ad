// The settings of `shake`, `punch` and `complete`.
#pragma once

#include <ez/detail/core/number.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

/// An integer that may be left out.
struct optional_integer {
    std::int64_t value = 0;
    bool given = false;

    constexpr optional_integer() noexcept = default;

    template <std::integral T>
    constexpr optional_integer(T number) noexcept : value(static_cast<std::int64_t>(number)), given(true) {}
};

}  // namespace detail

/// How a `shake` trembles.
struct shake_options {
    float frequency = 25;  ///< How many random points it passes a second. A short shake passes at least four.
    float fade = 1;        ///< How much of its size it has lost by its end: from 0 or `false`, to 1 or `true`.
    detail::optional_integer seed{};  ///< One seed gives one motion. With none, each shake differs.
};

/// How a `punch` swings.
struct punch_options {
    float swings = 2.5F;  ///< How often it goes out, back past its rest, and to its rest again.
    float rebound = 1;    ///< How far it goes past its rest: 0 for not at all, and 1 for a free swing.
};

/// The type of `silent`.
struct silent_t {
    /// Explicit, so that `complete({})` is not silent by accident.
    explicit silent_t() = default;
};

/// Has `complete` run no `call` step.
inline constexpr silent_t silent{};

}  // namespace ez::inline EZ_DETAIL_VERSION
