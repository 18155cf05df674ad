// The size of an offset: what it may be given as, and how it is kept.
#pragma once

#include <ez/detail/write/asking.hpp>
#include <ez/detail/write/offset_channel.hpp>
#include <ez/value/turn.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// One for each part. Those of numbers are doubles, since `T` may have no sign.
template <object T>
using offset_size =
    std::array<typename offset_math<component_type<T>>::delta, number<component_type<T>> ? layout<T>::count : 1>;

/// The size for a place of type `V`, or none if it is not a number.
template <object V, object Size>
EZ_DETAIL_INLINE std::optional<offset_size<offset_as<V>>> size_from(Size given) {
    using size = offset_size<offset_as<V>>;
    if constexpr (std::same_as<Size, turn>) {
        const axis_angle by = add_scaled({}, given.axis, given.angle / norm(given.axis));
        return is_finite(norm(by)) ? std::optional{size{by}} : std::nullopt;
    } else if constexpr (number<Size> && (std::integral<V> || one_number_for<Size, V>)) {
        if (is_nan(given)) return {};
        size all;
        if constexpr (std::integral<scalar_of<V>>)
            all.fill(static_cast<double>(shifted(std::int64_t{0}, static_cast<double>(given))));
        else all.fill(static_cast<double>(static_cast<scalar_of<V>>(given)));
        return all;
    } else {
        const V value = as_end<V>(std::move(given));
        if (has_nan(value)) return {};
        if constexpr (number<component_type<offset_as<V>>>) return numbers_of(value);
        else return size{offset_math<V>::of_size(value)};
    }
}

template <object Part, std::size_t Count>
ticks time_to_add(const std::array<Part, Count>& size, per_second rate) noexcept {
    if constexpr (number<Part>) return time_to_cover(0.0, norm(size), rate);
    else return time_to_add(size[0], rate);
}

/// A speed has the unit of the size that it goes with.
template <object Size>
per_second rate_for([[maybe_unused]] const Size& given, per_second rate) noexcept {
    if constexpr (std::same_as<Size, turn>) rate.speed *= given.unit;
    return rate;
}

/// Where a `computed` size comes from.
template <object V, object F, object Pace>
struct asked_size {
    using place_value = V;

    question<F> source;
    EZ_DETAIL_NO_UNIQUE_ADDRESS Pace pace;
};

/// A shape of offset_shapes.hpp on a `T`. `Asked` is an `asked_size`, or `nothing`.
template <object T, object Shape, object Asked = nothing>
struct sized_offset {
    using value_type = T;

    offset_size<T> size;
    Shape shape;
    EZ_DETAIL_NO_UNIQUE_ADDRESS Asked asked{};
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
