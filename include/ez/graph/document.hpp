// A graph as it is written: plain structs that a builder, a loader or an editor fills.
#pragma once

#include <array>
#include <ez/graph/params.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// What a state is, besides its name.
struct state_options {
    double length = 0;                  ///< Seconds; what windows are parts of.
    bool loop = false;                  ///< Whether its time wraps round.
    std::vector<params> controllers{};  ///< Each has a "type".
    std::string initial{};              ///< Of a group: the state within it to start at; by default the first.

    /// Compares everything.
    friend bool operator==(const state_options&, const state_options&) = default;
};

/// What a transition is, besides its ends.
struct transition_options {
    double duration = 0;                 ///< Of the fade, in seconds.
    std::array<double, 2> window{0, 1};  ///< The part of the source's length in which it may start.
    std::string when{};                  ///< A condition, which also makes it start by itself.
    bool automatic = false;              ///< Starts by itself with no condition.
    double cost = 1;                     ///< For planning routes.
    std::string ease{};                  ///< Of the fade, as `parse_curve` reads it.
    std::string group{};                 ///< Where it is written: its names are looked up there first.

    /// Compares everything.
    friend bool operator==(const transition_options&, const transition_options&) = default;
};

/// An editable graph, and its builder. Nothing is checked until `make_graph`.
struct graph_document {
    /// A state. One named "group/state" lies within the state "group".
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

    std::string initial;                        ///< The state to start at; by default the first.
    std::string schema;                         ///< Its "$schema", kept for editors.
    std::vector<params::field> variables;       ///< With their first values: numbers, bools or texts.
    std::vector<std::string> triggers;          ///< Their names.
    std::vector<state_entry> states;            ///< A group comes before its states.
    std::vector<transition_entry> transitions;  ///< The first listed wins a tie.

    /// Sets the state to start at.
    graph_document& start_at(std::string name);

    /// Adds a variable.
    graph_document& variable(std::string name, params first);

    /// Adds a trigger.
    graph_document& trigger(std::string name);

    /// Adds a state.
    graph_document& state(std::string name, state_options options = {});

    /// Adds a controller to the state that was added last, if there is one.
    graph_document& controller(params settings);

    /// Adds a transition.
    graph_document& transition(std::string from, std::string to, transition_options options = {});

    /// Compares everything.
    friend bool operator==(const graph_document&, const graph_document&) = default;
};

}  // namespace ez::inline EZ_DETAIL_VERSION
