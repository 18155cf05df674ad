// Points and rectangles of a diagram.
#pragma once

#include <cmath>
#include <ez/detail/core/number.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct point {
    float x = 0;
    float y = 0;

    friend constexpr point operator+(point a, point b) noexcept { return {a.x + b.x, a.y + b.y}; }
    friend constexpr point operator-(point a, point b) noexcept { return {a.x - b.x, a.y - b.y}; }
    friend constexpr point operator*(point a, float factor) noexcept { return {a.x * factor, a.y * factor}; }
    friend constexpr bool operator==(point, point) noexcept = default;
};

inline float length(point way) noexcept { return std::sqrt(way.x * way.x + way.y * way.y); }
inline point direction(point way) noexcept { return way * (1 / max_of(length(way), 1e-6F)); }
constexpr float cross(point a, point b) noexcept { return a.x * b.y - a.y * b.x; }
/// A quarter turn clockwise, on a screen whose y goes down.
constexpr point to_the_right(point way) noexcept { return {-way.y, way.x}; }

inline float distance_to_segment(point at, point a, point b) noexcept {
    const point way = b - a;
    const float along = ((at.x - a.x) * way.x + (at.y - a.y) * way.y) / max_of(way.x * way.x + way.y * way.y, 1e-6F);
    return length(a + way * clamped(along, 0.0F, 1.0F) - at);
}

struct rect {
    point low{};
    point high{};

    static constexpr rect between(point a, point b) noexcept {
        return {{min_of(a.x, b.x), min_of(a.y, b.y)}, {max_of(a.x, b.x), max_of(a.y, b.y)}};
    }
    static constexpr rect around(point middle, point size) noexcept {
        return {middle - size * 0.5F, middle + size * 0.5F};
    }

    [[nodiscard]] constexpr point size() const noexcept { return high - low; }
    [[nodiscard]] constexpr point middle() const noexcept { return (low + high) * 0.5F; }
    [[nodiscard]] constexpr rect grown(float by) const noexcept { return {low - point{by, by}, high + point{by, by}}; }
    [[nodiscard]] constexpr rect joined(const rect& other) const noexcept {
        return {between(low, other.low).low, between(high, other.high).high};
    }
    [[nodiscard]] constexpr bool contains(point at) const noexcept { return overlaps({at, at}); }
    [[nodiscard]] constexpr bool overlaps(const rect& other) const noexcept {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    [[nodiscard]] constexpr point nearest(point at) const noexcept {
        return {clamped(at.x, low.x, high.x), clamped(at.y, low.y, high.y)};
    }

    /// The part of the way from `a` to `b` at which that enters it; above 1 if it does not.
    [[nodiscard]] constexpr float entry(point a, point b) const noexcept {
        float in = 0;
        float out = 1;
        const auto clip = [&](float start, float way, float from, float to) {
            if (way == 0) return void(out = start < from || start > to ? -1 : out);
            in = max_of(in, ((way > 0 ? from : to) - start) / way);
            out = min_of(out, ((way > 0 ? to : from) - start) / way);
        };
        clip(a.x, b.x - a.x, low.x, high.x);
        clip(a.y, b.y - a.y, low.y, high.y);
        return in <= out ? in : 2;
    }

    friend constexpr bool operator==(const rect&, const rect&) noexcept = default;
};

}}}}  // namespace ez::detail::ui
