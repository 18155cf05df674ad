#include "forms.hpp"

#include <ez/detail/io/feels_format.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// Of the object "editor", which the loader does not look into.
constexpr field editor_keys[] = {
    field{"animations", content::text, "The glTF and Aseprite files to play, from this file's folder."}.list(),
    field{"types", content::text, "The types of controller that the game adds."}.list(),
    field{"values", content::value, "What values are in the preview before anything drives them."}.map(
        name_kind::value),
    field{"box", content::object, "The values that drive the box of the preview."}.of(form::box, box_keys),
    field{"boxes", content::object, "The same for values such as icon/scale, by the name before the slash."}
        .of(form::box, box_keys)
        .map(),
    field{"positions", content::hidden}};

void visit_from(const field& holds, json_path& where, const json& value, const visitor& fn) {
    fn(holds, where, value);
    if (!holds.is_map && !holds.is_list && holds.holds != content::object) return;
    for (std::size_t i = 0; i < value.size(); ++i) {
        where.keys.push_back(value.key_at(i));
        visit_from(field_within(holds, value, where.keys.back()), where, value[i], fn);
        where.keys.pop_back();
    }
}

/// The place of a key that its object lacks, so that the keys stay in the order of their table.
std::size_t place_for_key(const json& document, const json_path& where) {
    const json holder = document[where.parent()];
    const field own = field_at(document, where.parent());
    const std::span<const field> known = own.is_map || own.is_list ? std::span<const field>{} : fields_of(own, holder);
    std::size_t place = holder.size();
    for (auto one = known.rbegin(); one != known.rend() && one->key != where.last(); ++one)
        place = min_of(place, holder.find(one->key));
    return std::any_of(known.begin(), known.end(), [&](const field& one) { return one.key == where.last(); })
               ? place
               : holder.size();
}

}  // namespace

const variety* variety_of(form kind, const json& value) {
    if (kind == form::controller) return find_controller_type(value["type"].text());
    return kind == form::step ? find_step_type([&](std::string_view key) { return value.has(key); }) : nullptr;
}

std::string_view verb_of(const json& step) {
    const variety* found = variety_of(form::step, step);
    return found != nullptr ? found->name : std::string_view{};
}

bool drives_value(const variety& step) noexcept { return step.fields[0].names == name_kind::value; }

std::span<const field> fields_of(const field& holder, const json& value) {
    switch (holder.inner) {
        case form::graph: return keys::graph_file;
        case form::clip: return keys::clip_file;
        case form::feels: return keys::feels_file;
        case form::state: return keys::state;
        case form::editor: return editor_keys;
        default: break;
    }
    const variety* found = variety_of(holder.inner, value);
    return found != nullptr ? found->fields : holder.table();
}

form form_of_document(const json& document) {
    if (document.has("states")) return form::graph;
    return document.has("steps") ? form::clip : (document.has("feels") ? form::feels : form::graph);
}

field field_within(const field& holder, const json& value, std::string_view key) {
    if (holder.is_map || holder.is_list) return holder.element();
    if (holder.inner == form::graph && key == "triggers" && value[key].is(json::type::list)) return keys::trigger_list;
    const field* row = find_field(fields_of(holder, value), key);
    return row != nullptr ? *row : field{};
}

field field_at(const json& document, const json_path& where) {
    field found = field{{}, content::object}.of(form_of_document(document));
    json value = document;
    for (const std::string& key : where.keys) found = field_within(found, value, key), value = value[key];
    return found;
}

form form_at(const json& document, const json_path& where) {
    const field found = field_at(document, where);
    return found.is_map || found.is_list ? form::unknown : found.inner;
}

json_path enclosing(const json& document, json_path where, form kind) {
    while (!where.empty() && form_at(document, where) != kind) where = where.parent();
    return where;
}

void visit_fields(const json& document, json_path where, const visitor& fn) {
    visit_from(field_at(document, where), where, document[where], fn);
}

void set_field(json& document, const json_path& where, const params& value) {
    if (where.empty() || document[where].present()) return document.set(where, value);
    if (!document[where.parent()].is_container()) set_field(document, where.parent(), params::object({}));
    const std::size_t place = place_for_key(document, where);
    document.set(where, value);
    document.move(where, place);
}

json_path add_item(json& document, const json_path& list, json::member item, std::size_t place) {
    if (!document[list].is(json::type::list)) set_field(document, list, params::list({}));
    return document.insert(list, std::move(item), place);
}

json_path add_item(json& document, const json_path& list, const params& item, std::size_t place) {
    return add_item(document, list, json::member{{}, json{item}}, place);
}

json_path add_entry(json& document, const json_path& map, json::member entry) {
    if (!document[map].is(json::type::fields)) set_field(document, map, params::object({}));
    entry.label.clear();
    return map / document.open(map).open_members(json::type::fields).emplace_back(std::move(entry)).key;
}

void remove_field(json& document, const json_path& where) {
    const field holder = field_at(document, where.parent());
    const bool is_optional = !holder.is_required && where.size() > 1 && holder.holds != content::data;
    if (!document.take(where).value.present()) return;
    if (is_optional && document[where.parent()].size() == 0) remove_field(document, where.parent());
}

}}}}  // namespace ez::detail::ui
