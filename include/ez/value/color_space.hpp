// Blending colours in other spaces, by the rules of CSS Color 4.
#pragma once

#include <ez/value/color.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// A space to blend colours in.
enum class space : std::uint8_t {
    srgb,    ///< The stored numbers.
    linear,  ///< Light intensity.
    oklab,   ///< Even to the eye.
    oklch,   ///< Oklab by hue, the short way round.
    hsl,     ///< Hue the short way round, saturation and lightness.
};

/// Blends as CSS `color-mix` does, with premultiplied alpha. Exact at 0 and 1. A grey takes the other
/// colour's hue. The result is not clamped, and may leave [0, 1] in `oklab` and `oklch`.
[[nodiscard]] color mix(const color& a, const color& b, float t, space where = space::oklab) noexcept;

}  // namespace ez::inline EZ_DETAIL_VERSION
