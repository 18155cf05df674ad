// Where the shortcuts find the position, scale, rotation, colour and alpha of an object.
#pragma once

#include <ez/step/ends.hpp>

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

#define EZ_DETAIL_PART(name, ...)                                                                                     \
    struct name##_part {                                                                                              \
        template <object T>                                                                                           \
        static auto find(T& owner) {                                                                                  \
            if constexpr (requires { parts<T>::name(owner); }) return as_place(parts<T>::name(owner), &owner, #name); \
            else if constexpr (requires { requires place<decltype(&(owner.name))>; }) return &owner.name;             \
            else return accessor_property<__VA_ARGS__>(owner, #name);                                                 \
        }                                                                                                             \
    }

EZ_DETAIL_PART(position, position_accessors, pos_accessors);
EZ_DETAIL_PART(scale, scale_accessors);
EZ_DETAIL_PART(rotation, rotation_accessors, orientation_accessors);
EZ_DETAIL_PART(color, fill_color_accessors, color_accessors, modulate_accessors);

#undef EZ_DETAIL_PART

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

/// What an integer alpha holds when it is opaque.
template <object Alpha>
inline constexpr double opaque = std::same_as<Alpha, std::uint16_t> ? 65535 : 255;

/// Whether the end of a `fade` may be a fraction of that. A byte is not.
template <class End, class Alpha>
concept may_be_fraction = std::integral<Alpha> && number<End> && sizeof(End) > 2;

template <object Alpha>
struct as_alpha {
    template <object End>
    auto operator()(End end) const {
        if constexpr (may_be_fraction<End, Alpha>) return static_cast<double>(end) * (end <= 1 ? opaque<Alpha> : 1);
        else return end;
    }
};

/// A speed has the unit of its end. An end of 0 or a computed one has either, so there a speed of 32 or more counts in
/// bytes.
template <object Alpha, object End, pace D>
D alpha_pace([[maybe_unused]] const End& end, D duration) noexcept {
    if constexpr (is_computed<End> && may_be_fraction<answer_of<End>, Alpha>) {
        return alpha_pace<Alpha>(0, duration);
    } else if constexpr (may_be_fraction<End, Alpha> && std::same_as<D, per_second>) {
        if (end <= 1 && (end > 0 || duration.speed < 32)) duration.speed *= opaque<Alpha>;
    }
    return duration;
}

/// An object that has this part.
template <class T, class Part>
concept object_with = was_found<decltype(Part::find(std::declval<T&>()))>;

template <class Part, class T>
using part_place = decltype(Part::find(std::declval<T&>()));

}  // namespace detail

/// @{
/// The place that `move`, `scale`, `rotate` or `color` writes in this object, for any other step to use.
template <detail::object_with<detail::position_part> T>
[[nodiscard]] detail::part_place<detail::position_part, T> position_of(T& object) {
    return detail::position_part::find(object);
}

template <detail::object_with<detail::scale_part> T>
[[nodiscard]] detail::part_place<detail::scale_part, T> scale_of(T& object) {
    return detail::scale_part::find(object);
}

template <detail::object_with<detail::rotation_part> T>
[[nodiscard]] detail::part_place<detail::rotation_part, T> rotation_of(T& object) {
    return detail::rotation_part::find(object);
}

template <detail::object_with<detail::color_part> T>
[[nodiscard]] detail::part_place<detail::color_part, T> color_of(T& object) {
    return detail::color_part::find(object);
}
/// @}

// Whether the function of a stagger takes a copy of an object, which would be gone before its steps write to it.

class sequence;

namespace detail {

/// The declared type of a member that is a value, where a handle would have a pointer or a reference.
template <class Member>
concept held_value = object<Member> && !std::is_const_v<Member> && value_size<Member>() > 0;

/// A setter that is const writes somewhere else, as that of a handle does.
template <class T, class... Accessors>
concept sets_itself = ((has_accessors<T, Accessors> && !has_accessors<const T, Accessors>) || ...);

template <class T>
concept holds_a_part = held_value<decltype(T::position)> || held_value<decltype(T::scale)> ||
    held_value<decltype(T::rotation)> || held_value<decltype(T::color)> || held_value<decltype(T::alpha)> ||
    sets_itself<T, position_accessors, pos_accessors, scale_accessors, rotation_accessors, orientation_accessors,
                fill_color_accessors, color_accessors, modulate_accessors, alpha_accessors, opacity_accessors>;

/// A type that steps write into. A plain value is left out, since it may as well be the end of a step.
template <class T>
concept written_into = std::is_class_v<T> &&(is_animated<T> || (holds_a_part<T> && !blendable<T>));

template <class R, class Branch, class Element, class... Index>
std::type_identity<Element> element_parameter(R (*)(Branch, Element, Index...));
template <class R, object F, class Branch, class Element, class... Index>
std::type_identity<Element> element_parameter(R (F::*)(Branch, Element, Index...));
template <class R, object F, class Branch, class Element, class... Index>
std::type_identity<Element> element_parameter(R (F::*)(Branch, Element, Index...) const);

/// Whether a generic lambda can have these very parameters. `auto&` and `auto&&` cannot stand for an `Element`.
template <class F, class Branch, class Element, class... Index>
concept can_take = requires(F& fn, sequence& branch, Element& element, Index... index) {
    static_cast<decltype(fn(branch, element, index...)) (F::*)(Branch, Element, Index...) const>(&F::operator());
};

template <class F, class Element, class... Index>
concept copies_as_auto = can_take<F, sequence, Element, Index...> || can_take<F, const sequence&, Element, Index...>;

/// Const elements are only there to be read.
template <object F, class Range>
constexpr bool copies_its_target() noexcept {
    using element = std::remove_reference_t<decltype(*std::begin(std::declval<Range&>()))>;
    if constexpr (std::is_const_v<element>) return false;
    else if constexpr (requires(F fn) { detail::element_parameter(fn); })
        return written_into<typename decltype(detail::element_parameter(std::declval<F>()))::type>;
    else if constexpr (requires { detail::element_parameter(&F::operator()); })
        return written_into<typename decltype(detail::element_parameter(&F::operator()))::type>;
    else if constexpr (written_into<element>)
        return copies_as_auto<F, element> || copies_as_auto<F, element, std::size_t> || copies_as_auto<F, element, int>;
    else return false;
}

}  // namespace detail

}}  // namespace ez
