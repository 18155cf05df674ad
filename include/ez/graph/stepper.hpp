// Takes an animator through an update from one event to the next, so that the frame rate changes nothing.
#pragma once

#include <ez/graph/playing_states.hpp>
#include <ez/graph/routes.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

class stepper {
public:
    explicit stepper(animator_core& core) noexcept : core_(core), data_(data_of(core)) {}

    /// Enters a state with no fade. `is_new` picks the states that the game is told of.
    template <std::predicate<const state_node&> F>
    void begin_at(const state_node& leaf, ticks elapsed, F is_new) {
        core_.layers.push_back(make_layer(core_, leaf, core_.now - elapsed, 1));
        enter_groups(leaf.parent, core_.now - elapsed, is_new);
        enter_layer(core_, core_.layers.back(), is_new(leaf));
    }

    EZ_DETAIL_NOINLINE void advance(ticks target) {
        if (core_.layers.empty()) begin_at(current_node(core_), 0, always);
        std::uint64_t instant = fresh_stamp();
        std::size_t fresh_laps = 0;
        for (std::uint32_t taken = 0;;) {
            const departure next = next_departure();
            const ticks fade_ends = core_.fade != nullptr ? core_.fade_began + core_.fade->duration : endless;
            const ticks soonest = min_of(next.time, fade_ends);
            core_.quiet_until = soonest;
            if (soonest > target) break;
            if (std::exchange(core_.now, soonest) < soonest) instant = fresh_stamp(), fresh_laps = 0;
            if (fade_ends <= next.time) {
                end_fade();
            } else if (std::exchange(stamp_of(next.edge), instant) == instant) {
                // A cycle has come round with no time passing: it waits for the next update.
                stall(target, fade_ends);
                break;
            } else if (++taken > step_limit) {
                report(core_, errc::runaway, "update()",
                       "more than 100,000 transitions in one update, so the rest of its time is dropped. Pass a "
                       "smaller dt.");
                return;
            } else {
                // Using up a trigger changes what holds, so what follows is no longer the same lap.
                if (!data_.edges[next.edge].when.triggers().empty() && ++fresh_laps <= data_.variables.types.size())
                    instant = fresh_stamp();
                take(data_.edges[next.edge]);
            }
        }
        core_.now = target;
        if (held_) core_.quiet_until = -1;
    }

private:
    struct departure {
        ticks time = endless;
        std::uint32_t edge = no_index;
    };

    static bool always(const state_node& /*node*/) noexcept { return true; }

    static std::uint64_t fresh_stamp() noexcept {
        static thread_local std::uint64_t last = 0;
        return ++last;
    }

    /// The instant at which a transition was last taken on this thread.
    [[nodiscard]] std::uint64_t& stamp_of(std::uint32_t edge) const {
        static thread_local std::vector<std::uint64_t> stamps;
        if (stamps.size() < data_.edges.size()) stamps.resize(data_.edges.size());
        return stamps[edge];
    }

    void stall(ticks target, ticks fade_ends) {
        if (fade_ends <= target) {
            core_.now = fade_ends;
            end_fade();
        }
        core_.quiet_until = -1;
    }

    [[nodiscard]] bool is_held() {
        const auto holds = [&](const layer& playing) {
            return playing.player && playing.node->contains(current_node(core_).index) &&
                   playing.player->holds(context{core_, *playing.node, core_.now - playing.entered});
        };
        return held_ = data_.may_hold && (holds(core_.layers[core_.current]) ||
                                          std::any_of(core_.groups.begin(), core_.groups.end(), holds));
    }

    /// The window is a part of the source's length; a group with none lends that of the state within it.
    [[nodiscard]] ticks opens(const edge_node& edge) const noexcept {
        const layer* source = &core_.layers[core_.current];
        for (const layer& group : core_.groups) {
            if (group.node->index == edge.from && group.node->length > 0) source = &group;
        }
        return source->entered + window_opens(edge, *source->node, core_.now - source->entered);
    }

    departure next_departure() {
        const std::uint32_t leaf = current_node(core_).index;
        if (core_.goal != no_index) {
            if (data_.states[core_.goal].contains(leaf)) {
                core_.next_hop = no_index;
                if (core_.fade != nullptr) return {};
                core_.goal = no_index;
            } else if (std::exchange(core_.replan, false)) {
                core_.next_hop = first_hop(data_, leaf, core_.goal, core_.values);
            }
        }
        departure best;
        if (core_.goal == no_index || core_.next_hop == no_index) best = next_automatic(leaf);
        else if (core_.fade == nullptr || core_.may_interrupt)
            best = {opens(data_.edges[core_.next_hop]), core_.next_hop};
        return best.edge != no_index && is_held() ? departure{} : best;
    }

    /// A fade is cut short only by something new: a condition, or a window that opens.
    [[nodiscard]] bool may_cut_in(const edge_node& edge) const noexcept {
        if (core_.fade == nullptr || !edge.when.triggers().empty()) return true;
        return (!edge.when.empty() && &edge != core_.fade) || edge.window[0] > 0;
    }

    [[nodiscard]] departure next_automatic(std::uint32_t leaf) const noexcept {
        departure best;
        for (std::uint32_t source = leaf; source != no_index; source = data_.states[source].parent) {
            for (const std::uint32_t index : data_.states[source].automatic) {
                const edge_node& edge = data_.edges[index];
                if (!data_.applies(edge, leaf) || !may_cut_in(edge) || !edge.when.holds(core_.values)) continue;
                const ticks time = opens(edge);
                if (time < best.time || (time == best.time && index < best.edge)) best = {time, index};
            }
        }
        return best;
    }

    void take(const edge_node& edge) {
        for (const std::uint32_t trigger : edge.when.triggers()) core_.values.numbers[trigger] = 0;
        core_.may_interrupt = false;
        core_.replan = true;
        const state_node& leaf = data_.states[edge.entry];
        std::vector<layer>& layers = core_.layers;
        const float share = faded(core_);
        for (std::size_t i = 0; i < layers.size(); ++i) layers[i].weight = weight_of(core_, i, share);
        // A loop that is still fading out is taken up again, so that two copies do not play out of step.
        std::size_t chosen = leaf.loop && edge.duration > 0 && &leaf != layers[core_.current].node ? 0 : layers.size();
        while (chosen < layers.size() && layers[chosen].node != &leaf) ++chosen;
        if (chosen == layers.size()) layers.push_back(make_layer(core_, leaf, core_.now, 0));
        core_.current = static_cast<std::uint32_t>(chosen);
        core_.fade = edge.duration > 0 ? &edge : nullptr;
        core_.fade_began = core_.now;
        drop_layers(core_.fade == nullptr ? 2 : 1e-7F);
        enter_groups(leaf.parent, core_.now, always);
        if (!layers[core_.current].announced) enter_layer(core_, layers[core_.current], true);
    }

    void end_fade() {
        core_.fade = nullptr;
        drop_layers(2);
    }

    /// Exits the states that weigh less than `least`, but not the current one, and then their groups.
    void drop_layers(float least) {
        std::vector<layer>& layers = core_.layers;
        for (std::size_t i = 0; i < layers.size();) {
            if (i == core_.current || layers[i].weight >= least) {
                ++i;
                continue;
            }
            layers[core_.current].weight += layers[i].weight;
            if (i < core_.current) --core_.current;
            leave_layer(core_, take_out(layers, i), true);
        }
        if (layers.size() == 1) layers[0].weight = 1;
        for (std::size_t i = core_.groups.size(); i > 0; --i) {
            const state_node& group = *core_.groups[i - 1].node;
            if (std::none_of(layers.begin(), layers.end(),
                             [&](const layer& playing) { return group.contains(playing.node->index); }))
                leave_layer(core_, take_out(core_.groups, i - 1), true);
        }
    }

    static layer take_out(std::vector<layer>& list, std::size_t index) {
        const layer old = list[index];
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
        return old;
    }

    /// Outermost first.
    template <std::predicate<const state_node&> F>
    void enter_groups(std::uint32_t index, ticks entered, F is_new) {
        if (index == 0 || index == no_index) return;
        const state_node& group = data_.states[index];
        if (std::any_of(core_.groups.begin(), core_.groups.end(),
                        [&](const layer& playing) { return playing.node == &group; }))
            return;
        enter_groups(group.parent, entered, is_new);
        core_.groups.push_back(make_layer(core_, group, entered, 1));
        enter_layer(core_, core_.groups.back(), is_new(group));
    }

    animator_core& core_;
    const graph_data& data_;
    bool held_ = false;
};

/// Updates the controllers and writes the bound values.
inline void play_layers(animator_core& core) {
    for (layer& group : core.groups) play_layer(core, group, weight_within(core, *group.node));
    if (core.fade == nullptr) {
        play_layer(core, core.layers[core.current], 1);
    } else {
        const float share = faded(core);
        for (std::size_t i = 0; i < core.layers.size(); ++i)
            play_layer(core, core.layers[i], weight_of(core, i, share));
    }
    for (mixer_channel& value : core.channels) value.write();
    core.still = core.fade == nullptr && core.groups.empty() ? current_node(core).plan.pose : nullptr;
}

/// Sets the clock back to zero before it grows too large for a double to count single ticks.
EZ_DETAIL_COLD inline void rebase_clock(animator_core& core) noexcept {
    for (std::vector<layer>* list : {&core.layers, &core.groups}) {
        for (layer& playing : *list) {
            const ticks elapsed = core.now - playing.entered;
            playing.entered = playing.node->loop ? -playing.node->phase(elapsed) : -min_of(elapsed, 0x1p50);
            playing.updated = 0;
        }
    }
    core.fade_began -= core.now;
    core.now = 0;
    core.quiet_until = -1;
}

/// Gives an animator another graph, with what still exists of its variables, state and goal.
inline void change_graph(animator_core& core, const graph& next) {
    const graph previous = core.definition;
    const graph_data& old = data_of(core);
    const graph_data& fresh = detail_data(next);
    const bool begun = !core.layers.empty();
    const state_node& was = current_node(core);
    const std::uint32_t kept = fresh.find_state(was.name);
    const state_node& leaf = fresh.states[fresh.states[kept != no_index ? kept : 0].entry];
    const ticks elapsed = begun && leaf.name == was.name ? core.now - core.layers[core.current].entered : 0;
    // The game hears only of the states that really end or begin.
    bool spared = false;
    leave_all(core, [&](const state_node& node) {
        const std::uint32_t same = fresh.find_state(node.name);
        const bool stays = same != no_index && fresh.states[same].contains(leaf.index) && node.contains(was.index);
        return !stays || (!node.is_group() && std::exchange(spared, true));
    });
    variable_values values = fresh.variables.initial;
    for (std::uint32_t i = 0; i < fresh.variables.known.size(); ++i) {
        const std::uint32_t same = old.variables.known.find(fresh.variables.known[i]);
        if (same == no_index || old.variables.types[same] != fresh.variables.types[i]) continue;
        if (fresh.variables.types[i] == variable_type::text)
            values.texts[static_cast<std::size_t>(values.numbers[i])] = core.values.text(same);
        else values.numbers[i] = core.values.numbers[same];
    }
    core.values = std::move(values);
    if (core.goal != no_index) core.goal = fresh.find_state(old.states[core.goal].name);
    core.definition = next;
    disturb(core);
    cast_controllers(core);
    for (mixer_channel& value : core.channels) value.write();
    core.channels.assign(fresh.channels.size(), {});
    for (std::uint32_t i = 0; i < fresh.channels.size(); ++i) attach_channel(core, i);
    if (!begun) return;
    stepper{core}.begin_at(leaf, elapsed, [&](const state_node& node) {
        const std::uint32_t same = old.find_state(node.name);
        return same == no_index || !old.states[same].contains(was.index);
    });
    play_layers(core);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
