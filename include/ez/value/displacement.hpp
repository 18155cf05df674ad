// The way from one value to another as plain numbers, for springs, speeds and paths.
#pragma once

#include <ez/value/angle.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A type whose values have a distance between them.
template <class T>
concept measurable = flat<T> || quaternion<T>;

template <measurable T>
inline constexpr std::size_t freedom_of = quaternion<T> ? 3 : layout<T>::count;

template <measurable T>
using displacement = std::array<double, freedom_of<T>>;

template <measurable T>
displacement<T> displacement_between(const T& from, const T& to) noexcept {
    if constexpr (quaternion<T>) {
        return turn_between(from, to);
    } else if constexpr (angular<T>) {
        return {short_way(static_cast<double>(from.value), static_cast<double>(to.value), T::circle)};
    } else {
        displacement<T> way{};
        for (std::size_t i = 0; i < way.size(); ++i) way[i] = difference(component(from, i), component(to, i));
        return way;
    }
}

template <measurable T>
T displaced(T value, const displacement<T>& way) noexcept {
    if constexpr (quaternion<T>) {
        return way == axis_angle{} ? value : turned(value, way);
    } else {
        for (std::size_t i = 0; i < way.size(); ++i) {
            const scalar_of<T> part = shifted(component(value, i), way[i]);
            std::memcpy(component_address(&value, i), &part, sizeof part);
        }
        return value;
    }
}

template <std::size_t Size>
double norm(const std::array<double, Size>& way) noexcept {
    double sum = 0;
    for (const double part : way) sum += part * part;
    return libm::sqrt(sum);
}

/// `a + b * scale`.
template <std::size_t Size>
std::array<double, Size> add_scaled(std::array<double, Size> a, const std::array<double, Size>& b,
                                    double scale) noexcept {
    for (std::size_t i = 0; i < Size; ++i) a[i] += b[i] * scale;
    return a;
}

template <flat T>
std::array<double, count_of<T>> numbers_of(const T& value) noexcept {
    std::array<double, count_of<T>> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<double>(component(value, i));
    return numbers;
}

template <flat T>
T from_numbers(const std::array<double, count_of<T>>& numbers) noexcept {
    T value{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const scalar_of<T> part = shifted(scalar_of<T>{0}, numbers[i]);
        std::memcpy(component_address(&value, i), &part, sizeof part);
    }
    return value;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
