// Colours in sRGB.
#pragma once

#include <ez/value/lerp.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// An sRGB colour with straight alpha, each part from 0 to 1. It blends premultiplied, so a transparent end lends no
/// tint.
struct color {
    float r = 0;  ///< Red.
    float g = 0;  ///< Green.
    float b = 0;  ///< Blue.
    float a = 1;  ///< Opacity.

    /// Compares all four parts.
    friend constexpr bool operator==(const color&, const color&) noexcept = default;
};

}}  // namespace ez
EZ_DETAIL_END_EXACT
