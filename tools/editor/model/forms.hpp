// Finds what the tables of the file formats say of each part of a document, and keeps its keys in their order.
#pragma once

#include <ez/detail/graph/controllers/types.hpp>
#include <functional>

#include "json_tree.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

inline constexpr field box_keys[] = {
    keys::name_of("position", name_kind::value, "In pixels."),
    keys::name_of("scale", name_kind::value, "One number or two."),
    keys::name_of("rotation", name_kind::value, "In degrees."),
    keys::name_of("color", name_kind::value, "Its tint."),
    keys::name_of("alpha", name_kind::value, "From 0 to 1."),
    field{"radians", content::flag, "The rotation is in radians."},
    field{"image", content::text, "A picture to show in its place, from this file's folder."},
    field{"at", content::numbers, "Where its middle is at rest."}};

/// Null for the game's own controller, or a step with no verb.
const variety* variety_of(form kind, const json& value);

std::string_view verb_of(const json& step);
bool drives_value(const variety& step) noexcept;

/// The table of a `value` that is the object of the row `holder`.
std::span<const field> fields_of(const field& holder, const json& value);

form form_of_document(const json& document);

/// What the member `key` of a `value` that is a `holder` holds. For an unknown key, that is any data.
field field_within(const field& holder, const json& value, std::string_view key);

field field_at(const json& document, const json_path& where);

/// The kind of the one object at `where`.
form form_at(const json& document, const json_path& where);

/// The path of the nearest object of this kind at or around `where`; empty if there is none.
json_path enclosing(const json& document, json_path where, form kind);

using visitor = std::function<void(const field& holds, const json_path& where, const json& value)>;

/// Calls `fn` for all that the format knows at and within `where`, outer things first.
void visit_fields(const json& document, json_path where, const visitor& fn);

/// Sets a value. Each key that is new on its path goes where the format usually has it.
void set_field(json& document, const json_path& where, const params& value);

/// Adds an item to a list, which is made if it is missing.
json_path add_item(json& document, const json_path& list, json::member item, std::size_t place = none);

json_path add_item(json& document, const json_path& list, const params& item, std::size_t place = none);

/// Adds a member to a map, which is made if it is missing. Its key must be free.
json_path add_entry(json& document, const json_path& map, json::member entry);

/// Takes out a member, and its container too if that is then empty and may be left out.
void remove_field(json& document, const json_path& where);

}}}}  // namespace ez::detail::ui
