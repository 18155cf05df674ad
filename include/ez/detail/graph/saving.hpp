// Keeps where an animator is, to go on from there: with the same graph for a snapshot, or with another for a reload.
#pragma once

#include <ez/detail/graph/channels.hpp>
#include <ez/detail/graph/mixing.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct snapshot_data {
    struct saved_layer {
        layer_state state;                   ///< Its nodes are those of `definition`, and its drivers are not used.
        std::vector<saved_drivers> drivers;  ///< Of its groups, and then of its states.
    };

    graph definition;
    std::vector<saved_layer> layers;
    variable_values values;
    std::vector<ticks> deadlines;
    std::vector<root_state> roots;
    std::vector<ways_round> ways;  ///< By channel, if any turns.
    ticks now = 0;
    std::uint64_t seed = 0;
    std::uint32_t choices_made = 0;
    std::uint32_t clips_started = 0;
    ticks group_lead = 0;
};

inline snapshot_data save_animator(const animator_core& core) {
    snapshot_data saved{core.definition,   {}, core.values, {}, {}, {}, core.now, core.seed, core.choices_made,
                        core.clips_started};
    if (core.more)
        saved.deadlines = core.more->deadlines, saved.roots = core.more->roots,
        saved.group_lead = core.more->clock.lead();
    for (std::size_t c = 0; core.has_turns && c < core.channels.size(); ++c)
        saved.ways.push_back(core.channels[c].ways);
    for (std::uint32_t i = 0; i < core.layer_count(); ++i) {
        snapshot_data::saved_layer& layer = saved.layers.emplace_back();
        layer.state = core.layer(i);
        for (const std::vector<playing_state>* list : {&layer.state.groups, &layer.state.states}) {
            for (const playing_state& playing : *list) {
                saved_drivers& own = layer.drivers.emplace_back();
                if (playing.announced && playing.instance != nullptr) playing.instance->save(own);
            }
        }
    }
    return saved;
}

EZ_DETAIL_NOINLINE inline void show_if_begun(animator_core& core) {
    if (!core.base.states.empty()) show_values(core);
}

/// The snapshot is of a graph with the same document.
inline void restore_animator(animator_core& core, const snapshot_data& saved) {
    const graph_data& data = data_of(core);
    leave_all(core, [](const state_node& /*node*/) { return false; });
    core.values = saved.values;
    core.now = saved.now;
    core.seed = saved.seed;
    if (!data.expiries.empty()) core.more->deadlines = saved.deadlines;
    if (core.more) core.more->jumps.clear(), core.more->clock.set_lead(saved.group_lead);
    for (std::uint32_t i = 0; i < core.layer_count(); ++i) {
        end_route(core, i, pending_reach::fate::lost);
        layer_state& layer = core.layer(i) = saved.layers[i].state;
        if (layer.fade_shape != nullptr) layer.fade_shape = &data.edges[layer.fade_edge].shape;
        for (std::vector<playing_state>* list : {&layer.groups, &layer.states}) {
            for (playing_state& playing : *list)
                playing.node = &data.states[playing.node->index], playing.instance = nullptr, playing.announced = false;
        }
    }
    wake(core);
    for (std::uint32_t i = 0; i < core.layer_count(); ++i) {
        const snapshot_data::saved_layer& old = saved.layers[i];
        const std::size_t groups = old.state.groups.size();
        for (std::size_t k = 0; k < old.drivers.size(); ++k) {
            playing_state& playing = k < groups ? core.layer(i).groups[k] : core.layer(i).states[k - groups];
            saved_reader kept{old.drivers[k], false};
            playing.instance = take_driver(core, *playing.node);
            if (k < groups || old.state.states[k - groups].announced)
                enter_state(core, playing, {.tell_game = false, .saved = &kept});
        }
    }
    core.choices_made = saved.choices_made;
    core.clips_started = saved.clips_started;
    if (core.base.states.empty()) release_channels(core);
    core.has_open_gaps = true;
    const auto restore_ways = [&] {
        for (std::size_t c = 0; c < core.channels.size(); ++c) {
            const ways_round none;
            core.channels[c].ways = c < saved.ways.size() ? saved.ways[c] : none;
        }
    };
    restore_ways();
    show_if_begun(core);
    // Showing is a mix that the first run did not have.
    restore_ways();
    if (data.roots.size() > 0) core.more->roots = saved.roots;
}

/// Gives an animator another graph, with what still exists of its variables, states and goals.
class reloader {
public:
    reloader(animator_core& core, const graph& next)
        : core_(core),
          next_(next),
          old_(save_animator(core)),
          was_(detail_data(old_.definition)),
          fresh_(detail_data(next)) {
        for (const layer_node& layer : fresh_.layers)
            leaves_.push_back(&fresh_.states[fresh_.states[layer.root].entry]);
        for (std::uint32_t i = 0; i < core.layer_count(); ++i) {
            const std::uint32_t kept = fresh_.find_state(current_node(core, i).name);
            if (kept != no_index) leaves_[fresh_.states[kept].layer] = &fresh_.states[fresh_.states[kept].entry];
        }
    }

    void run() {
        // The game hears only of the states that really end or begin.
        std::uint32_t spared = 0;
        leave_all(core_, [&](const state_node& node) {
            const std::uint32_t same = fresh_.find_state(node.name);
            const bool stays = same != no_index &&
                               fresh_.states[same].contains(leaves_[fresh_.states[same].layer]->index) &&
                               was_current(node);
            return !stays ||
                   (!node.is_group() && ((std::exchange(spared, spared | 1U << node.layer) >> node.layer) & 1U) != 0);
        });
        release_channels(core_);
        carry_variables();
        carry_routes();
        core_.definition = next_;
        make_roots();
        disturb(core_);
        make_drivers(core_);
        attach_channels(core_);
        if (old_.layers[0].state.states.empty()) return;
        for (const state_node* leaf : leaves_) {
            core_.layer(leaf->layer).states.push_back(make_playing(core_, *leaf, 1));
            enter(*leaf);
        }
        show_if_begun(core_);
    }

private:
    [[nodiscard]] bool was_current(const state_node& node) const noexcept {
        const layer_state& layer = old_.layers[node.layer].state;
        return !layer.states.empty() && node.contains(layer.states.back().node->index);
    }

    void make_roots() {
        if (core_.more) core_.more->roots.clear();
        for (std::uint32_t i = 0; i < fresh_.roots.size(); ++i)
            extras_of(core_).roots.push_back(
                {.is_rotation = fresh_.channels[fresh_.channel_names.find(fresh_.roots[i])].is_rotation});
    }

    void carry_variables() {
        variable_values values = fresh_.variables.initial;
        for (std::uint32_t i = 0; i < fresh_.variables.known.size(); ++i) {
            const std::uint32_t same = was_.variables.known.find(fresh_.variables.known[i]);
            if (same == no_index || was_.variables.types[same] != fresh_.variables.types[i]) continue;
            if (fresh_.variables.types[i] == variable_type::text)
                values.texts[static_cast<std::size_t>(values.numbers[i])] = core_.values.text(same);
            else values.numbers[i] = core_.values.numbers[same];
        }
        core_.values = std::move(values);
        if (core_.more) core_.more->deadlines.clear();
        for (const auto& [trigger, time] : fresh_.expiries) {
            const std::uint32_t same = was_.variables.known.find(fresh_.variables.known[trigger]);
            const auto old = std::lower_bound(was_.expiries.begin(), was_.expiries.end(), std::pair{same, 0.0});
            const bool was_expiring = old != was_.expiries.end() && old->first == same;
            extras_of(core_).deadlines.push_back(
                min_of(core_.now + time,
                       was_expiring ? old_.deadlines[static_cast<std::size_t>(old - was_.expiries.begin())] : endless));
        }
    }

    void carry_routes() {
        std::vector<layer_state> layers(fresh_.layers.size());
        std::vector<std::uint32_t> moved_to(core_.layer_count());
        for (std::uint32_t i = 0; i < core_.layer_count(); ++i) {
            const layer_state& old = core_.layer(i);
            const std::uint32_t goal = old.goal != no_index ? fresh_.find_state(was_.states[old.goal].name) : no_index;
            if (goal == no_index) {
                end_route(core_, i, pending_reach::fate::lost);
                continue;
            }
            layer_state& own = layers[moved_to[i] = fresh_.states[goal].layer];
            own.goal = goal;
            own.may_interrupt = old.may_interrupt;
        }
        if (core_.more) {
            for (const auto& awaited : core_.more->reaches)
                awaited->layer = awaited->state == pending_reach::fate::waiting ? moved_to[awaited->layer] : 0;
            for (jump_request& jump : core_.more->jumps) jump.state = fresh_.find_state(was_.states[jump.state].name);
            std::erase_if(core_.more->jumps, [](const jump_request& jump) { return jump.state == no_index; });
        }
        core_.base = std::move(layers[0]);
        core_.base.states.reserve(2);
        core_.upper = {std::make_move_iterator(layers.begin() + 1), std::make_move_iterator(layers.end())};
    }

    /// Enters a state and the groups around it, each where it was if it was playing.
    void enter(const state_node& node) {
        if (node.is_root() && node.is_group()) return;
        if (!node.is_root()) enter(fresh_.states[node.parent]);
        layer_state& layer = core_.layer(node.layer);
        playing_state& playing =
            node.is_group() ? layer.groups.emplace_back(make_playing(core_, node, 1)) : layer.states[0];
        const std::uint32_t same = was_.find_state(node.name);
        if (same == no_index || !was_current(was_.states[same])) return enter_state(core_, playing, {});
        const snapshot_data::saved_layer& old = old_.layers[was_.states[same].layer];
        const std::vector<playing_state>& groups = old.state.groups;
        std::size_t place = 0;
        while (place < groups.size() && groups[place].node->index != same) ++place;
        const playing_state& before = place < groups.size() ? groups[place] : old.state.states.back();
        // A state that is as it was goes on as from a snapshot.
        const bool is_edited = was_.source.states[same - 1] != fresh_.source.states[node.index - 1] ||
                               was_.imports != fresh_.imports || (before.rate != 1 && !fresh_.needs_retiming);
        playing_state next = is_edited ? playing : before;
        if (is_edited)
            next.base = before.elapsed_at(core_.now), next.entered = before.entered, next.backwards = before.backwards;
        next.node = &node, next.instance = playing.instance, next.weight = 1, next.announced = false;
        playing = next;
        playing.serial = before.serial;
        layer.last_serial = old.state.last_serial;
        layer.rests_until = old.state.rests_until;
        saved_reader kept{old.drivers[place < groups.size() ? place : old.drivers.size() - 1], is_edited};
        enter_state(core_, playing, {.tell_game = false, .saved = &kept});
    }

    animator_core& core_;
    graph next_;
    snapshot_data old_;
    const graph_data& was_;
    const graph_data& fresh_;
    std::vector<const state_node*> leaves_;  ///< Where each layer goes on.
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
