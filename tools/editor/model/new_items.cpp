#include "new_items.hpp"

#include <ez/detail/io/graph_format.hpp>

#include "values.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

/// The first variable that is a number. One is added if there is none.
std::string some_variable(json& document) {
    const json variables = document["variables"];
    for (const json::member& one : variables.members()) {
        if (one.value.is(json::type::number)) return one.key;
    }
    return add_variable(document, "amount", 0).last();
}

/// The least that a key which must be there can hold.
params first_value(json& document, const field& row, const std::string& animation) {
    if (row.is_map) return params::object({});
    if (row.is_list) {
        std::vector<params> items;
        while (items.size() < row.fewest) items.push_back(first_value(document, row.element(), animation));
        return params::list(std::move(items));
    }
    switch (row.holds) {
        case content::object: break;
        case content::flag: return row.usual != 0;
        case content::choice: return std::string{row.listed_choices()[0]};
        case content::ease: return "linear";
        case content::text: return std::string{row.key};
        case content::name:
            if (row.names == name_kind::variable) return some_variable(document);
            return row.names == name_kind::animation ? animation : std::string{row.key};
        default: return clamped(row.usual, row.low, row.high);
    }
    std::vector<params::field> made;
    for (const field& inner : row.table()) {
        if (inner.is_required || !inner.alternative.empty())
            made.push_back({std::string{inner.key}, first_value(document, inner, animation)});
    }
    return params::object(std::move(made));
}

/// The same shape as `value`, with every number at `each`.
params filled_with(const params& value, double each) {
    const std::size_t count = numbers_in(json{value}).count;
    return count == 1 || count > 4 ? params{each} : params::list(std::vector<params>(count, each));
}

}  // namespace

params new_controller(json& document, const std::string& type, const std::string& animation) {
    json made{params{{"type", type}}};
    const variety* known = variety_of(form::controller, made);
    if (known == nullptr) return made.to_params();
    // A switch is most often on a text, and a blend needs two points to show anything.
    const json variables = document["variables"];
    if (type == "switch") {
        const std::string name =
            variables.size() > 0 ? variables.key_at(0) : add_variable(document, "mode", "normal").last();
        return {{"type", type}, {"variable", name}, {"cases", params::object({})}};
    }
    made.assign(first_value(document, field{{}, content::object}.of(form::other, known->fields), animation));
    made.set({{"type"}}, type);
    if (type == "blend") made.insert({{"points"}}, {{}, json{params{{"at", 1}}}});
    return made.to_params();
}

params new_step(const json& document, const json_path& list, const std::string& verb, const std::string& name,
                const params& value) {
    const box_part part = box_part_for(part_name_of(name).whole);
    const double swing = part == box_part::position || part == box_part::rotation ? 10 : 0.2;
    if (verb == "to") return {{verb, name}, {"value", value}, {"duration", 0.3}};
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
    const json made{new_step(document, where, fresh, old[verb].text(), old["value"].to_params())};
    for (const json::member& one : old.members()) {
        const auto is_it = [&](const field& known) { return known.key == one.key; };
        if (std::none_of(next.fields.begin(), next.fields.end(), is_it)) document.take(where / one.key);
    }
    if (made.has("duration") && !old.has("duration") && !document[where].has("speed"))
        set_field(document, where / "duration", made["duration"].to_params());
}

params new_item(json& document, const json_path& list, form kind, const params& value) {
    const json items = document[list];
    const json last = items[items.size() - 1];
    if (kind == form::event) return {{"at", 0}, {"name", "event"}};
    if (kind == form::key)
        return {{"time", last.present() ? rounded(last["time"].number() + 0.5) : 0.0},
                {"value", last.present() ? last["value"].to_params() : value}};
    if (kind != form::point) return first_value(document, field_at(document, list).element(), {});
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
    if (kind == form::clip) return {{"ez", format_version}, {"steps", params::list({})}};
    return {{"ez", format_version}, {"states", params::object({})}};
}

}}}}  // namespace ez::detail::ui
