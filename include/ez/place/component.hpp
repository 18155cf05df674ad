// One number of the value at any place.
#pragma once

#include <ez/place/place.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// Picks a component by its number. Only one of a row has an address.
template <std::size_t Index>
struct numbered_component {
    static constexpr std::size_t index = Index;

    template <flat T>
    static scalar_of<T>* address_in(T& value) noexcept {
        if constexpr (gives_members<form_of<T>, T>) return form_of<T>::members(value)[Index];
        else return number_address(&value, Index);
    }
};

template <class Pick, class T>
concept picks_member = requires(T& value) {
    Pick::address_in(value);
};

/// A lens gets and sets a part of a value, and knows its offset. With `shares_bytes`, the part may be written there.
/// This one is for the number that `Pick` picks.
template <object T, object Pick>
struct number_lens {
    static constexpr bool shares_bytes = picks_member<Pick, T>;

    static auto get(T whole) {
        if constexpr (picks_member<Pick, T>) return *Pick::address_in(whole);
        else return components_of(whole)[Pick::index];
    }

    template <object Part>
    static void set(T& whole, const Part& part) {
        if constexpr (picks_member<Pick, T>) {
            *Pick::address_in(whole) = part;
        } else {
            component_array<T> all = components_of(whole);
            all[Pick::index] = part;
            set_components(whole, all);
        }
    }

    static std::uint64_t offset() noexcept {
        if constexpr (picks_member<Pick, T>) {
            unmade<T> any;
            return key_of(Pick::address_in(any.value)) - key_of(&any);
        } else {
            return Pick::index * sizeof(scalar_of<T>);
        }
    }
};

/// A part that is written by reading the whole value and writing it back. It overlaps that as a member would.
template <place W, object Lens>
struct part_place {
    W whole;
};

template <place W, object Lens>
struct place_traits<part_place<W, Lens>> {
    using self = part_place<W, Lens>;
    using value_type = decltype(Lens::get(std::declval<value_at<W>>()));
    static constexpr bool is_direct = direct_place<W> && Lens::shares_bytes;

    static value_type read(self& where) { return Lens::get(place_traits<W>::read(where.whole)); }

    static void write(self& where, const value_type& part) {
        value_at<W> value = place_traits<W>::read(where.whole);
        Lens::set(value, part);
        place_traits<W>::write(where.whole, value);
    }

    static std::uint64_t address(const self& where) noexcept {
        return place_traits<W>::address(where.whole) + Lens::offset();
    }

    static bool is_null(const self& where) noexcept { return place_traits<W>::is_null(where.whole); }
    static bool find(self& where) requires may_vanish<W> { return place_traits<W>::find(where.whole); }
    static value_link*& links(const self& where) noexcept requires linked_place<W> {
        return place_traits<W>::links(where.whole);
    }
};

template <object Pick, place W>
auto component_at(W where) {
    if constexpr (std::same_as<W, value_at<W>*> && direct_place<W> && picks_member<Pick, value_at<W>>)
        return where != nullptr ? Pick::address_in(*where) : nullptr;
    else return part_place<to_keep<W>, number_lens<value_at<W>, Pick>>{std::move(where)};
}

}  // namespace detail

/// The place of one component of the value at `where`: 0 for x or red, 1 for y or green, and so on. It shares that
/// value with other steps as a pointer to the member would.
template <std::size_t Index, place W>
[[nodiscard]] place auto component(W where) {
    using T = value_at<W>;
    if constexpr (requires { requires Index < detail::count_of<T> &&(detail::flat<T> || detail::needs_box<T>); }) {
        return detail::component_at<detail::numbered_component<Index>>(std::move(where));
    } else {
        static_assert(detail::never<W>,
                      "ez: this value has no such component. Count from 0: component<1>(where) is y.");
        return static_cast<float*>(nullptr);
    }
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
