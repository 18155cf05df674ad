// Motion along a curve at constant speed.
#pragma once

#include <ez/detail/core/shared.hpp>
#include <ez/detail/value/spline.hpp>
#include <ez/easing/easing.hpp>
#include <ez/value/tween.hpp>
#include <initializer_list>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

enum class path_kind : std::uint8_t { polyline, bezier, catmull_rom, bspline };

template <class R>
using point_of = std::remove_cvref_t<decltype(*std::begin(std::declval<const R&>()))>;

template <class R>
concept point_range = measurable<point_of<R>>;

/// The numbers of a point of a path. A rotation has several sets of them, and takes that nearest to the point before.
template <measurable T>
std::array<double, count_of<T>> path_point(std::array<double, count_of<T>> numbers,
                                           [[maybe_unused]] const std::array<double, count_of<T>>* before) {
    if constexpr (quaternion<T>) {
        if (before != nullptr && dot(numbers, *before) < 0) numbers = add_scaled({}, numbers, -1);
        numbers = unit(numbers);
    } else if constexpr (kind_of<T>() == value_kind::angle) {
        if (before != nullptr) numbers[0] = (*before)[0] + short_way((*before)[0], numbers[0], circle_of<T>);
    }
    return numbers;
}

/// What the copies of a path share.
template <measurable T>
struct path_shape final : counted {
    using point = std::array<double, count_of<T>>;

    path_shape(path_kind of, std::vector<point> given, bool ring)
        : points(std::move(given)),
          kind(of),
          is_ring(ring),
          curve(ring && points.size() > 1 ? closed_curve() : open_curve()) {}

    std::vector<point> points;
    path_kind kind;
    bool is_ring;
    spline<count_of<T>> curve;

private:
    [[nodiscard]] spline<count_of<T>> open_curve() const {
        if (kind == path_kind::polyline) return {points, 1, quaternion<T>};
        if (kind == path_kind::catmull_rom) return {centripetal_controls(points), 3, quaternion<T>};
        if (kind == path_kind::bspline && points.size() > 4) return {bspline_controls(points), 3, quaternion<T>};
        return {points, points.empty() ? 0 : points.size() - 1, quaternion<T>};
    }

    [[nodiscard]] spline<count_of<T>> closed_curve() const {
        std::vector<point> all;
        all.reserve(points.size() + 3);
        all = points;
        if (kind == path_kind::catmull_rom) drop_repeats(all);
        const auto next = [&](const point& p) { return path_point<T>(p, &all.back()); };
        // The points may already end where they began, but for rounding.
        const auto gap = [&](const point& p) { return norm(add_scaled(next(p), all.back(), -1)); };
        const point first = all.front();
        if (all.size() > 1 && gap(first) <= 1e-6 * gap(all[all.size() - 2])) all.pop_back();
        if (all.size() < 2) return {std::move(all), 0, quaternion<T>};
        const point before = path_point<T>(all.back(), &first);
        const point second = all[1];
        if (kind == path_kind::bezier) all.push_back(next(add_scaled(first, add_scaled(second, first, -1), -1)));
        all.push_back(next(first));
        if (kind == path_kind::polyline || kind == path_kind::bezier) {
            const std::size_t degree = kind == path_kind::polyline ? 1 : all.size() - 1;
            return {std::move(all), degree, quaternion<T>};
        }
        // A piece depends on the points on either side of it.
        all.push_back(next(second));
        all.insert(all.begin(), before);
        if (kind == path_kind::bspline) return {free_bspline_controls(all), 3, quaternion<T>};
        all = centripetal_controls(std::move(all));
        all.erase(all.end() - 3, all.end());
        all.erase(all.begin(), all.begin() + 3);
        return {std::move(all), 3, quaternion<T>};
    }
};

}  // namespace detail

/// A curve through space, travelled at constant speed. Copies share the measured curve.
/// With no points it stays at `T{}`.
template <detail::measurable T>
class path {
public:
    /// For the library's own use; call `bezier`, `catmull_rom`, `bspline` or `polyline`.
    template <detail::point_range R>
    path(detail::path_kind kind, const R& points) {
        std::vector<typename shape::point> all;
        if constexpr (requires { std::size(points); }) all.reserve(static_cast<std::size_t>(std::size(points)));
        for (const T& point : points) {
            if (all.empty()) first_ = point;
            last_ = point;
            all.push_back(detail::path_point<T>(detail::numbers_of(point), all.empty() ? nullptr : &all.back()));
        }
        shape_ = detail::shared<const shape>{new shape(kind, std::move(all), false)};
    }

    /// This path, travelled in `duration` instead of one second.
    template <time_span D>
    [[nodiscard]] path over(D duration, const curve& pace = {}) const {
        path timed = *this;
        timed.length_ = detail::duration_ticks(duration);
        timed.pace_ = pace;
        return timed;
    }

    /// The same, with a `feel`.
    [[nodiscard]] path over(const feel& how) const { return over(how.duration, how.ease); }

    /// This path as a ring, which comes back to its start. All but a polyline do so with no corner.
    [[nodiscard]] path closed() const {
        path ring = *this;
        ring.shape_ = detail::shared<const shape>{new shape(shape_->kind, shape_->points, true)};
        if (shape_->kind == detail::path_kind::bspline)
            ring.first_ = detail::from_numbers(ring.shape_->curve.position(0), first_);
        // An angle may have gone once round.
        ring.last_ = detail::angular<T> ? detail::from_numbers(ring.shape_->curve.position(1), first_) : ring.first_;
        return ring;
    }

    /// The time that it takes, in seconds.
    [[nodiscard]] float duration() const noexcept { return detail::seconds_of(length_); }
    /// The distance along it; for rotations, the radians turned.
    [[nodiscard]] float length() const noexcept {
        return static_cast<float>(shape_->curve.length() * (detail::quaternion<T> ? 2 : 1));
    }

    /// The place at a time, which is clamped. An easing that overshoots runs on along the end's tangent, or round a
    /// ring.
    template <time_span D>
    [[nodiscard]] T at(D time) const {
        const float progress = progress_at(time);
        const float inside = detail::clamped(progress, 0.0F, 1.0F);
        if (progress == inside) return sample(progress);
        const double beyond = static_cast<double>(progress - inside) * shape_->curve.length();
        const typename shape::point way = shape_->curve.direction(static_cast<double>(inside));
        if constexpr (detail::quaternion<T>) {
            const typename shape::point end = shape_->curve.position(static_cast<double>(inside));
            return detail::from_numbers(detail::add_scaled(detail::add_scaled({}, end, detail::math::cos(beyond)), way,
                                                           detail::math::sin(beyond)),
                                        first_);
        } else {
            return detail::from_numbers(detail::add_scaled(detail::numbers_of(sample(inside)), way, beyond), first_);
        }
    }

    /// The place `progress` of the way along, clamped and with no easing. Exact at both ends.
    [[nodiscard]] T sample(float progress) const noexcept {
        if (progress >= 1) return last_;
        return progress > 0 ? detail::from_numbers(shape_->curve.position(static_cast<double>(progress)), first_)
                            : first_;
    }

    /// The direction of travel there, of unit length; zero on a path with no length.
    [[nodiscard]] T tangent(float progress) const noexcept {
        return detail::from_numbers(shape_->curve.direction(static_cast<double>(progress)), first_);
    }

    /// The same at a time, as `at` takes it.
    template <time_span D>
    [[nodiscard]] T tangent_at(D time) const {
        return tangent(progress_at(time));
    }

private:
    using shape = detail::path_shape<T>;

    template <time_span D>
    [[nodiscard]] float progress_at(D time) const {
        const float progress = pace_(detail::progress_of(detail::position_ticks(time, length_), length_));
        if (!shape_->is_ring || (progress >= 0 && progress <= 1)) return progress;
        return progress - static_cast<float>(detail::floor_of(static_cast<double>(progress)));
    }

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

}}  // namespace ez
EZ_DETAIL_END_EXACT
