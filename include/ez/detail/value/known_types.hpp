// Finds the components of a type that has no `ez::components`.
#pragma once

#include <ez/detail/core/math.hpp>
#include <ez/detail/value/compound_types.hpp>
#include <ez/value/traits.hpp>
#include <utility>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// What a search gives when it has found nothing.
struct not_found {};

template <class T>
concept was_found = !std::same_as<T, not_found>;

/// Defines the struct `name_accessors`. Its `setter<T>` is the address of the member function as a `Pointer`.
/// Asking what a type has makes none of its functions, since a `z()` may refuse to compile for two components.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EZ_DETAIL_ACCESSORS(name, Name)                                                                                \
    struct name##_accessors {                                                                                          \
        template <object T>                                                                                            \
        static auto getter(T& v) {                                                                                     \
            if constexpr (requires { v.get##Name(); }) return std::type_identity<decltype(v.get##Name())>{};           \
            else if constexpr (requires { v.get_##name(); }) return std::type_identity<decltype(v.get_##name())>{};    \
            else if constexpr (requires { v.Get##Name(); }) return std::type_identity<decltype(v.Get##Name())>{};      \
            else if constexpr (requires { v.name(); }) return std::type_identity<decltype(v.name())>{};                \
            else return std::type_identity<not_found>{};                                                               \
        }                                                                                                              \
        template <object T>                                                                                            \
        static constexpr decltype(auto) get(T& v) {                                                                    \
            if constexpr (requires { v.get##Name(); }) return v.get##Name();                                           \
            else if constexpr (requires { v.get_##name(); }) return v.get_##name();                                    \
            else if constexpr (requires { v.Get##Name(); }) return v.Get##Name();                                      \
            else return v.name();                                                                                      \
        }                                                                                                              \
        template <object T, object V>                                                                                  \
        requires(                                                                                                      \
            requires(T & v, const V& to) { v.set##Name(to); } || requires(T & v, const V& to) { v.set_##name(to); } || \
            requires(T & v, const V& to) { v.Set##Name(to); }) static constexpr void set(T& v, const V& to) {          \
            if constexpr (requires { v.set##Name(to); }) static_cast<void>(v.set##Name(to));                           \
            else if constexpr (requires { v.set_##name(to); }) static_cast<void>(v.set_##name(to));                    \
            else static_cast<void>(v.Set##Name(to));                                                                   \
        }                                                                                                              \
        template <object T, object Pointer>                                                                            \
        static auto setter() noexcept {                                                                                \
            if constexpr (requires { Pointer(&T::set##Name); }) return Pointer(&T::set##Name);                         \
            else if constexpr (requires { Pointer(&T::set_##name); }) return Pointer(&T::set_##name);                  \
            else if constexpr (requires { Pointer(&T::Set##Name); }) return Pointer(&T::Set##Name);                    \
            else return not_found{};                                                                                   \
        }                                                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

template <class A, class T>
using getter_result = typename decltype(A::getter(std::declval<T&>()))::type;

template <class A, class T>
using accessed_value = std::remove_cvref_t<getter_result<A, T>>;

/// Whether a `T` has both the getter and the setter that `A` names.
template <class T, class A>
concept has_accessors = was_found<accessed_value<A, T>> && requires(T& v, const accessed_value<A, T>& value) {
    A::set(v, value);
};

EZ_DETAIL_ACCESSORS(alpha, Alpha);

// Finds the components of a type that has no `ez::components`, by its members, its accessors or its `operator[]`.
// Each form that is found has the shape of that trait. A type that holds anything more is left alone.

/// Only if they fit into a `T` side by side, which tells members apart from their aliases in a union.
template <object T, number S, std::same_as<S>... Rest>
requires(!std::is_const_v<S> && sizeof(S) * (1 + sizeof...(Rest)) <= sizeof(T)) EZ_DETAIL_INLINE
    constexpr std::array<S*, 1 + sizeof...(Rest)> members_within(S* first, Rest*... rest) noexcept {
    return {first, rest...};
}

#define EZ_DETAIL_TRY(...) \
    if constexpr (requires { members_within<T>(__VA_ARGS__); }) return members_within<T>(__VA_ARGS__)
#define EZ_DETAIL_TRY_ARRAY(name) EZ_DETAIL_TRY(&v.name[0], &v.name[1], &v.name[2], &v.name[3])

template <object T>
EZ_DETAIL_INLINE constexpr auto named_members([[maybe_unused]] T& v) noexcept {
    EZ_DETAIL_TRY(&v.x, &v.y, &v.z, &v.w);
    else EZ_DETAIL_TRY(&v.x, &v.y, &v.z); else EZ_DETAIL_TRY(&v.x, &v.y, &v.w, &v.h);
    else EZ_DETAIL_TRY(&v.x, &v.y, &v.width, &v.height); else EZ_DETAIL_TRY(&v.x, &v.y);
    else EZ_DETAIL_TRY(&v.r, &v.g, &v.b, &v.a); else EZ_DETAIL_TRY(&v.r, &v.g, &v.b);
    else EZ_DETAIL_TRY(&v.X, &v.Y, &v.Z, &v.W); else EZ_DETAIL_TRY(&v.X, &v.Y, &v.Z);
    else EZ_DETAIL_TRY(&v.X, &v.Y, &v.Width, &v.Height); else EZ_DETAIL_TRY(&v.X, &v.Y);
    else EZ_DETAIL_TRY(&v.R, &v.G, &v.B, &v.A); else EZ_DETAIL_TRY(&v.R, &v.G, &v.B);
    else EZ_DETAIL_TRY(&v.left, &v.top, &v.width, &v.height); else EZ_DETAIL_TRY(&v.left, &v.top, &v.right, &v.bottom);
    else EZ_DETAIL_TRY(&v.width, &v.height); else EZ_DETAIL_TRY(&v.Width, &v.Height);
    else EZ_DETAIL_TRY(&v.Pitch, &v.Yaw, &v.Roll);
    else EZ_DETAIL_TRY(&v.position.x, &v.position.y, &v.size.x, &v.size.y);
    else EZ_DETAIL_TRY(&v.UpperLeftCorner.X, &v.UpperLeftCorner.Y, &v.LowerRightCorner.X, &v.LowerRightCorner.Y);
    else EZ_DETAIL_TRY(&v.vector()[0], &v.vector()[1], &v.vector()[2], &v.scalar()); else EZ_DETAIL_TRY_ARRAY(m128_f32);
    else EZ_DETAIL_TRY_ARRAY(n128_f32); else EZ_DETAIL_TRY_ARRAY(vector4_f32);
    else if constexpr (requires { v.Value.x; }) return named_members(v.Value);  // Dear ImGui's ImColor
    else return not_found{}; }

#undef EZ_DETAIL_TRY
#undef EZ_DETAIL_TRY_ARRAY

template <class T>
concept has_color_members = requires(T& v) {
    v.r + v.g + v.b;
}
|| requires(T& v) { v.R + v.G + v.B; };

/// A vector may have r, g and b as other names for x, y and z, so a colour that has an x must say what it is.
template <class T>
concept is_color = (has_color_members<T> && !requires(T & v) { v.x; }) || requires(T& v) {
    v.Value.w;
}
|| requires(T& v) { v.hue(); }
|| requires(T& v) { v.Premultiply(); };

template <object T, number S, std::size_t Count>
constexpr value_kind kind_by_signs() noexcept {
    if constexpr (Count == 4 && std::floating_point<S> && has_rotation_functions<T>) return value_kind::quaternion;
    else return is_color<T> ? value_kind::color : value_kind::vector;
}

/// Whether a `T` holds so many numbers, and at most the padding that a wider alignment needs.
template <class T, class S, std::size_t Count>
concept holds_only = std::is_trivially_destructible_v<T> &&
    (sizeof(T) == Count * sizeof(S) ||
     (sizeof(T) > Count * sizeof(S) && alignof(T) > alignof(S) && sizeof(T) < Count * sizeof(S) + alignof(T)));

template <std::size_t>
struct any_field {
    template <object F>
    operator F() const noexcept;
};

template <object T, std::size_t... I>
constexpr bool has_fields(std::index_sequence<I...> /*count*/) noexcept {
    if constexpr (std::is_aggregate_v<T>) return requires {
            T{any_field<I>{}...};
        };
    else return false;
}

template <class T>
concept names_its_padding = requires(T& v) {
    v.pad;
}
|| requires(T& v) { v.padding; }
|| requires(T& v) { v._pad; }
|| requires(T& v) { v.pad_; };

template <object T>
struct by_names {
    using addresses = decltype(named_members(std::declval<T&>()));
    using scalar = std::remove_pointer_t<typename addresses::value_type>;
    static constexpr std::size_t count = std::tuple_size_v<addresses>;

    static constexpr bool is_whole = [] {
        if constexpr (sizeof(T) == count * sizeof(scalar)) return std::is_trivially_destructible_v<T>;
        else if constexpr (names_its_padding<T>) return holds_only<T, scalar, count + 1>;
        else return holds_only<T, scalar, count> && !has_fields<T>(std::make_index_sequence<count + 1>{});
    }();

    static constexpr value_kind kind = kind_by_signs<T, scalar, count>();

    EZ_DETAIL_INLINE static constexpr addresses members(T& v) noexcept { return named_members(v); }
};

template <class T>
using indexed_scalar = std::remove_reference_t<decltype(std::declval<T&>().operator[](0))>;

/// Whether `operator[]` gives a number that can be assigned. Views of memory elsewhere cannot be made from nothing.
template <class T>
concept indexable = std::is_default_constructible_v<T> && std::is_trivially_destructible_v<T> && requires(T& v) {
    requires number<indexed_scalar<T>>;
    *&v.operator[](0) = 0;
};

template <indexable T, std::size_t Count>
struct by_index {
    static constexpr bool is_whole = holds_only<T, indexed_scalar<T>, Count>;

    EZ_DETAIL_INLINE static constexpr std::array<indexed_scalar<T>*, Count> members(T& v) {
        return [&]<int... I>(std::integer_sequence<int, I...>) {
            return std::array<indexed_scalar<T>*, Count>{&v.operator[](I)...};
        }
        (std::make_integer_sequence<int, static_cast<int>(Count)>{});
    }
};

/// A vector register, such as `__m128`, which GCC and Clang index as they do an array.
template <class T>
concept simd_register = !std::is_class_v<T> && !std::is_pointer_v<T> && !std::is_array_v<T> && requires(T & v) {
    requires std::floating_point<std::remove_reference_t<decltype(v[0])>>;
};

template <simd_register T>
struct by_lanes {
    using scalar = std::remove_reference_t<decltype(std::declval<T&>()[0])>;
    using addresses = std::array<scalar*, sizeof(T) / sizeof(scalar)>;

    EZ_DETAIL_INLINE static addresses members(T& v) noexcept {
        addresses all;
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = reinterpret_cast<scalar*>(&v) + i;
        return all;
    }
};

/// How many numbers `operator[]` reaches, or 0 if that is not fixed.
template <indexable T>
constexpr auto index_count() noexcept {
    using S = indexed_scalar<T>;
    if constexpr (requires { T::SizeAtCompileTime; })
        return T::IsVectorAtCompileTime != 0 ? static_cast<int>(T::SizeAtCompileTime) : 0;
    else if constexpr (requires { std::tuple_size<T>::value; }) return std::tuple_size<T>::value;
    else if constexpr (requires { typename any_field<T::size()>; }) return T::size();
    else if constexpr (requires { typename any_field<T::length()>; }) return T::length();
    else if constexpr (requires { typename any_field<T::size>; }) return std::size_t{T::size};
    else if constexpr (requires { typename any_field<T{}.size()>; }) return T{}.size();
    else if constexpr (requires(T & v) { v.size(); }) return 0;
    // With no size stated it must plainly hold its numbers, and no pointer to them.
    else if constexpr (std::floating_point<S> ? std::has_unique_object_representations_v<T> : sizeof(S) > 4) return 0;
    else if constexpr (alignof(T) > alignof(S) && alignof(T) == alignof(void*)) return 0;
    else return sizeof(T) <= 4 * sizeof(S) ? sizeof(T) / sizeof(S) : 0;
}

EZ_DETAIL_ACCESSORS(x, X);
EZ_DETAIL_ACCESSORS(y, Y);
EZ_DETAIL_ACCESSORS(z, Z);
EZ_DETAIL_ACCESSORS(w, W);
EZ_DETAIL_ACCESSORS(scalar, Scalar);
EZ_DETAIL_ACCESSORS(width, Width);
EZ_DETAIL_ACCESSORS(height, Height);
EZ_DETAIL_ACCESSORS(red, Red);
EZ_DETAIL_ACCESSORS(green, Green);
EZ_DETAIL_ACCESSORS(blue, Blue);

/// Whether `A` gets a number of a `T` that can be changed, by a setter or through a reference.
template <class T, class A>
concept has_component = number<accessed_value<A, T>> &&
    (has_accessors<T, A> || std::same_as<getter_result<A, T>, accessed_value<A, T>&>);

template <object T, object First, object... Rest>
struct by_accessors {
    using scalar = accessed_value<First, T>;
    static constexpr std::size_t count = 1 + sizeof...(Rest);
    using numbers = std::array<scalar, count>;

    static constexpr bool is_whole =
        holds_only<T, scalar, count> || (count == 3 && has_component<T, w_accessors> && holds_only<T, scalar, 4>);
    static constexpr value_kind kind = kind_by_signs<T, scalar, count>();

    /// With the addresses a value can be batched, and shared with a pointer to one of its numbers.
    static auto members([[maybe_unused]] T& v) {
        using addresses = std::array<scalar*, count>;
        if constexpr (std::is_lvalue_reference_v<getter_result<First, T>> &&
                      (std::is_lvalue_reference_v<getter_result<Rest, T>> && ...))
            return addresses{const_cast<scalar*>(&First::get(v)), const_cast<scalar*>(&Rest::get(v))...};
        else if constexpr (indexable<T> && kind != value_kind::quaternion) return by_index<T, count>::members(v);
        else if constexpr (count == 2 && requires { addresses{&v.rx(), &v.ry()}; }) return addresses{&v.rx(), &v.ry()};
        else if constexpr (count == 2 && requires { addresses{&v.rwidth(), &v.rheight()}; })
            return addresses{&v.rwidth(), &v.rheight()};
        else return not_found{};
    }

    static numbers get(T v) { return {First::get(v), static_cast<scalar>(Rest::get(v))...}; }

    static void set(T& v, const numbers& to) {
        // Qt's setX moves only the left edge of a rectangle.
        if constexpr (count == 4 && requires { v.setRect(to[0], to[1], to[2], to[3]); }) {
            v.setRect(to[0], to[1], to[2], to[3]);
        } else {
            std::size_t i = 0;
            First::set(v, to[i++]);
            (Rest::set(v, to[i++]), ...);
        }
    }
};

/// A colour behind accessors: bytes if they take integers.
template <object T>
struct by_color_accessors {
    using given = accessed_value<red_accessors, T>;
    using scalar = std::conditional_t<std::integral<given>, std::uint8_t, given>;
    static constexpr std::size_t count = has_accessors<T, alpha_accessors> ? 4 : 3;
    using numbers = std::array<scalar, count>;

    static constexpr bool is_whole = sizeof(T) <= 4 * sizeof(given);
    static constexpr value_kind kind = value_kind::color;

    static numbers get(T v) {
        numbers now{static_cast<scalar>(red_accessors::get(v)), static_cast<scalar>(green_accessors::get(v)),
                    static_cast<scalar>(blue_accessors::get(v))};
        if constexpr (count == 4) now[3] = static_cast<scalar>(alpha_accessors::get(v));
        return now;
    }

    static void set(T& v, const numbers& to) {
        red_accessors::set(v, given{to[0]});
        green_accessors::set(v, given{to[1]});
        blue_accessors::set(v, given{to[2]});
        if constexpr (count == 4) alpha_accessors::set(v, given{to[3]});
    }
};

/// Qt's colour, whose fractions are finer than its bytes. It refuses any outside 0 to 1.
template <object T>
struct by_color_fractions {
    using scalar = decltype(std::declval<const T&>().redF());
    using numbers = std::array<scalar, 4>;

    static constexpr bool is_whole = true;
    static constexpr value_kind kind = value_kind::color;

    static numbers get(const T& v) { return {v.redF(), v.greenF(), v.blueF(), v.alphaF()}; }

    static void set(T& v, numbers to) {
        for (scalar& part : to) part = clamped(part, scalar{0}, scalar{1});
        v.setRgbF(to[0], to[1], to[2], to[3]);
    }
};

template <object T>
constexpr auto sine_and_cosine([[maybe_unused]] T& v) noexcept {
    if constexpr (requires { members_within<T>(&v.s, &v.c); }) return members_within<T>(&v.s, &v.c);
    else if constexpr (requires { members_within<T>(&v.sine, &v.cosine); })
        return members_within<T>(&v.sine, &v.cosine);
    else if constexpr (requires { members_within<T>(&v.imaginary(), &v.real()); })
        return members_within<T>(&v.imaginary(), &v.real());
}

/// A rotation in the plane that is kept as its sine and cosine, as Box2D's and Magnum's are.
template <object T>
struct by_sine_and_cosine {
    using scalar = std::remove_reference_t<decltype(*sine_and_cosine(std::declval<T&>())[0])>;

    static constexpr bool is_whole = std::floating_point<scalar> && holds_only<T, scalar, 2>;
    static constexpr value_kind kind = value_kind::angle;

    static std::array<scalar, 1> get(T v) noexcept {
        const auto [sine, cosine] = sine_and_cosine(v);
        return {static_cast<scalar>(math::atan2(static_cast<double>(*sine), static_cast<double>(*cosine)))};
    }

    static void set(T& v, const std::array<scalar, 1>& to) noexcept {
        const auto [sine, cosine] = sine_and_cosine(v);
        *sine = static_cast<scalar>(math::sin(static_cast<double>(to[0])));
        *cosine = static_cast<scalar>(math::cos(static_cast<double>(to[0])));
    }
};

/// The degrees and the radians of a class that wraps an angle, as SFML's and Ogre's do.
template <object T>
constexpr auto degrees_and_radians([[maybe_unused]] const T& v) {
    if constexpr (requires { v.asDegrees() + v.asRadians(); }) return std::array{v.asDegrees(), v.asRadians()};
    else if constexpr (requires { v.valueDegrees() + v.valueRadians(); })
        return std::array{v.valueDegrees(), v.valueRadians()};
}

/// Such a class counts whole turns, so it is a plain number of degrees.
template <object T>
struct by_degrees {
    using scalar = typename decltype(degrees_and_radians(std::declval<T>()))::value_type;

    static constexpr bool is_whole = std::floating_point<scalar> && sizeof(T) == sizeof(scalar) &&
                                     (std::is_constructible_v<T, scalar> || std::is_trivially_copyable_v<T>);

    static std::array<scalar, 1> get(const T& v) { return {degrees_and_radians(v)[0]}; }

    static void set(T& v, const std::array<scalar, 1>& to) {
        const bool keeps_degrees = degrees_and_radians(holding(1))[0] == 1;
        v = holding(keeps_degrees ? to[0] : to[0] * (static_cast<scalar>(pi) / 180));
    }

    /// SFML's constructor is private.
    static T holding(scalar own) {
        if constexpr (std::is_constructible_v<T, scalar>) return T(own);
        else return __builtin_bit_cast(T, own);
    }
};

/// A float with a unit, such as Magnum's `Deg` and `Rad`.
template <class T>
concept unit_of_float = std::floating_point<typename T::Type> && sizeof(T) == sizeof(typename T::Type) &&
                        std::is_constructible_v<T, typename T::Type>&& std::is_constructible_v<typename T::Type, T>;

template <unit_of_float T>
struct by_unit {
    using numbers = std::array<typename T::Type, 1>;

    static constexpr bool is_whole = true;

    static numbers get(const T& v) { return {static_cast<typename T::Type>(v)}; }
    static void set(T& v, const numbers& to) { v = T(to[0]); }
};

template <object T>
constexpr auto form_by_axes() noexcept {
    using S = accessed_value<x_accessors, T>;
    using x = x_accessors;
    using y = y_accessors;
    if constexpr (has_component<T, z_accessors> && sizeof(T) >= 3 * sizeof(S)) {
        // Bullet's vector of three has a w too, which is its padding.
        constexpr bool of_three = std::is_constructible_v<T, S, S, S> && !std::is_constructible_v<T, S, S, S, S>;
        if constexpr (has_component<T, w_accessors> && !of_three && sizeof(T) >= 4 * sizeof(S))
            return by_accessors<T, x, y, z_accessors, w_accessors>{};
        else if constexpr (has_component<T, scalar_accessors>)
            return by_accessors<T, x, y, z_accessors, scalar_accessors>{};
        else return by_accessors<T, x, y, z_accessors>{};
    } else if constexpr (has_component<T, width_accessors> && has_component<T, height_accessors> &&
                         sizeof(T) >= 4 * sizeof(S)) {
        return by_accessors<T, x, y, width_accessors, height_accessors>{};
    } else {
        return by_accessors<T, x, y>{};
    }
}

template <object T>
constexpr auto form_by_index() noexcept {
    if constexpr (indexable<T> && !matrix<T>) {
        if constexpr (index_count<T>() >= 2 && index_count<T>() <= 16)
            return by_index<T, static_cast<std::size_t>(index_count<T>())>{};
        else return not_found{};
    } else {
        return not_found{};
    }
}

template <object T>
constexpr auto likeliest_form() noexcept {
    if constexpr (was_found<decltype(named_members(std::declval<T&>()))>) return by_names<T>{};
    // Each of Eigen's matrices declares x() to w(), whatever its size.
    else if constexpr (requires { T::SizeAtCompileTime; }) return form_by_index<T>();
    else if constexpr (has_component<T, x_accessors> && has_component<T, y_accessors>) return form_by_axes<T>();
    else if constexpr (has_component<T, width_accessors> && has_component<T, height_accessors>)
        return by_accessors<T, width_accessors, height_accessors>{};
    else if constexpr (requires(T & v) { v.setRgbF(v.redF(), v.greenF(), v.blueF(), v.alphaF()); })
        return by_color_fractions<T>{};
    else if constexpr (has_accessors<T, red_accessors> && has_accessors<T, green_accessors> &&
                       has_accessors<T, blue_accessors>)
        return by_color_accessors<T>{};
    else if constexpr (requires(T & v) { sine_and_cosine(v)[0]; }) return by_sine_and_cosine<T>{};
    else if constexpr (requires(T & v) { degrees_and_radians(v)[0]; }) return by_degrees<T>{};
    else if constexpr (unit_of_float<T>) return by_unit<T>{};
    else return form_by_index<T>();
}

/// The likeliest form, unless the type holds more than that. A quaternion is a rotation whatever else it holds.
template <object T>
constexpr auto known_form() noexcept {
    using form = decltype(likeliest_form<T>());
    if constexpr (
        requires { requires form::is_whole; } || requires { requires form::kind == value_kind::quaternion; })
        return form{};
    else return not_found{};
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
