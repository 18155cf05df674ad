// One number of the value at any place.
#pragma once

#include <ez/place/place.hpp>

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

/// A component that is written by reading the whole value and writing it back. It overlaps that as a member would.
template <place W, object Pick>
struct component_place {
    W whole;
};

template <place W, object Pick>
struct place_traits<component_place<W, Pick>> {
    using self = component_place<W, Pick>;
    using whole_type = value_at<W>;

    static auto read(self& where) {
        whole_type value = place_traits<W>::read(where.whole);
        if constexpr (picks_member<Pick, whole_type>) return *Pick::address_in(value);
        else return components_of(value)[Pick::index];
    }

    using value_type = decltype(read(std::declval<self&>()));

    static void write(self& where, const value_type& part) {
        whole_type value = place_traits<W>::read(where.whole);
        if constexpr (picks_member<Pick, whole_type>) {
            *Pick::address_in(value) = part;
        } else {
            component_array<whole_type> all = components_of(value);
            all[Pick::index] = part;
            set_components(value, all);
        }
        place_traits<W>::write(where.whole, value);
    }

    static std::uint64_t address(const self& where) noexcept {
        const std::uint64_t whole = place_traits<W>::address(where.whole);
        if constexpr (picks_member<Pick, whole_type>) {
            union unmade {
                unmade() {}   // NOLINT(modernize-use-equals-default): a default one may be deleted
                ~unmade() {}  // NOLINT(modernize-use-equals-default)
                whole_type value;
            } any;
            return whole + (key_of(Pick::address_in(any.value)) - key_of(&any));
        } else {
            return whole + Pick::index * sizeof(value_type);
        }
    }

    static bool is_null(const self& where) noexcept { return place_traits<W>::is_null(where.whole); }
    static bool find(self& where) requires may_vanish<W> { return place_traits<W>::find(where.whole); }
    static value_link*& links(const self& where) noexcept requires linked_place<W> {
        return place_traits<W>::links(where.whole);
    }
};

template <object Pick, place W>
auto component_at(W where) {
    if constexpr (!direct_place<W> || !picks_member<Pick, value_at<W>>) {
        return component_place<to_keep<W>, Pick>{std::move(where)};
    } else if constexpr (linked_place<W>) {
        const to_keep<W> whole{where};
        const auto member = component_at<Pick>(whole.get());
        return tracked_pointer<value_at<std::remove_const_t<decltype(member)>>>{whole, member};
    } else {
        return where != nullptr ? Pick::address_in(*where) : nullptr;
    }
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
