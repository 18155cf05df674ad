// Turns the points of a path into the control points of Bezier pieces.
#pragma once

#include <ez/detail/value/displacement.hpp>
#include <vector>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Leaves out each point that equals the one before it.
template <std::size_t Size>
void drop_repeats(std::vector<std::array<double, Size>>& points) {
    std::size_t kept = 0;
    for (const std::array<double, Size>& point : points) {
        if (kept == 0 || point != points[kept - 1]) points[kept++] = point;
    }
    points.resize(kept);
}

/// Cubic pieces through `points`, with knots spaced by the root of the distance, which avoids loops.
template <std::size_t Size>
std::vector<std::array<double, Size>> centripetal_controls(std::vector<std::array<double, Size>> points) {
    using point = std::array<double, Size>;
    drop_repeats(points);
    if (points.size() < 2) return points;
    const auto chord = [&](std::size_t i) { return add_scaled(points[i + 1], points[i], -1); };
    const auto knot = [&](std::size_t i) { return max_of(libm::sqrt(norm(chord(i))), 1e-100); };
    const auto velocity = [&](std::size_t i) {
        const std::size_t before = i == 0 ? 0 : i - 1;
        const std::size_t after = min_of(i, points.size() - 2);
        const double a = knot(before);
        const double b = knot(after);
        return add_scaled(add_scaled(point{}, chord(before), b / a / (a + b)), chord(after), a / b / (a + b));
    };
    std::vector<point> controls;
    controls.reserve(3 * points.size() - 2);
    controls.push_back(points.front());
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        controls.push_back(add_scaled(points[i], velocity(i), knot(i) / 3));
        controls.push_back(add_scaled(points[i + 1], velocity(i + 1), -knot(i) / 3));
        controls.push_back(points[i + 1]);
    }
    return controls;
}

/// The cubic pieces of a clamped uniform B-spline with four points or more.
template <std::size_t Size>
std::vector<std::array<double, Size>> bspline_controls(const std::vector<std::array<double, Size>>& points) {
    const std::size_t pieces = points.size() - 3;
    const auto knot = [&](std::size_t i) { return static_cast<double>(clamped<std::size_t>(i, 3, pieces + 3) - 3); };
    // The point at `u` on the leg from point `i` to the next, which spans three knots.
    const auto on_leg = [&](std::size_t i, std::size_t u) {
        return ez::lerp(points[i], points[i + 1], ez::inverse_lerp(knot(i + 1), knot(i + 4), static_cast<double>(u)));
    };
    std::vector<std::array<double, Size>> controls;
    controls.reserve(3 * pieces + 1);
    controls.push_back(points.front());
    for (std::size_t i = 0; i < pieces; ++i) {
        controls.push_back(on_leg(i + 1, i));
        controls.push_back(on_leg(i + 1, i + 1));
        controls.push_back(i + 1 == pieces ? points.back() : ez::lerp(on_leg(i + 1, i + 1), on_leg(i + 2, i + 1), 0.5));
    }
    return controls;
}

/// The cubic pieces of a uniform B-spline that is not clamped, and so touches none of its four or more points.
template <std::size_t Size>
std::vector<std::array<double, Size>> free_bspline_controls(const std::vector<std::array<double, Size>>& points) {
    const auto on_leg = [&](std::size_t i, double thirds) { return ez::lerp(points[i], points[i + 1], thirds / 3); };
    const auto joint = [&](std::size_t i) { return ez::lerp(on_leg(i - 1, 2), on_leg(i, 1), 0.5); };
    std::vector<std::array<double, Size>> controls;
    controls.reserve(3 * points.size() - 8);
    controls.push_back(joint(1));
    for (std::size_t i = 1; i + 2 < points.size(); ++i)
        controls.insert(controls.end(), {on_leg(i, 1), on_leg(i, 2), joint(i + 1)});
    return controls;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
