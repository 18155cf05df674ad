// What a new controller, step or other item starts as. It fits its document, so that adding it causes no error.
#pragma once

#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

bool needs_variable(const std::string& type);

/// The first variable that suits a blend or a switch.
std::optional<std::string> variable_for(const json& document, const std::string& type);

/// `name` is that of the animation or the variable that it needs.
params new_controller(const std::string& type, const std::string& name);

/// `value` is that of `name` at rest, or where the step will start.
params new_step(const json& document, const json_path& list, const std::string& verb, const std::string& name,
                const params& value);

/// Gives a step another verb. It keeps those of its keys that the new one has too.
void change_verb(json& document, const json_path& where, const variety& next);

/// For a list of points, choices, events or keys.
params new_item(const json& document, const json_path& list, form kind, const params& value);

/// Gives each point of a blend as many numbers as the blend has variables.
void fit_points(json& document, const json_path& blend);

params new_document(form kind);

}}}}  // namespace ez::detail::ui
