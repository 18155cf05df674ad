// The bodies of color_space.hpp.
#pragma once

#include <cmath>
#include <ez/value/angle.hpp>
#include <ez/value/color_space.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

/// In the polar spaces: lightness, then chroma or saturation, then hue in degrees.
using channels = std::array<double, 3>;
using channel_matrix = std::array<channels, 3>;

template <std::invocable<double> F>
channels each(const channels& c, F fn) noexcept {
    return {fn(c[0]), fn(c[1]), fn(c[2])};
}

inline channels product(const channel_matrix& m, const channels& c) noexcept {
    const auto dot = [&](const channels& r) { return r[0] * c[0] + r[1] * c[1] + r[2] * c[2]; };
    return {dot(m[0]), dot(m[1]), dot(m[2])};
}

inline double decode_srgb(double v) noexcept {
    return abs_of(v) <= 0.04045 ? v / 12.92 : std::copysign(std::pow((abs_of(v) + 0.055) / 1.055, 2.4), v);
}

inline double encode_srgb(double v) noexcept {
    return abs_of(v) <= 0.0031308 ? v * 12.92 : std::copysign(1.055 * std::pow(abs_of(v), 1 / 2.4) - 0.055, v);
}

// The matrices are those of Bjorn Ottosson's definition of Oklab.
inline channels linear_to_oklab(const channels& rgb) noexcept {
    constexpr channel_matrix to_cones{{{0.4122214708, 0.5363325363, 0.0514459929},
                                       {0.2119034982, 0.6806995451, 0.1073969566},
                                       {0.0883024619, 0.2817188376, 0.6299787005}}};
    constexpr channel_matrix to_lab{{{0.2104542553, 0.7936177850, -0.0040720468},
                                     {1.9779984951, -2.4285922050, 0.4505937099},
                                     {0.0259040371, 0.7827717662, -0.8086757660}}};
    return product(to_lab, each(product(to_cones, rgb), [](double v) { return std::cbrt(v); }));
}

inline channels oklab_to_linear(const channels& lab) noexcept {
    constexpr channel_matrix to_cones{
        {{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}}};
    constexpr channel_matrix to_rgb{{{4.0767416621, -3.3077115913, 0.2309699292},
                                     {-1.2684380046, 2.6097574011, -0.3413193965},
                                     {-0.0041960863, -0.7034186147, 1.7076147010}}};
    return product(to_rgb, each(product(to_cones, lab), [](double v) { return v * v * v; }));
}

inline channels srgb_to_hsl(const channels& c) noexcept {
    const double high = max_of(c[0], max_of(c[1], c[2]));
    const double low = min_of(c[0], min_of(c[1], c[2]));
    const double lightness = (high + low) / 2;
    const double room = min_of(lightness, 1 - lightness);
    if (high == low || room == 0) return {lightness, 0, 0};
    const std::size_t top = high == c[0] ? 0 : (high == c[1] ? 1 : 2);
    const double sixths = (c[(top + 1) % 3] - c[(top + 2) % 3]) / (high - low) + 2 * static_cast<double>(top);
    return {lightness, (high - lightness) / room, 60 * (sixths < 0 ? sixths + 6 : sixths)};
}

inline channels hsl_to_srgb(const channels& c) noexcept {
    const double reach = c[1] * min_of(c[0], 1 - c[0]);
    return each({0, 120, 240}, [&](double primary) {
        return c[0] + reach * clamped(3 - abs_of(short_way(primary, c[2], 360)) / 30, -1.0, 1.0);
    });
}

inline channels into_space(const color& from, space where) noexcept {
    const channels srgb{static_cast<double>(from.r), static_cast<double>(from.g), static_cast<double>(from.b)};
    if (where == space::hsl) return srgb_to_hsl(srgb);
    const channels light = each(srgb, decode_srgb);
    if (where == space::linear) return light;
    const channels lab = linear_to_oklab(light);
    if (where == space::oklab) return lab;
    const double hue = std::atan2(lab[2], lab[1]) * 180 / pi;
    return {lab[0], std::hypot(lab[1], lab[2]), hue < 0 ? hue + 360 : hue};
}

inline channels out_of_space(channels c, space where) noexcept {
    if (where == space::hsl) return hsl_to_srgb(c);
    if (where == space::oklch) c = {c[0], c[1] * std::cos(c[2] * pi / 180), c[1] * std::sin(c[2] * pi / 180)};
    return each(where == space::linear ? c : oklab_to_linear(c), encode_srgb);
}

}  // namespace detail

EZ_DETAIL_BODY color mix(const color& a, const color& b, float t, space where) noexcept {
    if (where == space::srgb || t == 0 || t == 1 || a == b) return ez::lerp(a, b, t);
    detail::channels from = detail::into_space(a, where);
    detail::channels to = detail::into_space(b, where);
    detail::channels blended = ez::lerp(from, to, detail::premultiplied_progress(a.a, b.a - a.a, t));
    if (where == space::hsl || where == space::oklch) {
        constexpr double grey = 1e-5;
        if (detail::abs_of(from[1]) < grey) from[2] = to[2];
        if (detail::abs_of(to[1]) < grey) to[2] = from[2];
        blended[2] = from[2] + detail::short_way(from[2], to[2], 360) * static_cast<double>(t);
    }
    const detail::channels srgb = detail::out_of_space(blended, where);
    return {static_cast<float>(srgb[0]), static_cast<float>(srgb[1]), static_cast<float>(srgb[2]),
            ez::lerp(a.a, b.a, t)};
}

}  // namespace ez::inline EZ_DETAIL_VERSION
