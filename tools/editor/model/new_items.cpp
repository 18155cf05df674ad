#include "new_items.hpp"

#include <ez/detail/io/graph_format.hpp>

#include "values.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// The least that a key which must be there can hold. `name` is that of an animation or a variable.
params first_value(const field& row, const std::string& name) {
    if (row.is_map) return params::object({});
    if (row.is_list) {
        std::vector<params> items;
        while (items.size() < row.fewest) items.push_back(first_value(row.element(), name));
        return params::list(std::move(items));
    }
    switch (row.holds) {
        case content::object: break;
        case content::flag: return row.usual != 0;
        case content::choice: return std::string{row.listed_choices()[0]};
        case content::ease: return "linear";
        case content::text: return std::string{row.key};
        case content::name:
            return row.names == name_kind::animation || row.names == name_kind::variable ? name : std::string{row.key};
        default: return clamped(row.usual, row.low, row.high);
    }
    std::vector<params::field> made;
    for (const field& inner : row.table()) {
        if (inner.is_required || !inner.alternative.empty())
            made.push_back({std::string{inner.key}, first_value(inner, name)});
    }
    return params::object(std::move(made));
}

/// The same shape as `value`, with every number at `each`.
params filled_with(const params& value, double each) {
    const std::size_t count = numbers_in(json{value}).count;
    return count == 1 || count > 4 ? params{each} : params::list(std::vector<params>(count, each));
}

/// The same, with one number at `size` and the others at 0.
params along_axis(const params& value, std::size_t axis, double size) {
    numbers made{{}, clamped<std::size_t>(numbers_in(json{value}).count, 1, 4)};
    made.part[min_of(axis, made.count - 1)] = size;
    return written_value(guessed_type::numbers, made);
}

}  // namespace

std::optional<std::string> variable_for(const json& document, const std::string& type) {
    const json variables = document["variables"];
    for (const json::member& one : variables.members()) {
        if (type == "switch" || one.value.is(json::type::number)) return one.key;
    }
    return std::nullopt;
}

bool needs_variable(const std::string& type) {
    const variety* known = find_controller_type(type);
    const auto is_variable = [](const field& row) { return row.is_required && row.names == name_kind::variable; };
    return known != nullptr && std::any_of(known->fields.begin(), known->fields.end(), is_variable);
}

params new_controller(const std::string& type, const std::string& name) {
    json made{params{{"type", type}}};
    const variety* known = variety_of(form::controller, made);
    if (known == nullptr) return made.to_params();
    made.assign(first_value(field{{}, content::object}.of(form::other, known->fields), name));
    made.set({{"type"}}, type);
    // A blend needs two points to show anything.
    if (type == "blend") made.insert({{"points"}}, {{}, json{params{{"at", 1}}}});
    return made.to_params();
}

params new_step(const json& document, const json_path& list, const std::string& verb, const std::string& name,
                const params& value) {
    const box_part part = box_part_for(part_name_of(name).whole);
    const double swing = part == box_part::position || part == box_part::rotation ? 10 : 0.2;
    if (verb == "to") return {{verb, name}, {"value", value}, {"duration", 0.3}};
    if (verb == "tint")
        return {
            {verb, name}, {"value", numbers_in(json{value}).count >= 3 ? value : params{"#ffffff"}}, {"duration", 0.3}};
    if (verb == "from_to") return {{verb, name}, {"start", filled_with(value, 0)}, {"value", value}, {"duration", 0.3}};
    if (verb == "jump")
        return {{verb, name}, {"value", value}, {"rise", along_axis(value, 1, -5 * swing)}, {"duration", 0.5}};
    if (verb == "fling") return {{verb, name}, {"value", along_axis(value, 0, 40 * swing)}};
    if (verb == "along")
        return {{verb, name},
                {"points", params::list({filled_with(value, 0), along_axis(value, 1, -5 * swing),
                                         along_axis(value, 0, 10 * swing)})},
                {"duration", 0.5}};
    if (verb == "stagger")
        return {{verb, "items"},
                {"steps", params::list({params{{"from", "scale"}, {"value", 0}, {"duration", 0.3}}})},
                {"each", 0.05}};
    if (verb == "from") return {{verb, name}, {"value", filled_with(value, 0)}, {"duration", 0.3}};
    if (verb == "by" || verb == "punch" || verb == "shake")
        return {{verb, name}, {"value", filled_with(value, swing)}, {"duration", 0.3}};
    if (verb == "spring" || verb == "set") return {{verb, name}, {"value", value}};
    if (verb == "keys") return {{verb, name}, {"value", params::list({params{{"time", 0}, {"value", value}}})}};
    if (verb == "delay") return {{verb, 0.3}};
    if (verb == "steps") return {{verb, params::list({params{{"delay", 0.3}}})}, {"count", 2}};
    if (verb != "label") return {{verb, verb == "wait" ? "ready" : "event"}};
    const std::vector<std::string> labels =
        names_of_kind(name_uses(document, clip_around(document, list)), name_kind::label);
    return {{verb, unused_name("label", [&](const std::string& one) {
                 return std::find(labels.begin(), labels.end(), one) != labels.end();
             })}};
}

void change_verb(json& document, const json_path& where, const variety& next) {
    const json old = document[where];
    const std::string verb{verb_of(old)};
    const std::string fresh{next.name};
    document.rename(where / verb, fresh);
    const json made{new_step(document, where, fresh, old[verb].text(),
                             (old.has("along") ? old["points"][0] : old["value"]).to_params())};
    for (const json::member& one : old.members()) {
        const auto is_it = [&](const field& known) { return known.key == one.key; };
        if (std::none_of(next.fields.begin(), next.fields.end(), is_it)) document.take(where / one.key);
    }
    for (const json::member& one : made.members()) {
        if (!document[where].has(one.key) && (one.key != "duration" || !document[where].has("speed")))
            set_field(document, where / one.key, one.value.to_params());
    }
}

params new_item(const json& document, const json_path& list, form kind, const params& value) {
    const json items = document[list];
    const json last = items[items.size() - 1];
    if (kind == form::event) return {{"at", 0}, {"name", "event"}};
    if (kind == form::key)
        return {{"time", last.present() ? rounded(last["time"].number() + 0.5) : 0.0},
                {"value", last.present() ? last["value"].to_params() : value}};
    if (kind != form::point) return first_value(field_at(document, list).element(), {});
    double furthest = -1;
    for (const json::member& one : items.members()) furthest = max_of(furthest, numbers_in(one.value["at"]).part[0]);
    if (document[list.parent()]["variables"].size() == 2) return {{"at", params::list({furthest + 1, 0})}};
    return {{"at", furthest + 1}};
}

void fit_points(json& document, const json_path& blend) {
    const json own = document[blend];
    for (std::size_t i = 0; i < own["points"].size() && own["type"].text() == "blend"; ++i) {
        numbers at = numbers_in(own["points"][i]["at"]);
        const std::size_t wanted = clamped<std::size_t>(own["variables"].size(), 1, 2);
        if (std::exchange(at.count, wanted) != wanted)
            document.set(blend / "points" / i / "at", written_value(guessed_type::numbers, at));
    }
}

params new_document(form kind) {
    if (kind == form::feels) return {{"ez", format_version}, {"feels", params::object({})}};
    if (kind == form::clip) return {{"ez", format_version}, {"steps", params::list({})}};
    return {{"ez", format_version}, {"states", params::object({})}};
}

}}}}  // namespace ez::detail::ui
