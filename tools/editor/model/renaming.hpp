// Finds and changes every use of the name of a variable, a value, an event or a label.
#pragma once

#include <ez/detail/core/text.hpp>
#include <ez/detail/graph/channels.hpp>
#include <ez/detail/graph/names.hpp>

#include "json_tree.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

struct name_use {
    enum class way : std::uint8_t { text, key, given, condition };

    name_kind kind;
    way written;
    json_path where;
    std::string name;
    json sample{};  ///< For a value: one that the document gives it here, if any.
};

/// Whether a condition can name a variable so.
bool is_variable_name(std::string_view name);

bool is_given(const json& value);

/// All uses at and within `within`, in the order of the document.
std::vector<name_use> name_uses(const json& document, const json_path& within = {});

std::vector<std::string> trigger_names(const json& document);
bool is_declared(const json& document, const std::string& name);

/// The names of one kind, each once, in the order of their first use.
std::vector<std::string> names_of_kind(const std::vector<name_use>& uses, name_kind kind);

/// Changes every use of a name within `within`; for a value, also those of its parts, such as "place.x".
/// Gives false, and changes nothing, if the new name is taken or not allowed.
bool rename_uses(json& document, name_kind kind, const std::string& old, const std::string& fresh,
                 const json_path& within = {});

/// The clip file or `clip` controller around `where`, within which its labels have their meaning.
json_path clip_around(const json& document, const json_path& where);

/// What a designer calls each kind, and its first value.
std::array<std::pair<const char*, params>, 4> variable_kinds();

/// Gives its path. With no first value, it is a trigger.
json_path add_variable(json& document, const std::string& stem, const params& first);

/// Sets the seconds after which a trigger expires. A list of triggers becomes the object that has room for that.
void set_expiry(json& document, const std::string& name, double seconds);

}}}}  // namespace ez::detail::ui
