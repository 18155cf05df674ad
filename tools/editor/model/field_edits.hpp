// Changes to single keys, which keep the keys beside them valid.
#pragma once

#include "values.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

std::vector<std::string> choices_of(const field& holds);

/// Whether a step is placed in a way that an `offset` counts from.
bool takes_offset(const json& step);

/// Mends the keys that exclude, or depend on, the one at `where`.
void fit_neighbours(json& document, const json_path& where);

/// Sets a key, or leaves it out if that means the same.
void edit_field(json& document, const json_path& where, const params& value);

/// What is typed for a key that may hold anything: JSON, or else a text.
params data_from(const std::string& text);

std::string data_text(const json& value);

/// The paths of the values that a use of a value's name gives it: one, or one for each key.
std::vector<json_path> samples_of(const json& document, const name_use& use);

/// Gives the value at `where` another type. A name has one type, so all its other values change too.
void change_type(json& document, const json_path& where, guessed_type type, std::size_t count);

/// The condition with a test of one more variable or trigger.
std::string extended_condition(const json& document, const std::string& condition, const std::string& name);

}}}}  // namespace ez::detail::ui
