// From one library's colour to another's.
#pragma once

#include <ez/detail/value/displacement.hpp>
#include <ez/value/color.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

/// Colours in data run from 0 to 1, and so fill the range of a colour made of bytes.
template <has_components T>
inline constexpr double data_scale = (kind_of<T>() == value_kind::color && std::same_as<scalar_of<T>, std::uint8_t>)
                                         ? 255
                                         : 1;

template <class T>
concept any_color = has_components<T> &&(kind_of<T>() == value_kind::color);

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

}  // namespace ez::inline EZ_DETAIL_VERSION
