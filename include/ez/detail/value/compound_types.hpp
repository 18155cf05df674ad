// Tells what a type is that has no components: a transform, a matrix, or anything with the operators of a vector.
// Each probe passes only values of the type itself and plain numbers. A list in braces or a stand-in for a number would
// have other libraries' templates made for types that they were never meant for.
#pragma once

#include <ez/detail/core/number.hpp>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Takes any argument, or a list of them in braces.
struct anything {
    template <class... Parts>
    anything(const Parts&... /*parts*/) noexcept {}
};

namespace rival_product {

/// It loses to a type's own `*` unless that converts its number further than this does. Then the call is ambiguous.
void operator*(anything, double);

template <class T, class Number>
concept takes = requires(const T& a, Number factor) {
    requires !std::is_void_v<decltype(a * factor)>;
};

}  // namespace rival_product

/// Whether its `*` would turn a fraction into an integer.
template <class T>
concept scales_by_integers_only = std::is_class_v<T> && rival_product::takes<T, int> && !rival_product::takes<T, float>;

/// Each of Eigen's vectors declares all that its matrices do.
template <class T>
concept declared_vector = (T::IsVectorAtCompileTime != 0);

/// A vector that multiplies number by number also divides so. A matrix or a quaternion seldom does.
template <class T>
concept divides = requires(const T& a, const T& b) {
    a / b;
};

namespace rival_functions {

// A library's template that takes any type is no sign. Beside these, a call of it is ambiguous, and it is never made.
template <class T>
void conjugate(const T&);
template <class T>
void Conjugate(const T&);  // NOLINT(readability-identifier-naming)
template <class T>
void slerp(const T&, const T&, float);
template <class T>
void slerp(const T&, const T&, double);
template <class T>
void Slerp(const T&, const T&, float);  // NOLINT(readability-identifier-naming)
template <class T>
void Slerp(const T&, const T&, double);  // NOLINT(readability-identifier-naming)

template <class T, class Share>
concept slerps = requires(const T& q, Share t) {
    { slerp(q, q, t) } -> std::same_as<T>;
}
|| requires(const T& q, Share t) {
    { Slerp(q, q, t) } -> std::same_as<T>;
};

template <class T>
concept conjugates = requires(const T& q) {
    { conjugate(q) } -> std::same_as<T>;
}
|| requires(const T& q) {
    { Conjugate(q) } -> std::same_as<T>;
};

}  // namespace rival_functions

/// Types that say they are rotations by having a conjugate or a slerp. An inverse is no sign, since some vectors
/// have one. Some have a free slerp too.
template <class T>
concept has_rotation_functions = requires(T& q) {
    q.conj();
}
|| requires(T& q) { q.conjugate(); }
|| requires(T& q) { q.Conjugate(); }
|| requires(T& q) { q.conjugated(); }
|| requires(T& q) { q.Conjugated(); }
|| requires(T& q) { q.getConjugate(); }
|| requires(T& q) { q.GetConjugate(); }
|| requires(T& q) { q.slerp(q, 0.0F); }
|| requires(T& q) { q.slerp(q, q, 0.0F); }
|| requires(T& q) { q.Slerp(q, 0.0F); }
|| requires(T& q) { q.Slerp(q, q, 0.0F); }
|| requires(T& q) { q.Slerp(0.0F, q, q); }
|| rival_functions::conjugates<T> ||
    (!divides<T> && (rival_functions::slerps<T, float> || rival_functions::slerps<T, double>));

template <class T>
concept has_rows_and_columns = requires(T& m) {
    requires number<std::remove_cvref_t<decltype(m[0][0])>>;
}
|| requires(T& m) { requires sizeof(m(0, 0)) * 4 < sizeof(T); }
|| requires(T& m) { requires std::is_array_v<decltype(T::m)> && sizeof(m.m) >= 6 * sizeof(float); }
|| requires(T& m) { requires sizeof(m.basis) >= 4 * sizeof(float); }
|| requires(T& m) { m.determinant(); }
|| requires(T& m) { m.Determinant(); };

template <class T>
concept multiplies_as_matrix = sizeof(T) >= 6 * sizeof(float) && requires(const T& m) {
    { m* m } -> std::convertible_to<T>;
}
&&!divides<T>;

template <class T>
concept matrix = std::is_class_v<T> && !declared_vector<T> && (has_rows_and_columns<T> || multiplies_as_matrix<T>);

// The members of a transform, under the names that libraries give them.

template <object T>
constexpr auto translation_member() noexcept {
    if constexpr (requires { &T::translation; }) return &T::translation;
    else if constexpr (requires { &T::position; }) return &T::position;
    else if constexpr (requires { &T::Translation; }) return &T::Translation;
    else if constexpr (requires { &T::Position; }) return &T::Position;
    else if constexpr (requires { &T::pos; }) return &T::pos;
    else if constexpr (requires { &T::p; }) return &T::p;
}

template <object T>
constexpr auto rotation_member() noexcept {
    if constexpr (requires { &T::rotation; }) return &T::rotation;
    else if constexpr (requires { &T::orientation; }) return &T::orientation;
    else if constexpr (requires { &T::Rotation; }) return &T::Rotation;
    else if constexpr (requires { &T::rot; }) return &T::rot;
    else if constexpr (requires { &T::q; }) return &T::q;
}

template <object T>
constexpr auto scale_member() noexcept {
    if constexpr (requires { &T::scale; }) return &T::scale;
    else if constexpr (requires { &T::Scale; }) return &T::Scale;
}

template <object T>
constexpr std::size_t size_of_scale() noexcept {
    if constexpr (requires(T & t) { sizeof(t.*scale_member<T>()); })
        return sizeof(std::declval<T&>().*scale_member<T>());
    else return 0;
}

/// A struct of a translation, a rotation, perhaps a scale, and nothing else.
template <class T>
concept transform_struct = std::is_class_v<T> && requires(T& t) {
    requires sizeof(t.*translation_member<T>()) + sizeof(t.*rotation_member<T>()) + size_of_scale<T>() == sizeof(T);
};

/// A type that would shrink or shear on its way through a turn, if each of its numbers went straight.
template <class T>
concept holds_a_turn = matrix<T> ||(std::is_class_v<T> && !declared_vector<T> && has_rotation_functions<T>) ||
                       requires(T& q) {
    q.dual;
}
|| requires(T& t) { requires sizeof(t.*rotation_member<T>()) >= 4 * sizeof(float); };

template <class T>
concept has_operators = std::is_class_v<T> && requires(const T& a, const T& b) {
    static_cast<T>(a + (b - a) * 0.0F);
} && !scales_by_integers_only<T> && !holds_a_turn<T>;

/// A transform that blends itself by translation, rotation and scale, as Godot's do.
template <class T>
concept blends_itself = requires(const T& a) {
    { a.interpolate_with(a, 0.0F) } -> std::same_as<T>;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
