// Where the shortcuts find the position, scale, rotation, colour and alpha of an object.
#pragma once

#include <ez/step/ends.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Specialise this for an object whose parts the shortcuts do not find, with any of the static functions `position`,
/// `scale`, `rotation`, `color` and `alpha`. Each takes a `T&` and gives a reference or a place.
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

/// Whether a callable captures nothing, or nothing but this address.
template <object F>
bool captures_only(const F& fn, const volatile void* owner) noexcept {
    const volatile void* captured = nullptr;
    if constexpr (plain_bytes<F> && sizeof(F) == sizeof owner)
        std::memcpy(static_cast<void*>(&captured), static_cast<const void*>(&fn), sizeof owner);
    return captured == owner || std::is_empty_v<F>;
}

/// What `parts` gave for the part of this name, as a place.
template <class P>
requires object<std::remove_reference_t<P>>
auto as_place(P&& part, [[maybe_unused]] const volatile void* owner, [[maybe_unused]] const char* name) {
    using given = std::remove_cvref_t<P>;
    if constexpr (!place<given>) {
        return &part;
    } else if constexpr (!requires { detail_identity(part); }) {
        return given{std::forward<P>(part)};
    } else {
        // Such a property names the object and the part by itself, and a game may also use it directly.
        const bool names_itself =
            (detail_identity(part) & 1U) != 0 ||
            (sizeof(part.get) == sizeof owner && captures_only(part.get, owner) && captures_only(part.set, owner));
        if (names_itself) return given{std::forward<P>(part)};
        return given{key{owner, name}, std::forward<P>(part).get, std::forward<P>(part).set};
    }
}

EZ_DETAIL_ACCESSORS(position, Position);
EZ_DETAIL_ACCESSORS(pos, Pos);
EZ_DETAIL_ACCESSORS(center, Center);
EZ_DETAIL_ACCESSORS(scale, Scale);
EZ_DETAIL_ACCESSORS(rotation, Rotation);
EZ_DETAIL_ACCESSORS(orientation, Orientation);
EZ_DETAIL_ACCESSORS(fill_color, FillColor);
EZ_DETAIL_ACCESSORS(color, Color);
EZ_DETAIL_ACCESSORS(modulate, Modulate);
EZ_DETAIL_ACCESSORS(opacity, Opacity);

/// The first of these pairs of accessors that an object has. It is the same value as a property of those functions.
template <object A, object... Others, object T>
auto accessor_property([[maybe_unused]] T& owner, [[maybe_unused]] const char* name) {
    if constexpr (has_accessors<T, A>) {
        using V = accessed_value<A, T>;
        const auto name_of = [&](const auto& setter) {
            if constexpr (requires { setter.key_for(&owner); }) return setter.key_for(&owner);
            else return key{&owner, name};
        };
        return property(
            name_of(A::template setter<T, setter_match<T, V>>()), [&owner]() -> V { return A::get(owner); },
            [&owner](const V& value) { A::set(owner, value); });
    } else if constexpr (sizeof...(Others) > 0) {
        return accessor_property<Others...>(owner, name);
    } else {
        return not_found{};
    }
}

/// The value of a part that an object lacks. It takes any end, so that one error is all.
struct missing_part {
    template <object... Any>
    missing_part(const Any&... /*ignored*/) noexcept {}
};

/// Defines the struct `name_of_object`, which finds a part as the object has it.
#define EZ_DETAIL_PART(name, ...)                                                                                     \
    struct name##_of_object {                                                                                         \
        template <object T>                                                                                           \
        static auto find(T& owner) {                                                                                  \
            if constexpr (requires { parts<T>::name(owner); }) return as_place(parts<T>::name(owner), &owner, #name); \
            else if constexpr (requires { requires place<decltype(&(owner.name))>; }) return &owner.name;             \
            else return accessor_property<__VA_ARGS__>(owner, #name);                                                 \
        }                                                                                                             \
    }

EZ_DETAIL_PART(position, position_accessors, pos_accessors, center_accessors);
EZ_DETAIL_PART(scale, scale_accessors);
EZ_DETAIL_PART(rotation, rotation_accessors, orientation_accessors);
EZ_DETAIL_PART(color, fill_color_accessors, color_accessors, modulate_accessors);

#undef EZ_DETAIL_PART

using scale_part = scale_of_object;

/// A `translation` stands in only where there is no position.
struct position_part {
    template <object T>
    static auto find(T& owner) {
        if constexpr (was_found<decltype(position_of_object::find(owner))>) return position_of_object::find(owner);
        else if constexpr (requires { requires place<decltype(&(owner.translation))>; }) return &owner.translation;
        else return not_found{};
    }
};

struct rotation_part {
    template <object T>
    static auto find(T& owner) {
        if constexpr (!was_found<decltype(rotation_of_object::find(owner))>) return not_found{};
        else return place_of_kind<value_kind::quaternion>(rotation_of_object::find(owner));
    }
};

/// A bare colour is its own.
struct color_part {
    template <object T>
    static auto find(T& owner) {
        if constexpr (was_found<decltype(color_of_object::find(owner))>)
            return place_of_kind<value_kind::color>(color_of_object::find(owner));
        else if constexpr (requires { requires any_color<value_at<T*>>; })
            return place_of_kind<value_kind::color>(&owner);
        else return not_found{};
    }
};

/// All of the colour but its alpha.
struct tint_part {
    template <object T>
    static auto find(T& owner) {
        using W = decltype(color_part::find(owner));
        if constexpr (requires { requires has_alpha<value_at<W>>; })
            return part_place<to_keep<W>, channels_lens<value_at<W>>>{color_part::find(owner)};
        else if constexpr (requires { requires has_components<value_at<W>>; }) return color_part::find(owner);
        else return not_found{};
    }
};

/// Picks the member `a` of a colour that has no components, or `w` where a four-vector stands for one.
struct alpha_member {
    template <object C>
    requires requires(C& tint) { &tint.a; } || requires(C& tint) {
        &tint.w;
    }
    static auto* address_in(C& tint) noexcept {
        if constexpr (requires { &tint.a; }) return &tint.a;
        else return &tint.w;
    }
};

struct alpha_part {
    template <object T>
    static auto of_color([[maybe_unused]] T& owner) {
        using W = decltype(color_part::find(owner));
        if constexpr (requires {
                          requires count_of<value_at<W>>
                          == 4;
                      })
            return component_at<numbered_component<3>>(color_part::find(owner));
        else if constexpr (requires { requires picks_member<alpha_member, value_at<W>>; })
            return component_at<alpha_member>(color_part::find(owner));
        else return not_found{};
    }

    /// An object's own accessors for it go before its colour, unless that is a member or a part.
    template <object T>
    static auto find(T& owner) {
        constexpr bool names_color = requires { parts<T>::color(owner); }
        || requires { requires place<decltype(&(owner.color))>; };
        constexpr bool has_own = has_accessors<T, alpha_accessors> || has_accessors<T, opacity_accessors>;
        if constexpr (requires { parts<T>::alpha(owner); }) return as_place(parts<T>::alpha(owner), &owner, "alpha");
        else if constexpr (was_found<decltype(of_color(owner))> && (names_color || !has_own)) return of_color(owner);
        else if constexpr (requires { requires place<decltype(&(owner.alpha))>; }) return &owner.alpha;
        else return accessor_property<alpha_accessors, opacity_accessors>(owner, "alpha");
    }
};

template <object Part, object T>
auto part_of_object([[maybe_unused]] T& owner) {
    if constexpr (was_found<decltype(Part::find(owner))>) return Part::find(owner);
    else return static_cast<missing_part*>(nullptr);
}

template <class Part, class O>
using part_value = value_at<decltype(part_of_object<Part>(*object_of(std::declval<O&>())))>;

/// Whether the end of a `fade` on an integer may be a fraction of its range. A byte is not.
template <class End, class Alpha>
concept may_be_fraction = std::integral<Alpha> && number<End> && sizeof(End) > 2;

/// Whether the end of a `fade` counts in bytes. One that has been computed may be a little over 1.
template <object End>
constexpr bool counts_in_bytes([[maybe_unused]] const End& end) noexcept {
    if constexpr (number<End>) return !is_nan(end) && end >= 2;
    else return false;
}

template <object Alpha>
struct as_alpha {
    template <object End>
    auto operator()(End end) const {
        if constexpr (may_be_fraction<End, Alpha> || (std::floating_point<Alpha> && number<End>)) {
            const auto given = static_cast<double>(end);
            if (is_nan(given) || (std::integral<Alpha> && counts_in_bytes(end))) return given;
            return clamped(given, 0.0, 1.0) * opaque<Alpha>;
        } else {
            return end;
        }
    }
};

/// A speed has the unit of its end. An end of 0 or a computed one has either, so there a speed of 32 or more counts in
/// bytes.
template <object Alpha, object End, pace D>
D alpha_pace([[maybe_unused]] const End& end, D duration) noexcept {
    if constexpr (is_computed<End> && may_be_fraction<answer_of<End>, Alpha>) {
        return alpha_pace<Alpha>(0, duration);
    } else if constexpr (may_be_fraction<End, Alpha> && std::same_as<D, per_second>) {
        if (!counts_in_bytes(end) && (end > 0 || duration.speed < 32)) duration.speed *= opaque<Alpha>;
    }
    return duration;
}

/// An object that has this part.
template <class T, class Part>
concept object_with = was_found<decltype(Part::find(std::declval<T&>()))>;

template <class Part, class T>
using place_of_part = decltype(Part::find(std::declval<T&>()));

}  // namespace detail

/// @{
/// The place that `move`, `scale`, `rotate` or `color` writes in this object, for any other step to use.
template <detail::object_with<detail::position_part> T>
[[nodiscard]] detail::place_of_part<detail::position_part, T> position_of(T& object) {
    return detail::position_part::find(object);
}

template <detail::object_with<detail::scale_part> T>
[[nodiscard]] detail::place_of_part<detail::scale_part, T> scale_of(T& object) {
    return detail::scale_part::find(object);
}

template <detail::object_with<detail::rotation_part> T>
[[nodiscard]] detail::place_of_part<detail::rotation_part, T> rotation_of(T& object) {
    return detail::rotation_part::find(object);
}

template <detail::object_with<detail::color_part> T>
[[nodiscard]] detail::place_of_part<detail::color_part, T> color_of(T& object) {
    return detail::color_part::find(object);
}
/// @}

}}  // namespace ez
EZ_DETAIL_END_EXACT
