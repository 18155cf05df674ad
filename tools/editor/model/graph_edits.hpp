// Changes to the states, transitions and layers of a graph, which keep all that refers to them right.
#pragma once

#include <ez/detail/diagram/positions.hpp>
#include <ez/detail/graph/names.hpp>

#include "json_tree.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Stores those that differ from what is saved.
void save_positions(json& document, const outline& graph, const position_map& wanted);

/// Adds a state to the group, layer or graph at `group`, and gives its path.
json_path add_state(json& document, const json_path& group, point at, const std::string& stem = "state",
                    json contents = json{params::object({})});

/// Gives false, and changes nothing, if the name is taken or not allowed.
bool rename_state(json& document, const json_path& where, const std::string& name);

/// Moves a state into another group of its layer, and gives its new path; an empty one if it cannot go there.
json_path move_state(json& document, const json_path& where, const json_path& group);

/// Removes states, with all that is within them and the transitions that need them.
void remove_states(json& document, const std::vector<json_path>& states);

bool starts_at(const outline& graph, std::size_t state);

/// Makes a state the first of its group or layer.
void start_at(json& document, const outline& graph, std::size_t state);

/// Adds a transition in the innermost group that has both its ends, and gives its path.
json_path add_transition(json& document, const outline& graph, outline::source from, std::size_t to,
                         json settings = json{params{{"from", ""}, {"to", ""}}});

/// States that were copied, as a document of their own, with the transitions between them and their positions.
json copy_states(const json& document, const outline& graph, const position_map& positions,
                 const std::vector<json_path>& states);

/// Adds what `copy_states` gave to a group, with the first state at `at`, and gives the new states.
std::vector<json_path> paste_states(json& document, const json_path& group, const json& copied, point at);

/// Adds a layer with one empty state to rest in, and gives its path.
json_path add_layer(json& document);

/// Gives a layer another name, or with an empty one removes it. Gives false if the name is taken or not allowed.
bool rename_layer(json& document, const json_path& where, const std::string& name);

}}}}  // namespace ez::detail::ui
