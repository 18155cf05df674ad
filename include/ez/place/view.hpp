// Places that stand for the value at another place, seen in another way: as a rotation, a colour, or its red, green and
// blue alone.
#pragma once

#include <ez/detail/value/displacement.hpp>
#include <ez/place/component.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

template <class C>
concept has_alpha = (count_of<C> == 4) && (flat<C> || needs_box<C>);

/// The red, green and blue of a colour, in the order in which it keeps them.
template <has_alpha C>
struct channels_of {
    std::array<scalar_of<C>, 3> stored{};

    channels_of() = default;

    template <std::convertible_to<C> From>
    channels_of(const From& given) {
        const component_array<C> all = stored_numbers<C>(given);
        for (std::size_t i = 0; i < 3; ++i) stored[i] = all[first() + i];
    }

    static std::size_t first() noexcept { return stored_index<C>(3) == 0 ? 1 : 0; }
};

/// The type that a view is taken of. Any other stands for itself.
template <object T>
T whole_of(const T&);
template <object T, value_kind Kind>
T whole_of(const seen_as<T, Kind>&);
template <has_alpha C>
auto whole_of(const channels_of<C>&) -> decltype(detail::whole_of(std::declval<C>()));

template <object V>
using whole_type = decltype(detail::whole_of(std::declval<V>()));

/// Where the bytes of a view begin in that.
template <object V>
std::size_t offset_in_whole() noexcept {
    if constexpr (std::same_as<whole_type<V>, V> || !requires { V::first(); }) return 0;
    else return V::first() * sizeof(scalar_of<V>);
}

/// A lens for all of a colour but its alpha.
template <has_alpha C>
struct channels_lens {
    static constexpr bool shares_bytes = flat<C>;

    static channels_of<C> get(const C& whole) { return whole; }
    static std::size_t offset() noexcept { return offset_in_whole<channels_of<C>>(); }

    static void set(C& whole, const channels_of<C>& part) {
        component_array<C> all = stored_numbers(whole);
        for (std::size_t i = 0; i < 3; ++i) all[channels_of<C>::first() + i] = part.stored[i];
        store_numbers(whole, all);
    }
};

/// A lens for all of a value, as another kind.
template <object T, value_kind Kind>
struct kind_lens {
    static constexpr bool shares_bytes = flat<T>;

    static seen_as<T, Kind> get(const T& whole) { return whole; }
    static std::size_t offset() noexcept { return 0; }
    static void set(T& whole, const seen_as<T, Kind>& part) { whole = part.value; }
};

/// Four plain numbers become that kind. Any other value knows what it is, and its place stays as it is.
template <value_kind Kind, place W>
auto place_of_kind(W where) {
    if constexpr (may_be_seen_as<value_at<W>, Kind>)
        return part_place<to_keep<W>, kind_lens<value_at<W>, Kind>>{std::move(where)};
    else return where;
}

}  // namespace detail

/// @cond
template <detail::has_alpha C>
struct components<detail::channels_of<C>> {
    static constexpr auto members(detail::channels_of<C>& v) {
        return std::array{&v.stored[0], &v.stored[1], &v.stored[2]};
    }
};
/// @endcond

/// Makes four floats a quaternion, in the order x, y, z and w. Given a place, it gives a place for any step or binding.
/// Given a value, it gives one for `lerp`, keyframes, a path or a spring, which converts back to its own type.
template <detail::object T>
[[nodiscard]] auto as_rotation(T given) {
    if constexpr (place<T>) {
        static_assert(detail::may_be_seen_as<value_at<T>, value_kind::quaternion> || detail::quaternion<value_at<T>>,
                      "ez: as_rotation() takes the place of four floats: x, y, z and w.");
        return detail::place_of_kind<value_kind::quaternion>(std::move(given));
    } else {
        static_assert(detail::may_be_seen_as<T, value_kind::quaternion> || detail::quaternion<T>,
                      "ez: as_rotation() takes four floats, x, y, z and w, or their place, which is not const.");
        return detail::seen_as_if_plain<T, value_kind::quaternion>{given};
    }
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
