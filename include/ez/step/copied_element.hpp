// Whether the function of a stagger takes a copy of an object, which would be gone before its steps write to it.
#pragma once

#include <ez/step/parts.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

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
}  // namespace ez::inline EZ_DETAIL_VERSION
