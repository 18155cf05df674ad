// A graph as it is written: plain structs that a builder, a loader or an editor fills and changes.
#pragma once

#include <array>
#include <ez/graph/params.hpp>
#include <optional>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Something that a state tells the game, once a lap.
struct state_event {
    double at = 0;                       ///< Seconds into the state's length.
    std::string name{};                  ///< Of the bound callback, and what `on_event` is given.
    params value{};                      ///< Anything that goes with it.
    std::optional<double> min_weight{};  ///< It also fires while the state fades out, if that has this weight.

    /// Compares everything.
    friend bool operator==(const state_event&, const state_event&) = default;
};

/// What a state is, besides its name.
struct state_options {
    double length = 0;                  ///< Seconds; what windows are parts of.
    bool loop = false;                  ///< Whether its time wraps round.
    std::vector<params> controllers{};  ///< Each has a "type".
    std::string initial{};              ///< Of a group: the state within it to start at; by default the first.
    bool auto_length = false;           ///< Its length is that of its longest controller.
    double speed = 1;                   ///< Of its time, and that of the states within it. Below 0 it plays backwards.
    std::string speed_variable{};       ///< A number that takes the place of `speed`.
    std::vector<state_event> events{};  ///< In any order.

    /// Compares everything.
    friend bool operator==(const state_options&, const state_options&) = default;
};

/// What a transition is, besides its ends.
struct transition_options {
    double duration = 0;                   ///< Of the fade, in seconds.
    std::array<double, 2> window{0, 1};    ///< The part of the source's length in which it may start.
    std::string when{};                    ///< A condition, which also makes it start by itself.
    bool automatic = false;                ///< Starts by itself with no condition.
    double cost = 1;                       ///< For planning routes.
    std::string ease{};                    ///< Of the fade, as `parse_curve` reads it.
    std::string group{};                   ///< Where it is written: its names are looked up there first.
    int priority = 0;                      ///< Higher goes first. Above 0, it also cancels a route.
    std::vector<std::string> also_from{};  ///< More sources.
    std::vector<std::string> except{};     ///< States and groups that it does not leave.
    double offset = 0;                     ///< The part of the target's length at which that starts.
    bool sync = false;                     ///< Adds the part of its length that the source is at.
    bool strict = false;                   ///< The window does not open again at the source's end.
    bool interruptible = true;             ///< Else only a higher priority cuts its fade short.
    bool inertial = false;  ///< Only the target plays, and the difference in value and velocity dies away.

    /// Compares everything.
    friend bool operator==(const transition_options&, const transition_options&) = default;
};

/// How a layer joins what is below it.
enum class layer_mode : std::uint8_t {
    override,  ///< Its values take the place of those below.
    additive,  ///< They are added to them.
};

/// What a layer is, besides its name.
struct layer_options {
    std::vector<std::string> mask{};         ///< The names of the values that it may drive, with `*`; empty for all.
    layer_mode mode = layer_mode::override;  ///< How it joins what is below.
    double weight = 1;                       ///< From 0 to 1.
    std::string weight_variable{};           ///< A number that takes the place of `weight`.
    std::string initial{};                   ///< The state to start at, without the layer's name; by default the first.

    /// Compares everything.
    friend bool operator==(const layer_options&, const layer_options&) = default;
};

/// What a trigger is, besides its name.
struct trigger_options {
    double expires = 0;  ///< The seconds after which it is cleared if it has not been used; 0 for never.

    /// Compares everything.
    friend bool operator==(const trigger_options&, const trigger_options&) = default;
};

/// One name or several, written as `"hips"` or as `{"hips/translation", "hips/rotation"}`.
struct name_list : std::vector<std::string> {
    /// @{
    /// An empty text is no name.
    name_list() = default;
    name_list(const std::string& name) : vector(name.empty() ? 0 : 1, name) {}
    name_list(const char* name) : name_list(std::string{name}) {}
    name_list(std::initializer_list<std::string> all) : vector(all) {}
    /// @}

    /// Compares the names in order.
    friend bool operator==(const name_list&, const name_list&) = default;
};

/// An editable graph, and its builder. Nothing is checked until `make_graph`.
struct graph_document {
    /// A state. One named "group/state" lies within the state "group", and "layer:state" in that layer.
    struct state_entry : state_options {
        std::string name;  ///< In full.

        /// Compares everything.
        friend bool operator==(const state_entry&, const state_entry&) = default;
    };

    /// A transition.
    struct transition_entry : transition_options {
        std::string from;  ///< A state, a group, or "*" for any other state.
        std::string to;    ///< A state or a group.

        /// Compares everything.
        friend bool operator==(const transition_entry&, const transition_entry&) = default;
    };

    /// A layer, which plays at once over the base and the layers before it.
    struct layer_entry : layer_options {
        std::string name;  ///< What the names of its states start with, before a colon.

        /// Compares everything.
        friend bool operator==(const layer_entry&, const layer_entry&) = default;
    };

    /// The settings of a trigger.
    struct trigger_entry : trigger_options {
        std::string name;  ///< One of `triggers`.

        /// Compares everything.
        friend bool operator==(const trigger_entry&, const trigger_entry&) = default;
    };

    std::string initial;                        ///< The state to start at; by default the first.
    std::string schema;                         ///< Its "$schema", kept for editors.
    std::vector<params::field> variables;       ///< With their first values: numbers, bools or texts.
    std::vector<std::string> triggers;          ///< Their names.
    std::vector<state_entry> states;            ///< A group comes before its states.
    std::vector<transition_entry> transitions;  ///< The first listed wins a tie.
    std::vector<layer_entry> layers{};          ///< Above the base, lowest first.
    std::vector<trigger_entry> expiring{};      ///< The triggers that expire.
    name_list root_motion{};  ///< Values that are held still, and whose changes `animator::moved` gives.
    params editor{};          ///< What the editor keeps, such as the positions of states. An animator ignores it.

    /// Sets the state to start at.
    graph_document& start_at(std::string name);

    /// Adds a variable.
    graph_document& variable(std::string name, params first);

    /// Adds a trigger.
    graph_document& trigger(std::string name);

    /// Adds a trigger with settings.
    graph_document& trigger(std::string name, trigger_options options);

    /// Adds a layer. Its states are named "layer:state", in transitions too.
    graph_document& layer(std::string name, layer_options options = {});

    /// Adds a state.
    graph_document& state(std::string name, state_options options = {});

    /// Adds a controller to the state that was added last, if there is one.
    graph_document& controller(params settings);

    /// Adds a transition.
    graph_document& transition(std::string from, std::string to, transition_options options = {});

    /// Adds a transition with several sources.
    graph_document& transition(std::initializer_list<std::string> from, std::string to,
                               transition_options options = {});

    /// Compares everything.
    friend bool operator==(const graph_document&, const graph_document&) = default;
};

// Following and changing the names in a document, which need not be free of faults.

/// A transition's ends, as places in `graph_document::states`.
struct graph_link {
    /// An end that is "*" or names no state.
    static constexpr std::size_t none = ~std::size_t{0};

    std::size_t from = none;  ///< Its source.
    std::size_t to = none;    ///< Its target.
};

/// The ends of each of a document's transitions.
[[nodiscard]] std::vector<graph_link> links_of(const graph_document& source);

/// The links from the `also_from` of all its transitions.
[[nodiscard]] std::vector<graph_link> further_links_of(const graph_document& source);

/// Gives a state another name within its group, and keeps all that refers to it or its contents.
/// Gives false, and changes nothing, if there is no such state or the name is taken or not allowed.
bool rename_state(graph_document& source, std::string_view state, std::string_view own_name);

/// Removes a state, its contents and their transitions.
void remove_state(graph_document& source, std::string_view state);

}}  // namespace ez
EZ_DETAIL_END_EXACT
