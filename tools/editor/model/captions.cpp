#include "captions.hpp"

#include "field_edits.hpp"
#include "forms.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

namespace {

struct key_label {
    form kind;  ///< `unknown` stands for any.
    std::string_view key;
    std::string_view words;
};

/// Any other key is a word already.
constexpr key_label key_labels[] = {
    {form::transition, "when", "Condition"},
    {form::transition, "duration", "Fade time"},
    {form::transition, "window", "May start within"},
    {form::transition, "auto", "Starts by itself"},
    {form::transition, "except", "But not from"},
    {form::transition, "cost", "Cost in a route"},
    {form::transition, "offset", "Target starts at"},
    {form::transition, "sync", "Keep in step"},
    {form::transition, "strict", "Not after the end"},
    {form::transition, "interruptible", "Can be cut short"},
    {form::transition, "inertial", "By inertia"},
    {form::state, "loop", "Loops"},
    {form::event, "at", "Time"},
    {form::event, "value", "Sent with it"},
    {form::event, "min_weight", "Least weight"},
    {form::point, "at", "Place"},
    {form::box, "at", "Place"},
    {form::box, "radians", "In radians"},
    {form::layer, "mode", "Mixing"},
    {form::controller, "sync", "Keep in step"},
    {form::controller, "damping", "Glide time"},
    {form::controller, "duration", "Fade time"},
    {form::controller, "default", "Otherwise"},
    {form::controller, "from", "Starts at"},
    {form::controller, "to", "Ends at"},
    {form::controller, "set", "Variables to set"},
    {form::controller, "until", "Holds until"},
    {form::controller, "loop", "Loops"},
    {form::step, "with", "With the previous"},
    {form::step, "at", "Starts at"},
    {form::step, "offset", "Later by"},
    {form::step, "overlap", "Overlaps by"},
    {form::step, "count", "Passes"},
    {form::step, "mode", "Next pass"},
    {form::step, "between", "Rest between"},
    {form::step, "stagger", "List"},
    {form::step, "each", "Time apart"},
    {form::step, "total", "Time for all"},
    {form::step, "origin", "Begins at"},
    {form::step, "wait", "Waits for"},
    {form::step, "clamp", "Never overshoots"},
    {form::step, "min", "Lowest"},
    {form::step, "max", "Highest"},
    {form::step, "snap", "Snaps to"},
    {form::step, "fade", "Dies away by"},
    {form::editor, "types", "The game's types"},
    {form::editor, "values", "Values at rest"},
    {form::editor, "boxes", "Other boxes"},
    {form::unknown, "controllers", "Plays"},
    {form::unknown, "initial", "First state"},
    {form::unknown, "ease", "Easing"},
    {form::unknown, "editor", "Preview settings"},
    {form::unknown, "$schema", "Schema file"},
};

}  // namespace

std::string label_of(form kind, std::string_view key) {
    // The keys of a map are the designer's own names.
    if (kind == form::unknown) return std::string{key};
    for (const key_label& one : key_labels) {
        if (one.key == key && (one.kind == kind || one.kind == form::unknown)) return std::string{one.words};
    }
    const auto is_its_verb = [&](const variety& type) { return type.name == key && drives_value(type); };
    if (kind == form::step && std::any_of(std::begin(step_types), std::end(step_types), is_its_verb)) return "Moves";
    std::string words{key};
    std::replace(words.begin(), words.end(), '_', ' ');
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words;
}

std::string way_of(const json& transition) {
    const std::string condition = transition["when"].text(transition["auto"].flag() ? "auto" : "");
    return "to " + transition["to"].text() + (condition.empty() ? "" : ": " + condition);
}

std::string caption_of(const json& item) {
    const variety* type = variety_of(form::step, item);
    if (type == nullptr) return item["name"].text();
    const std::string verb{type->name};
    if (drives_value(*type))
        return verb + ' ' + data_text(item["value"]) + (item.has("ease") ? ", " + item["ease"].text() : "");
    if (verb == "stagger") return "each of " + item[verb].text();
    if (verb == "steps")
        return item["count"].is(json::type::text) ? "forever"
                                                  : data_text(json{params{item["count"].number(1)}}) + " times";
    return verb == "delay" ? verb : item[verb].text();
}

std::string title_of(form kind, const json& value) {
    const std::string verb{verb_of(value)};
    std::string sources;
    for (const std::string& name : names_in(value["from"])) append_item(sources, name);
    switch (kind) {
        case form::layer: return "layer " + value["name"].text();
        case form::transition: return sources + ' ' + way_of(value);
        case form::event: return value["name"].text() + " at " + data_text(value["at"]) + " s";
        case form::controller: return value["type"].text("controller");
        case form::step: return verb == "steps" ? "loop, " + caption_of(value) : verb + ' ' + data_text(value[verb]);
        case form::key: return data_text(value["value"]) + " at " + data_text(value["time"]) + " s";
        case form::choice: return "choice";
        case form::point: return "point at " + data_text(value["at"]);
        case form::other: return "item";
        default: return {};
    }
}

std::string trail_of(const json& document, const json_path& top, const json_path& where) {
    std::string trail;
    for (std::size_t depth = top.size() + 1; depth <= where.size(); ++depth) {
        const json_path at = where.first(depth);
        const form kind = form_at(document, at);
        std::string title =
            at.parent().last() == "cases" || at.last() == "default" ? at.last() : title_of(kind, document[at]);
        const bool is_numbered = kind == form::choice || kind == form::step ||
                                 (kind == form::controller && document[at.parent()].size() > 1);
        if (is_numbered) title.append(" (").append(std::to_string(index_in(at.last()) + 1)).append(")");
        if (!title.empty()) trail.append(trail.empty() ? "" : " / ").append(title);
    }
    return trail.empty() ? "the whole clip" : trail;
}

std::string place_of(const json& document, const outline& graph, const problem& found) {
    std::string place = graph.states[graph.owner(found.where)].name;
    for (const form kind : {form::transition, form::controller, form::step}) {
        const json_path inner = enclosing(document, found.where, kind);
        if (inner.empty()) continue;
        const std::string title = title_of(kind, document[inner]);
        append_item(place, title.substr(0, title.find(": ")));
    }
    if (index_in(found.where.last()) == none && form_at(document, found.where) != form::state && !found.where.empty())
        append_item(place, label_of(form_at(document, found.where.parent()), found.where.last()));
    return place.empty() ? place : place + ": ";
}

}}}}  // namespace ez::detail::ui
