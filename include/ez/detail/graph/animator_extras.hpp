// What an animator keeps apart from its core, and how it finds names and tells the game.
#pragma once

#include <algorithm>
#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/detail/graph/animator_core.hpp>
#include <ez/detail/graph/graph_data.hpp>
#include <ez/detail/graph/group_clock.hpp>
#include <ez/graph/animator.hpp>
#include <list>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct spare_driver {
    std::unique_ptr<driver> instance;
    bool busy = false;
};

struct state_listener {
    bool on_entry;
    std::optional<std::string> state;
    std::function<void(std::string_view)> fn;
};

/// What a sequence of `reach` shares with its animator, either of which may end first.
struct pending_reach {
    enum class fate : std::uint8_t { waiting, arrived, lost };

    fate state = fate::waiting;
    std::uint32_t layer = 0;
    animator* owner = nullptr;
};

/// A `play` that is to happen.
struct jump_request {
    std::uint32_t state;
    double at;
    ticks fade;
};

/// One value of the root motion. The change of a rotation is a quaternion, in which zero stands for none.
struct root_state {
    quad moved{};
    quad last_step{};  ///< For a rotation, an axis times radians.
    ticks step_length = 1;
    quad coasting{};  ///< Its velocity in a tick when the last transition began.
    bool is_rotation = false;
};

/// What a library or an editor holds of an animator, which may move or die first. They hold it weakly.
struct animator_link {
    animator* owner = nullptr;
    std::uint64_t attachments = 0;    ///< Counts each `attach` and `detach` of a library, which ends those before it.
    double pace = 1;                  ///< Of its updates; with 0 they do nothing.
    std::vector<std::string> held{};  ///< The variables that a designer has set, and that the game cannot.
};

struct world_deleter {
    void operator()(scheduler_state* world) const noexcept { destroy_world(*world); }
};

/// What an update does not read unless something happens.
struct animator_extras {
    /// The steps and values of its clips. Each animator has its own, so that animators on different threads share
    /// nothing.
    std::unique_ptr<scheduler_state, world_deleter> clip_store;
    std::list<state_listener> listeners;
    std::list<std::function<void(std::string_view, const params&)>> event_listeners;
    std::shared_ptr<std::function<void(const error&)>> on_error;
    std::optional<graph> next_graph;
    std::shared_ptr<const snapshot_data> next_snapshot;
    std::vector<jump_request> jumps;
    std::vector<std::vector<spare_driver>> drivers;  ///< By state.
    std::vector<std::shared_ptr<pending_reach>> reaches;
    std::vector<ticks> deadlines;     ///< For each of the graph's `expiries`.
    std::vector<held_float> held;     ///< All but the first.
    std::vector<mix_slot> large_mix;  ///< For a mix that is too large for the stack.
    std::vector<quad> present;
    names own_channels;                                  ///< Those after the graph's.
    std::vector<std::shared_ptr<bound_value>> parts;     ///< By channel.
    std::vector<std::shared_ptr<bound_value>> replaced;  ///< During an update, which may be within their setters.
    std::vector<std::string> written_texts;  ///< By the game's controllers. They are numbered after the graph's.
    std::size_t written_count = 0;
    std::vector<root_state> roots;
    std::vector<quad> probes;  ///< Values at instants around a transition.
    group_clock clock;
    std::shared_ptr<animator_link> link;
};

[[nodiscard]] EZ_DETAIL_INLINE const graph_data& data_of(const animator_core& core) noexcept {
    return detail_data(core.definition);
}

inline animator_extras& extras_of(animator_core& core) {
    if (!core.more) core.more = std::make_unique<animator_extras>();
    return *core.more;
}

[[nodiscard]] inline const std::shared_ptr<animator_link>& link_to(animator& actor) {
    std::shared_ptr<animator_link>& link = extras_of(detail_core(actor)).link;
    if (!link) link = std::make_shared<animator_link>(animator_link{&actor});
    return link;
}

[[nodiscard]] inline bool is_held(const animator_core& core, std::uint32_t variable) noexcept {
    if (!core.more || !core.more->link) return false;
    const std::vector<std::string>& held = core.more->link->held;
    return std::find(held.begin(), held.end(), data_of(core).variables.known[variable]) != held.end();
}

/// About the memory that so many of a graph's clips take at most.
[[nodiscard]] inline std::size_t bytes_of_clips(const graph_data& data, std::size_t count) noexcept {
    return count * (1024 + 640 * data.most_clip_steps);
}

inline scheduler_state& clip_store_of(animator_core& core) {
    auto& store = extras_of(core).clip_store;
    if (!store) store.reset(&make_world({}, 2048 + min_of<std::size_t>(bytes_of_clips(data_of(core), 2), 1U << 20U)));
    return *store;
}

/// Has the next update look at what may happen.
inline void wake(animator_core& core) noexcept {
    core.quiet_until = core.held_until = -1;
    core.disturbed = true;
}

/// Something changed that may start or stop a transition.
inline void disturb(animator_core& core) noexcept {
    wake(core);
    for (std::uint32_t i = 0; i < core.layer_count(); ++i) core.layer(i).replan = true, core.layer(i).rests_until = -1;
}

/// Ends the route of a layer, and tells those who wait for it.
inline void end_route(animator_core& core, std::uint32_t layer, pending_reach::fate how) noexcept {
    core.layer(layer).goal = core.layer(layer).next_hop = no_index;
    if (!core.more) return;
    for (const auto& awaited : core.more->reaches) {
        if (awaited->state == pending_reach::fate::waiting && awaited->layer == layer) awaited->state = how;
    }
}

EZ_DETAIL_COLD inline void report(const animator_core& core, errc code, std::string_view call, std::string_view text) {
    if (!core.more || !core.more->on_error) return report(&detail_state(default_scheduler()), code, call, text);
    (*std::shared_ptr{core.more->on_error})(error{code, std::string{"ez: "}.append(call).append(": ").append(text)});
}

/// A call as a report shows it, such as `go("idle")`.
inline std::string call_with(std::string_view call, std::string_view name) {
    return std::string{call}.append("(").append(in_quotes(name)).append(")");
}

/// The number of a variable of this type; or none, and a report.
[[nodiscard]] inline std::uint32_t find_variable(const animator_core& core, std::string_view call,
                                                 std::string_view name, variable_type type) {
    const variable_table& table = data_of(core).variables;
    const std::uint32_t index = table.known.find(name);
    if (index != no_index && table.types[index] == type) return index;
    const std::string whole = call_with(call, name);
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
        report(core, errc::unknown_name, call_with(call, name), data_of(core).state_names.unknown("state", name));
    return index;
}

inline void tell_listeners(const animator_core& core, bool entry, std::string_view name) {
    if (!core.more) return;
    auto next = core.more->listeners.begin();
    // Counted first: a callback may add more.
    for (std::size_t left = core.more->listeners.size(); left > 0; --left, ++next) {
        if (next->on_entry == entry && (!next->state || *next->state == name)) next->fn(name);
    }
}

/// Gives what it gave, or true if none is bound.
inline bool run_callback(const animator_core& core, std::string_view name, const params& value) {
    const binding* found = core.bound.find(name);
    return found == nullptr || !found->callback || std::shared_ptr { found->callback } -> run(value);
}

inline void fire_event(const animator_core& core, std::string_view name, const params& value) {
    run_callback(core, name, value);
    if (!core.more) return;
    auto next = core.more->event_listeners.begin();
    for (std::size_t left = core.more->event_listeners.size(); left > 0; --left, ++next) (*next)(name, value);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
