// The cheapest way from one state to another.
#pragma once

#include <algorithm>
#include <ez/detail/graph/graph_data.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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
        costs_.assign(data.states.size(), -1);
        unsettled_.resize(data.states.size() + 1);
        for (std::uint32_t i = 0; i < unsettled_.size(); ++i) unsettled_[i] = i;
        open_.clear();
        open_.reserve(data.edges.size());
        settle(data, data.states[goal].first, data.states[goal].end, {0, no_index}, values);
        while (!open_.empty()) {
            std::pop_heap(open_.begin(), open_.end(), std::greater<>{});
            const offer best = open_.back();
            open_.pop_back();
            const edge_node& edge = data.edges[best.second];
            const state_node& from = data.states[edge.from];
            std::uint32_t begin = from.first;
            for (const std::uint32_t left_out : edge.excluded) {
                settle(data, begin, min_of(from.end, left_out), best, values);
                begin = max_of(begin, data.states[left_out].end);
            }
            settle(data, begin, from.end, best, values);
        }
    }

    /// The transition to take from `state`; none within the goal, or if there is no way.
    [[nodiscard]] std::uint32_t hop(std::uint32_t state) const noexcept { return hops_[state]; }

    /// Of the way from `state`; negative if there is none.
    [[nodiscard]] std::int64_t cost(std::uint32_t state) const noexcept { return costs_[state]; }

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
            costs_[state] = by.first;
            for (const std::uint32_t index : data.states[state].incoming) {
                if (values != nullptr && !data.edges[index].when->holds(*values)) continue;
                open_.emplace_back(by.first + data.edges[index].cost, index);
                std::push_heap(open_.begin(), open_.end(), std::greater<>{});
            }
        }
    }

    std::vector<std::uint32_t> hops_;
    std::vector<std::int64_t> costs_;
    std::vector<std::uint32_t> unsettled_;
    std::vector<offer> open_;
};

/// Calls `fn` with a finished search. It is this thread's, unless that is gone because the game's statics are dying.
template <callable<const route_search&> F>
void with_routes(const graph_data& data, std::uint32_t goal, const variable_values* values, F fn) {
    static thread_local bool gone = false;
    struct kept_search : route_search {
        ~kept_search() { gone = true; }
    };
    const auto use = [&](route_search& search) { search.solve(data, goal, values), fn(search); };
    if (gone) {
        route_search own;
        return use(own);
    }
    static thread_local kept_search kept;
    use(kept);
}

inline void tabulate_routes(graph_data& data) {
    if (data.states.size() > 256 || data.edges.size() > 4096) return;
    route_search search;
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
        while (hop != no_index && data.edges[hop].when->holds(values)) hop = hops[data.edges[hop].entry];
        if (hop == no_index) return hops[from];
    }
    std::uint32_t hop = no_index;
    with_routes(data, goal, &values, [&](const route_search& search) { hop = search.hop(from); });
    return hop;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
