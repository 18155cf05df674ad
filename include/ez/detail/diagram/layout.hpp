// Puts linked boxes in the cells of a grid, so that few links cross each other or pass over a box.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ez/detail/diagram/geometry.hpp>
#include <map>
#include <vector>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// It starts from columns, by the distance from the first box. While links are crossed, it then tries other cells.
/// All of that is in whole numbers, so the same graph looks the same everywhere.
class grid_layout {
public:
    using link = std::pair<std::size_t, std::size_t>;

    /// `starts` has every box, those to begin with first.
    grid_layout(const std::vector<std::size_t>& starts, const std::vector<link>& links)
        : cells_(starts.size()), successors_(starts.size()), neighbours_(starts.size()), depth_(starts.size(), -1) {
        for (const auto& [from, to] : links) {
            if (from == to) continue;
            successors_[from].push_back(to);
            links_.emplace_back(min_of(from, to), max_of(from, to));
        }
        std::sort(links_.begin(), links_.end());
        links_.erase(std::unique(links_.begin(), links_.end()), links_.end());
        for (const auto& [a, b] : links_) neighbours_[a].push_back(b), neighbours_[b].push_back(a);
        fill_columns(starts);
        uncross();
    }

    /// The middle of each box, given their sizes.
    [[nodiscard]] std::vector<point> middles(const std::vector<point>& sizes, point gap) const {
        std::map<int, float> columns;
        std::map<int, float> rows;
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            columns[cells_[i].x] = max_of(columns[cells_[i].x], sizes[i].x);
            rows[cells_[i].y] = max_of(rows[cells_[i].y], sizes[i].y);
        }
        const auto add_up = [](std::map<int, float>& lines, float between) {
            float end = 0;
            for (auto& [line, size] : lines) end += size + between, size = end - between - size / 2;
        };
        add_up(columns, gap.x);
        add_up(rows, gap.y);
        std::vector<point> all;
        all.reserve(cells_.size());
        for (const cell& one : cells_) all.push_back({columns[one.x], rows[one.y]});
        return all;
    }

private:
    struct cell {
        int x = 0;
        int y = 0;

        friend bool operator==(cell, cell) noexcept = default;
    };

    using column = std::vector<std::size_t>;

    static constexpr std::int64_t crossing_cost = 60;
    static constexpr std::int64_t covering_cost = 150;
    static constexpr std::int64_t backwards_cost = 4;

    /// Breadth first. A column that is too tall goes on in the next.
    std::vector<column> columns_from(const std::vector<std::size_t>& starts, std::size_t tallest) {
        std::vector<column> levels;
        for (const std::size_t start : starts) {
            if (depth_[start] >= 0) continue;
            depth_[start] = 0;
            column queue{start};
            for (std::size_t head = 0; head < queue.size(); ++head) {
                const std::size_t at = queue[head];
                const auto depth = static_cast<std::size_t>(depth_[at]);
                levels.resize(max_of(levels.size(), depth + 1));
                levels[depth].push_back(at);
                for (const std::size_t next : successors_[at]) {
                    if (depth_[next] < 0) depth_[next] = depth_[at] + 1, queue.push_back(next);
                }
            }
        }
        std::vector<column> columns;
        for (const column& level : levels) {
            for (std::size_t i = 0; i < level.size(); ++i)
                (i % tallest == 0 ? columns.emplace_back() : columns.back()).push_back(level[i]);
        }
        return columns;
    }

    void fill_columns(const std::vector<std::size_t>& starts) {
        std::size_t side = 3;
        while (side * side < starts.size()) ++side;
        std::vector<column> columns = columns_from(starts, 2 * side);
        // Too many columns wind to and fro in bands.
        const std::size_t widest = 2 * side;
        std::vector<int> band_middles;
        for (std::size_t first = 0, top = 0; first < columns.size(); first += widest) {
            std::size_t height = 0;
            for (std::size_t i = first; i < min_of(first + widest, columns.size()); ++i)
                height = max_of(height, columns[i].size());
            band_middles.push_back(static_cast<int>(top + height / 2));
            top += height;
        }
        for (int sweep = 0; sweep < 5; ++sweep) {
            for (std::size_t i = 0; i < columns.size(); ++i) {
                if (sweep > 0) sort_by_neighbours(columns[i]);
                const auto x = static_cast<int>(i / widest % 2 == 0 ? i % widest : widest - 1 - i % widest);
                int y = band_middles[i / widest] - static_cast<int>(columns[i].size() / 2);
                for (const std::size_t box : columns[i]) cells_[box] = {x, y++};
            }
        }
    }

    void sort_by_neighbours(column& boxes) const {
        std::vector<std::pair<std::int64_t, std::size_t>> heights;
        for (const std::size_t box : boxes) {
            std::int64_t sum = 0;
            std::int64_t count = 0;
            for (const std::size_t other : neighbours_[box]) {
                if (cells_[other].x != cells_[box].x) sum += cells_[other].y, ++count;
            }
            heights.emplace_back(count > 0 ? 1000 * sum / count : std::int64_t{1000} * cells_[box].y, heights.size());
        }
        std::sort(heights.begin(), heights.end());
        const column before = boxes;
        for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = before[heights[i].second];
    }

    static int side_of(cell a, cell b, cell c) noexcept {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    }

    /// A box fills about two thirds of its cell's width, and under half of its height.
    static bool covers(cell a, cell b, cell box) noexcept {
        if (box.x < min_of(a.x, b.x) || box.x > max_of(a.x, b.x) || box.y < min_of(a.y, b.y) ||
            box.y > max_of(a.y, b.y))
            return false;
        return 100 * abs_of(side_of(a, b, box)) < 36 * abs_of(b.y - a.y) + 27 * abs_of(b.x - a.x);
    }

    [[nodiscard]] std::int64_t crossings_of(std::size_t from, std::size_t to) const noexcept {
        const cell* cells = cells_.data();
        const cell a = cells[from];
        const cell b = cells[to];
        std::int64_t cost = 0;
        for (std::size_t box = 0, count = cells_.size(); box < count; ++box)
            cost += box != from && box != to && covers(a, b, cells[box]) ? covering_cost : 0;
        for (const link& other : links_) {
            const cell c = cells[other.first];
            const cell d = cells[other.second];
            if (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0)
                cost += crossing_cost;
        }
        return cost;
    }

    /// All of the cost that depends on where a box is.
    [[nodiscard]] std::int64_t cost_of(std::size_t box) const noexcept {
        std::int64_t cost = 0;
        for (const std::size_t other : neighbours_[box]) {
            const std::int64_t across = cells_[other].x - cells_[box].x;
            const std::int64_t down = cells_[other].y - cells_[box].y;
            const int onwards = depth_[other] - depth_[box];
            cost += 5 * across * across + 3 * down * down + crossings_of(box, other);
            if (onwards != 0 && across * onwards <= 0) cost += backwards_cost;
        }
        for (const auto& [a, b] : links_)
            cost += a != box && b != box && covers(cells_[a], cells_[b], cells_[box]) ? covering_cost : 0;
        return cost;
    }

    int roll(std::size_t limit) noexcept {
        dice_ = dice_ * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<int>((dice_ >> 33U) % limit);
    }

    /// Moves a box next to a neighbour, or swaps it with what is there. Early on, it also takes moves that are a
    /// little worse, so that it does not stay in the first dead end. The work is bounded, whatever the size.
    void uncross() {
        const std::size_t count = cells_.size();
        const auto is_crossed = [&](const link& one) { return crossings_of(one.first, one.second) > 0; };
        if (count > 400 || std::none_of(links_.begin(), links_.end(), is_crossed)) return;
        const std::size_t work_a_try = (count + links_.size()) * (2 * links_.size() / count + 1);
        const std::size_t tries = min_of(1000 * count, 6'000'000 / work_a_try);
        const std::size_t first_slack = tries >= 100 * count ? 150 : 0;
        for (std::size_t left = tries; left > 0; --left) {
            const auto box = static_cast<std::size_t>(roll(count));
            const column& linked = neighbours_[box];
            const cell was = cells_[box];
            cell next =
                linked.empty() || roll(2) == 0 ? was : cells_[linked[static_cast<std::size_t>(roll(linked.size()))]];
            next.x += roll(3) - 1;
            next.y += roll(5) - 2;
            const auto other = static_cast<std::size_t>(std::find(cells_.begin(), cells_.end(), next) - cells_.begin());
            if (other == box || (linked.empty() && other == count)) continue;
            const auto cost = [&] { return cost_of(box) + (other < count ? cost_of(other) : 0); };
            const auto put = [&](cell own, cell theirs) {
                cells_[box] = own;
                if (other < count) cells_[other] = theirs;
            };
            const std::int64_t before = cost();
            put(next, was);
            if (cost() >= before + roll(first_slack * left / tries + 1)) put(was, next);
        }
    }

    std::vector<cell> cells_;
    std::vector<column> successors_;
    std::vector<column> neighbours_;
    std::vector<int> depth_;
    std::vector<link> links_;
    std::uint64_t dice_ = 1;
};

}}}}  // namespace ez::detail::ui
