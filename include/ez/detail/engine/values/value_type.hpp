// All that the engine knows of a type: a table of a few functions. Values are kept in cells, which are raw memory.
#pragma once

#include <ez/detail/value/displacement.hpp>
#include <ez/place/place.hpp>
#include <ez/value/color.hpp>
#include <ez/value/lerp.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

template <std::size_t Count>
struct float_row;

template <>
struct float_row<2> {
    float x, y;
};

template <>
struct float_row<3> {
    float x, y, z;
};

template <>
struct float_row<4> {
    float x, y, z, w;
};

/// A value with its components beside it in a row, where steps can share them. While they are unchanged, the value
/// itself is written, so that ends are exact.
template <object T>
struct boxed {
    component_array<T> numbers;
    T original;
};

template <object T>
struct layout<boxed<T>> : row<scalar_of<T>, count_of<T>> {};

template <object T>
using kept_as = std::conditional_t<needs_box<T>, boxed<T>, T>;

/// An assignment that a type has written itself is called, unless it offers its numbers as plain memory.
template <class T>
concept copies_as_bytes = (std::is_trivially_copy_assignable_v<T> || has_own_components<T> ||
                           requires(T & v) { v.data(); }) &&
                          ((std::is_trivially_copyable_v<T> && plain_bytes<T> && extent_of<T> == sizeof(T)) ||
                           std::is_default_constructible_v<T>);

/// One to four floats that may be copied as bytes.
template <class T>
concept few_floats = std::same_as < typename layout<T>::scalar,
float > &&layout<T>::count > 0 && layout<T>::count <= 4 && copies_as_bytes<T>;

template <object T>
using floats_like = std::conditional_t<layout<T>::count == 1, float, float_row<layout<T>::count>>;

/// A colour that lies in memory as `ez::color` does, as far as the compiler can tell.
template <class T>
concept like_color = translucent<T> && few_floats<T> && !has_traits<T> && requires {
    requires std::bool_constant < stored_index<T>(3)
    == 3 > ::value;
};

/// For the steps that blend it.
template <object T>
using blended_as = std::conditional_t<few_floats<T> && blends_linearly<T>(), floats_like<T>,
                                      std::conditional_t<like_color<T>, color, kept_as<T>>>;

/// For the steps that add to it, which go number by number even where a blend does not.
template <object T>
using offset_as = std::conditional_t<few_floats<T> && !quaternion<T>, floats_like<T>, kept_as<T>>;

template <object T>
T unboxed(const boxed<T>& box) {
    T value = box.original;
    if (components_of(value) != box.numbers) set_components(value, box.numbers);
    return value;
}

template <flat T>
EZ_DETAIL_INLINE T row_from(const void* numbers) {
    T made{};
    // Vector instructions work on the padding too, so that must be a number.
    std::memset(static_cast<void*>(&made), 0, sizeof made);
    std::memcpy(static_cast<void*>(&made), numbers, extent_of<T>);
    return made;
}

/// Converts between a type and the one that it is kept as. A value of the same type is passed on.
template <object To, class From>
requires object<std::remove_reference_t<From>> EZ_DETAIL_INLINE decltype(auto) as_type(From&& value) {
    using given = std::remove_cvref_t<From>;
    if constexpr (std::same_as<std::remove_cv_t<To>, given>) {
        return static_cast<From&&>(value);
    } else if constexpr (std::same_as<To, boxed<given>>) {
        return To{components_of(value), value};
    } else if constexpr (std::same_as<given, boxed<To>>) {
        return unboxed(value);
    } else if constexpr (sizeof(To) == sizeof(given) && std::is_trivially_copyable_v<To> &&
                         std::is_trivially_copyable_v<given>) {
        return __builtin_bit_cast(To, value);
    } else {
        return row_from<To>(&value);
    }
}

}}}  // namespace ez::detail

/// @cond
template <ez::detail::object T>
struct ez::components<ez::detail::boxed<T>> {
    static constexpr value_kind kind = detail::kind_of<T>();

    static detail::component_array<T> get(const detail::boxed<T>& box) noexcept { return box.numbers; }
    static void set(detail::boxed<T>& box, const detail::component_array<T>& to) noexcept { box.numbers = to; }
};

template <ez::detail::has_traits T>
struct ez::traits<ez::detail::boxed<T>> {
    static detail::boxed<T> lerp(const detail::boxed<T>& a, const detail::boxed<T>& b, float t) {
        const T between = traits<T>::lerp(detail::unboxed(a), detail::unboxed(b), t);
        return detail::as_type<detail::boxed<T>>(between);
    }
};
/// @endcond

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// What the numbers of a value are, if they lie in a row and offsets add to them one by one.
enum class number_type : std::uint8_t { none, real, signed_integer, unsigned_integer };

/// How a row of up to four floats blends, if a kernel can do it.
enum class row_type : std::uint8_t { none, linear, color, rotation };

struct value_type;

/// The end of a cell whose value has a destructor. A snapshot finds such cells by this link, to copy their values.
struct cell_link {
    cell_link* next;
    cell_link** previous;  ///< Null while it is in no list.
    const value_type* type;
};

/// The way from one value to another is a *delta*: `freedom` doubles, or for a type with only operators, a value.
struct value_type {
    std::uint32_t size;  ///< Of a cell. One that is all zero is empty.
    std::uint32_t align;
    std::uint32_t extent;       ///< The bytes of a place.
    std::uint32_t unit = 0;     ///< The bytes of one number, if they lie in a row.
    std::uint32_t freedom = 0;  ///< How many numbers a way has.
    number_type numbers = number_type::none;
    row_type row = row_type::none;
    bool plain = false;       ///< Values of other types may share its bytes.
    bool rotates = false;     ///< Its deltas are turns, whose order matters.
    bool owns = false;        ///< It has a destructor, so its cells end in a `cell_link`.
    bool goes_round = false;  ///< It is a rotation or an angle, so a way is the shortest of several.
    const char* mark;         ///< Tells apart the types that are not plain.
    const value_type* delta = nullptr;
    // These three are null for a type that is copied as bytes.
    void (*put)(void* cell, const void* value) = nullptr;
    void (*clear)(void* cell) noexcept = nullptr;
    void (*store)(void* place, const void* value) = nullptr;
    void (*blend)(void* cell, const void* from, const void* to, float share) = nullptr;
    void (*way)(void* delta_cell, const void* from, const void* to) = nullptr;
    void (*displace)(void* value, const void* by) = nullptr;
    alpha_weight (*alpha)(const void* value) = nullptr;  ///< Only for a colour that has one.
    bool (*is_filled)(void* cell) noexcept = nullptr;    ///< Only for a type that `owns`.
    // These two are only for a type with operators and no numbers.
    void (*scale)(void* cell, const void* value, float factor) = nullptr;
    bool (*equal)(const void* a, const void* b) = nullptr;
};

template <class T>
concept copied_as_bytes = plain_bytes<T> && std::is_trivially_copy_assignable_v<T> && extent_of<T>
== sizeof(T);

/// A type that is blended and assigned with no user code.
template <class T>
concept pure_value = copied_as_bytes<T> &&
    (blends_linearly<T>() || angular<T> || ((quaternion<T> || (translucent<T> && flat<T>)) && !has_traits<T>));

/// How many numbers the way between two values has, or 0 if it has none.
template <object T>
constexpr std::size_t freedom_in() noexcept {
    if constexpr (measurable<T>) return freedom_of<T>;
    else return 0;
}

template <object T>
const T& value_in(const void* cell) noexcept {
    return *static_cast<const T*>(cell);
}

/// The byte after a value that is not copied as bytes says whether it has been made.
template <object T>
bool& is_filled(void* cell) noexcept {
    return static_cast<bool*>(cell)[sizeof(T)];
}

template <object T>
void put_in(void* cell, const T& value) {
    if constexpr (copied_as_bytes<T>) {
        std::memcpy(cell, static_cast<const void*>(&value), sizeof(T));
    } else if (is_filled<T>(cell)) {
        *static_cast<T*>(cell) = value;
    } else {
        ::new (cell) T(value);
        is_filled<T>(cell) = true;
    }
}

template <object T>
constexpr number_type number_type_of() noexcept {
    using S = typename layout<T>::scalar;
    if constexpr (!flat<T> || quaternion<T>) return number_type::none;
    else if constexpr (std::floating_point<S>) return number_type::real;
    else return std::is_signed_v<S> ? number_type::signed_integer : number_type::unsigned_integer;
}

template <object T>
constexpr row_type row_type_of() noexcept {
    if constexpr (!few_floats<T> || !pure_value<T> || angular<T>) return row_type::none;
    else if constexpr (translucent<T>) return like_color<T> ? row_type::color : row_type::none;
    else return quaternion<T> ? row_type::rotation : row_type::linear;
}

/// The functions of the table of a `T`.
template <object T>
struct functions_of {
    static const T& in(const void* cell) noexcept { return value_in<T>(cell); }

    static void put(void* cell, const void* value) { put_in(cell, in(value)); }
    static void store(void* place, const void* value) { *static_cast<T*>(place) = in(value); }
    static void clear(void* cell) noexcept {
        if (std::exchange(is_filled<T>(cell), false)) static_cast<T*>(cell)->~T();
    }

    static void blend(void* cell, const void* from, const void* to, float share) {
        put_in<T>(cell, blend_by_formula(in(from), in(to), share));
    }

    static void way(void* cell, const void* from, const void* to) {
        if constexpr (measurable<T>) put_in(cell, displacement_between(in(from), in(to)));
        else put_in(cell, static_cast<T>(in(to)-in(from)));
    }

    static void displace(void* value, const void* by) {
        if constexpr (measurable<T>) put_in<T>(value, displaced(in(value), value_in<displacement<T>>(by)));
        else put_in(value, static_cast<T>(in(value) + in(by)));
    }

    static alpha_weight alpha(const void* value) { return alpha_weight::of(in(value)); }
    static void scale(void* cell, const void* value, float factor) { put_in(cell, static_cast<T>(in(value)*factor)); }
    static bool equal(const void* a, const void* b) { return in(a) == in(b); }
};

/// Gives a table what a value needs to be kept and written.
template <object T>
constexpr value_type make_kept_type() noexcept {
    static_assert(sizeof(T) < (1U << 22U), "ez: this value is larger than 4 MB. Tween its parts instead.");
    value_type made{.size = sizeof(T), .align = alignof(T), .extent = extent_of<T>, .mark = &type_mark<T>};
    made.plain = flat<T> || plain_bytes<T>;
    if constexpr (!copied_as_bytes<T>) {
        made.owns = !std::is_trivially_destructible_v<T>;
        if (made.owns) made.align = max_of<std::uint32_t>(made.align, alignof(cell_link));
        made.size =
            (made.size + made.align) / made.align * made.align + (made.owns ? std::uint32_t{sizeof(cell_link)} : 0);
        made.put = &functions_of<T>::put;
        made.store = &functions_of<T>::store;
        made.clear = &functions_of<T>::clear;
        made.is_filled = [](void* cell) noexcept { return is_filled<T>(cell); };
    }
    return made;
}

/// For a type that is only assigned.
template <object T>
inline constexpr value_type kept_type = make_kept_type<T>();

template <object T>
constexpr value_type make_moved_type() noexcept {
    value_type made = make_kept_type<T>();
    made.numbers = number_type_of<T>();
    made.row = row_type_of<T>();
    made.rotates = quaternion<T>;
    made.goes_round = quaternion<T> || angular<T>;
    if constexpr (flat<T>) made.unit = sizeof(typename layout<T>::scalar);
    if constexpr (translucent<T>) made.alpha = &functions_of<T>::alpha;
    if constexpr (can_blend<T>()) made.blend = &functions_of<T>::blend;
    if constexpr (measurable<T> || has_operators<T>) {
        made.way = &functions_of<T>::way;
        made.displace = &functions_of<T>::displace;
    }
    if constexpr (measurable<T>) {
        made.freedom = freedom_of<T>;
        made.delta = &kept_type<displacement<T>>;
    } else if constexpr (has_operators<T>) {
        made.delta = &kept_type<T>;
        made.scale = &functions_of<T>::scale;
        if constexpr (std::equality_comparable<T>) made.equal = &functions_of<T>::equal;
    }
    return made;
}

/// For a type that is blended, or added to.
template <object T>
inline constexpr value_type moved_type = make_moved_type<T>();

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
