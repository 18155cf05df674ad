// The states that an animator is playing: their weights, their time, and entering and leaving them.
#pragma once

#include <ez/detail/graph/animator_extras.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

[[nodiscard]] inline const state_node& current_node(const animator_core& core, std::uint32_t index) noexcept {
    const layer_state& layer = core.layer(index);
    const graph_data& data = data_of(core);
    return layer.states.empty() ? data.states[data.states[data.layers[index].root].entry] : *layer.states.back().node;
}

/// How far the fade of a layer has come.
[[nodiscard]] EZ_DETAIL_INLINE float faded(const layer_state& layer, ticks now) {
    if (layer.fade_length == 0) return 1;
    const float t = progress_of(now - layer.fade_began, layer.fade_length);
    return layer.fade_shape != nullptr ? clamped((*layer.fade_shape)(t), 0.0F, 1.0F) : t;
}

[[nodiscard]] EZ_DETAIL_INLINE float weight_of(const layer_state& layer, std::size_t index, float share) noexcept {
    return layer.states[index].weight * (1 - share) + (index + 1 == layer.states.size() ? share : 0);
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
    return static_cast<float>(clamped(data_of(core).layers[index].weight.of(core.values), 0.0, 1.0));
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
            playing.node->loop,
            playing.backwards};
}

[[nodiscard]] inline ticks phase_at(const playing_state& playing, ticks now) noexcept {
    return phase_of(playing.elapsed_at(now) - playing.origin, playing.length, playing.node->loop, playing.backwards);
}

/// Whether its time has come to the end that it is going to, or to that of its first lap.
[[nodiscard]] inline bool has_played_through(const playing_state& playing, ticks now) noexcept {
    const ticks elapsed = playing.elapsed_at(now) - playing.origin;
    return playing.backwards ? elapsed <= 0 : elapsed >= playing.length;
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
    playing.event_lap =
        playing.node->loop && playing.length > 0 ? lap_of(elapsed, playing.length, playing.backwards) : 0;
    const ticks phase = elapsed - playing.event_lap * playing.length;
    playing.next_event = count_leading(events.size(), [&](std::size_t i) {
        return after != playing.backwards ? events[i].at <= phase : events[i].at < phase;
    });
}

inline driver_timing timing_of(animator_core& core, const playing_state& playing) {
    const bool matters =
        playing.instance != nullptr && (playing.node->auto_length || playing.node->plan.needs.retiming);
    return matters ? playing.instance->timing(moment_of(core, playing)) : driver_timing{};
}

/// An endless state has no parts, and one that plays backwards starts at its end.
[[nodiscard]] inline ticks time_of_entry(ticks length, double part, bool backwards) noexcept {
    if (length >= longest_time * ticks_per_second) return 0;
    return backwards && part == 0 ? length : min_of(length, duration_ticks(part * length / ticks_per_second));
}

/// A state that has ended comes back at once, however long it has stood still. One that has yet to start goes to its
/// end.
inline ticks time_of_turning_back(animator_core& core, const playing_state& playing) {
    const ticks elapsed = playing.elapsed_at(core.now);
    if (elapsed == 0 && playing.entered == core.now) return time_of_entry(playing.length, 0, true);
    if (playing.node->loop || playing.length == 0) return elapsed;
    const bool plays = playing.announced && playing.instance != nullptr;
    return min_of(elapsed, max_of(playing.origin + playing.length,
                                  plays ? playing.instance->moved_until(moment_of(core, playing)) : 0));
}

/// Works out the length and the rate of a state. Gives the time at which that must be done again.
inline ticks retime(animator_core& core, playing_state& playing) {
    const state_node& node = *playing.node;
    double rate = 1;
    for (const state_node* s = &node; !s->is_root(); s = &data_of(core).states[s->parent])
        rate = clamped(rate * s->speed.of(core.values), -1e9, 1e9);
    const driver_timing timing = timing_of(core, playing);
    if (node.auto_length && (timing.length != playing.length || timing.origin != playing.origin)) {
        playing.length = timing.length;
        playing.origin = timing.origin;
        seek_events(playing, core.now, false);
    }
    if (timing.pace > 0 && playing.length > 0) rate *= playing.length / timing.pace;
    if (rate != playing.rate) {
        const bool turns_back = rate < 0 && !playing.backwards;
        playing.base = turns_back ? time_of_turning_back(core, playing) : playing.elapsed_at(core.now);
        playing.since = core.now;
        playing.rate = rate;
    }
    playing.least = node.loop ? -endless : playing.origin;
    if (rate != 0 && std::exchange(playing.backwards, rate < 0) != (rate < 0)) seek_events(playing, core.now, true);
    return capped(playing.entered + timing.wake);
}

/// How a state is to be entered.
struct entry_options {
    bool tell_game = true;
    double part = 0;  ///< Of its length.
    std::span<const quad> present{};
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
    // A snapshot has its time, but its drivers must still work out their lengths.
    if (how.saved != nullptr && !how.saved->is_reload) static_cast<void>(timing_of(core, fresh));
    else if (data_of(core).needs_retiming || fresh.backwards) retime(core, fresh);
    if (how.saved == nullptr) fresh.base = time_of_entry(fresh.length, how.part, fresh.backwards);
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
        layer.gaps.all.clear();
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
EZ_DETAIL_END_EXACT
