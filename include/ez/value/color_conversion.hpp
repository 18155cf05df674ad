// Colours of other libraries, in other spaces, and from text.
#pragma once

#include <ez/core/result.hpp>
#include <ez/detail/value/displacement.hpp>
#include <ez/value/color.hpp>
#include <string_view>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// Colours in data run from 0 to 1, and so fill the range of a colour made of bytes.
template <has_components T>
inline constexpr double data_scale = any_color<T>&& std::same_as<scalar_of<T>, std::uint8_t> ? 255 : 1;

}  // namespace detail

/// The same colour as another type, such as `sf::Color`. Bytes run from 0 to 255 and are clamped, and all else from 0
/// to 1. A colour with no alpha is opaque.
template <detail::any_color To, detail::any_color From>
requires std::default_initializable<To>
[[nodiscard]] To color_cast(const From& from) {
    const detail::component_array<From> given = detail::components_of(from);
    detail::component_array<To> parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const double part = i < given.size() ? static_cast<double>(given[i]) / detail::data_scale<From> : 1;
        parts[i] = detail::shifted(detail::scalar_of<To>{0}, part * detail::data_scale<To>);
    }
    To made{};
    detail::set_components(made, parts);
    return made;
}

// Blending colours in other spaces, by the rules of CSS Color 4.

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

// Colours from text.

/// Reads a colour as CSS Color 4 writes it: `#rrggbb` and its kin, a name, `rgb()`, `hsl()`, `hwb()`, `lab()`, `lch()`,
/// `oklab()`, `oklch()` or `color()`. Also reads `rrggbb` and `0xrrggbb`. One outside sRGB is not clamped.
result<color> parse_color(std::string_view text);

namespace detail {

/// `parse_color`, with no call named in the error.
result<color> read_color(std::string_view text);

}  // namespace detail

}}  // namespace ez
EZ_DETAIL_END_EXACT
