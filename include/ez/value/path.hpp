// Motion along a curve at constant speed.
#pragma once

#include <ez/easing/curve.hpp>
#include <ez/value/spline.hpp>
#include <ez/value/tween.hpp>
#include <initializer_list>

namespace ez::inline EZ_DETAIL_VERSION {

namespace detail {

enum class path_kind : std::uint8_t { polyline, bezier, catmull_rom, bspline };

template <class R>
using point_of = std::remove_cvref_t<decltype(*std::begin(std::declval<const R&>()))>;

template <class R>
concept point_range = measurable<point_of<R>>;

/// The numbers of a point of a path. A rotation has several sets of them, and takes that nearest to the point before.
template <measurable T>
std::array<double, count_of<T>> path_point(const T& point,
                                           [[maybe_unused]] const std::array<double, count_of<T>>* before) {
    std::array<double, count_of<T>> numbers = numbers_of(point);
    if constexpr (quaternion<T>) {
        if (before != nullptr && dot(numbers, *before) < 0) numbers = add_scaled({}, numbers, -1);
        numbers = unit(numbers);
    } else if constexpr (kind_of<T>() == value_kind::angle) {
        if (before != nullptr) numbers[0] = (*before)[0] + short_way((*before)[0], numbers[0], circle_of<T>);
    }
    return numbers;
}

}  // namespace detail

/// A curve through space, travelled at constant speed. Copies share the measured curve.
/// With no points it stays at `T{}`.
template <detail::measurable T>
class path {
public:
    /// For the library's own use; call `bezier`, `catmull_rom`, `bspline` or `polyline`.
    template <detail::point_range R>
    path(detail::path_kind kind, const R& points) {
        std::vector<typename shape::point> controls;
        for (const T& point : points) {
            if (controls.empty()) first_ = point;
            last_ = point;
            controls.push_back(detail::path_point(point, controls.empty() ? nullptr : &controls.back()));
        }
        std::size_t degree = 3;
        if (kind == detail::path_kind::polyline) degree = 1;
        else if (kind == detail::path_kind::catmull_rom) controls = detail::centripetal_controls(controls);
        else if (kind == detail::path_kind::bspline && controls.size() > 4)
            controls = detail::bspline_controls(controls);
        else degree = controls.empty() ? 0 : controls.size() - 1;
        shape_ = detail::shared<const shape>{new shape(std::move(controls), degree, detail::quaternion<T>)};
    }

    /// This path, travelled in `duration` instead of one second.
    template <time_span D>
    [[nodiscard]] path over(D duration, const curve& pace = {}) const {
        path timed = *this;
        timed.length_ = detail::duration_ticks(duration);
        timed.pace_ = pace;
        return timed;
    }

    /// The time that it takes, in seconds.
    [[nodiscard]] float duration() const noexcept { return detail::seconds_of(length_); }
    /// The distance along it; for rotations, the radians turned.
    [[nodiscard]] float length() const noexcept {
        return static_cast<float>(shape_->length() * (detail::quaternion<T> ? 2 : 1));
    }

    /// The place at a time, which is clamped. An easing that overshoots runs on along the end's tangent.
    template <time_span D>
    [[nodiscard]] T at(D time) const {
        const float progress = pace_(detail::progress_of(detail::position_ticks(time, length_), length_));
        const float inside = detail::clamped(progress, 0.0F, 1.0F);
        if (progress == inside) return sample(progress);
        const double beyond = static_cast<double>(progress - inside) * shape_->length();
        const typename shape::point way = shape_->direction(static_cast<double>(inside));
        if constexpr (detail::quaternion<T>) {
            const typename shape::point end = shape_->position(static_cast<double>(inside));
            return detail::from_numbers(detail::add_scaled(detail::add_scaled({}, end, detail::libm::cos(beyond)), way,
                                                           detail::libm::sin(beyond)),
                                        first_);
        } else {
            return detail::from_numbers(detail::add_scaled(detail::numbers_of(sample(inside)), way, beyond), first_);
        }
    }

    /// The place `progress` of the way along, clamped and with no easing. Exact at both ends.
    [[nodiscard]] T sample(float progress) const noexcept {
        if (progress >= 1) return last_;
        return progress > 0 ? detail::from_numbers(shape_->position(static_cast<double>(progress)), first_) : first_;
    }

    /// The direction of travel there, of unit length; zero on a path with no length.
    [[nodiscard]] T tangent(float progress) const noexcept {
        return detail::from_numbers(shape_->direction(static_cast<double>(progress)), first_);
    }

private:
    using shape = detail::spline<detail::count_of<T>>;

    detail::shared<const shape> shape_;
    T first_{};
    T last_{};
    detail::ticks length_ = detail::ticks_per_second;
    curve pace_;
};

/// @{
/// One Bezier curve with all of `points` as its control points.
template <detail::point_range R>
[[nodiscard]] path<detail::point_of<R>> bezier(const R& points) {
    return {detail::path_kind::bezier, points};
}

template <detail::measurable T>
[[nodiscard]] path<T> bezier(std::initializer_list<T> points) {
    return {detail::path_kind::bezier, points};
}
/// @}

/// @{
/// A smooth curve through every point (centripetal Catmull-Rom).
template <detail::point_range R>
[[nodiscard]] path<detail::point_of<R>> catmull_rom(const R& points) {
    return {detail::path_kind::catmull_rom, points};
}

template <detail::measurable T>
[[nodiscard]] path<T> catmull_rom(std::initializer_list<T> points) {
    return {detail::path_kind::catmull_rom, points};
}
/// @}

/// @{
/// A smoother curve that is drawn towards the points and touches the first and last (cubic B-spline).
template <detail::point_range R>
[[nodiscard]] path<detail::point_of<R>> bspline(const R& points) {
    return {detail::path_kind::bspline, points};
}

template <detail::measurable T>
[[nodiscard]] path<T> bspline(std::initializer_list<T> points) {
    return {detail::path_kind::bspline, points};
}
/// @}

/// @{
/// Straight lines through every point.
template <detail::point_range R>
[[nodiscard]] path<detail::point_of<R>> polyline(const R& points) {
    return {detail::path_kind::polyline, points};
}

template <detail::measurable T>
[[nodiscard]] path<T> polyline(std::initializer_list<T> points) {
    return {detail::path_kind::polyline, points};
}
/// @}

}  // namespace ez::inline EZ_DETAIL_VERSION
