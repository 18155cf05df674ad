// The position, scale, rotation, colour and alpha of an object, as bound values.
#pragma once

#include <ez/detail/graph/bound_places.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::array<std::string_view, 5> object_part_names{"position", "scale", "rotation", "color", "alpha"};

/// In the order of their names. A part that the object lacks is null.
using object_parts = std::array<bound_value*, 5>;

template <class T, class Part>
concept has_bindable = object_with<T, Part> && bindable<value_at<place_of_part<Part, T>>>;

template <class T>
concept has_bindable_part = has_bindable<T, position_part> || has_bindable<T, scale_part> ||
    has_bindable<T, rotation_part> || has_bindable<T, color_part> || has_bindable<T, alpha_part>;

/// An object that outlives the call, or a pointer to one, with some part that data can drive.
template <class O>
concept held_parts = held<O> && has_bindable_part<std::remove_pointer_t<decltype(object_of(std::declval<O&>()))>>;

template <object Part, object T>
auto bound_part([[maybe_unused]] T* owner) {
    if constexpr (has_bindable<T, Part>) {
        using W = place_of_part<Part, T>;
        std::optional<bound_place<to_keep<W>>> made;
        if (owner == nullptr) return made;
        W where = Part::find(*owner);
        if (place_traits<W>::is_null(where) || !find_value(where)) return made;
        const value_at<W> found = place_traits<W>::read(where);
        made.emplace(std::move(where), found);
        made->travels = !std::same_as<Part, color_part> && !std::same_as<Part, alpha_part>;
        if constexpr (std::same_as<Part, alpha_part> && std::integral<value_at<W>>) made->count_in(opaque<value_at<W>>);
        return made;
    } else {
        return std::optional<bound_value>{};
    }
}

/// Calls `fn(parts)`. They lie on the stack, so that a clip plays on an object with no allocation.
template <class O, callable<const object_parts&> F>
requires held_parts<O&>
void with_bound_parts(O& object, F fn) {
    auto* owner = object_of(object);
    const auto call = [&](auto... part) { fn(object_parts{(part ? &*part : nullptr)...}); };
    call(bound_part<position_part>(owner), bound_part<scale_part>(owner), bound_part<rotation_part>(owner),
         bound_part<color_part>(owner), bound_part<alpha_part>(owner));
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
