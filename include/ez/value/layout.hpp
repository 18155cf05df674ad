// Recognises types that are just a row of numbers: vectors, colours, rectangles and arrays of them.
#pragma once

#include <array>
#include <cstring>
#include <ez/core/number.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// `count` numbers of type `scalar` with nothing between them; a count of 0 for any other type.
template <class S, std::size_t Count>
struct row {
    using scalar = S;
    static constexpr std::size_t count = Count;
};

using no_row = row<char, 0>;

/// A row, if these members are all that `T` has.
template <object T, object First, object... Rest>
constexpr auto row_of_members(const First& /*first*/, const Rest&... /*rest*/) noexcept {
    constexpr std::size_t count = 1 + sizeof...(Rest);
    if constexpr (number<First> && (std::same_as<First, Rest> && ...) && sizeof(T) == count * sizeof(First)) {
        return row<First, count>{};
    } else {
        return no_row{};
    }
}

template <class T>
concept has_xy = requires(T v) {
    requires number<decltype(v.x)> && number<decltype(v.y)>;
};

template <class T>
concept has_rgb = requires(T v) {
    requires number<decltype(v.r)> && number<decltype(v.g)> && number<decltype(v.b)>;
};

/// Calls `fn` once with all the named members of `v`, or with none if it has no known names.
template <object T, object F>
constexpr decltype(auto) with_members(T& v, F fn) {
    if constexpr (has_xy<T>) {
        if constexpr (requires {
                          +v.z;
                          +v.w;
                      })
            return fn(v.x, v.y, v.z, v.w);
        else if constexpr (requires { +v.z; }) return fn(v.x, v.y, v.z);
        else if constexpr (requires {
                               +v.w;
                               +v.h;
                           })
            return fn(v.x, v.y, v.w, v.h);
        else if constexpr (requires {
                               +v.width;
                               +v.height;
                           })
            return fn(v.x, v.y, v.width, v.height);
        else return fn(v.x, v.y);
    } else if constexpr (has_rgb<T>) {
        if constexpr (requires { +v.a; }) return fn(v.r, v.g, v.b, v.a);
        else return fn(v.r, v.g, v.b);
    } else if constexpr (requires { requires has_xy<decltype(v.Value)>; }) {
        return with_members(v.Value, fn);  // Dear ImGui's ImColor
    } else {
        return fn();
    }
}

template <object T>
struct row_finder {
    constexpr no_row operator()() const noexcept { return {}; }

    template <object... Members>
    constexpr auto operator()(const Members&... members) const noexcept {
        return row_of_members<T>(members...);
    }
};

template <class T>
struct layout : no_row {};

template <number T>
struct layout<T> : row<T, 1> {};

template <class T>
requires std::is_class_v<T> && std::is_trivially_destructible_v<T>
struct layout<T> : decltype(with_members(std::declval<T&>(), row_finder<T>{})) {
};

template <class T, std::size_t Size>
requires std::is_trivially_destructible_v<T>
struct layout<std::array<T, Size>> : row<typename layout<T>::scalar, layout<T>::count * Size> {
};

template <class T>
concept flat = (layout<T>::count > 0);

template <flat T>
using scalar_of = typename layout<T>::scalar;

template <flat T>
inline constexpr std::size_t count_of = layout<T>::count;

/// The number at `index` of a value, in the order of memory.
template <flat T>
EZ_DETAIL_INLINE scalar_of<T> component(const T& value, std::size_t index) noexcept {
    scalar_of<T> part;
    std::memcpy(&part, reinterpret_cast<const char*>(&value) + index * sizeof part, sizeof part);
    return part;
}

template <flat T>
EZ_DETAIL_INLINE scalar_of<T>* component_address(T* value, std::size_t index) noexcept {
    return reinterpret_cast<scalar_of<T>*>(reinterpret_cast<char*>(value) + index * sizeof(scalar_of<T>));
}

/// Types that say they are rotations by having a conjugate, as those of glm and most engines do.
template <class T>
concept quaternion = has_xy<T> && requires(const T& q) {
    requires std::floating_point<decltype(q.w)>;
    +q.z;
    requires requires {
        { conjugate(q) } -> std::same_as<T>;
    } || requires {
        q.conjugate();
    } || requires {
        q.Conjugate();
    } || requires {
        q.slerp(q, 0.0F);
    };
};

template <class T>
concept tuple_like = requires {
    std::tuple_size<T>::value;
};

/// Whether any number in `value` is NaN, as far as its type can be looked into.
template <object T>
constexpr bool has_nan(const T& value) noexcept {
    if constexpr (number<T>) {
        return is_nan(value);
    } else if constexpr (flat<T>) {
        for (std::size_t i = 0; i < count_of<T>; ++i) {
            if (is_nan(component(value, i))) return true;
        }
        return false;
    } else if constexpr (tuple_like<T>) {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            using std::get;
            return (has_nan(get<I>(value)) || ...);
        }
        (std::make_index_sequence<std::tuple_size<T>::value>{});
    } else {
        return with_members(value, [](const auto&... members) { return (has_nan(members) || ...); });
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
