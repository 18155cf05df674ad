// Curves through space as Bezier pieces, measured along their length.
#pragma once

#include <ez/detail/value/displacement.hpp>
#include <vector>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Zero stays zero.
template <std::size_t Size>
std::array<double, Size> unit(const std::array<double, Size>& way) noexcept {
    return norm(way) > 0 ? add_scaled({}, way, 1 / norm(way)) : way;
}

/// The speeds at five evenly spaced points of a stretch. Between them, the speed is taken to be the quartic through
/// them.
struct speed_profile {
    std::array<double, 5> speeds;

    /// The mean speed, by Boole's rule.
    [[nodiscard]] double mean() const noexcept {
        return (7 * (speeds[0] + speeds[4]) + 32 * (speeds[1] + speeds[3]) + 12 * speeds[2]) / 90;
    }

    /// The coefficients of the quartic, for a variable that runs from -2 to 2.
    [[nodiscard]] std::array<double, 5> quartic() const noexcept {
        const double near_even = (speeds[3] + speeds[1]) / 2 - speeds[2];
        const double far_even = (speeds[4] + speeds[0]) / 2 - speeds[2];
        const double near_odd = (speeds[3] - speeds[1]) / 2;
        const double far_odd = (speeds[4] - speeds[0]) / 2;
        constexpr double twelfth = 1.0 / 12;
        return {speeds[2], (16 * near_odd - 2 * far_odd) * twelfth, (16 * near_even - far_even) * twelfth,
                (2 * far_odd - 4 * near_odd) * twelfth, (far_even - 4 * near_even) * twelfth};
    }

    static double value(const std::array<double, 5>& c, double x) noexcept {
        return c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * c[4])));
    }

    /// The share of the stretch's parameter at which `share` of its length lies behind.
    [[nodiscard]] double parameter_at(double share) const noexcept {
        const std::array<double, 5> c = quartic();
        const std::array<double, 5> integral{c[0], c[1] / 2, c[2] * (1.0 / 3), c[3] / 4, c[4] * 0.2};
        const double whole = 4 * mean();
        const double wanted = share * whole - 2 * value(integral, -2);
        double low = -2;
        double high = 2;
        double x = 4 * share - 2;
        // Newton's method, which halves the range instead where the curve all but stops.
        for (int round = 0; round < 48; ++round) {
            const double miss = x * value(integral, x) - wanted;
            if (abs_of(miss) <= 1e-9 * whole) break;
            (miss < 0 ? low : high) = x;
            const double speed = value(c, x);
            x = speed > 0 ? x - miss / speed : low;
            if (x <= low || x >= high) x = (low + high) / 2;
        }
        return (x + 2) / 4;
    }
};

template <std::size_t Size>
class spline {
public:
    using point = std::array<double, Size>;

    /// Pieces of `degree` that share their end points. With `on_sphere`, every point is scaled to unit length.
    spline(std::vector<point> controls, std::size_t degree, bool on_sphere)
        : controls_(std::move(controls)), degree_(degree), on_sphere_(on_sphere) {
        if (controls_.empty()) controls_.emplace_back();
        // Measuring twice costs less than the memory of a list that grows.
        std::size_t count = 1;
        each_stretch([&](double /*end*/, double /*way*/) { ++count; });
        marks_.reserve(count);
        marks_.push_back({0, 0});
        each_stretch([&](double end, double way) { marks_.push_back({length() + way, end}); });
        while (marks_.size() > 1 && marks_[marks_.size() - 2].distance == length()) marks_.pop_back();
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
        // Repeated control points stop the curve for an instant; a spot close by still shows the way.
        if (norm(way) <= 1e-9 * length()) way = slope(at.piece, at.t + ((at.from + at.to) / 2 - at.t) * 1e-3);
        if (norm(way) == 0) way = add_scaled(evaluate(at.piece, at.to), evaluate(at.piece, at.from), -1);
        return unit(way);
    }

private:
    /// The end of a stretch whose `speed_profile` is true. `parameter` is the piece's number plus the part of it.
    struct mark {
        double distance;
        double parameter;
    };

    /// A parameter of a piece, and the stretch that it lies in.
    struct spot {
        std::size_t piece;
        double t;
        double from;
        double to;
    };

    [[nodiscard]] spot find(double progress) const noexcept {
        const double distance = clamped(progress, 0.0, 1.0) * length();
        const std::size_t passed =
            count_leading(marks_.size(), [&](std::size_t i) { return marks_[i].distance <= distance; });
        const mark* end = &marks_[clamped<std::size_t>(passed, 1, marks_.size() - 1)];
        const mark* begin = end - 1;
        const double whole = floor_of(begin->parameter);
        spot at{static_cast<std::size_t>(whole), 0, begin->parameter - whole, end->parameter - whole};
        const double share = ez::inverse_lerp(begin->distance, end->distance, distance);
        at.t = ez::lerp(at.from, at.to, profile_of(at.piece, at.from, at.to).parameter_at(share));
        return at;
    }

    /// Beyond the usual degrees, it sums the terms outwards from the largest, so that none underflows or needs memory.
    template <std::invocable<std::size_t> F>
    static point bernstein(std::size_t degree, double t, F control) noexcept {
        if (t <= 0 || t >= 1) return control(t <= 0 ? 0 : degree);
        const double u = 1 - t;
        if (degree == 0) return control(0);
        if (degree == 2)
            return add_scaled(add_scaled(add_scaled({}, control(0), u * u), control(1), 2 * u * t), control(2), t * t);
        if (degree == 3) {
            const point early = add_scaled(add_scaled({}, control(0), u * u * u), control(1), 3 * u * u * t);
            return add_scaled(add_scaled(early, control(2), 3 * u * t * t), control(3), t * t * t);
        }
        const auto real = [](std::size_t n) { return static_cast<double>(n); };
        const std::size_t peak = min_of(static_cast<std::size_t>(t * real(degree + 1)), degree);
        const double odds = t / u;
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

    /// The derivative, divided by the degree.
    [[nodiscard]] point slope(std::size_t piece, double t) const noexcept {
        const point* first = &controls_[piece * degree_];
        const point way =
            bernstein(degree_ - 1, t, [&](std::size_t i) { return add_scaled(first[i + 1], first[i], -1); });
        if (!on_sphere_) return way;
        const point place = in_space(piece, t);
        const point outwards = unit(place);
        return add_scaled(point{}, add_scaled(way, outwards, -dot(way, outwards)), 1 / max_of(norm(place), 1e-100));
    }

    [[nodiscard]] double speed(std::size_t piece, double t) const noexcept {
        return norm(slope(piece, t)) * static_cast<double>(degree_);
    }

    [[nodiscard]] speed_profile profile_of(std::size_t piece, double from, double to) const noexcept {
        speed_profile made{};
        for (std::size_t i = 0; i < 5; ++i)
            made.speeds[i] = speed(piece, from + (to - from) * 0.25 * static_cast<double>(i));
        return made;
    }

    /// Calls `fn(parameter, length)` with the end of each stretch.
    template <callable<double, double> F>
    void each_stretch(F fn) const {
        const std::size_t pieces = degree_ == 0 ? 0 : (controls_.size() - 1) / degree_;
        // A curve of a higher degree has more bends that could hide between the samples.
        const std::size_t parts = degree_ <= 3 ? 1 : degree_;
        const auto share = [&](std::size_t part) { return static_cast<double>(part) / static_cast<double>(parts); };
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            for (std::size_t i = 0; i < parts; ++i)
                divide(piece, share(i), share(i + 1), profile_of(piece, share(i), share(i + 1)), 0, fn);
        }
    }

    /// Halves a stretch until its profile gives the speed between the samples to 0.05 %.
    template <callable<double, double> F>
    void divide(std::size_t piece, double from, double to, const speed_profile& profile, int depth, F& fn) const {
        const std::array<double, 5>& known = profile.speeds;
        const std::array<double, 5> quartic = profile.quartic();
        std::array<double, 4> between{};
        double slowest = known[4];
        double worst = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            const double x = static_cast<double>(i) + 0.5;
            between[i] = speed(piece, from + (to - from) * 0.25 * x);
            slowest = min_of(slowest, min_of(known[i], between[i]));
            worst = max_of(worst, abs_of(speed_profile::value(quartic, x - 2) - between[i]));
        }
        const double way = profile.mean() * (to - from);
        if (!is_finite(way) || depth == 12 || worst <= 5e-4 * max_of(slowest, profile.mean() / 50))
            return fn(static_cast<double>(piece) + to, is_finite(way) ? way : 0);
        const double middle = (from + to) / 2;
        divide(piece, from, middle, {{known[0], between[0], known[1], between[1], known[2]}}, depth + 1, fn);
        divide(piece, middle, to, {{known[2], between[2], known[3], between[3], known[4]}}, depth + 1, fn);
    }

    std::vector<point> controls_;
    std::size_t degree_;
    bool on_sphere_;
    std::vector<mark> marks_;
};

// Turns the points of a path into the control points of Bezier pieces.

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
    const auto knot = [&](std::size_t i) { return max_of(math::sqrt(norm(chord(i))), 1e-100); };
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

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
