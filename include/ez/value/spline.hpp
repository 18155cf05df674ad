// Curves through space as Bezier pieces, measured along their length.
#pragma once

#include <ez/core/shared.hpp>
#include <ez/value/displacement.hpp>
#include <vector>

namespace ez::inline EZ_DETAIL_VERSION::detail {

template <std::size_t Size>
double dot(const std::array<double, Size>& a, const std::array<double, Size>& b) noexcept {
    double sum = 0;
    for (std::size_t i = 0; i < Size; ++i) sum += a[i] * b[i];
    return sum;
}

/// Zero stays zero.
template <std::size_t Size>
std::array<double, Size> unit(const std::array<double, Size>& way) noexcept {
    return norm(way) > 0 ? add_scaled({}, way, 1 / norm(way)) : way;
}

template <std::size_t Size>
class spline final : public counted {
public:
    using point = std::array<double, Size>;

    /// Pieces of `degree` that share their end points. With `on_sphere`, every point is scaled to unit length.
    spline(std::vector<point> controls, std::size_t degree, bool on_sphere)
        : controls_(std::move(controls)), degree_(degree), on_sphere_(on_sphere) {
        if (controls_.empty()) controls_.emplace_back();
        marks_.push_back({0, 0, controls_.front()});
        const std::size_t pieces = degree_ == 0 ? 0 : (controls_.size() - 1) / degree_;
        for (std::size_t piece = 0; piece < pieces; ++piece) measure(piece);
    }

    [[nodiscard]] double length() const noexcept { return marks_.back().distance; }

    [[nodiscard]] point position(double progress) const noexcept {
        if (marks_.size() == 1) return controls_.front();
        const spot at = find(progress);
        return evaluate(at.piece, at.t);
    }

    /// Of unit length, or zero if the curve has no length.
    [[nodiscard]] point direction(double progress) const noexcept {
        if (marks_.size() == 1) return {};
        const spot at = find(progress);
        point way = slope(at.piece, at.t);
        // Repeated control points stop the curve for an instant; the chord still shows the way.
        if (norm(way) <= 1e-9 * length()) way = add_scaled(marks_[at.mark].place, marks_[at.mark - 1].place, -1);
        return unit(way);
    }

private:
    /// The end of a stretch of even speed. `parameter` is the piece's number plus the part of it.
    struct mark {
        double distance;
        double parameter;
        point place;
        double begin = 0;
    };

    struct spot {
        std::size_t mark;
        std::size_t piece;
        double t;
    };

    [[nodiscard]] spot find(double progress) const noexcept {
        const double distance = clamped(progress, 0.0, 1.0) * length();
        const std::size_t passed =
            count_leading(marks_.size(), [&](std::size_t i) { return marks_[i].distance <= distance; });
        const std::size_t next = clamped<std::size_t>(passed, 1, marks_.size() - 1);
        const mark& to = marks_[next];
        const double share = ez::inverse_lerp(marks_[next - 1].distance, to.distance, distance);
        const double piece = floor_of(to.begin);
        return {next, static_cast<std::size_t>(piece), ez::lerp(to.begin, to.parameter, share) - piece};
    }

    /// Sums Bernstein terms outwards from the largest, so that no degree underflows or needs memory.
    template <std::invocable<std::size_t> F>
    static point bernstein(std::size_t degree, double t, F control) noexcept {
        if (t <= 0 || t >= 1) return control(t <= 0 ? 0 : degree);
        const auto real = [](std::size_t n) { return static_cast<double>(n); };
        const std::size_t peak = min_of(static_cast<std::size_t>(t * real(degree + 1)), degree);
        const double odds = t / (1 - t);
        point sum = control(peak);
        double total = 1;
        double weight = 1;
        for (std::size_t i = peak; i < degree && weight > 1e-17; ++i) {
            weight *= odds * real(degree - i) / real(i + 1);
            sum = add_scaled(sum, control(i + 1), weight);
            total += weight;
        }
        weight = 1;
        for (std::size_t i = peak; i > 0 && weight > 1e-17; --i) {
            weight *= real(i) / real(degree - i + 1) / odds;
            sum = add_scaled(sum, control(i - 1), weight);
            total += weight;
        }
        return add_scaled(point{}, sum, 1 / total);
    }

    /// Relative to the piece's first point, so that a piece with no length measures exactly zero.
    [[nodiscard]] point in_space(std::size_t piece, double t) const noexcept {
        const point* first = &controls_[piece * degree_];
        return add_scaled(*first,
                          bernstein(degree_, t, [&](std::size_t i) { return add_scaled(first[i], *first, -1); }), 1);
    }

    [[nodiscard]] point evaluate(std::size_t piece, double t) const noexcept {
        return on_sphere_ ? unit(in_space(piece, t)) : in_space(piece, t);
    }

    [[nodiscard]] point slope(std::size_t piece, double t) const noexcept {
        const point* first = &controls_[piece * degree_];
        const point way =
            bernstein(degree_ - 1, t, [&](std::size_t i) { return add_scaled(first[i + 1], first[i], -1); });
        if (!on_sphere_) return way;
        const point place = in_space(piece, t);
        const point outwards = unit(place);
        return add_scaled(point{}, add_scaled(way, outwards, -dot(way, outwards)), 1 / max_of(norm(place), 1e-100));
    }

    void measure(std::size_t piece) {
        const std::size_t parts = degree_ == 1 && !on_sphere_ ? 1 : 4 * degree_;
        for (std::size_t i = 0; i < parts; ++i) {
            divide(piece, static_cast<double>(i) / static_cast<double>(parts),
                   static_cast<double>(i + 1) / static_cast<double>(parts), 0);
        }
    }

    /// Halves a stretch until it is straight and its speed is even to about 0.2 %.
    void divide(std::size_t piece, double from, double to, int depth) {
        const double middle = (from + to) / 2;
        const point a = evaluate(piece, from);
        const point b = evaluate(piece, middle);
        const point c = evaluate(piece, to);
        const double first = norm(add_scaled(b, a, -1));
        const double second = norm(add_scaled(c, b, -1));
        const double whole = first + second;
        const point drift = add_scaled(slope(piece, to), slope(piece, from), -1);
        const double pace = norm(slope(piece, middle));
        const bool even = abs_of(first - second) <= 1e-3 * whole && norm(drift) <= 0.05 * pace &&
                          abs_of(norm(slope(piece, to)) - pace) <= 2e-3 * pace;
        if (!even && depth < 10 && whole > 0 && is_finite(whole)) {
            divide(piece, from, middle, depth + 1);
            divide(piece, middle, to, depth + 1);
        } else if (length() + whole > length()) {
            marks_.push_back({length() + whole, static_cast<double>(piece) + to, c, static_cast<double>(piece) + from});
        }
    }

    std::vector<point> controls_;
    std::size_t degree_;
    bool on_sphere_;
    std::vector<mark> marks_;
};

/// Cubic pieces through `points`, with knots spaced by the root of the distance, which avoids loops.
template <std::size_t Size>
std::vector<std::array<double, Size>> centripetal_controls(const std::vector<std::array<double, Size>>& all) {
    using point = std::array<double, Size>;
    std::vector<point> points;
    for (const point& p : all) {
        if (points.empty() || p != points.back()) points.push_back(p);
    }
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
    std::vector<point> controls{points.front()};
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
    std::vector<std::array<double, Size>> controls{points.front()};
    for (std::size_t i = 0; i < pieces; ++i) {
        controls.push_back(on_leg(i + 1, i));
        controls.push_back(on_leg(i + 1, i + 1));
        controls.push_back(i + 1 == pieces ? points.back() : ez::lerp(on_leg(i + 1, i + 1), on_leg(i + 2, i + 1), 0.5));
    }
    return controls;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
