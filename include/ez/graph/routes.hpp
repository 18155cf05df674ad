// The cheapest way from one state to another.
#pragma once

#include <algorithm>
#include <ez/graph/graph_data.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Whole numbers, so that equal sums tie. A free transition costs a trifle, so that no route circles.
inline std::int64_t cost_units(double cost) noexcept {
    return max_of<std::int64_t>(1, static_cast<std::int64_t>(floor_of(cost * 1e4 + 0.5)) * 65'536);
}

/// Dijkstra's search, backwards from the goal. Its memory is kept for the next search.
class route_search {
public:
    /// With null for `values`, every condition counts as holding.
    void solve(const graph_data& data, std::uint32_t goal, const variable_values* values) {
        hops_.assign(data.states.size(), no_index);
        unsettled_.resize(data.states.size() + 1);
        for (std::uint32_t i = 0; i < unsettled_.size(); ++i) unsettled_[i] = i;
        open_.clear();
        open_.reserve(data.edges.size());
        settle(data, goal, data.states[goal].end, {0, no_index}, values);
        while (!open_.empty()) {
            std::pop_heap(open_.begin(), open_.end(), std::greater<>{});
            const offer best = open_.back();
            open_.pop_back();
            const edge_node& edge = data.edges[best.second];
            const state_node& from = data.states[edge.from];
            const state_node& to = data.states[edge.to];
            if (edge.any_other) {
                settle(data, from.index, min_of(from.end, to.index), best, values);
                settle(data, max_of(from.index, to.end), from.end, best, values);
            } else {
                settle(data, from.index, from.end, best, values);
            }
        }
    }

    /// The transition to take from `state`; none within the goal, or if there is no way.
    [[nodiscard]] std::uint32_t hop(std::uint32_t state) const noexcept { return hops_[state]; }

    static route_search& of_this_thread() {
        static thread_local route_search search;
        return search;
    }

private:
    /// A cost to the goal, and its first transition: so a tie goes to the one listed first.
    using offer = std::pair<std::int64_t, std::uint32_t>;

    /// Skips the settled, so that transitions from a large group cost nothing after the first.
    std::uint32_t next_unsettled(std::uint32_t state) noexcept {
        while (unsettled_[state] != state) state = unsettled_[state] = unsettled_[unsettled_[state]];
        return state;
    }

    void settle(const graph_data& data, std::uint32_t begin, std::uint32_t end, offer by,
                const variable_values* values) {
        for (std::uint32_t state = next_unsettled(begin); state < end; state = next_unsettled(state)) {
            unsettled_[state] = state + 1;
            hops_[state] = by.second;
            for (const std::uint32_t index : data.states[state].incoming) {
                if (values != nullptr && !data.edges[index].when.holds(*values)) continue;
                open_.emplace_back(by.first + data.edges[index].cost, index);
                std::push_heap(open_.begin(), open_.end(), std::greater<>{});
            }
        }
    }

    std::vector<std::uint32_t> hops_;
    std::vector<std::uint32_t> unsettled_;
    std::vector<offer> open_;
};

inline void tabulate_routes(graph_data& data) {
    if (data.states.size() > 256 || data.edges.size() > 4096) return;
    route_search& search = route_search::of_this_thread();
    for (const state_node& goal : data.states) {
        search.solve(data, goal.index, nullptr);
        for (const state_node& state : data.states) data.first_hops.push_back(search.hop(state.index));
    }
}

/// The first transition of the cheapest route whose conditions hold, or none.
inline std::uint32_t first_hop(const graph_data& data, std::uint32_t from, std::uint32_t goal,
                               const variable_values& values) {
    if (!data.first_hops.empty()) {
        // The best route of all is also the best of those that are open, if it is open.
        const std::uint32_t* hops = &data.first_hops[goal * data.states.size()];
        std::uint32_t hop = hops[from];
        while (hop != no_index && data.edges[hop].when.holds(values)) hop = hops[data.edges[hop].entry];
        if (hop == no_index) return hops[from];
    }
    route_search& search = route_search::of_this_thread();
    search.solve(data, goal, &values);
    return search.hop(from);
}

/// The first time from `elapsed` on, counted from the state's entry, at which `edge` may leave it.
inline ticks window_opens(const edge_node& edge, const state_node& state, ticks elapsed) noexcept {
    if (!edge.windowed || state.length == 0) return elapsed;
    const auto bound = [&](double part) {
        return min_of(state.length, duration_ticks(part * state.length / ticks_per_second));
    };
    const ticks opens = bound(edge.window[0]);
    const ticks closes = bound(edge.window[1]);
    const ticks phase = state.phase(elapsed);
    const bool at_end = elapsed > 0 && (state.loop ? phase == 0 && closes == state.length : phase == state.length);
    if (at_end || (phase >= opens && phase <= closes)) return elapsed;
    if (phase < opens) return elapsed + opens - phase;
    return elapsed + state.length - phase + (state.loop ? opens : 0);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
