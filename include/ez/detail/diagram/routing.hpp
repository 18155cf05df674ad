// Finds a way for a link around the boxes that are in it.
#pragma once

#include <array>
#include <ez/detail/diagram/geometry.hpp>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Numbered rectangles, filed by the squares of the plane that they touch.
class obstacle_map {
public:
    /// No margin may be wider.
    static constexpr float widest_margin = 24;

    void add(std::size_t id, const rect& area) {
        const rect reach = area.grown(widest_margin + side / 4);
        if (reach.size().x + reach.size().y > 16 * side) return void(large_.emplace_back(id, area));
        for (std::int64_t x = square(reach.low.x); x <= square(reach.high.x); ++x) {
            for (std::int64_t y = square(reach.low.y); y <= square(reach.high.y); ++y)
                squares_[key(x, y)].emplace_back(id, area);
        }
    }

    /// The first on the way from `a` to `b` that comes within `margin` of it, of those that `counts`.
    [[nodiscard]] std::optional<rect> first_hit(point a, point b, float margin,
                                                const std::function<bool(std::size_t)>& counts) const {
        std::optional<rect> found;
        float nearest = 1;
        const auto try_all = [&](const entries& all) {
            for (const auto& [id, area] : all) {
                // Beside a box that is closer than the margin, it is enough to stay off the box.
                const bool is_close = area.grown(margin).contains(a) || area.grown(margin).contains(b);
                const float entry = area.grown(is_close ? 0 : margin).entry(a, b);
                if (entry < nearest && !area.contains(a) && !area.contains(b) && counts(id))
                    nearest = entry, found = area;
            }
        };
        try_all(large_);
        const int steps = static_cast<int>(min_of(length(b - a) / (side / 2), 1e4F)) + 1;
        for (int i = 0; i <= steps && static_cast<float>(i - 1) <= nearest * static_cast<float>(steps); ++i) {
            const point at = a + (b - a) * (static_cast<float>(i) / static_cast<float>(steps));
            if (const auto here = squares_.find(key(square(at.x), square(at.y))); here != squares_.end())
                try_all(here->second);
        }
        return found;
    }

private:
    using entries = std::vector<std::pair<std::size_t, rect>>;

    static constexpr float side = 256;

    static std::int64_t square(float at) noexcept { return static_cast<std::int64_t>(std::floor(at / side)); }
    static std::int64_t key(std::int64_t x, std::int64_t y) noexcept { return x * 1'000'003 + y; }

    std::unordered_map<std::int64_t, entries> squares_;
    entries large_;
};

/// Goes round the first box in the way by its nearer corner, and does the same for both halves.
class router {
public:
    router(const obstacle_map& obstacles, float margin, std::function<bool(std::size_t)> counts)
        : obstacles_(obstacles), margin_(margin), counts_(std::move(counts)) {}

    /// Between boxes that lie close together, it makes do with a narrower margin.
    std::vector<point> route(point from, point to) {
        std::vector<point> corners;
        for (;; margin_ *= 0.6F) {
            corners = {from};
            corners_left_ = 60;
            is_stuck_ = false;
            add_way(to, corners, 0);
            if (!is_stuck_ || margin_ < 7) break;
        }
        std::vector<point> needed{from};
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            if (hit(needed.back(), corners[i + 1])) needed.push_back(corners[i]);
        }
        needed.push_back(to);
        return needed;
    }

private:
    [[nodiscard]] std::optional<rect> hit(point a, point b) const {
        return obstacles_.first_hit(a, b, margin_ - 1, counts_);
    }

    [[nodiscard]] point way_round(const rect& box, point from, point to) const {
        const rect wide = box.grown(margin_);
        std::array<point, 2> corners{};
        std::array<float, 2> reach{-1, -1};
        for (const point corner :
             {wide.low, wide.high, point{wide.low.x, wide.high.y}, point{wide.high.x, wide.low.y}}) {
            const float off = cross(direction(to - from), corner - from);
            const std::size_t side = off > 0 ? 1 : 0;
            if (abs_of(off) > reach[side] && corner != from && corner != to)
                reach[side] = abs_of(off), corners[side] = corner;
        }
        const auto price = [&](std::size_t side) {
            if (reach[side] < 0) return 3e38F;
            const bool is_blocked = hit(corners[side] - point{margin_, 0}, corners[side] + point{margin_, 0}) &&
                                    hit(corners[side] - point{0, margin_}, corners[side] + point{0, margin_});
            return length(corners[side] - from) + length(to - corners[side]) + (is_blocked ? 400.0F : 0.0F);
        };
        return corners[price(1) <= price(0) ? 1 : 0];
    }

    void add_way(point to, std::vector<point>& corners, int depth) {
        while (const std::optional<rect> box = hit(corners.back(), to)) {
            is_stuck_ = is_stuck_ || --corners_left_ < 0 || depth == 8;
            if (is_stuck_) break;
            add_way(way_round(*box, corners.back(), to), corners, depth + 1);
        }
        corners.push_back(to);
    }

    const obstacle_map& obstacles_;
    float margin_;
    std::function<bool(std::size_t)> counts_;
    int corners_left_ = 0;
    bool is_stuck_ = false;  ///< Boxes that overlap may leave no way.
};

}}}}  // namespace ez::detail::ui
