// Where the states of a graph lie: as its file says, or else by automatic layout.
#pragma once

#include <ez/detail/diagram/layout.hpp>
#include <ez/detail/diagram/outline.hpp>
#include <unordered_map>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// The middles of boxes, by the full name of a state, or by a prefix and "*". A group lies around its states.
using position_map = std::unordered_map<std::string, point>;

inline constexpr float box_height = 40;
inline constexpr float group_padding = 22;
inline constexpr float group_header = 26;
inline constexpr point box_gap{70, 56};

/// The boxes of a graph are numbered as its states, and then the "*" of each state.
inline std::size_t any_box(const outline& graph, std::size_t group) noexcept { return graph.states.size() + group; }

inline std::size_t box_of(const outline& graph, outline::source from) noexcept {
    return from.is_any ? any_box(graph, from.state) : from.state;
}

/// The group or root that a box lies in.
inline std::size_t holder_of(const outline& graph, std::size_t box) noexcept {
    return box < graph.states.size() ? graph.states[box].parent : box - graph.states.size();
}

inline std::string name_of_box(const outline& graph, std::size_t box) {
    return box < graph.states.size() ? graph.states[box].name : graph.states[holder_of(graph, box)].prefix + '*';
}

/// It does not depend on the font, so that positions suit every screen.
inline point size_of_box(const outline& graph, std::size_t box) {
    if (box >= graph.states.size()) return {96, box_height * 0.8F};
    const std::string name = graph.states[box].where.last();
    const auto letters = std::count_if(name.begin(), name.end(), [](char c) { return !continues_utf8(c); });
    return {clamped(8.5F * static_cast<float>(letters) + 36, 110.0F, 320.0F), box_height};
}

inline rect group_around(const rect& contents, point least) noexcept {
    rect area = contents.grown(group_padding);
    area.low.y -= group_header;
    area.high.x = max_of(area.high.x, area.low.x + least.x + 20);
    return area;
}

/// The boxes in each group or root. A "*" has one if it is used, and with `always_any` at the top of each layer.
inline std::vector<std::vector<std::size_t>> boxes_by_group(const outline& graph, bool always_any) {
    std::vector<bool> has_any(graph.states.size());
    for (const outline::transition& one : graph.transitions) {
        for (const outline::source from : one.from) has_any[from.state] = has_any[from.state] || from.is_any;
    }
    std::vector<std::vector<std::size_t>> boxes;
    for (std::size_t i = 0; i < graph.states.size(); ++i) {
        std::vector<std::size_t>& own = boxes.emplace_back(graph.states[i].children);
        if (!own.empty() && (has_any[i] || (always_any && graph.is_root(i)))) own.push_back(any_box(graph, i));
    }
    return boxes;
}

/// Lays each group out within itself, and then as one box among its siblings.
class arranger {
public:
    arranger(const outline& graph, bool always_any)
        : graph_(graph),
          boxes_(boxes_by_group(graph, always_any)),
          links_(graph.states.size()),
          slot_(2 * graph.states.size()),
          offsets_(slot_.size()) {
        for (const std::vector<std::size_t>& siblings : boxes_) {
            for (std::size_t i = 0; i < siblings.size(); ++i) slot_[siblings[i]] = i;
        }
        for (const outline::transition& one : graph.transitions) {
            for (const outline::source from : one.from) add_link(box_of(graph, from), one.to);
        }
    }

    void arrange(std::size_t root, position_map& into) {
        measure(root);
        place(root, {}, into);
    }

private:
    void add_link(std::size_t from, std::size_t to) {
        for (std::size_t a = from; holder_of(graph_, a) != none; a = holder_of(graph_, a)) {
            for (std::size_t b = to; b != none; b = holder_of(graph_, b)) {
                if (holder_of(graph_, a) == holder_of(graph_, b))
                    return void(links_[holder_of(graph_, a)].emplace_back(slot_[a], slot_[b]));
            }
        }
    }

    [[nodiscard]] bool is_leaf(std::size_t box) const { return box >= boxes_.size() || boxes_[box].empty(); }

    /// Gives its size, and leaves where each of its boxes lies from its middle.
    point measure(std::size_t box) {
        if (is_leaf(box)) return size_of_box(graph_, box);
        std::vector<std::size_t> inner = boxes_[box];
        // A "*" with no links stays out of the grid, in the top left corner.
        const auto leaves_last = [&](const grid_layout::link& one) { return one.first + 1 == inner.size(); };
        const bool has_idle_any =
            inner.back() >= boxes_.size() && std::none_of(links_[box].begin(), links_[box].end(), leaves_last);
        if (has_idle_any) inner.pop_back();
        const std::size_t initial = graph_.initial_of(box);
        std::vector<std::size_t> starts;
        std::vector<point> sizes;
        for (const std::size_t one : inner) {
            const bool is_first = one < boxes_.size() && graph_.contains(one, initial);
            starts.insert(is_first ? starts.begin() : starts.end(), slot_[one]);
            sizes.push_back(measure(one));
        }
        std::vector<point> middles = grid_layout{starts, links_[box]}.middles(sizes, box_gap);
        rect all = rect::around(middles[0], sizes[0]);
        for (std::size_t i = 0; i < inner.size(); ++i) all = all.joined(rect::around(middles[i], sizes[i]));
        if (has_idle_any) {
            const point size = size_of_box(graph_, inner.emplace_back(boxes_[box].back()));
            all.low.y -= size.y + box_gap.y / 2;
            middles.push_back(all.low + size * 0.5F);
        }
        all = group_around(all, size_of_box(graph_, box));
        for (std::size_t i = 0; i < inner.size(); ++i) offsets_[inner[i]] = middles[i] - all.middle();
        return all.size();
    }

    void place(std::size_t box, point middle, position_map& into) const {
        if (is_leaf(box)) return void(into[name_of_box(graph_, box)] = {std::round(middle.x), std::round(middle.y)});
        for (const std::size_t one : boxes_[box]) place(one, middle + offsets_[one], into);
    }

    const outline& graph_;
    std::vector<std::vector<std::size_t>> boxes_;
    std::vector<std::vector<grid_layout::link>> links_;
    std::vector<std::size_t> slot_;
    std::vector<point> offsets_;
};

inline position_map saved_positions(const params& saved) {
    position_map all;
    for (const params::field& one : saved.fields()) {
        const std::span<const params> pair = one.value.items();
        const auto part = [&](std::size_t i) { return static_cast<float>(clamped(pair[i].as_number(), -1e6, 1e6)); };
        if (pair.size() == 2) all[one.key] = {part(0), part(1)};
    }
    return all;
}

/// Gives every box a position. It remembers those that the file lacks, so that boxes stay still during edits.
class placer {
public:
    position_map place(const outline& graph, bool always_any) {
        const std::vector<std::vector<std::size_t>> boxes = boxes_by_group(graph, always_any);
        position_map saved = saved_positions(graph.positions);
        follow_renames(graph);
        position_map all;
        for (const std::size_t root : graph.roots) {
            std::vector<std::size_t> lacking;
            std::vector<rect> taken;
            for (std::size_t group = root; group < graph.states[root].end; ++group) {
                for (const std::size_t box : boxes[group]) {
                    if (box < boxes.size() && !boxes[box].empty()) continue;
                    const std::string name = name_of_box(graph, box);
                    if (!saved.contains(name) && !guessed_.contains(name)) lacking.push_back(box);
                    else
                        taken.push_back(rect::around(all[name] = (saved.contains(name) ? saved : guessed_)[name],
                                                     size_of_box(graph, box)));
                }
            }
            if (taken.empty() && !lacking.empty()) arranger{graph, always_any}.arrange(root, guessed_);
            for (const std::size_t box : lacking) {
                const std::string name = name_of_box(graph, box);
                if (!taken.empty()) guessed_[name] = free_spot(graph, box, all, taken);
                all[name] = guessed_[name];
            }
        }
        return all;
    }

private:
    void follow_renames(const outline& graph) {
        std::vector<std::string> names;
        for (std::size_t box = 0; box < 2 * graph.states.size(); ++box) names.push_back(name_of_box(graph, box));
        for (std::size_t i = 0; i < names.size() && names.size() == names_.size(); ++i) {
            if (const auto old = guessed_.find(names_[i]); old != guessed_.end())
                guessed_.emplace(names[i], point{old->second});
        }
        names_ = std::move(names);
    }

    /// Below a sibling, or else below the first of all. A "*" goes above.
    static point free_spot(const outline& graph, std::size_t box, const position_map& placed,
                           std::vector<rect>& taken) {
        point at = taken[0].middle();
        for (const std::size_t sibling : graph.states[holder_of(graph, box)].children) {
            const auto found = placed.find(graph.states[sibling].name);
            if (found == placed.end()) continue;
            at = found->second;
            if (box >= graph.states.size()) break;
        }
        const float step = (box < graph.states.size() ? 1.0F : -1.0F) * (box_height + box_gap.y);
        const auto area = [&] { return rect::around(at, size_of_box(graph, box)); };
        const auto is_hit = [&](const rect& other) { return other.overlaps(area().grown(box_gap.y / 2)); };
        for (int i = 0; i < 64 && std::any_of(taken.begin(), taken.end(), is_hit); ++i) at.y += step;
        taken.push_back(area());
        return at;
    }

    position_map guessed_;
    std::vector<std::string> names_;
};

}}}}  // namespace ez::detail::ui
