// What a designer does to the parts of the open document. Each keeps the selection on what it meant.
#pragma once

#include "session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

void rename_everywhere(session& edited, name_kind kind, const std::string& old, const std::string& fresh);

/// Renames a state, a layer, a variable, a trigger or an entry of a map, with every use of it.
void rename_part(session& edited, const json_path& where, const std::string& name);

/// Takes a text that was typed or picked for a key.
void enter_text(session& edited, const json_path& where, const std::string& text);

/// Removes what is chosen: items of the timeline, or else states and transitions.
void remove_chosen(session& edited);

void remove_part(session& edited, const json_path& where);

/// Moves an item of a list to another place in it.
void reorder_part(session& edited, const json_path& where, std::size_t place);

/// For a key whose time has been typed.
void sort_chosen_key(session& edited, const json_path& key);

void move_chosen_to(session& edited, const json_path& group);

/// Adds to a list of objects, or to the points of a path. A controller or a step is of `type`.
void add_part(session& edited, const json_path& list, const std::string& type = {});

/// For a blend or a switch in a graph that has no variable for it.
void add_controller_with_variable(session& edited, const json_path& list, const std::string& type,
                                  const std::string& name);

/// Adds a transition between two states of the draft, with the fade that suits what they play, and gives its path.
json_path link_states(session& edited, outline::source from, std::size_t to);

/// Adds an entry to a map, or a name to a list of names.
void add_named_part(session& edited, const json_path& where, const std::string& name);

/// What to offer for a name at `where`.
std::vector<std::string> known_names(const session& edited, name_kind kind, const json_path& where);

}}}}  // namespace ez::detail::ui
