// The components of any type, by its `ez::components` or by a known form, and whether they lie in a row in memory.
#pragma once

#include <cstring>
#include <ez/detail/value/known_types.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

template <class Form, class T>
concept gives_members = requires(T& v) {
    requires number<std::remove_reference_t<decltype(*Form::members(v)[0])>>;
};

template <class Form, class T>
concept gives_components = gives_members<Form, T> || requires(T& v) {
    Form::set(v, Form::get(v));
};

template <class T>
concept has_own_components = gives_components<components<T>, T>;

template <object T>
constexpr auto find_form() noexcept {
    if constexpr (has_own_components<T>) return components<T>{};
    else if constexpr (std::is_class_v<T> || std::is_union_v<T>) return known_form<T>();
    else if constexpr (simd_register<T>) return by_lanes<T>{};
    else return not_found{};
}

template <class T>
struct form_finder {
    using type = decltype(find_form<T>());
};

/// Its elements may be of any type, and so it has a layout of its own.
template <class T, std::size_t Size>
struct form_finder<std::array<T, Size>> {
    using type = not_found;
};

template <object T>
using form_of = typename form_finder<T>::type;

template <class T>
concept has_form = was_found<form_of<T>>;

template <object T>
constexpr value_kind kind_of() noexcept {
    if constexpr (requires { form_of<T>::kind; }) return form_of<T>::kind;
    else return value_kind::vector;
}

template <class T>
concept quaternion = kind_of<T>()
== value_kind::quaternion;

/// A whole turn in the unit of an angle, and 0 for any other type.
template <object T>
inline constexpr double circle_of = kind_of<T>() == value_kind::angle ? 2 * pi : 0;

template <class T>
concept angular = (circle_of<T> > 0);

/// `count` numbers of type `scalar` from the start of a value, with nothing between them.
template <class S, std::size_t Count>
struct row {
    using scalar = S;
    static constexpr std::size_t count = Count;
};

using no_row = row<char, 0>;

template <object T>
constexpr auto row_of_form() noexcept {
    if constexpr (gives_members<form_of<T>, T>) {
        using addresses = decltype(form_of<T>::members(std::declval<T&>()));
        using found_row = row<std::remove_pointer_t<typename addresses::value_type>, std::tuple_size_v<addresses>>;
        constexpr bool fills = sizeof(T) == found_row::count * sizeof(typename found_row::scalar);
        constexpr bool padded = requires { requires form_of<T>::is_whole; };
        return std::conditional_t < (fills || padded) && std::is_trivially_destructible_v<T>, found_row, no_row > {};
    } else {
        return no_row{};
    }
}

/// The row that a type is, but for padding at its end; a count of 0 if it is none.
template <class T>
struct layout : decltype(row_of_form<T>()) {};

template <number T>
struct layout<T> : row<T, 1> {};

template <class T>
concept flat = (layout<T>::count > 0);

/// The bytes of a value that steps share: all but the padding of a row.
template <object T>
inline constexpr std::size_t extent_of = flat<T> ? layout<T>::count * sizeof(typename layout<T>::scalar) : sizeof(T);

template <class T, std::size_t Size>
struct layout<std::array<T, Size>>
    : row<typename layout<T>::scalar, extent_of<T> == sizeof(T) ? layout<T>::count * Size : 0> {};

template <class T>
concept has_components = flat<T> || has_form<T>;

/// The number at `index` of a value, in the order of memory.
template <flat T>
EZ_DETAIL_INLINE typename layout<T>::scalar number_at(const T& value, std::size_t index) noexcept {
    typename layout<T>::scalar part;
    std::memcpy(&part, reinterpret_cast<const char*>(&value) + index * sizeof part, sizeof part);
    return part;
}

template <flat T>
EZ_DETAIL_INLINE typename layout<T>::scalar* number_address(T* value, std::size_t index) noexcept {
    using scalar = typename layout<T>::scalar;
    return reinterpret_cast<scalar*>(reinterpret_cast<char*>(value) + index * sizeof(scalar));
}

template <number S, std::size_t Count, std::size_t... I>
EZ_DETAIL_INLINE constexpr std::array<S, Count> read_members(const std::array<S*, Count>& members,
                                                             std::index_sequence<I...> /*all*/) noexcept {
    return {*members[I]...};
}

template <number S, std::size_t Count, std::size_t... I>
EZ_DETAIL_INLINE constexpr void write_members(const std::array<S*, Count>& members, const std::array<S, Count>& to,
                                              std::index_sequence<I...> /*all*/) noexcept {
    ((*members[I] = to[I]), ...);
}

/// In the order of their meaning, such as x, y, z, w, whatever their order in memory.
template <has_components T>
EZ_DETAIL_INLINE constexpr auto components_of(const T& value) {
    if constexpr (gives_members<form_of<T>, T>) {
        const auto members = form_of<T>::members(const_cast<T&>(value));
        return read_members(members, std::make_index_sequence<std::tuple_size_v<decltype(members)>>{});
    } else if constexpr (has_form<T>) {
        return form_of<T>::get(value);
    } else {
        std::array<typename layout<T>::scalar, layout<T>::count> all{};
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = number_at(value, i);
        return all;
    }
}

template <has_components T>
using component_array = decltype(components_of(std::declval<const T&>()));

template <has_components T>
using scalar_of = typename component_array<T>::value_type;

template <has_components T>
inline constexpr std::size_t count_of = std::tuple_size_v<component_array<T>>;

template <has_components T>
EZ_DETAIL_INLINE constexpr void set_components(T& value, const component_array<T>& to) {
    if constexpr (gives_members<form_of<T>, T>)
        write_members(form_of<T>::members(value), to, std::make_index_sequence<count_of<T>>{});
    else if constexpr (has_form<T>) form_of<T>::set(value, to);
    else std::memcpy(static_cast<void*>(&value), to.data(), sizeof to);
}

/// Room for a `T` that is never made, to ask where its members lie.
template <object T>
union unmade {
    constexpr unmade() noexcept : none() {}
    constexpr ~unmade() {}  // NOLINT(modernize-use-equals-default): a default one may be deleted

    char none;
    T value;
};

/// A colour, or a vector whose numbers also have the names of one.
template <class T>
concept any_color = has_components<T> &&(kind_of<T>() == value_kind::color || has_color_members<T>);

/// A colour that has an alpha.
template <class T>
concept translucent = has_components<T> &&(kind_of<T>() == value_kind::color) && (count_of<T> == 4);

/// Where a component lies among the numbers that steps see, which for a row are in the order of memory.
template <has_components T>
constexpr std::size_t stored_index(std::size_t component) noexcept {
    if constexpr (flat<T> && gives_members<form_of<T>, T>) {
        unmade<T> any;
        const auto members = form_of<T>::members(any.value);
        std::size_t before = 0;
        for (const auto* other : members) before += other < members[component] ? 1U : 0U;
        return before;
    } else {
        return component;
    }
}

template <class T>
concept tuple_like = requires {
    std::tuple_size<T>::value;
};

/// Whether any number in `value` is NaN, as far as its type can be looked into.
template <object T>
constexpr bool has_nan(const T& value) noexcept {
    bool any = false;
    if constexpr (number<T>) {
        any = is_nan(value);
    } else if constexpr (flat<T>) {
        EZ_DETAIL_UNROLL
        for (std::size_t i = 0; i < layout<T>::count; ++i) any = any || is_nan(number_at(value, i));
    } else if constexpr (has_form<T>) {
        for (const auto part : components_of(value)) any = any || is_nan(part);
    } else if constexpr (tuple_like<T>) {
        any = [&]<std::size_t... I>(std::index_sequence<I...>) {
            using std::get;
            return (has_nan(get<I>(value)) || ...);
        }
        (std::make_index_sequence<std::tuple_size<T>::value>{});
    } else if constexpr (transform_struct<T>) {
        any = has_nan(value.*translation_member<T>()) || has_nan(value.*rotation_member<T>());
        if constexpr (size_of_scale<T>() > 0) any = any || has_nan(value.*scale_member<T>());
    } else if constexpr (was_found<decltype(named_members(std::declval<T&>()))>) {
        for (const auto* part : named_members(const_cast<T&>(value))) any = any || is_nan(*part);
    }
    return any;
}

/// Four numbers that say nothing of what they mean, such as raylib's quaternion or a `vec4` that holds a colour.
template <class T, value_kind Kind>
concept may_be_seen_as = has_components<T> &&(count_of<T> == 4) && (kind_of<T>() == value_kind::vector) &&
                         !has_traits<T> && (Kind == value_kind::color || std::floating_point<scalar_of<T>>);

/// Such a value with its meaning. It has the same bytes, and converts both ways.
template <object T, value_kind Kind>
struct seen_as {
    using scalar = scalar_of<T>;

    T value{};

    seen_as() = default;
    template <std::convertible_to<T> From>
    constexpr seen_as(const From& given) : value(given) {}
    constexpr seen_as(scalar x, scalar y, scalar z, scalar w) { set_components(value, {x, y, z, w}); }

    constexpr operator T() const { return value; }
};

template <object T, value_kind Kind>
using seen_as_if_plain = std::conditional_t<may_be_seen_as<T, Kind>, seen_as<T, Kind>, T>;

}  // namespace detail

/// @cond
template <detail::object T, value_kind Kind>
struct components<detail::seen_as<T, Kind>> {
    using seen = detail::seen_as<T, Kind>;

    static constexpr value_kind kind = Kind;

    static detail::component_array<T> get(const seen& v) { return detail::components_of(v.value); }
    static void set(seen& v, const detail::component_array<T>& to) { detail::set_components(v.value, to); }

    static constexpr auto members(seen& v) requires detail::flat<T> {
        if constexpr (detail::has_form<T>) return detail::form_of<T>::members(v.value);
        else return std::array{&v.value[0], &v.value[1], &v.value[2], &v.value[3]};
    }
};
/// @endcond

}}  // namespace ez
EZ_DETAIL_END_EXACT
