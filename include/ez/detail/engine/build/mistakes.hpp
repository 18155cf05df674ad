// Tells which mistake a call of a step makes, so that the build stops with one line in place of a list of candidates.
#pragma once

#include <ez/detail/engine/build/arguments.hpp>
#include <ez/step/options.hpp>
#include <ez/step/parts.hpp>
#include <ez/step/velocity.hpp>
#include <ez/value/spring_params.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

enum class mistake : std::uint8_t {
    none,
    no_address,
    whole_object,
    temporary,
    no_duration,
    easing_first,
    unwanted_duration,
    easing_as_text,
    unwanted_easing,
    bad_last_argument,
    loose_numbers,
    one_number,
    not_a_rotation,
    plain_floats,
    other_angle,
    other_color,
    not_yet_known,
    bad_end,
};

// What a step takes after its end.

template <class D = void, class Curve = linear_curve, class... More>
constexpr mistake mistake_in_eased() noexcept {
    if constexpr (!pace<D>) return pace<Curve> && easing_function<D> ? mistake::easing_first : mistake::no_duration;
    else if constexpr (std::convertible_to<Curve, std::string_view>) return mistake::easing_as_text;
    else return easing_function<Curve> && sizeof...(More) == 0 ? mistake::none : mistake::bad_last_argument;
}

/// `Options` is `int` for a count. A shake may take a seed in place of its own.
template <object Options, class Given = Options, class... More>
constexpr mistake mistake_in_options() noexcept {
    constexpr bool takes_integer = std::integral<Options> || std::same_as<Options, shake_options>;
    constexpr bool fits = std::integral<Given> ? takes_integer : !number<Given> && std::convertible_to<Given, Options>;
    constexpr bool takes_velocity = std::same_as<Options, spring_params> && (std::same_as<More, velocity> && ...);
    if constexpr (takes_velocity && std::same_as<Given, velocity> && sizeof...(More) == 0) return mistake::none;
    else if constexpr (fits && sizeof...(More) <= (takes_velocity ? 1 : 0)) return mistake::none;
    else if constexpr (std::same_as<Options, spring_params> && time_span<Given>) return mistake::unwanted_duration;
    else return easing_function<Given> ? mistake::unwanted_easing : mistake::bad_last_argument;
}

template <object Options, class D = void, class... Rest>
constexpr mistake mistake_in_timed() noexcept {
    if constexpr (!time_span<D>) return mistake::no_duration;
    else return mistake_in_options<Options, Rest...>();
}

/// What a step takes as its end, besides a value of the type that it moves.
enum class end_kind : std::uint8_t { value, scale, delta, size };

template <end_kind Kind, class End, class T>
concept fits_as = end_for<End, T> ||(Kind == end_kind::scale && scale_for<End, T>) ||
                  (Kind == end_kind::delta && delta_for<End, T>) || (Kind == end_kind::size && size_for<End, T>);

/// For an end that does not fit.
template <class End, object T>
constexpr mistake mistake_in_end() noexcept {
    if constexpr (callable<End> || (std::is_pointer_v<End> && !std::convertible_to<End, std::string_view>))
        return mistake::not_yet_known;
    else if constexpr (quaternion<T>) return mistake::not_a_rotation;
    else if constexpr (std::same_as<End, turn>) return mistake::plain_floats;
    else if constexpr (number<End> && has_components<T>) return mistake::one_number;
    else if constexpr (angular<End>) return mistake::other_angle;
    else return kind_of<whole_type<T>>() == value_kind::color ? mistake::other_color : mistake::bad_end;
}

/// An argument whose address would have been a place.
template <class Target>
concept tweenable_variable = std::is_lvalue_reference_v<Target> && place < std::remove_reference_t<Target>
* > &&(value_size<std::remove_cvref_t<Target>>() > 0);

/// The arguments of a step. `Part` is void for a step on a place, and `Options` for one that takes an easing.
template <class Part, end_kind Kind = end_kind::value, class Options = void>
struct call_shape {
    template <class Target, class End, class... Rest>
    static constexpr mistake find() noexcept {
        if constexpr (std::is_void_v<Part> && !place<std::decay_t<Target>>)
            return tweenable_variable<Target> ? mistake::no_address : mistake::whole_object;
        else if constexpr (std::is_void_v<Part>) return on<value_at<std::decay_t<Target>>, End, Rest...>();
        else if constexpr (!held<Target>) return mistake::temporary;
        else return on<part_value<Part, Target>, End, Rest...>();
    }

    /// An end in braces is `anything`, and is left to the step itself.
    template <object T, class End, class... Rest>
    static constexpr mistake on() noexcept {
        constexpr bool lacks_numbers = number<answer_of<End>> && !end_for<End, T> && has_components<T>;
        constexpr mistake later = after_end<Rest...>();
        if (later == mistake::bad_last_argument && lacks_numbers) return mistake::loose_numbers;
        if (later != mistake::none || fits_as<Kind, End, T> || std::same_as<End, anything>) return later;
        return mistake_in_end<answer_of<End>, T>();
    }

    static constexpr bool has_duration = !std::same_as<Options, spring_params>;

    template <class... Rest>
    static constexpr mistake after_end() noexcept {
        if constexpr (std::is_void_v<Options>) return mistake_in_eased<Rest...>();
        else if constexpr (std::same_as<Options, spring_params>) return mistake_in_options<Options, Rest...>();
        else return mistake_in_timed<Options, Rest...>();
    }
};

/// Stops the build for the mistakes whose cure is the same in every step.
template <mistake Made, class... Arguments>
constexpr void explain() noexcept {
    using enum mistake;
    static_assert(Made != whole_object,
                  "ez: this step takes the address of a variable that is not const. For a part of an object, pass "
                  "ez::position_of(object) or the like.");
    static_assert(Made != temporary,
                  "ez: this object is a temporary, which is gone before the step writes to it. Pass a named object, or "
                  "a pointer to one.");
    static_assert(Made != unwanted_duration,
                  "ez: a spring has no duration. For its pace, pass ez::spring_params::from(seconds).");
    static_assert(Made != easing_as_text,
                  "ez: an easing is not a text. Write ez::ease::out_quad, or read one with ez::parse_easing.");
    static_assert(Made != unwanted_easing, "ez: this step has a curve of its own, and takes no easing.");
    static_assert(Made != loose_numbers, "ez: the numbers of a vector or a colour go in braces: {x, y}, seconds.");
    static_assert(
        Made != one_number,
        "ez: this value is more than one number. Give them all in braces, as {x, y}, or move one of them with "
        "ez::component<0>(place).");
    static_assert(
        Made != not_a_rotation,
        "ez: this value is a quaternion. Give another as an end, or ez::turn{axis, ez::degrees{90}} as a size.");
    static_assert(Made != plain_floats,
                  "ez: only a quaternion takes a turn. For four floats, pass ez::as_rotation(place).");
    static_assert(Made != other_angle,
                  "ez: this value is not of that type of angle. Give a plain number, or an angle of its own type.");
    static_assert(Made != other_color,
                  "ez: this colour is of another type. ez::color_cast converts one, and ez::parse_color reads a text.");
    static_assert(Made != not_yet_known,
                  "ez: an end is a value. To read it later, write ez::follow(&x) or ez::computed(fn).");
    static_assert(
        Made != bad_end,
        "ez: the end is of another type than the value that it is for. Convert it, or give its numbers in braces.");
}

template <object Part, object T>
constexpr void explain_missing_part() noexcept {
    if constexpr (std::same_as<Part, alpha_part> && object_with<T, color_part>)
        static_assert(never<T>, "ez: this colour has no alpha. Give it a fourth number, or give its object an alpha.");
    else if constexpr (!std::is_const_v<T> && !transform_struct<T> && value_size<T>() > 0)
        static_assert(never<T>, "ez: this is a value, and no object with parts. Write to(&value, end, seconds).");
    else
        static_assert(never<T>,
                      "ez: this object is const, or has no member and no accessors for that part. Specialise "
                      "ez::parts<T> for it.");
}

template <class Part, class T>
concept is_packed_color = (std::same_as<Part, color_part> ||
                           std::same_as<Part, tint_part>)&&std::integral<value_at<place_of_part<Part, T>>> &&
                          sizeof(value_at<place_of_part<Part, T>>) >= 4;

// Whether the function of a stagger takes a copy of an object, which would be gone before its steps write to it.

/// The declared type of a member that is a value, where a handle would have a pointer or a reference.
template <class Member>
concept held_value = object<Member> && !std::is_const_v<Member> && value_size<Member>() > 0;

/// A setter that is const writes somewhere else, as that of a handle does.
template <class T, class... Accessors>
concept sets_itself = ((has_accessors<T, Accessors> && !has_accessors<const T, Accessors>) || ...);

template <class T>
concept holds_a_part =
    held_value<decltype(T::position)> || held_value<decltype(T::translation)> || held_value<decltype(T::scale)> ||
    held_value<decltype(T::rotation)> || held_value<decltype(T::color)> || held_value<decltype(T::alpha)> ||
    sets_itself<T, position_accessors, pos_accessors, center_accessors, scale_accessors, rotation_accessors,
                orientation_accessors, fill_color_accessors, color_accessors, modulate_accessors, alpha_accessors,
                opacity_accessors>;

/// A type that steps write into. A plain value is left out, since it may as well be the end of a step.
template <class T>
concept written_into = std::is_class_v<T> &&
    (is_animated<T> || (holds_a_part<T> && (transform_struct<T> || !blendable<T>)));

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

}}}  // namespace ez::detail

/// An overload of a step for the calls that are wrong. `example` is its right arguments, `ends` is one of the two
/// macros below, and the rest are the arguments of its `call_shape`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EZ_DETAIL_MISTAKES(name, example, ends, ...)                                                                   \
    template <class Target, class End = detail::anything, class... Rest,                                               \
              detail::mistake Made = detail::call_shape<__VA_ARGS__>::template find<Target, End, Rest...>()>           \
    requires(Made != detail::mistake::none) sequence name(Target&&, End ends(), Rest...)                               \
    const {                                                                                                            \
        using enum detail::mistake;                                                                                    \
        static_assert(Made != no_address, "ez: pass the variable's address: " #name "(" example ").");                 \
        static_assert(Made != no_duration, "ez: " #name "() needs a duration after its end: " #name "(" example ")."); \
        static_assert(Made != easing_first, "ez: the duration comes before the easing: " #name "(" example ").");      \
        static_assert(Made != bad_last_argument, "ez: the last argument does not fit: " #name "(" example ").");       \
        detail::explain<Made, Target, End, Rest...>();                                                                 \
        return *this;                                                                                                  \
    }                                                                                                                  \
    template <class Target, pace D, std::same_as<detail::anything> Braces = detail::anything, class... Rest>           \
    requires detail::call_shape<__VA_ARGS__>::has_duration sequence name(Target&& ends(), D, Braces, Rest...)          \
    const {                                                                                                            \
        static_assert(detail::never<Target>, "ez: the end comes before the duration: " #name "(" example ").");        \
        return *this;                                                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define EZ_DETAIL_ONE_END()
#define EZ_DETAIL_TWO_ENDS() , detail::anything
EZ_DETAIL_END_EXACT
