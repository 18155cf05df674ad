// Makes the JSON schemas of graph, clip and feel files from the tables of their keys.
#include <cstdio>
#include <ez/detail/graph/controllers/types.hpp>
#include <ez/detail/io/feels_format.hpp>
#include <ez/detail/io/json_text.hpp>
#include <ez/detail/io/replace_file.hpp>
#include <ez/json.hpp>
#include <nlohmann/json.hpp>

namespace {

using namespace ez::detail;
using json = nlohmann::ordered_json;

/// The kinds of value that rows refer to.
constexpr const char* shared_text = R"json({
  "number": {"type": "number", "minimum": -3e38, "maximum": 3e38},
  "numbers": {"oneOf": [
    {"$ref": "#/definitions/number"},
    {"type": "array", "items": {"$ref": "#/definitions/number"}, "minItems": 1, "maxItems": 4},
    {"type": "string", "pattern":
      "^\\s*(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|(0[xX])?[0-9a-fA-F]{6,8}|[A-Za-z]+(\\(.*\\))?)\\s*$"}]},
  "value": {"anyOf": [
    {"$ref": "#/definitions/numbers"},
    {"type": ["boolean", "string"], "pattern": "^([^#]|$)"},
    {"type": "object", "additionalProperties": false, "required": ["text"], "properties": {"text": {"type": "string"}}}]}
})json";

/// What the loader checks beyond its tables, as a merge patch for the key of each kind of object.
constexpr const char* patches_text = R"json({
  "layer.name": {"type": "string", "pattern": "^[^/:]+$"},
  "event.name": {"minLength": 1},
  "transition.from": {"type": ["array", "string"]},
  "graph.root_motion": {"type": ["array", "string"], "uniqueItems": true},
  "transition.ease": {"minLength": null},
  "graph.triggers": {"type": ["object", "array"], "uniqueItems": true,
                     "items": {"type": "string", "not": {"enum": ["", "true", "false"]}}},
  "random.choices": {"contains": {"properties": {"weight": {"exclusiveMinimum": 0}}}},
  "point.at": {"anyOf": [{"type": "number"}, {"type": "array", "maxItems": 2}]},
  "stagger.origin": {"not": {"type": "number", "not": {"type": "integer"}}},
  "steps.count": {"not": {"type": "number", "not": {"type": "integer"}}}
})json";

/// A step is placed in one way at most, and only two of the ways take an offset.
constexpr const char* placing_text = R"json([
  {"not": {"required": ["at", "overlap"]}},
  {"not": {"required": ["with"], "properties": {"with": {"const": true}}, "anyOf": [{"required": ["at"]}, {"required": ["overlap"]}]}},
  {"dependencies": {"offset": {"anyOf": [{"required": ["with"], "properties": {"with": {"const": true}}},
                                         {"required": ["at"], "properties": {"at": {"type": "string"}}}]}}}
])json";

json reference_to(const std::string& name) { return {{"$ref", "#/definitions/" + name}}; }

json or_given(const json& held) { return {{"anyOf", {held, {{"type", "string"}, {"pattern", "^\\$."}}}}}; }

json ranged(const field& row, json type) {
    return {{"type", std::move(type)}, {"minimum", row.low}, {"maximum", row.high}};
}

std::string name_of_form(form kind) {
    switch (kind) {
        case form::layer: return "layer";
        case form::state: return "state";
        case form::transition: return "transition";
        case form::event: return "event";
        case form::controller: return "controller";
        case form::step: return "step";
        case form::key: return "key";
        case form::point: return "point";
        default: return "";
    }
}

class schema_writer {
public:
    json write(const char* title, const std::string& kind, std::span<const field> table) {
        json whole{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
        whole.update(object_of(kind, table));
        whole["definitions"] = definitions_;
        return whole;
    }

private:
    json object_of(const std::string& kind, std::span<const field> table) {
        json made{{"type", "object"}, {"additionalProperties", false}};
        for (const field& row : table) {
            const auto needs = [](std::string_view key) { return json{{"required", json::array({key})}}; };
            if (!row.alternative.empty()) made["oneOf"] = json::array({needs(row.key), needs(row.alternative)});
            else if (row.is_required) made["required"].push_back(row.key);
        }
        for (const field& row : table) {
            json own = row.hint.empty() ? json::object() : json{{"description", row.hint}};
            // Whatever stands beside a reference is ignored.
            const json held = held_by(row);
            own.update(held.contains("$ref") ? json{{"allOf", json::array({held})}} : held);
            own.merge_patch(patches_.value(std::string{kind}.append(".").append(row.key), json::object()));
            made["properties"][std::string{row.key}] = own;
        }
        return made;
    }

    json held_by(const field& row) {
        if (!row.is_map && !row.is_list) return one_of(row);
        json made = row.is_map ? json{{"type", "object"}, {"additionalProperties", held_by(row.element())}}
                               : json{{"type", "array"}, {"items", one_of(row)}};
        if (row.is_map && row.keys == name_kind::state)
            made["propertyNames"] = {{"pattern", "^[^/]+$"}, {"not", {{"const", "*"}}}};
        if (row.is_map && row.keys == name_kind::variable)
            made["propertyNames"] = {{"not", {{"enum", {"", "true", "false"}}}}};
        if (row.is_map && row.is_list) return made;
        if (row.fewest > 0) made[row.is_map ? "minProperties" : "minItems"] = row.fewest;
        if (row.most > 0) made[row.is_map ? "maxProperties" : "maxItems"] = row.most;
        return made;
    }

    json one_of(const field& row) {
        if (row.key == keys::version.key) return {{"const", format_version}};
        switch (row.holds) {
            case content::object: return inner_object(row);
            case content::flag: return {{"type", "boolean"}};
            case content::number: return row.may_be_given ? or_given(ranged(row, "number")) : ranged(row, "number");
            case content::whole: return ranged(row, "integer");
            case content::text:
            case content::name: return {{"type", "string"}};
            case content::choice: return {{"enum", row.listed_choices()}};
            case content::ease:
            case content::condition: return {{"type", "string"}, {"minLength", 1}};
            case content::number_or_name:
                return {{"anyOf",
                         {ranged(row, "number"),
                          {{"type", "string"}, {"minLength", row.names == name_kind::variable ? 1 : 0}}}}};
            case content::number_or_word: return {{"anyOf", {ranged(row, "number"), {{"enum", row.listed_choices()}}}}};
            case content::numbers:
                return row.may_be_given ? or_given(reference_to("numbers")) : reference_to("numbers");
            case content::value: return reference_to("value");
            case content::plain:
                return ranged(row.within(-largest_number, largest_number), {"number", "boolean", "string"});
            case content::window:
                return {{"type", "array"}, {"items", ranged(row, "number")}, {"minItems", 2}, {"maxItems", 2}};
            default: return json::object();
        }
    }

    /// Objects that stand in several places, or within themselves, are defined once.
    json inner_object(const field& row) {
        if (row.inner == form::editor) return {{"type", "object"}};
        const std::string name = name_of_form(row.inner);
        if (name.empty()) return object_of(name, row.table());
        if (!definitions_.contains(name)) {
            definitions_[name] = nullptr;
            json made;
            if (row.inner == form::controller) made = any_controller();
            else if (row.inner == form::step) made = any_step();
            else made = object_of(name, row.inner == form::state ? keys::state : row.table());
            definitions_[name] = made;
        }
        return reference_to(name);
    }

    json any_controller() {
        json names;
        json cases;
        for (const variety& type : controller_types) {
            names.push_back(type.name);
            json is_it;
            is_it["properties"]["type"]["const"] = type.name;
            cases.push_back({{"if", is_it}, {"then", object_of(std::string{type.name}, type.fields)}});
        }
        json made{{"type", "object"}, {"required", {"type"}}};
        made["properties"]["type"]["anyOf"] = {{{"enum", names}},
                                               {{"type", "string"}, {"description", "A type of the game's own."}}};
        made["allOf"] = cases;
        return made;
    }

    json any_step() {
        json made;
        for (const variety& type : step_types) made["oneOf"].push_back(object_of(std::string{type.name}, type.fields));
        made["allOf"] = json::parse(placing_text);
        return made;
    }

    json definitions_ = json::parse(shared_text);
    json patches_ = json::parse(patches_text);
};

/// Gives whether the file now holds the schema.
bool bring_up_to_date(const std::filesystem::path& file, const json& schema, bool may_write) {
    const ez::params wanted = *parse_json(schema.dump());
    const ez::result<std::string> held = read_file(file, largest_file);
    // As data, since a checkout on Windows may have other line ends.
    if (held && parse_json(*held).value_or({}) == wanted) return true;
    const std::optional<ez::error> failed =
        may_write ? replace_file(file, write_json(wanted, 0) + '\n')
                  : ez::error{ez::errc::bad_value, name_of(file) + " differs from the tables. Run: ./dev schemas"};
    if (failed) static_cast<void>(std::fprintf(stderr, "%s\n", failed->message.c_str()));
    return !failed;
}

}  // namespace

int main(int count, char** arguments) {
    const std::string_view order = count == 3 ? arguments[1] : "";
    if (order != "write" && order != "check") {
        static_cast<void>(std::fputs("Usage: ez-schemas write|check FOLDER\n", stderr));
        return 2;
    }
    const std::filesystem::path folder = arguments[2];
    const json graph = schema_writer{}.write("ez state graph", "graph", keys::graph_file);
    const json clip = schema_writer{}.write("ez clip", "clip", keys::clip_file);
    const bool has_graph = bring_up_to_date(folder / "graph.json", graph, order == "write");
    const bool has_clip = bring_up_to_date(folder / "clip.json", clip, order == "write");
    const json feels = schema_writer{}.write("ez feels", "feels", keys::feels_file);
    const bool has_feels = bring_up_to_date(folder / "feels.json", feels, order == "write");
    return has_graph && has_clip && has_feels ? 0 : 1;
}
