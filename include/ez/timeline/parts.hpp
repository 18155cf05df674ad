// Where the shortcuts find the position, scale, rotation, colour and alpha of an object.
#pragma once

#include <ez/timeline/places.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// Specialise this for an engine's object type, with any of the static functions `position`, `scale`,
/// `rotation`, `color` and `alpha`. Each takes a `T&` and gives a pointer, a reference or a `property`.
template <class T>
struct parts {};

namespace detail {

/// The object itself, whether it was given by reference, by pointer or by smart pointer.
template <object T>
constexpr auto* object_of(T& given) noexcept {
    if constexpr (std::is_pointer_v<T>) return given;
    else if constexpr (requires {
                           typename T::element_type;
                           given.get();
                       })
        return given.get();
    else return &given;
}

/// A property that is known by its object and its part, whatever it captures.
template <place W>
struct part_property {
    W inner;
    std::uint64_t address;
};

template <place W>
struct place_traits<part_property<W>> {
    using value_type = value_at<W>;

    static bool is_null(const part_property<W>& where) noexcept { return place_traits<W>::is_null(where.inner); }
    static std::uint64_t address(const part_property<W>& where) noexcept { return where.address; }
    static value_type read(part_property<W>& where) { return place_traits<W>::read(where.inner); }
    static void write(part_property<W>& where, const value_type& value) { place_traits<W>::write(where.inner, value); }
};

/// Whether a callable captures nothing, or nothing but this address.
template <object F>
bool captures_only(const F& fn, const volatile void* owner) noexcept {
    const volatile void* captured = nullptr;
    if constexpr (plain_bytes<F> && sizeof(F) == sizeof owner)
        std::memcpy(static_cast<void*>(&captured), static_cast<const void*>(&fn), sizeof owner);
    return captured == owner || std::is_empty_v<F>;
}

/// What `parts` gave for the part with this number, as a place.
template <class P>
requires object<std::remove_reference_t<P>>
auto as_place(P&& part, [[maybe_unused]] const volatile void* owner, [[maybe_unused]] std::uint64_t number) {
    using given = std::remove_cvref_t<P>;
    if constexpr (!place<given>) {
        return &part;
    } else if constexpr (std::is_pointer_v<given>) {
        return given{part};
    } else {
        // Such a property names the object and the part by itself, and a game may also use it directly.
        const bool names_itself =
            sizeof(part.get) == sizeof owner && captures_only(part.get, owner) && captures_only(part.set, owner);
        const std::uint64_t address =
            names_itself ? place_traits<given>::address(part) : made_up_address(scramble(key_of(owner)) + number);
        return part_property<given>{std::forward<P>(part), address};
    }
}

#define EZ_DETAIL_PART(name, number)                                                                                   \
    struct name##_part {                                                                                               \
        template <object T>                                                                                            \
        constexpr auto operator()(T& owner) const {                                                                    \
            if constexpr (requires { parts<T>::name(owner); }) return as_place(parts<T>::name(owner), &owner, number); \
            else if constexpr (requires { requires place<decltype(&(owner.name))>; }) return &owner.name;              \
            else                                                                                                       \
                static_assert(never<T>, "ez: this object has no member `" #name "`. Specialise ez::parts<T> for it."); \
        }                                                                                                              \
    }

EZ_DETAIL_PART(position, 1);
EZ_DETAIL_PART(scale, 2);
EZ_DETAIL_PART(rotation, 3);
EZ_DETAIL_PART(color, 4);

#undef EZ_DETAIL_PART

/// The member `a` of a colour, or `w` where a four-vector stands for one.
template <object C>
constexpr auto& alpha_in(C& tint) noexcept {
    if constexpr (requires { tint.a; }) return tint.a;
    else return tint.w;
}

/// The alpha of a colour that has no address. It overlaps that colour as a member would.
template <place W>
struct alpha_property {
    W whole;
};

template <place W>
struct place_traits<alpha_property<W>> {
    using value_type = std::remove_cvref_t<decltype(alpha_in(std::declval<value_at<W>&>()))>;

    static bool is_null(const alpha_property<W>& where) noexcept { return place_traits<W>::is_null(where.whole); }

    static std::uint64_t address(const alpha_property<W>& where) noexcept {
        union unmade {
            unmade() {}   // NOLINT(modernize-use-equals-default): a default one may be deleted
            ~unmade() {}  // NOLINT(modernize-use-equals-default)
            value_at<W> tint;
        } any;
        return place_traits<W>::address(where.whole) + (key_of(&alpha_in(any.tint)) - key_of(&any));
    }

    static value_type read(alpha_property<W>& where) {
        value_at<W> tint = place_traits<W>::read(where.whole);
        return alpha_in(tint);
    }

    static void write(alpha_property<W>& where, const value_type& alpha) {
        value_at<W> tint = place_traits<W>::read(where.whole);
        alpha_in(tint) = alpha;
        place_traits<W>::write(where.whole, tint);
    }
};

struct alpha_part {
    template <object T>
    constexpr auto operator()(T& owner) const {
        if constexpr (requires { parts<T>::alpha(owner); }) {
            return as_place(parts<T>::alpha(owner), &owner, 5);
        } else if constexpr (std::is_pointer_v<decltype(color_part{}(owner))>) {
            return &alpha_in(*color_part{}(owner));
        } else {
            return alpha_property<decltype(color_part{}(owner))>{color_part{}(owner)};
        }
    }
};

template <class Part, class O>
using part_value = value_at<decltype(Part{}(*object_of(std::declval<O&>())))>;

}  // namespace detail
}  // namespace ez::inline EZ_DETAIL_VERSION
