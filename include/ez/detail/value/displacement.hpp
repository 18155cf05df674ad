// The way from one value to another as plain numbers, for springs, speeds and paths.
#pragma once

#include <ez/value/angle.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A type whose values have a distance between them.
template <class T>
concept measurable = has_components<T>;

template <measurable T>
inline constexpr std::size_t freedom_of = quaternion<T> ? 3 : count_of<T>;

template <measurable T>
using displacement = std::array<double, freedom_of<T>>;

/// The components in the order that steps know them by: that of memory, if they lie in a row.
template <measurable T>
EZ_DETAIL_INLINE component_array<T> stored_numbers(const T& value) {
    if constexpr (flat<T>) {
        component_array<T> all;
        std::memcpy(all.data(), static_cast<const void*>(&value), sizeof all);
        return all;
    } else {
        return components_of(value);
    }
}

template <measurable T>
EZ_DETAIL_INLINE void store_numbers(T& value, const component_array<T>& all) {
    if constexpr (flat<T>) std::memcpy(static_cast<void*>(&value), all.data(), sizeof all);
    else set_components(value, all);
}

template <measurable T>
displacement<T> displacement_between(const T& from, const T& to) noexcept {
    if constexpr (quaternion<T>) {
        return turn_between(from, to);
    } else {
        const component_array<T> a = stored_numbers(from);
        const component_array<T> b = stored_numbers(to);
        displacement<T> way{};
        if constexpr (angular<T>)
            way[0] = short_way(static_cast<double>(a[0]), static_cast<double>(b[0]), circle_of<T>);
        else
            for (std::size_t i = 0; i < way.size(); ++i) way[i] = difference(a[i], b[i]);
        return way;
    }
}

template <measurable T>
T displaced(T value, const displacement<T>& way) noexcept {
    if constexpr (quaternion<T>) {
        return way == axis_angle{} ? value : turned(value, way);
    } else if constexpr (flat<T>) {
        EZ_DETAIL_UNROLL
        for (std::size_t i = 0; i < freedom_of<T>; ++i) {
            const scalar_of<T> part = shifted(number_at(value, i), way[i]);
            std::memcpy(number_address(&value, i), &part, sizeof part);
        }
        return value;
    } else {
        component_array<T> all = components_of(value);
        for (std::size_t i = 0; i < way.size(); ++i) all[i] = shifted(all[i], way[i]);
        if (way != displacement<T>{}) set_components(value, all);
        return value;
    }
}

template <std::size_t Size>
double dot(const std::array<double, Size>& a, const std::array<double, Size>& b) noexcept {
    double sum = 0;
    for (std::size_t i = 0; i < Size; ++i) sum += a[i] * b[i];
    return sum;
}

template <std::size_t Size>
double norm(const std::array<double, Size>& way) noexcept {
    return math::sqrt(dot(way, way));
}

/// `a + b * scale`.
template <std::size_t Size>
std::array<double, Size> add_scaled(std::array<double, Size> a, const std::array<double, Size>& b,
                                    double scale) noexcept {
    for (std::size_t i = 0; i < Size; ++i) a[i] += b[i] * scale;
    return a;
}

template <measurable T>
std::array<double, count_of<T>> numbers_of(const T& value) noexcept {
    const component_array<T> all = stored_numbers(value);
    std::array<double, count_of<T>> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<double>(all[i]);
    return numbers;
}

/// `like` gives whatever else the type holds.
template <measurable T>
T from_numbers(const std::array<double, count_of<T>>& numbers, T like = T{}) noexcept {
    component_array<T> all{};
    for (std::size_t i = 0; i < numbers.size(); ++i) all[i] = shifted(scalar_of<T>{0}, numbers[i]);
    store_numbers(like, all);
    return like;
}

/// An axis whose length is radians a second.
struct angular_velocity {
    float x = 0;
    float y = 0;
    float z = 0;
};

/// The type that holds the change a second of a `T`.
template <measurable T>
using velocity_as = std::conditional_t<quaternion<T>, angular_velocity,
                                       std::conditional_t<kind_of<T>() == value_kind::angle, float, T>>;

/// What an opaque alpha of this type holds.
template <object Alpha>
inline constexpr double opaque = std::floating_point<Alpha> ? 1 : (std::same_as<Alpha, std::uint16_t> ? 65535 : 255);

/// The alpha at the end of a colour's spring. The spring swings premultiplied, so what obeys its law is each channel's
/// distance times alpha. `x` and `v` are the distances and velocities of all four numbers.
struct alpha_weight {
    std::size_t index;
    double at_end;
    double full;

    template <translucent T>
    static alpha_weight of(const T& end) noexcept {
        return {stored_index<T>(3), static_cast<double>(components_of(end)[3]), opaque<scalar_of<T>>};
    }

    /// An alpha that stands still changes nothing.
    [[nodiscard]] bool matters(const double* x, const double* v) const noexcept {
        return x[index] != 0 || v[index] != 0;
    }

    void multiply(double* x, double* v) const noexcept {
        for (std::size_t i = 0; i < 4 && matters(x, v); ++i) {
            if (i == index) continue;
            v[i] = (v[i] * (at_end + x[index]) + x[i] * v[index]) / full;
            x[i] *= (at_end + x[index]) / full;
        }
    }

    /// `first` is the distance that alpha had when they were multiplied.
    void divide(double* x, double* v, double first) const noexcept {
        double alpha = at_end + x[index];
        double rate = v[index];
        // Where it swings past a faint end, dividing by it would fling the colour far out. So there the divisor climbs
        // steeply back to the first alpha, with which the colour swings as a vector does.
        if (const double low = min_of(at_end, (at_end + first) / 2); low > 0 && alpha < low) {
            const double climbed = low + 16 * (low - alpha);
            alpha = min_of(climbed, at_end + first);
            rate = alpha < climbed ? 0 : -16 * rate;
        }
        for (std::size_t i = 0; i < 4 && matters(x, v); ++i) {
            if (i == index) continue;
            x[i] = alpha != 0 ? x[i] * full / alpha : 0;
            v[i] = alpha != 0 ? (v[i] * full - x[i] * rate) / alpha : 0;
        }
    }
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
