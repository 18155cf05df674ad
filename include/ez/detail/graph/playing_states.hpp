// The states that an animator is playing: their weights, their time, and entering and leaving them.
#pragma once

#include <ez/detail/graph/animator_extras.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

[[nodiscard]] inline const state_node& current_node(const animator_core& core, std::uint32_t index) noexcept {
    const layer_state& layer = core.layer(index);
    const graph_data& data = data_of(core);
    return layer.states.empty() ? data.states[data.states[data.layers[index].root].entry]
                                : *layer.states[layer.current].node;
}

/// How far the fade of a layer has come.
[[nodiscard]] EZ_DETAIL_INLINE float faded(const layer_state& layer, ticks now) {
    if (layer.fade_length == 0) return 1;
    const float t = progress_of(now - layer.fade_began, layer.fade_length);
    return layer.fade_shape != nullptr ? clamped((*layer.fade_shape)(t), 0.0F, 1.0F) : t;
}

[[nodiscard]] EZ_DETAIL_INLINE float weight_of(const layer_state& layer, std::size_t index, float share) noexcept {
    return layer.states[index].weight * (1 - share) + (index == layer.current ? share : 0);
}

[[nodiscard]] inline float weight_within(const animator_core& core, const state_node& node) {
    const layer_state& layer = core.layer(node.layer);
    if (layer.states.empty()) return node.contains(current_node(core, node.layer).index) ? 1 : 0;
    const float share = faded(layer, core.now);
    float sum = 0;
    for (std::size_t i = 0; i < layer.states.size(); ++i)
        sum += node.contains(layer.states[i].node->index) ? weight_of(layer, i, share) : 0;
    return min_of(sum, 1.0F);
}

[[nodiscard]] inline float layer_weight(const animator_core& core, std::uint32_t index) noexcept {
    return static_cast<float>(min_of(data_of(core).layers[index].weight.of(core.values), 1.0));
}

/// Calls `fn` for the groups and then the states of a layer that have been entered.
template <callable<playing_state&> F>
EZ_DETAIL_INLINE void each_playing(layer_state& layer, F fn) {
    for (std::vector<playing_state>* list : {&layer.groups, &layer.states}) {
        for (playing_state& playing : *list) {
            if (playing.announced) fn(playing);
        }
    }
}

[[nodiscard]] EZ_DETAIL_INLINE state_moment moment_of(animator_core& core, const playing_state& playing) noexcept {
    return {core,
            *playing.node,
            playing.elapsed_at(core.now),
            playing.length,
            core.now - playing.entered,
            playing.node->loop};
}

[[nodiscard]] inline ticks phase_at(const playing_state& playing, ticks now) noexcept {
    return phase_of(playing.elapsed_at(now) - playing.origin, playing.length, playing.node->loop);
}

/// Makes one instance of every state's controllers now, so that entering a state allocates nothing.
inline void make_drivers(animator_core& core) {
    if (core.more) core.more->drivers.clear();
    if (!data_of(core).needs_own_drivers) return;
    extras_of(core).drivers.resize(data_of(core).states.size());
    for (const state_node& node : data_of(core).states) {
        if (node.plan && !node.plan.shared) core.more->drivers[node.index].push_back({node.plan.make()});
    }
}

inline driver* take_driver(const animator_core& core, const state_node& node) {
    if (!node.plan || node.plan.shared) return node.plan.shared.get();
    std::vector<spare_driver>& all = core.more->drivers[node.index];
    const auto idle = std::find_if(all.begin(), all.end(), [](const spare_driver& one) { return !one.busy; });
    spare_driver& taken = idle != all.end() ? *idle : all.emplace_back(spare_driver{node.plan.make()});
    taken.busy = taken.instance != nullptr;
    return taken.instance.get();
}

inline void give_back(const animator_core& core, const playing_state& old) noexcept {
    if (old.instance == nullptr || old.node->plan.shared) return;
    for (spare_driver& one : core.more->drivers[old.node->index])
        one.busy = one.busy && one.instance.get() != old.instance;
}

inline playing_state make_playing(animator_core& core, const state_node& node, float weight) {
    return {&node, take_driver(core, node), core.now, core.now, 0, 1, node.length, weight};
}

/// Has the events of a state go on from its present time. Those at that very time have fired if `after`.
inline void seek_events(playing_state& playing, ticks now, bool after) noexcept {
    const std::vector<event_node>& events = playing.node->events;
    if (events.empty()) return;
    const ticks elapsed = playing.elapsed_at(now) - playing.origin;
    playing.event_lap = playing.node->loop && playing.length > 0 ? floor_of(elapsed / playing.length) : 0;
    const ticks phase = elapsed - playing.event_lap * playing.length;
    playing.next_event = count_leading(
        events.size(), [&](std::size_t i) { return after ? events[i].at <= phase : events[i].at < phase; });
}

/// Works out the length and the rate of a state. Gives the time at which that must be done again.
inline ticks retime(animator_core& core, playing_state& playing) {
    const state_node& node = *playing.node;
    double rate = 1;
    for (const state_node* s = &node; !s->is_root(); s = &data_of(core).states[s->parent])
        rate = min_of(rate * s->speed.of(core.values), 1e9);
    driver_timing timing;
    if (playing.instance != nullptr && (node.auto_length || node.plan.needs.retiming))
        timing = playing.instance->timing(moment_of(core, playing));
    if (node.auto_length && (timing.length != playing.length || timing.origin != playing.origin)) {
        playing.length = timing.length;
        playing.origin = timing.origin;
        seek_events(playing, core.now, false);
    }
    if (timing.pace > 0 && playing.length > 0) rate *= playing.length / timing.pace;
    if (rate != playing.rate) {
        playing.base = playing.elapsed_at(core.now);
        playing.since = core.now;
        playing.rate = rate;
    }
    return capped(playing.entered + timing.wake);
}

/// How a state is to be entered.
struct entry_options {
    bool tell_game = true;
    double part = 0;  ///< Of its length.
    std::span<const mix_slot> present{};
    saved_reader* saved = nullptr;  ///< With this, its time has been set.
};

inline void enter_state(animator_core& core, playing_state& fresh, const entry_options& how) {
    const auto moment = [&] {
        state_moment at = moment_of(core, fresh);
        at.present = how.present;
        at.saved = how.saved;
        return at;
    };
    if (fresh.instance != nullptr) fresh.instance->choose(moment());
    if (data_of(core).needs_retiming) retime(core, fresh);
    if (how.saved == nullptr)
        fresh.base = min_of(fresh.length, duration_ticks(how.part * fresh.length / ticks_per_second));
    if (how.saved == nullptr || how.saved->is_reload) seek_events(fresh, core.now, how.saved != nullptr);
    fresh.announced = true;
    if (fresh.instance != nullptr) fresh.instance->enter(moment());
    if (how.tell_game) tell_listeners(core, true, fresh.node->name);
}

/// `old` is no longer in any list, so an exception cannot make it exit twice.
inline void leave_state(animator_core& core, const playing_state& old, bool tell_game) {
    if (old.announced && old.instance != nullptr) old.instance->exit(moment_of(core, old));
    give_back(core, old);
    if (old.announced && tell_game) tell_listeners(core, false, old.node->name);
}

/// Exits everything, and gives the game's callbacks the states that `tell_game` picks.
template <std::predicate<const state_node&> F>
void leave_all(animator_core& core, F tell_game) {
    for (std::uint32_t i = core.layer_count(); i > 0; --i) {
        layer_state& layer = core.layer(i - 1);
        layer.fade_length = 0;
        layer.current = 0;
        for (std::vector<playing_state>* list : {&layer.states, &layer.groups}) {
            while (!list->empty()) {
                const playing_state old = list->back();
                list->pop_back();
                const bool told = tell_game(*old.node);
                leave_state(core, old, told);
            }
        }
    }
}

}}}  // namespace ez::detail
