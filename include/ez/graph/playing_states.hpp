// The states that an animator is playing, each with its controllers.
#pragma once

#include <algorithm>
#include <ez/detail/play/lifetime.hpp>
#include <ez/graph/animator_core.hpp>
#include <ez/graph/graph_data.hpp>
#include <list>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct instance {
    std::unique_ptr<controller> player;
    bool busy = false;
};

struct state_listener {
    bool on_entry;
    std::optional<std::string> state;
    std::function<void(std::string_view)> fn;
};

/// What an update does not read unless something happens.
struct animator_extras {
    std::list<state_listener> listeners;
    std::shared_ptr<std::function<void(const error&)>> on_error;
    std::optional<graph> next_graph;
    std::vector<std::vector<instance>> cast;  ///< By state.
    scheduler clips;
};

[[nodiscard]] inline const graph_data& data_of(const animator_core& core) noexcept {
    return detail_data(core.definition);
}

inline animator_extras& extras_of(animator_core& core) {
    if (!core.more) core.more = std::make_unique<animator_extras>();
    return *core.more;
}

[[nodiscard]] inline const state_node& current_node(const animator_core& core) noexcept {
    return core.layers.empty() ? data_of(core).states[data_of(core).states[0].entry] : *core.layers[core.current].node;
}

/// How far the fade has come.
[[nodiscard]] EZ_DETAIL_INLINE float faded(const animator_core& core) {
    if (core.fade == nullptr) return 1;
    const float t = progress_of(core.now - core.fade_began, core.fade->duration);
    return core.fade->eased ? clamped(core.fade->shape(t), 0.0F, 1.0F) : t;
}

[[nodiscard]] EZ_DETAIL_INLINE float weight_of(const animator_core& core, std::size_t index, float share) noexcept {
    return core.layers[index].weight * (1 - share) + (index == core.current ? share : 0);
}

[[nodiscard]] inline float weight_within(const animator_core& core, const state_node& node) {
    if (core.layers.empty()) return node.contains(current_node(core).index) ? 1 : 0;
    const float share = faded(core);
    float sum = 0;
    for (std::size_t i = 0; i < core.layers.size(); ++i)
        sum += node.contains(core.layers[i].node->index) ? weight_of(core, i, share) : 0;
    return min_of(sum, 1.0F);
}

/// Something changed that may start or stop a transition.
inline void disturb(animator_core& core) noexcept {
    core.quiet_until = -1;
    core.replan = true;
}

EZ_DETAIL_COLD inline void report(const animator_core& core, errc code, std::string_view call, std::string_view text) {
    if (!core.more || !core.more->on_error) return report(&detail_state(default_scheduler()), code, call, text);
    (*std::shared_ptr{core.more->on_error})(error{code, std::string{"ez: "}.append(call).append(": ").append(text)});
}

/// The number of a variable of this type; or none, and a report.
[[nodiscard]] inline std::uint32_t find_variable(const animator_core& core, std::string_view call,
                                                 std::string_view name, variable_type type) {
    const variable_table& table = data_of(core).variables;
    const std::uint32_t index = table.known.find(name);
    if (index != no_index && table.types[index] == type) return index;
    const std::string whole = std::string{call}.append("(").append(in_quotes(name)).append(")");
    if (index == no_index)
        report(core, errc::unknown_name, whole,
               table.known.unknown(type == variable_type::trigger ? "trigger" : "variable", name));
    else
        report(core, errc::bad_value, whole,
               std::string{"it is "}
                   .append(name_of(table.types[index]))
                   .append(", not ")
                   .append(name_of(type))
                   .append(", so nothing changes."));
    return no_index;
}

/// The number of a state or group; or none, and a report.
[[nodiscard]] inline std::uint32_t find_state(const animator_core& core, std::string_view call, std::string_view name) {
    const std::uint32_t index = data_of(core).find_state(name);
    if (index == no_index)
        report(core, errc::unknown_name, std::string{call}.append("(").append(in_quotes(name)).append(")"),
               data_of(core).state_names.unknown("state", name));
    return index;
}

/// Makes one instance of every state's controllers now, so that entering a state allocates nothing.
inline void cast_controllers(animator_core& core) {
    if (core.more) core.more->cast.clear();
    if (!data_of(core).needs_instances) return;
    extras_of(core).cast.resize(data_of(core).states.size());
    for (const state_node& node : data_of(core).states) {
        if (node.plan && !node.plan.shared) core.more->cast[node.index].push_back({node.plan.make()});
    }
}

inline void attach_channel(animator_core& core, std::uint32_t index) {
    const std::string& name = data_of(core).channels[index];
    const binding* found = core.bound.find(name);
    bound_value* value = found != nullptr ? found->value.get() : nullptr;
    const bool fits = value == nullptr || value->takes(data_of(core).channel_widths[index]);
    core.channels[index].attach(fits ? value : nullptr);
    ++core.bindings_changed;
    core.still = nullptr;
    if (!fits)
        report(core, errc::bad_value, "bind(" + in_quotes(name) + ")",
               "the graph gives it " + std::to_string(data_of(core).channel_widths[index]) +
                   " number(s), so it is not driven. Bind a type of that size.");
}

inline controller* take_controller(const animator_core& core, const state_node& node) {
    std::vector<instance>& all = core.more->cast[node.index];
    const auto idle = std::find_if(all.begin(), all.end(), [](const instance& one) { return !one.busy; });
    instance& taken = idle != all.end() ? *idle : all.emplace_back(instance{node.plan.make()});
    taken.busy = taken.player != nullptr;
    return taken.player.get();
}

inline void give_back(const animator_core& core, const layer& old) noexcept {
    for (instance& one : core.more->cast[old.node->index]) one.busy = one.busy && one.player.get() != old.player;
}

inline void tell_listeners(const animator_core& core, bool entry, std::string_view name) {
    if (!core.more) return;
    auto next = core.more->listeners.begin();
    // Counted first: a callback may add more.
    for (std::size_t left = core.more->listeners.size(); left > 0; --left, ++next) {
        if (next->on_entry == entry && (!next->state || *next->state == name)) next->fn(name);
    }
}

inline layer make_layer(animator_core& core, const state_node& node, ticks entered, float weight) {
    return {&node,   node.plan && !node.plan.shared ? take_controller(core, node) : node.plan.shared.get(),
            entered, core.now,
            weight,  false};
}

EZ_DETAIL_INLINE void play_layer(animator_core& core, layer& playing, float weight) {
    if (!playing.player) return;
    context state{core, *playing.node, core.now - playing.entered};
    playing.player->update(
        state, static_cast<float>((core.now - std::exchange(playing.updated, core.now)) * (1 / ticks_per_second)),
        weight);
}

inline void enter_layer(animator_core& core, layer& fresh, bool tell_game) {
    fresh.announced = true;
    context state{core, *fresh.node, core.now - fresh.entered};
    if (fresh.player) fresh.player->enter(state);
    if (tell_game) tell_listeners(core, true, fresh.node->name);
}

/// `old` is no longer in any list, so an exception cannot make it exit twice.
inline void leave_layer(animator_core& core, layer old, bool tell_game) {
    if (!old.announced) return;
    context state{core, *old.node, core.now - old.entered};
    if (old.player) {
        if (old.updated < core.now) play_layer(core, old, 0);
        old.player->exit(state);
        if (!old.node->plan.shared) give_back(core, old);
    }
    if (tell_game) tell_listeners(core, false, old.node->name);
}

/// Exits everything, and gives the game's callbacks the states that `tell_game` picks.
template <std::predicate<const state_node&> F>
void leave_all(animator_core& core, F tell_game) {
    core.fade = nullptr;
    core.current = 0;
    for (std::vector<layer>* list : {&core.layers, &core.groups}) {
        while (!list->empty()) {
            const layer old = list->back();
            list->pop_back();
            const bool told = tell_game(*old.node);
            leave_layer(core, old, told);
        }
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
