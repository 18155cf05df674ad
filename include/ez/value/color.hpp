// Colours in sRGB.
#pragma once

#include <ez/value/lerp.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// An sRGB colour with straight alpha, each part from 0 to 1.
struct color {
    float r = 0;  ///< Red.
    float g = 0;  ///< Green.
    float b = 0;  ///< Blue.
    float a = 1;  ///< Opacity.

    /// Compares all four parts.
    friend constexpr bool operator==(const color&, const color&) noexcept = default;
};

namespace detail {

/// The progress of a colour's channels when its alpha has gone `t` of the way from `from` by
/// `change`. Blending them by it equals premultiplying, blending and dividing again.
EZ_DETAIL_INLINE constexpr float premultiplied_progress(float from, float change, float t) noexcept {
    const float alpha = from + change * t;
    if (change == 0) return t;
    if (alpha > 0) return (from + change) * t / alpha;
    return change < 0 ? 0 : 1;
}

}  // namespace detail

/// Blends colours in sRGB with premultiplied alpha, so that a transparent end lends no tint.
template <>
struct traits<color> {
    /// Unclamped, like every `lerp`.
    static constexpr color lerp(const color& a, const color& b, float t) noexcept {
        const float share = detail::premultiplied_progress(a.a, b.a - a.a, t);
        return {detail::blend_numbers(a.r, b.r, share), detail::blend_numbers(a.g, b.g, share),
                detail::blend_numbers(a.b, b.b, share), detail::blend_numbers(a.a, b.a, t)};
    }
};

}}  // namespace ez
