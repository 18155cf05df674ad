// The boxes and arrows that show a graph.
#pragma once

#include <ez/detail/diagram/positions.hpp>
#include <ez/detail/diagram/routing.hpp>
#include <set>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

class diagram {
public:
    struct box {
        rect area{};
        std::size_t shown_as = none;  ///< Itself, the folded group that hides it, or none in another layer.
        bool is_open = false;         ///< A group whose states are shown.
        bool is_initial = false;
    };

    /// A transition from one of its sources.
    struct arrow {
        std::size_t transition;
        std::size_t from;
        std::size_t to;
        float lane = 0;  ///< How far it keeps to its right, beside others between the same boxes.
        std::vector<point> route{};
        rect bounds{};  ///< Of its route, or before there is one, of its boxes.
        bool avoids_boxes = false;
    };

    std::vector<box> boxes;          ///< Numbered as `any_box` says.
    std::vector<std::size_t> shown;  ///< A group comes before what is in it.
    std::vector<arrow> arrows;
    rect bounds{};

    diagram() = default;

    /// Shows the layer of `root`, or with `none` all layers, each below the last.
    diagram(const outline& graph, const position_map& positions, const std::set<std::string>& folded, std::size_t root)
        : boxes(2 * graph.states.size()) {
        for (const std::size_t next : graph.roots) {
            if (root == none || root == next) add_layer(graph, positions, folded, next);
        }
        for (const std::size_t one : shown) obstacles_.add(one, boxes[one].area);
        add_arrows(graph);
    }

    /// The innermost at a point. A group counts by its header, or with `whole_groups` by all of it.
    [[nodiscard]] std::size_t box_at(point at, bool whole_groups) const {
        for (std::size_t i = shown.size(); i-- > 0;) {
            if ((whole_groups ? boxes[shown[i]].area : handle_of(shown[i])).contains(at)) return shown[i];
        }
        return none;
    }

    [[nodiscard]] rect handle_of(std::size_t one) const {
        const rect& area = boxes[one].area;
        return boxes[one].is_open ? rect{area.low, {area.high.x, area.low.y + group_header}} : area;
    }

    /// The nearest within `reach`, of those that have a route.
    [[nodiscard]] std::size_t arrow_at(point at, float reach) const {
        std::size_t found = none;
        for (std::size_t i = 0; i < arrows.size(); ++i) {
            const std::vector<point>& route = arrows[i].route;
            for (std::size_t k = 1; k < route.size() && arrows[i].bounds.grown(reach).contains(at); ++k) {
                if (const float off = distance_to_segment(at, route[k - 1], route[k]); off < reach)
                    reach = off, found = i;
            }
        }
        return found;
    }

    /// Routes are found one at a time, so that only those in view need be. Without `avoid`, it is a straight line.
    [[nodiscard]] std::vector<point> route_of(const outline& graph, const arrow& one, bool avoid) const {
        const auto holds = [&](std::size_t group, std::size_t inner) {
            return group < graph.states.size() && graph.contains(group, holder_of(graph, inner));
        };
        const rect from = holds(one.from, one.to) ? handle_of(one.from) : boxes[one.from].area;
        const rect to = holds(one.to, one.from) ? handle_of(one.to) : boxes[one.to].area;
        if (one.from == one.to) {
            const point top{from.high.x - 44 - one.lane, from.low.y};
            const float rise = 20 + one.lane / 2;
            return {top, top + point{-4, -rise}, top + point{32 + one.lane, -rise}, top + point{28 + one.lane, 0}};
        }
        const auto counts = [&](std::size_t other) {
            const auto is_at = [&](std::size_t end, std::size_t opposite) {
                return other == end || holds(other, end) || (holds(end, other) && !holds(end, opposite));
            };
            return avoid && !is_at(one.from, one.to) && !is_at(one.to, one.from);
        };
        // All arrows between two boxes share one way, on which each keeps its lane, so that they never cross.
        const bool is_back = one.from > one.to;
        const auto [first, second] = std::minmax(one.from, one.to);
        const point goal = anchor(is_back ? from : to, second, (is_back ? to : from).middle());
        const point start = anchor(is_back ? to : from, first, goal);
        const float margin = obstacle_map::widest_margin - 3 * static_cast<float>((first + 2 * second) % 3);
        std::vector<point> way = router{obstacles_, margin, counts}.route(start, goal);
        if (is_back) std::reverse(way.begin(), way.end());
        std::vector<point> route;
        for (std::size_t i = 0; i < way.size(); ++i) {
            const point along =
                direction(way[i] - way[i > 0 ? i - 1 : 0]) + direction(way[min_of(i + 1, way.size() - 1)] - way[i]);
            route.push_back(way[i] + to_the_right(direction(along)) * one.lane);
        }
        cut_at(from.grown(2), route);
        std::reverse(route.begin(), route.end());
        cut_at(to.grown(3), route);
        std::reverse(route.begin(), route.end());
        return route;
    }

    /// Whether any of an arrow can be in `view`.
    [[nodiscard]] bool may_show(const arrow& one, const rect& view) const noexcept {
        if (!one.bounds.overlaps(view)) return false;
        if (one.route.empty())
            return view.grown(100).entry(boxes[one.from].area.middle(), boxes[one.to].area.middle()) <= 1 ||
                   boxes[one.from].area.overlaps(view) || boxes[one.to].area.overlaps(view);
        for (std::size_t i = 1; i < one.route.size(); ++i) {
            if (view.entry(one.route[i - 1], one.route[i]) <= 1) return true;
        }
        return false;
    }

    void find_route(const outline& graph, arrow& one, bool avoid) const {
        one.route = route_of(graph, one, one.avoids_boxes = avoid);
        one.bounds = {one.route[0], one.route[0]};
        for (const point at : one.route) one.bounds = one.bounds.joined({at, at});
    }

private:
    /// An arrow aims at the middle of a box, and at the near side of an open group.
    [[nodiscard]] point anchor(const rect& area, std::size_t one, point towards) const {
        if (!boxes[one].is_open) return area.middle();
        const float inset = min_of(area.size().y / 2, box_height);
        return area.grown(-inset).nearest(towards);
    }

    /// Has a route start where it leaves `area`.
    static void cut_at(const rect& area, std::vector<point>& route) {
        while (route.size() > 2 && area.contains(route[1])) route.erase(route.begin());
        if (const float entry = area.entry(route[1], route[0]); entry > 0 && entry <= 1)
            route[0] = route[1] + (route[0] - route[1]) * entry;
    }

    void add_layer(const outline& graph, const position_map& positions, const std::set<std::string>& folded,
                   std::size_t root) {
        if (graph.states[root].children.empty()) return;
        const std::size_t first = shown.size();
        const rect area = add_contents(graph, positions, folded, root, none);
        const point shift = first == 0 ? point{} : point{bounds.low.x, bounds.high.y + box_gap.y} - area.low;
        for (std::size_t i = first; i < shown.size(); ++i) {
            rect& own = boxes[shown[i]].area;
            own = {own.low + shift, own.high + shift};
            bounds = i == 0 ? own : bounds.joined(own);
        }
    }

    /// Gives the area of all within a group.
    rect add_contents(const outline& graph, const position_map& positions, const std::set<std::string>& folded,
                      std::size_t group, std::size_t hidden_by) {
        std::vector<std::size_t> inner = graph.states[group].children;
        if (positions.contains(name_of_box(graph, any_box(graph, group)))) inner.push_back(any_box(graph, group));
        const std::size_t initial = graph.initial_of(group);
        rect all;
        for (const std::size_t one : inner) {
            box& own = boxes[one];
            own.shown_as = hidden_by != none ? hidden_by : one;
            own.is_initial = one == initial;
            if (hidden_by == none) shown.push_back(one);
            const point size = size_of_box(graph, one);
            if (one < graph.states.size() && !graph.states[one].children.empty()) {
                own.is_open = hidden_by == none && !folded.contains(graph.states[one].name);
                own.area =
                    group_around(add_contents(graph, positions, folded, one, own.is_open ? none : own.shown_as), size);
                if (!own.is_open) own.area = rect::around(own.area.middle(), size + point{24, 0});
            } else if (const auto found = positions.find(name_of_box(graph, one)); found != positions.end()) {
                own.area = rect::around(found->second, size);
            }
            all = one == inner[0] ? own.area : all.joined(own.area);
        }
        return all;
    }

    void add_arrows(const outline& graph) {
        std::map<std::pair<std::size_t, std::size_t>, float> counts;
        for (std::size_t i = 0; i < graph.transitions.size(); ++i) {
            const outline::transition& one = graph.transitions[i];
            for (const outline::source source : one.from) {
                const std::size_t from = boxes[box_of(graph, source)].shown_as;
                const std::size_t to = one.to != none ? boxes[one.to].shown_as : none;
                const bool is_folded_away = from == to && (from != box_of(graph, source) || to != one.to);
                if (from == none || to == none || is_folded_away) continue;
                arrows.push_back({i, from, to, counts[{from, to}]++, {}, boxes[from].area.joined(boxes[to].area)});
            }
        }
        for (arrow& one : arrows) {
            const float own = counts[{one.from, one.to}];
            const float back = one.from != one.to ? counts[{one.to, one.from}] : 0;
            one.lane = one.from == one.to ? 12 * one.lane
                                          : min_of(12.0F, 32 / (own + back)) * (one.lane + (back - own + 1) / 2);
        }
    }

    obstacle_map obstacles_;
};

}}}}  // namespace ez::detail::ui
