// Which transition a layer takes next, and when.
#pragma once

#include <ez/detail/graph/playing_states.hpp>
#include <ez/detail/graph/routes.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct departure {
    ticks time = endless;
    std::uint32_t edge = no_index;
    bool on_route = false;
};

/// The first time from `elapsed` on at which a window from `opens` to `closes` is open. One tick of the animator may
/// carry a quick state `slack` past a bound.
inline ticks window_opens(ticks opens, ticks closes, bool strict, ticks length, bool loop, ticks elapsed,
                          ticks slack) noexcept {
    const ticks phase = phase_of(elapsed, length, loop);
    const bool at_end =
        loop ? (elapsed >= length || elapsed < 0) && phase + length <= closes + slack : elapsed >= length && !strict;
    const bool inside =
        opens <= closes ? phase >= opens && phase <= closes + slack : phase >= opens || phase <= closes + slack;
    if (at_end || inside) return elapsed;
    if (phase < opens) return loop ? elapsed + opens - phase : opens;
    return !loop && strict ? endless : elapsed + length - phase + (loop ? opens : 0);
}

/// The time of a state from `elapsed` on at which `edge` may leave it.
inline ticks window_opens(const edge_node& edge, const playing_state& source, ticks elapsed) noexcept {
    const ticks length = source.length;
    if (length == 0) return elapsed;
    const auto bound = [&](double part) { return min_of(length, duration_ticks(part * length / ticks_per_second)); };
    const ticks opens = bound(edge.window[0]);
    const ticks closes = bound(edge.window[1]);
    const bool strict = edge.options->strict;
    const bool loop = source.node->loop;
    const ticks slack = abs_of(source.rate) > 1 ? abs_of(source.rate) + 1 : 0;
    if (!source.backwards) return window_opens(opens, closes, strict, length, loop, elapsed, slack);
    // A window at the end means "once it has played", and not the instant at which a backward state starts.
    if (closes == length && !loop) return strict ? endless : 0;
    const bool is_lap_end = opens == length && closes == length;
    const ticks mirrored = window_opens(is_lap_end ? length : length - closes, is_lap_end ? length : length - opens,
                                        strict, length, loop, length - elapsed, slack);
    return is_endless(mirrored) ? endless : length - mirrored;
}

class departure_finder {
public:
    departure_finder(const animator_core& core, std::uint32_t layer) noexcept
        : core_(core), data_(data_of(core)), layer_(core.layer(layer)), leaf_(current_node(core, layer).index) {}

    [[nodiscard]] departure next() const {
        const bool in_goal = layer_.goal != no_index && data_.states[layer_.goal].contains(leaf_);
        const bool has_route = in_goal || layer_.next_hop != no_index;
        const departure automatic = next_automatic(has_route);
        if (!has_route || in_goal || (layer_.fade_length > 0 && !layer_.may_interrupt)) return automatic;
        const departure hop = soonest_hop(layer_.next_hop);
        return hop.time < automatic.time && may_cut_fade(data_.edges[hop.edge]) ? hop : automatic;
    }

    /// Of the transitions that are as cheap a way to the goal as `first`, the one that opens first.
    [[nodiscard]] departure soonest_hop(std::uint32_t first) const {
        const auto soonest = [&](const edge_node& edge) {
            return may_cut_fade(edge) ? opens(edge) : max_of(opens(edge), layer_.fade_began + layer_.fade_length);
        };
        departure best{soonest(data_.edges[first]), first, true};
        std::size_t choices = 0;
        if (best.time > core_.now) each_leaving(&state_node::outgoing, [&](std::uint32_t /*index*/) { ++choices; });
        if (choices < 2) return best;
        with_routes(data_, layer_.goal, &core_.values, [&](const route_search& search) {
            each_leaving(&state_node::outgoing, [&](std::uint32_t index) {
                const edge_node& edge = data_.edges[index];
                if (search.cost(edge.entry) < 0 || edge.cost + search.cost(edge.entry) != search.cost(leaf_) ||
                    !edge.when->holds(core_.values))
                    return;
                const ticks time = soonest(edge);
                if (time < best.time || (time == best.time && index < best.edge)) best = {time, index, true};
            });
        });
        return best;
    }

    /// The state whose length a transition's window and `sync` go by. A group with none lends that of the state within
    /// it.
    [[nodiscard]] const playing_state& source_of(const edge_node& edge) const noexcept {
        for (const playing_state& group : layer_.groups) {
            if (group.node->index == edge.from && group.length > 0) return group;
        }
        return layer_.states.back();
    }

private:
    template <callable<std::uint32_t> F>
    EZ_DETAIL_INLINE void each_leaving(std::vector<std::uint32_t> state_node::*list, F fn) const {
        for (std::uint32_t source = leaf_; source != no_index; source = data_.states[source].parent) {
            for (const std::uint32_t index : data_.states[source].*list) {
                if (data_.applies(data_.edges[index], leaf_)) fn(index);
            }
        }
    }

    [[nodiscard]] ticks opens(const edge_node& edge) const noexcept {
        if (!edge.windowed || layer_.states.empty()) return core_.now;
        const playing_state& source = source_of(edge);
        const ticks elapsed = source.elapsed_at(core_.now) - source.origin;
        return source.time_when(source.origin + window_opens(edge, source, elapsed), core_.now);
    }

    [[nodiscard]] bool may_cut_fade(const edge_node& edge) const noexcept {
        if (layer_.fade_length == 0 || layer_.fade_edge == no_index) return true;
        const edge_node& fading = data_.edges[layer_.fade_edge];
        return fading.options->interruptible || edge.priority > fading.priority;
    }

    /// A fade is cut short only by something new: a condition, or a window that opens.
    [[nodiscard]] bool may_cut_in(const edge_node& edge) const noexcept {
        if (layer_.fade_length == 0) return true;
        const bool is_fading = layer_.fade_edge != no_index && data_.edges[layer_.fade_edge].source == edge.source;
        const bool opens_later = edge.window[0] > 0 || (edge.window[1] < 1 && source_of(edge).backwards);
        return may_cut_fade(edge) &&
               (!edge.when->triggers().empty() || (!edge.when->empty() && !is_fading) || opens_later);
    }

    [[nodiscard]] bool goes_before(std::uint32_t a, std::uint32_t b) const noexcept {
        return data_.edges[a].priority != data_.edges[b].priority ? data_.edges[a].priority > data_.edges[b].priority
                                                                  : a < b;
    }

    /// Whether a transition from anywhere goes before this one, has led here, still holds, and so would undo it at
    /// once.
    [[nodiscard]] bool is_overruled(std::uint32_t index) const noexcept {
        const edge_node& edge = data_.edges[index];
        if (!edge.any_other || !edge.when->triggers().empty()) return false;
        for (std::uint32_t source = leaf_; source != no_index; source = data_.states[source].parent) {
            for (const std::uint32_t other : data_.states[source].automatic) {
                const edge_node& ruler = data_.edges[other];
                if (ruler.any_other && !ruler.windowed && goes_before(other, index) &&
                    data_.states[ruler.to].contains(leaf_) && data_.states[source].contains(edge.entry) &&
                    data_.applies(ruler, edge.entry) && ruler.when->triggers().empty() &&
                    ruler.when->holds(core_.values))
                    return true;
            }
        }
        return false;
    }

    [[nodiscard]] departure next_automatic(bool only_urgent) const noexcept {
        departure best;
        each_leaving(&state_node::automatic, [&](std::uint32_t index) {
            const edge_node& edge = data_.edges[index];
            if ((only_urgent && edge.priority <= 0) || !may_cut_in(edge) || !edge.when->holds(core_.values)) return;
            const ticks time = opens(edge);
            if (!is_endless(time) && (time < best.time || (time == best.time && goes_before(index, best.edge))) &&
                !is_overruled(index))
                best = {time, index};
        });
        return best;
    }

    const animator_core& core_;
    const graph_data& data_;
    const layer_state& layer_;
    std::uint32_t leaf_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
