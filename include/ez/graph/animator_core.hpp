// The data of an animator, and its cast: the states that are playing, each with its controllers.
#pragma once

#include <ez/graph/mixer.hpp>
#include <ez/graph/routes.hpp>
#include <list>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A state or a group that is playing. A state that fades into itself is here twice.
struct layer {
    const state_node* node = nullptr;
    controller* player = nullptr;  ///< Owned by the graph, or by the animator's cast.
    ticks entered = 0;
    ticks updated = 0;
    float weight = 1;  ///< When the present fade began.
    bool announced = false;
};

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

/// The members are open, because the controllers and the stepper are the other half of this class.
class animator_core {
public:
    ticks now = 0;
    ticks quiet_until = -1;              ///< Nothing can happen before this time.
    const pose_values* still = nullptr;  ///< Until then, holding these is all there is to do.
    bool updating = false;
    bool reload_waits = false;
    bool may_interrupt = false;  ///< The route has yet to take its first transition.
    bool replan = false;
    std::uint32_t current = 0;  ///< In `layers`.
    std::vector<mixer_channel> channels;
    std::vector<layer> layers;
    const edge_node* fade = nullptr;
    ticks fade_began = 0;
    std::vector<layer> groups;
    std::uint32_t goal = no_index;
    std::uint32_t next_hop = no_index;

    graph definition;
    variable_values values;
    binding_list bound;
    std::unique_ptr<animator_extras> more;
    void* game_object = nullptr;
    std::uint64_t seed = 0;
    std::uint32_t draws = 0;
    std::uint32_t bindings_changed = 0;

    [[nodiscard]] const graph_data& data() const noexcept { return detail_data(definition); }

    animator_extras& extras() {
        if (!more) more = std::make_unique<animator_extras>();
        return *more;
    }

    [[nodiscard]] const state_node& current_node() const noexcept {
        return layers.empty() ? data().states[data().states[0].entry] : *layers[current].node;
    }

    /// How far the fade has come.
    [[nodiscard]] EZ_DETAIL_INLINE float faded() const {
        if (fade == nullptr) return 1;
        const float t = progress_of(now - fade_began, fade->duration);
        return fade->eased ? clamped(fade->shape(t), 0.0F, 1.0F) : t;
    }

    [[nodiscard]] EZ_DETAIL_INLINE float weight_of(std::size_t index, float share) const noexcept {
        return layers[index].weight * (1 - share) + (index == current ? share : 0);
    }

    [[nodiscard]] float weight_within(const state_node& node) const {
        if (layers.empty()) return node.contains(current_node().index) ? 1 : 0;
        const float share = faded();
        float sum = 0;
        for (std::size_t i = 0; i < layers.size(); ++i)
            sum += node.contains(layers[i].node->index) ? weight_of(i, share) : 0;
        return min_of(sum, 1.0F);
    }

    /// Something changed that may start or stop a transition.
    void disturb() noexcept {
        quiet_until = -1;
        replan = true;
    }

    EZ_DETAIL_COLD void report(errc code, std::string_view call, std::string_view text) const {
        if (!more || !more->on_error) return detail::report(&detail_state(default_scheduler()), code, call, text);
        (*std::shared_ptr{more->on_error})(error{code, std::string{"ez: "}.append(call).append(": ").append(text)});
    }

    /// The number of a variable of this type; or none, and a report.
    [[nodiscard]] std::uint32_t find_variable(std::string_view call, std::string_view name, variable_type type) const {
        const variable_table& table = data().variables;
        const std::uint32_t index = table.known.find(name);
        if (index != no_index && table.types[index] == type) return index;
        const std::string whole = std::string{call}.append("(").append(in_quotes(name)).append(")");
        if (index == no_index)
            report(errc::unknown_name, whole,
                   table.known.unknown(type == variable_type::trigger ? "trigger" : "variable", name));
        else
            report(errc::bad_value, whole,
                   std::string{"it is "}
                       .append(name_of(table.types[index]))
                       .append(", not ")
                       .append(name_of(type))
                       .append(", so nothing changes."));
        return no_index;
    }

    /// The number of a state or group; or none, and a report.
    [[nodiscard]] std::uint32_t find_state(std::string_view call, std::string_view name) const {
        const std::uint32_t index = data().find_state(name);
        if (index == no_index)
            report(errc::unknown_name, std::string{call}.append("(").append(in_quotes(name)).append(")"),
                   data().state_names.unknown("state", name));
        return index;
    }

    /// Makes one instance of every state's controllers now, so that entering a state allocates nothing.
    void cast_controllers() {
        if (more) more->cast.clear();
        if (!data().needs_instances) return;
        extras().cast.resize(data().states.size());
        for (const state_node& node : data().states) {
            if (node.plan && !node.plan.shared) more->cast[node.index].push_back({node.plan.make()});
        }
    }

    void attach_channel(std::uint32_t index) {
        const std::string& name = data().channels[index];
        const binding* found = bound.find(name);
        bound_value* value = found != nullptr ? found->value.get() : nullptr;
        const bool fits = value == nullptr || value->takes(data().channel_widths[index]);
        channels[index].attach(fits ? value : nullptr);
        ++bindings_changed;
        still = nullptr;
        if (!fits)
            report(errc::bad_value, "bind(" + in_quotes(name) + ")",
                   "the graph gives it " + std::to_string(data().channel_widths[index]) +
                       " number(s), so it is not driven. Bind a type of that size.");
    }

    layer make_layer(const state_node& node, ticks entered, float weight) {
        return {&node,   node.plan && !node.plan.shared ? take_controller(node) : node.plan.shared.get(),
                entered, now,
                weight,  false};
    }

    EZ_DETAIL_INLINE void play(layer& playing, float weight) {
        if (!playing.player) return;
        context state{*this, *playing.node, now - playing.entered};
        playing.player->update(
            state, static_cast<float>((now - std::exchange(playing.updated, now)) * (1 / ticks_per_second)), weight);
    }

    void enter(layer& fresh, bool tell_game) {
        fresh.announced = true;
        context state{*this, *fresh.node, now - fresh.entered};
        if (fresh.player) fresh.player->enter(state);
        if (tell_game) tell(true, fresh.node->name);
    }

    /// `old` is no longer in any list, so an exception cannot make it exit twice.
    void leave(layer old, bool tell_game) {
        if (!old.announced) return;
        context state{*this, *old.node, now - old.entered};
        if (old.player) {
            if (old.updated < now) play(old, 0);
            old.player->exit(state);
            if (!old.node->plan.shared) give_back(old);
        }
        if (tell_game) tell(false, old.node->name);
    }

    /// Exits everything, and gives the game's callbacks the states that `tell_game` picks.
    template <std::predicate<const state_node&> F>
    void leave_all(F tell_game) {
        fade = nullptr;
        current = 0;
        for (std::vector<layer>* list : {&layers, &groups}) {
            while (!list->empty()) {
                const layer old = list->back();
                list->pop_back();
                const bool told = tell_game(*old.node);
                leave(old, told);
            }
        }
    }

private:
    controller* take_controller(const state_node& node) const {
        std::vector<instance>& all = more->cast[node.index];
        const auto idle = std::find_if(all.begin(), all.end(), [](const instance& one) { return !one.busy; });
        instance& taken = idle != all.end() ? *idle : all.emplace_back(instance{node.plan.make()});
        taken.busy = taken.player != nullptr;
        return taken.player.get();
    }

    void give_back(const layer& old) const noexcept {
        for (instance& one : more->cast[old.node->index]) one.busy = one.busy && one.player.get() != old.player;
    }

    void tell(bool entry, std::string_view name) const {
        if (!more) return;
        auto next = more->listeners.begin();
        // Counted first: a callback may add more.
        for (std::size_t left = more->listeners.size(); left > 0; --left, ++next) {
            if (next->on_entry == entry && (!next->state || *next->state == name)) next->fn(name);
        }
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
