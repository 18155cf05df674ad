// What an end or a size may be given as, and how it becomes the type of its place.
#pragma once

#include <ez/step/ends.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

struct turn;

namespace detail {

/// An end value, a computed one, or something to follow.
template <class End, class T>
concept end_for = follows_a<End, T> || std::convertible_to<answer_of<End>, T>;

/// One number that stands for each of a vector's.
template <class Size, class T>
concept one_number_for =
    number<answer_of<Size>> && !end_for<Size, T> && has_components<T> && kind_of<T>() == value_kind::vector;

template <class End, class T>
concept scale_for = end_for<End, T> || one_number_for<End, T>;

template <class Delta, class T>
concept delta_for = end_for<Delta, T> ||(std::same_as<answer_of<Delta>, turn>&& quaternion<T>);

template <class Size, class T>
concept size_for = delta_for<Size, T> || one_number_for<Size, T>;

/// Makes a vector of one number.
template <object T>
struct as_vector {
    template <object End>
    EZ_DETAIL_INLINE auto operator()(End end) const {
        if constexpr (one_number_for<End, T>) {
            component_array<T> all;
            for (scalar_of<T>& part : all) part = shifted(scalar_of<T>{0}, static_cast<double>(end));
            T made{};
            set_components(made, all);
            return made;
        } else {
            return end;
        }
    }
};

template <object T, end_for<T> End>
EZ_DETAIL_INLINE auto as_end(End given) {
    if constexpr (follows_a<End, T> || is_computed<End> || std::same_as<End, T>) return given;
    else if constexpr (std::integral<T> && std::floating_point<End>) return shifted(T{0}, static_cast<double>(given));
    else return static_cast<T>(std::move(given));
}

/// An integer cannot hold a NaN, so this is asked before a value becomes a `T`.
template <object T, object V>
EZ_DETAIL_INLINE bool is_nan_as_integer([[maybe_unused]] const V& given) noexcept {
    if constexpr (std::integral<T> && std::floating_point<V>) return is_nan(given);
    else return false;
}

}  // namespace detail
}  // namespace ez::inline EZ_DETAIL_VERSION
