// Takes a layer from its present mix to a state.
#pragma once

#include <ez/detail/graph/gaps.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// So many copies of one state may fade out at once.
inline constexpr std::size_t most_copies = 16;

class layer_fader {
public:
    layer_fader(animator_core& core, std::uint32_t index) noexcept
        : core_(core), data_(data_of(core)), layer_(core.layer(index)), index_(index) {}

    /// `part` is where in its length the state starts. With none, a loop that is fading out is taken up where it is.
    /// `is_shown` says whether the game has seen the values of this very instant.
    void start(const state_node& leaf, ticks fade, std::uint32_t edge, std::optional<double> part,
               bool is_shown = true) {
        std::vector<playing_state>& states = layer_.states;
        entry_options how{.part = part.value_or(0)};
        if (states.empty()) fade = 0;
        else if (&leaf != states.back().node && needs_present(leaf)) how.present = sample_present(core_, index_);
        const bool is_inertial = fade > 0 && edge != no_index && data_.edges[edge].options->inertial;
        if (fade > 0) gap_finder{core_, index_}.open(is_inertial, is_shown);
        else layer_.gaps.all.clear();
        if (index_ == 0 && is_inertial && core_.more) {
            for (root_state& root : core_.more->roots)
                root.coasting = add_scaled({}, root.last_step, 1 / root.step_length);
        }
        const float share = faded(layer_, core_.now);
        for (std::size_t i = 0; i < states.size(); ++i) states[i].weight = weight_of(layer_, i, share);
        // Two copies of a loop would play out of step.
        const bool may_take_up = leaf.loop && fade > 0 && !part && &leaf != states.back().node;
        const auto taken = std::find_if(states.begin(), states.end(),
                                        [&](const playing_state& one) { return may_take_up && one.node == &leaf; });
        if (taken == states.end()) states.emplace_back(make_playing(core_, leaf, 0)).serial = ++layer_.last_serial;
        else std::rotate(taken, taken + 1, states.end());
        layer_.fade_length = fade;
        layer_.fade_began = core_.now;
        layer_.fade_edge = edge;
        layer_.fade_shape = edge != no_index && data_.edges[edge].eased ? &data_.edges[edge].shape : nullptr;
        if (states.size() > most_copies) merge_copies(leaf);
        drop_states(fade == 0 || is_inertial ? 2 : 1e-7F);
        enter_current(how);
    }

    /// Enters what an exception has left unentered, too.
    void enter_current(const entry_options& how) {
        playing_state& leaf = layer_.states.back();
        if (!leaf.node->is_root()) enter_groups(data_.states[leaf.node->parent], {.present = how.present});
        if (!leaf.announced) enter_state(core_, leaf, how);
    }

    void end() {
        layer_.fade_length = 0;
        layer_.gaps.all.clear();
        drop_states(2);
    }

private:
    [[nodiscard]] bool needs_present(const state_node& leaf) const noexcept {
        for (const state_node* s = &leaf; !s->is_root(); s = &data_.states[s->parent]) {
            if (s->plan.needs.present) return true;
        }
        return false;
    }

    /// With too many copies of a state, the weight of one goes to its neighbour in time where that shows least.
    void merge_copies(const state_node& leaf) noexcept {
        std::size_t count = 0;
        playing_state* previous = nullptr;
        std::pair<playing_state*, playing_state*> best{};
        double least = endless;
        for (playing_state& copy : layer_.states) {
            if (copy.node != &leaf || !copy.announced || copy.weight < 1e-7F) continue;
            if (++count > 1) {
                const double jump = static_cast<double>(min_of(copy.weight, previous->weight)) *
                                    abs_of(copy.entered - previous->entered);
                if (jump < least)
                    least = jump,
                    best = copy.weight < previous->weight ? std::pair{&copy, previous} : std::pair{previous, &copy};
            }
            previous = &copy;
        }
        if (count >= most_copies && best.first != nullptr)
            best.second->weight += std::exchange(best.first->weight, 0.0F);
    }

    /// Exits the states that weigh less than `least`, but not the current one, and then their groups.
    void drop_states(float least) {
        std::vector<playing_state>& states = layer_.states;
        for (std::size_t i = 0; i + 1 < states.size();) {
            if (states[i].weight >= least) {
                ++i;
                continue;
            }
            states.back().weight += states[i].weight;
            leave_state(core_, take_out(states, i), true);
        }
        if (states.size() == 1) states[0].weight = 1;
        for (std::size_t i = layer_.groups.size(); i > 0; --i) {
            const state_node& group = *layer_.groups[i - 1].node;
            if (std::none_of(states.begin(), states.end(),
                             [&](const playing_state& playing) { return group.contains(playing.node->index); }))
                leave_state(core_, take_out(layer_.groups, i - 1), true);
        }
    }

    static playing_state take_out(std::vector<playing_state>& list, std::size_t index) {
        const playing_state old = list[index];
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
        return old;
    }

    /// Outermost first.
    void enter_groups(const state_node& group, const entry_options& how) {
        if (group.is_root() || std::any_of(layer_.groups.begin(), layer_.groups.end(),
                                           [&](const playing_state& playing) { return playing.node == &group; }))
            return;
        enter_groups(data_.states[group.parent], how);
        enter_state(core_, layer_.groups.emplace_back(make_playing(core_, group, 1)), how);
    }

    animator_core& core_;
    const graph_data& data_;
    layer_state& layer_;
    std::uint32_t index_;
};

/// Does the `play` calls that are waiting.
inline void make_jumps(animator_core& core) {
    std::vector<jump_request>& jumps = core.more->jumps;
    // Those that their callbacks add wait for the next round.
    for (std::size_t left = jumps.size(); left > 0; --left) {
        const jump_request next = jumps.front();
        jumps.erase(jumps.begin());
        const state_node& leaf = data_of(core).states[data_of(core).states[next.state].entry];
        layer_fader{core, leaf.layer}.start(leaf, next.fade, no_index, next.at);
        core.layer(leaf.layer).replan = true;
    }
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
