// Finds the components of a type that has no `ez::components`.
#pragma once

#include <ez/detail/core/number.hpp>
#include <ez/value/traits.hpp>
#include <utility>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// What a search gives when it has found nothing.
struct not_found {};

template <class T>
concept was_found = !std::same_as<T, not_found>;

/// Defines the struct `name_accessors`. Its `setter<T>` is the address of the member function as a `Pointer`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EZ_DETAIL_ACCESSORS(name, Name)                                                               \
    struct name##_accessors {                                                                         \
        template <object T>                                                                           \
        static constexpr decltype(auto) get(T& v) {                                                   \
            if constexpr (requires { v.get##Name(); }) return v.get##Name();                          \
            else if constexpr (requires { v.get_##name(); }) return v.get_##name();                   \
            else if constexpr (requires { v.Get##Name(); }) return v.Get##Name();                     \
            else if constexpr (requires { v.name(); }) return v.name();                               \
            else return not_found{};                                                                  \
        }                                                                                             \
        template <object T, object V>                                                                 \
        static constexpr auto set(T& v, const V& to) {                                                \
            if constexpr (requires { v.set##Name(to); }) return void(v.set##Name(to));                \
            else if constexpr (requires { v.set_##name(to); }) return void(v.set_##name(to));         \
            else if constexpr (requires { v.Set##Name(to); }) return void(v.Set##Name(to));           \
            else return not_found{};                                                                  \
        }                                                                                             \
        template <object T, object Pointer>                                                           \
        static auto setter() noexcept {                                                               \
            if constexpr (requires { Pointer(&T::set##Name); }) return Pointer(&T::set##Name);        \
            else if constexpr (requires { Pointer(&T::set_##name); }) return Pointer(&T::set_##name); \
            else if constexpr (requires { Pointer(&T::Set##Name); }) return Pointer(&T::Set##Name);   \
            else return not_found{};                                                                  \
        }                                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

template <class A, class T>
using getter_result = decltype(A::get(std::declval<T&>()));

template <class A, class T>
using accessed_value = std::remove_cvref_t<getter_result<A, T>>;

/// Whether a `T` has both the getter and the setter that `A` names.
template <class T, class A>
concept has_accessors = was_found<accessed_value<A, T>> && requires(T& v, const accessed_value<A, T>& value) {
    { A::set(v, value) } -> was_found;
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
    else if constexpr (requires { v.Value.x; }) return named_members(v.Value);  // Dear ImGui's ImColor
    else return not_found{}; }

#undef EZ_DETAIL_TRY

/// Types that say they are rotations by having a conjugate or a slerp. An inverse is no sign, since some vectors
/// have one.
template <class T>
concept has_rotation_functions = requires(const T& q) {
    { conjugate(q) } -> std::same_as<T>;
}
|| requires(T& q) { q.conjugate(); }
|| requires(T& q) { q.Conjugate(); }
|| requires(T& q) { q.conjugated(); }
|| requires(T& q) { q.Conjugated(); }
|| requires(T& q) { q.getConjugate(); }
|| requires(T& q) { q.slerp(q, 0.0F); }
|| requires(T& q) { q.slerp(q, q, 0.0F); }
|| requires(T& q) { q.Slerp(q, 0.0F); }
|| requires(T& q) { q.Slerp(q, q, 0.0F); }
|| requires(T& q) { q.Slerp(0.0F, q, q); };

template <class T, class S, std::size_t Count>
concept is_rotation = Count == 4 && std::floating_point<S>&& has_rotation_functions<T>;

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

    static constexpr value_kind kind = [] {
        if constexpr (is_rotation<T, scalar, count>) return value_kind::quaternion;
        else if constexpr (
            requires(T & v) { v.r + v.g + v.b; } || requires(T & v) { v.R + v.G + v.B; })
            return value_kind::color;
        else return value_kind::vector;
    }();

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
    static constexpr value_kind kind = is_rotation<T, scalar, count> ? value_kind::quaternion : value_kind::vector;

    /// With the addresses a value can be batched, and shared with a pointer to one of its numbers.
    static auto members([[maybe_unused]] T& v) {
        using addresses = std::array<scalar*, count>;
        if constexpr (std::is_lvalue_reference_v<getter_result<First, T>> &&
                      (std::is_lvalue_reference_v<getter_result<Rest, T>> && ...))
            return addresses{const_cast<scalar*>(&First::get(v)), const_cast<scalar*>(&Rest::get(v))...};
        else if constexpr (indexable<T> && kind == value_kind::vector) return by_index<T, count>::members(v);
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

/// A rotation in the plane that is kept as its sine and cosine, as Box2D's is.
template <object T>
struct by_sine_and_cosine {
    using scalar = decltype(T::s);

    static constexpr bool is_whole = holds_only<T, scalar, 2>;
    static constexpr value_kind kind = value_kind::angle;

    static std::array<scalar, 1> get(const T& v) noexcept {
        return {static_cast<scalar>(libm::atan2(static_cast<double>(v.s), static_cast<double>(v.c)))};
    }

    static void set(T& v, const std::array<scalar, 1>& to) noexcept {
        v.s = static_cast<scalar>(libm::sin(static_cast<double>(to[0])));
        v.c = static_cast<scalar>(libm::cos(static_cast<double>(to[0])));
    }
};

template <object T>
constexpr auto form_by_axes() noexcept {
    using S = accessed_value<x_accessors, T>;
    using x = x_accessors;
    using y = y_accessors;
    if constexpr (has_component<T, z_accessors>) {
        // Bullet's vector of three has a w too, which is its padding.
        constexpr bool of_three = std::is_constructible_v<T, S, S, S> && !std::is_constructible_v<T, S, S, S, S>;
        if constexpr (has_component<T, w_accessors> && !of_three)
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
    if constexpr (indexable<T>) {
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
    else if constexpr (requires {
                           requires std::floating_point<decltype(T::s)> && std::same_as<decltype(T::s), decltype(T::c)>;
                       })
        return by_sine_and_cosine<T>{};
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
