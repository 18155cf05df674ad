// Blending two values of any type.
#pragma once

#include <ez/detail/value/rotation.hpp>
#include <ez/easing/named.hpp>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

template <object T>
constexpr bool can_blend() noexcept;

template <object T, auto Member>
using member_type = std::remove_cvref_t<decltype(std::declval<T&>().*Member)>;

template <transform_struct T>
constexpr bool transform_blends() noexcept {
    bool all =
        can_blend<member_type<T, translation_member<T>()>>() && can_blend<member_type<T, rotation_member<T>()>>();
    if constexpr (size_of_scale<T>() > 0) all = all && can_blend<member_type<T, scale_member<T>()>>();
    return all;
}

template <object T>
constexpr bool can_blend() noexcept {
    if constexpr (has_traits<T> || has_components<T>) {
        return true;
    } else if constexpr (transform_struct<T>) {
        return transform_blends<T>();
    } else if constexpr (blends_itself<T> || has_operators<T>) {
        return true;
    } else if constexpr (requires(T & list) {
                             std::tuple_size<T>::value;
                             list.data();
                         }) {
        return can_blend<typename T::value_type>();
    } else if constexpr (tuple_like<T>) {
        return []<std::size_t... I>(std::index_sequence<I...>) {
            return (can_blend<std::tuple_element_t<I, T>>() && ...);
        }
        (std::make_index_sequence<std::tuple_size<T>::value>{});
    } else {
        return false;
    }
}

/// Gives `can_blend`, and if that is false stops the build with the cure.
template <object T>
constexpr bool require_blend() noexcept {
    if constexpr (can_blend<T>()) return true;
    else if constexpr (std::same_as<T, bool> || std::is_enum_v<T>)
        static_assert(never<T>, "ez: a bool or an enum has no values between two others. Write set(&x, value).");
    else if constexpr (holds_a_turn<T>)
        static_assert(
            never<T>,
            "ez: a matrix or a transform would collapse if it were blended number by number. Tween its translation, "
            "rotation and scale, or specialise ez::traits<T> with static T lerp(const T&, const T&, float). "
            "For glm::mat4, include <ez/glm.hpp>.");
    else if constexpr (scales_by_integers_only<T>)
        static_assert(never<T>,
                      "ez: this type's * takes only integers. Specialise ez::components<T> to give its numbers.");
    else
        static_assert(
            never<T>,
            "ez cannot blend this type. Specialise ez::traits<T> with static T lerp(const T&, const T&, float), "
            "or ez::components<T> to give its numbers.");
    return false;
}

/// Whether each number of a `T` moves in a straight line by itself.
template <object T>
constexpr bool blends_linearly() noexcept {
    if constexpr (!flat<T> || has_traits<T> || quaternion<T> || angular<T> || translucent<T>) return false;
    else if constexpr (!has_form<T> && requires { typename T::value_type; })
        return blends_linearly<typename T::value_type>();
    else return true;
}

template <number T, std::floating_point P>
EZ_DETAIL_INLINE constexpr T blend_numbers(T a, T b, P t) noexcept {
    if constexpr (std::floating_point<T>) {
        const auto share = static_cast<T>(t);
        const T gap = b - a;
        if (EZ_DETAIL_LIKELY(is_finite(gap))) return a + gap * share;
        return a == b ? a : a * (1 - share) + b * share;
    } else {
        // From the nearer end, where a 64-bit gap that a double cannot hold matters least.
        const auto share = static_cast<double>(t);
        const bool early = share < 0.5;
        return shifted(early ? a : b, difference(a, b) * (early ? share : share - 1));
    }
}

/// The progress of a colour's channels when its alpha has gone `t` of the way from `from` by `change`. Blending them by
/// it equals premultiplying, blending and dividing again. Past an end, where that would divide by ever less, it goes no
/// further than `t`.
template <std::floating_point P>
EZ_DETAIL_INLINE constexpr P premultiplied_progress(P from, P change, P t) noexcept {
    const P alpha = from + change * t;
    if (change == 0) return t;
    if (from == 0 || from + change == 0) return from == 0 ? 1 : 0;
    return alpha > 0 ? clamped((from + change) * t / alpha, min_of(t, P{0}), max_of(t, P{1})) : t;
}

template <object T, std::floating_point P>
constexpr T blend(const T& a, const T& b, P t);

template <has_form T, std::floating_point P, std::size_t... I>
EZ_DETAIL_INLINE constexpr T blend_components(const T& a, const T& b, P t, std::index_sequence<I...> /*all*/) {
    const component_array<T> from = components_of(a);
    const component_array<T> to = components_of(b);
    P share = t;
    if constexpr (translucent<T>)
        share = premultiplied_progress(static_cast<P>(from[3]), static_cast<P>(to[3]) - static_cast<P>(from[3]), t);
    T out = a;
    // Accessors need not give back the very value that they were read from.
    if (flat<T> || ((from[I] != to[I]) || ...))
        set_components(out, {blend_numbers(from[I], to[I], I < 3 ? share : t)...});
    return out;
}

template <angular T>
constexpr T blend_angles(T a, const T& b, double t) {
    const auto from = static_cast<double>(components_of(a)[0]);
    const double way = short_way(from, static_cast<double>(components_of(b)[0]), circle_of<T>);
    if (way != 0) set_components(a, {static_cast<scalar_of<T>>(from + way * t)});
    return a;
}

template <transform_struct T, std::floating_point P>
constexpr T blend_transforms(T a, const T& b, P t) {
    constexpr auto shift = translation_member<T>();
    constexpr auto turn = rotation_member<T>();
    a.*shift = blend(a.*shift, b.*shift, t);
    a.*turn = blend<seen_as_if_plain<member_type<T, turn>, value_kind::quaternion>>(a.*turn, b.*turn, t);
    if constexpr (size_of_scale<T>() > 0) a.*scale_member<T>() = blend(a.*scale_member<T>(), b.*scale_member<T>(), t);
    return a;
}

template <tuple_like T, std::floating_point P>
constexpr T blend_elements(const T& a, const T& b, P t) {
    T out = a;
    if constexpr (requires { a.data(); }) {
        for (std::size_t i = 0; i < a.size(); ++i) out[i] = blend(a[i], b[i], t);
    } else {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            using std::get;
            ((get<I>(out) = blend(get<I>(a), get<I>(b), t)), ...);
        }
        (std::make_index_sequence<std::tuple_size<T>::value>{});
    }
    return out;
}

/// `blend` by its formula alone, which may miss `b` by a rounding error.
template <object T, std::floating_point P>
EZ_DETAIL_INLINE constexpr T blend_by_formula(const T& a, const T& b, P t) {
    if constexpr (!require_blend<T>()) {
        return a;
    } else if constexpr (has_traits<T>) {
        return traits<T>::lerp(a, b, static_cast<float>(t));
    } else if constexpr (number<T>) {
        return blend_numbers(a, b, t);
    } else if constexpr (quaternion<T>) {
        return shortest_slerp(a, b, static_cast<double>(t));
    } else if constexpr (angular<T>) {
        return blend_angles(a, b, static_cast<double>(t));
    } else if constexpr (has_form<T>) {
        return blend_components(a, b, t, std::make_index_sequence<count_of<T>>{});
    } else if constexpr (transform_struct<T>) {
        return blend_transforms(a, b, t);
    } else if constexpr (blends_itself<T>) {
        return a == b ? a : a.interpolate_with(b, static_cast<float>(t));
    } else if constexpr (has_operators<T> && !flat<T>) {
        return static_cast<T>(a + (b - a) * static_cast<float>(t));
    } else {
        return blend_elements(a, b, t);
    }
}

template <object T, std::floating_point P>
constexpr T blend(const T& a, const T& b, P t) {
    if (t == 0) return a;
    if (t == 1) return b;
    return blend_by_formula(a, b, t);
}

/// The floating-point type in which numbers of these types are worked.
template <number... T>
using real_for = std::conditional_t<std::floating_point<std::common_type_t<T...>>, std::common_type_t<T...>, float>;

}  // namespace detail

/// A type that `lerp` can blend.
template <class T>
concept blendable = detail::object<T> && detail::can_blend<T>();

/// The value `t` of the way from `a` to `b`, unclamped. Exact at 0 and 1, and `a` when `a == b`.
/// Integers round to nearest and stop at the ends of their range.
template <detail::object T, detail::number P>
[[nodiscard]] constexpr T lerp(const T& a, const T& b, P t) {
    return detail::blend(a, b, static_cast<detail::real_for<P>>(t));
}

/// `lerp` between numbers of two types, in their common type.
template <detail::number A, detail::number B, detail::number P>
requires(!std::same_as<A, B>) [[nodiscard]] constexpr std::common_type_t<A, B> lerp(A a, B b, P t) {
    return ez::lerp(static_cast<std::common_type_t<A, B>>(a), static_cast<std::common_type_t<A, B>>(b), t);
}

/// `lerp` with `t` clamped to [0, 1].
template <detail::object A, detail::object B, detail::number P>
[[nodiscard]] constexpr std::common_type_t<A, B> lerp_clamped(const A& a, const B& b, P t) {
    return ez::lerp(a, b, detail::clamped(t, P{0}, P{1}));
}

/// Where `value` lies between `a` and `b`: 0 at `a`, 1 at `b`, unclamped. Gives 0 when `a == b`.
template <detail::number A, detail::number B, detail::number V>
[[nodiscard]] constexpr detail::real_for<A, B, V> inverse_lerp(A a, B b, V value) noexcept {
    const double whole = static_cast<double>(b) - static_cast<double>(a);
    return static_cast<detail::real_for<A, B, V>>(
        whole == 0 ? 0 : (static_cast<double>(value) - static_cast<double>(a)) / whole);
}

/// Maps `value` from the range `a` to `b` onto `c` to `d`, clamped, so that any number can drive a blend.
template <detail::number V, detail::number A, detail::number B, detail::object C, detail::object D,
          easing_function E = detail::linear_curve>
[[nodiscard]] constexpr std::common_type_t<C, D> remap(V value, A a, B b, const C& c, const D& d, E curve = {}) {
    const auto t = ez::inverse_lerp(a, b, value);
    if constexpr (std::same_as<E, detail::linear_curve>) return ez::lerp_clamped(c, d, t);
    else return ez::lerp(c, d, detail::eased(curve, detail::clamped(static_cast<float>(t), 0.0F, 1.0F)));
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
