// The file formats as tables of their keys. The details view draws these, and renaming walks them.
#pragma once

#include <ez/editor/json_tree.hpp>
#include <functional>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace editing {

/// A kind of object.
enum class form : std::uint8_t {
    unknown,
    graph,
    clip,
    layer,
    state,
    transition,
    event,
    trigger,
    controller,
    step,
    key,
    choice,
    point,
    editor,
    box,
};

/// What a key holds.
enum class content : std::uint8_t {
    object,
    flag,
    number,
    whole,
    text,
    choice,
    ease,
    condition,
    name,            ///< Of the field's `names`.
    number_or_name,  ///< The same, or a number.
    number_or_word,  ///< A number, or the field's one choice.
    numbers,         ///< One to four, or a colour.
    value,           ///< The same, or a bool or a text.
    plain,           ///< A number, a bool or a text.
    window,
    data,  ///< Any JSON.
    hidden,
};

/// The sets of names in a document.
enum class name_kind : std::uint8_t { nameless, state, inner_state, variable, value, event, label, animation };

struct field {
    std::string_view key{};
    content holds = content::data;
    std::string_view hint{};
    form inner = form::unknown;             ///< Of an object.
    name_kind names = name_kind::nameless;  ///< What its text names.
    name_kind keys = name_kind::nameless;   ///< What the keys of a map name.
    bool is_map = false;
    bool is_list = false;  ///< In a map, each entry is a list.
    bool is_required = false;
    double usual = 0;  ///< What its absence means, for a number or a bool.
    double low = 0;
    double high = 1e9;
    std::string_view choices{};  ///< With a space after each; the first is the usual one.

    template <object T>
    [[nodiscard]] constexpr field with(T field::*part, T value) const {
        field changed = *this;
        changed.*part = value;
        return changed;
    }

    [[nodiscard]] constexpr field required() const { return with(&field::is_required, true); }
    [[nodiscard]] constexpr field list() const { return with(&field::is_list, true); }
    [[nodiscard]] constexpr field of(form kind) const { return with(&field::inner, kind); }
    [[nodiscard]] constexpr field naming(name_kind kind) const { return with(&field::names, kind); }
    [[nodiscard]] constexpr field usually(double value) const { return with(&field::usual, value); }
    [[nodiscard]] constexpr field among(std::string_view words) const { return with(&field::choices, words); }
    [[nodiscard]] constexpr field map(name_kind kind = name_kind::nameless) const {
        return with(&field::is_map, true).with(&field::keys, kind);
    }
    [[nodiscard]] constexpr field within(double from, double to) const {
        return with(&field::low, from).with(&field::high, to);
    }

    /// What one entry of a map, or else one item of a list, holds.
    [[nodiscard]] constexpr field element() const {
        return required().with(is_map ? &field::is_map : &field::is_list, false);
    }
};

namespace tables {

using enum content;

constexpr field list_of(std::string_view key, form kind, std::string_view hint) {
    return field{key, content::object, hint}.of(kind).list();
}

constexpr field name_of(std::string_view key, name_kind kind, std::string_view hint) {
    return field{key, name, hint}.naming(kind);
}

inline constexpr field schema{"$schema", text, "The JSON schema that text editors check the file with."};
inline constexpr field version{"ez", hidden};
inline constexpr field type{"type", hidden};
inline constexpr field initial = name_of("initial", name_kind::inner_state, "The state to start at.");
inline constexpr field states = field{"states", content::object, "Its states."}.of(form::state).map(name_kind::state);
inline constexpr field transitions = list_of("transitions", form::transition, "Of equal ones, the first listed wins.");
inline constexpr field controllers = list_of("controllers", form::controller, "What it plays.");
inline constexpr field steps = list_of("steps", form::step, "Each starts after all before it, unless it is placed.");
inline constexpr field settings = field{"editor", content::object, "For the editor alone."}.of(form::editor);
inline constexpr field curve{"ease", ease, "The easing curve."};
inline constexpr field seconds{"duration", number, "In seconds."};
inline constexpr field payload{"value", data, "Anything that the game is given with it."};
inline constexpr field with{"with", flag, "Starts with the previous step."};
inline constexpr field at =
    field{"at", number_or_name, "Starts at this time, or at an earlier label."}.naming(name_kind::label).usually(-1);
inline constexpr field goal = field{"value", numbers, "Numbers, a colour, or a $name given by the game."}.required();

inline constexpr field graph[] = {
    schema,
    version,
    initial,
    name_of("root_motion", name_kind::value, "A value that is held still, and whose change moves the character."),
    field{"variables", plain, "What the game sets, with their first values."}.map(name_kind::variable),
    field{"triggers", content::object, "What the game fires."}.of(form::trigger).map(name_kind::variable),
    states,
    transitions,
    list_of("layers", form::layer, "They play at once over the base, lowest first."),
    settings};

/// The other way to write the triggers.
inline constexpr field trigger_list = name_of("triggers", name_kind::variable, "What the game fires.").list();
inline constexpr field clip[] = {schema, version, steps.required(), settings};

inline constexpr field layer[] = {
    field{"name", hidden}.required(),
    name_of("mask", name_kind::value, "The values that it may drive, with * for any text. None means all.").list(),
    field{"mode", choice, "Whether its values replace those below, or add to them."}.among("override additive "),
    field{"weight", number_or_name, "From 0 to 1, or a variable."}.naming(name_kind::variable).usually(1).within(0, 1),
    initial,
    states,
    transitions};

inline constexpr field state[] = {
    field{"length", number_or_word, "In seconds, or that of its longest controller."}.among("auto "),
    field{"loop", flag, "Its time wraps round."},
    field{"speed", number_or_name, "Of its time."}.naming(name_kind::variable).usually(1).within(0, 1e6),
    controllers,
    list_of("events", form::event, "What it tells the game, once a lap."),
    initial,
    states,
    transitions};

inline constexpr field transition[] = {
    name_of("from", name_kind::state, "The states that it leaves; * is any other.").list().required(),
    name_of("to", name_kind::state, "The state that it enters.").required(),
    name_of("except", name_kind::state, "The states that it does not leave.").list(),
    field{"duration", number, "Of the fade, in seconds."},
    field{"window", window, "The part of the source's length in which it may start."},
    field{"when", condition, "It starts by itself when this holds, as in speed > 0.1 && !tired."},
    field{"auto", flag, "It starts by itself with no condition."},
    field{"cost", number, "Routes take the cheapest way."}.usually(1).within(0, 1e5),
    curve,
    field{"priority", whole, "Higher goes first. Above 0, it also cancels a route."}.within(-1e9, 1e9),
    field{"offset", number, "The part of its length at which the target starts."}.within(0, 1),
    field{"sync", flag, "The target starts at the part of its length that the source is at."},
    field{"strict", flag, "The window does not open again when the source has ended."},
    field{"interruptible", flag, "Else only a higher priority cuts its fade short."}.usually(1)};

inline constexpr field event[] = {
    field{"at", number, "Seconds into the state."}.required(),
    name_of("name", name_kind::event, "What the game knows it by.").required(), payload,
    field{"min_weight", number, "It also fires during a fade out, at this weight or more."}.usually(-1).within(0, 1)};

inline constexpr field trigger[] = {{"expires", number, "Seconds until it is cleared if unused; 0 for never."}};
inline constexpr field key[] = {field{"time", number, "In seconds."}.required(),
                                field{"value", value, "At that time."}.required(),
                                field{"ease", ease, "Of the way to this key."}};
inline constexpr field one_choice[] = {field{"weight", number, "How often it is drawn."}.usually(1), controllers};
inline constexpr field point[] = {field{"at", numbers, "One number for each variable."}.required(), controllers};

inline constexpr field editor[] = {
    field{"animations", text, "The glTF and Aseprite files to play, from this file's folder."}.list(),
    field{"types", text, "The types of controller that the game adds."}.list(),
    field{"values", value, "What values are in the preview before anything drives them."}.map(name_kind::value),
    field{"box", content::object, "The values that drive the box of the preview."}.of(form::box),
    field{"positions", hidden}};

inline constexpr field box[] = {
    name_of("position", name_kind::value, "In pixels."),  name_of("scale", name_kind::value, "One number or two."),
    name_of("rotation", name_kind::value, "In degrees."), name_of("color", name_kind::value, "Its tint."),
    name_of("alpha", name_kind::value, "From 0 to 1."),   field{"radians", flag, "The rotation is in radians."}};

inline constexpr field pose[] = {type, field{"values", value, "What it holds."}.map(name_kind::value).required()};
inline constexpr field keyframes[] = {type,
                                      list_of("values", form::key, "Their keys.").map(name_kind::value).required()};
inline constexpr field random[] = {type, list_of("choices", form::choice, "One is drawn on each entry.").required()};
inline constexpr field cases[] = {type, name_of("variable", name_kind::variable, "It picks the case.").required(),
                                  field{"duration", number, "Of the fade between cases, in seconds."},
                                  list_of("cases", form::controller, "What it plays for each value.").map().required(),
                                  list_of("default", form::controller, "What it plays for any other value.")};
inline constexpr field blend[] = {type, name_of("variables", name_kind::variable, "One or two.").list().required(),
                                  field{"sync", flag, "All points keep in step."},
                                  field{"damping", number, "The seconds over which it glides to a new value."},
                                  list_of("points", form::point, "They are mixed by nearness.").required()};
inline constexpr field other_graph[] = {
    type, field{"animator", text, "The name that the game binds another animator to."}.required(),
    field{"state", text, "Where that is sent."}.required(), field{"set", plain, "Its variables to set."}.map(),
    field{"until", choice, "How long this state is held."}.among("arrived end ")};
inline constexpr field played_clip[] = {type, field{"file", text, "A clip file, in place of steps."},
                                        field{"loop", flag, "It starts over with each lap."}, steps};
inline constexpr field animation[] = {type, name_of("name", name_kind::animation, "An imported one.").required()};

constexpr field verb(std::string_view word) { return name_of(word, name_kind::value, "What it moves.").required(); }

inline constexpr field speed{"speed", number, "Units a second, in place of a duration."};
inline constexpr field to[] = {verb("to"), goal, seconds.required(), speed, curve, with, at};
inline constexpr field from[] = {verb("from"), goal, seconds.required(), speed, curve, with, at};
inline constexpr field by[] = {verb("by"), goal, seconds.required(), speed, curve, with, at};
inline constexpr field punch[] = {verb("punch"), goal, seconds.required(), with, at};
inline constexpr field shake[] = {verb("shake"),
                                  goal,
                                  seconds.required(),
                                  field{"seed", whole, "Picks its random path."}.usually(-1).within(0, 4294967295.0),
                                  with,
                                  at};
inline constexpr field spring[] = {verb("spring"),
                                   goal,
                                   field{"stiffness", number, "Its pull."}.usually(170).within(0.001, 1e12),
                                   field{"damping", number, "Its drag."}.usually(26).within(0, 1e12),
                                   field{"mass", number, "Its weight."}.usually(1).within(0.001, 1e12),
                                   with,
                                   at};
inline constexpr field set[] = {verb("set"), goal.with(&field::holds, value), with, at};
inline constexpr field keys[] = {verb("keys"),
                                 list_of("value", form::key, "Their times count from its start.").required(), with, at};
inline constexpr field delay[] = {field{"delay", number, "In seconds."}.required(), with, at};
inline constexpr field signal[] = {name_of("event", name_kind::event, "What the game knows it by.").required(), payload,
                                   with, at};
inline constexpr field wait[] = {name_of("wait", name_kind::event, "The game's condition.").required(), with, at};
inline constexpr field label[] = {name_of("label", name_kind::label, "It marks the end of all before it.").required()};
inline constexpr field block[] = {
    steps.required(), field{"count", number_or_word, "How many times it plays."}.among("forever ").usually(1),
    field{"mode", choice, "How each pass follows the last."}.among("restart yoyo incremental "), with, at};

}  // namespace tables

/// A type of controller or of step.
struct variety {
    std::string_view name;
    std::span<const field> fields;
    std::string_view hint;
};

inline constexpr variety controller_types[] = {
    {"pose", tables::pose, "Holds values still."},
    {"keyframes", tables::keyframes, "Moves values from key to key."},
    {"clip", tables::played_clip, "Plays steps, such as tweens, shakes and events."},
    {"animation", tables::animation, "Plays an imported animation."},
    {"blend", tables::blend, "Mixes controllers by one or two variables."},
    {"switch", tables::cases, "Picks controllers by a variable."},
    {"random", tables::random, "Picks controllers by chance."},
    {"graph", tables::other_graph, "Sends another animator to a state."}};

inline constexpr variety step_types[] = {{"to", tables::to, "Goes to a value."},
                                         {"from", tables::from, "Comes from a value."},
                                         {"by", tables::by, "Moves by an amount."},
                                         {"punch", tables::punch, "Swings out and comes back."},
                                         {"shake", tables::shake, "Jitters and comes back."},
                                         {"spring", tables::spring, "Springs to a value."},
                                         {"set", tables::set, "Jumps to a value."},
                                         {"keys", tables::keys, "Goes from key to key."},
                                         {"event", tables::signal, "Tells the game."},
                                         {"wait", tables::wait, "Holds until the game says so."},
                                         {"label", tables::label, "Names a moment."},
                                         {"delay", tables::delay, "Lets time pass."},
                                         {"steps", tables::block, "Repeats the steps within it."}};

/// Null for the game's own controller, or a step with no verb.
inline const variety* variety_of(form kind, const json& value) {
    if (kind == form::controller) {
        for (const variety& one : controller_types) {
            if (value["type"].text() == one.name) return &one;
        }
    } else if (kind == form::step) {
        for (const variety& one : step_types) {
            if (value.has(one.name)) return &one;
        }
    }
    return nullptr;
}

inline std::string_view verb_of(const json& step) {
    const variety* found = variety_of(form::step, step);
    return found != nullptr ? found->name : std::string_view{};
}

inline bool drives_value(const variety& step) noexcept { return step.fields[0].names == name_kind::value; }

inline std::span<const field> fields_of(form kind, const json& value) {
    switch (kind) {
        case form::graph: return tables::graph;
        case form::clip: return tables::clip;
        case form::layer: return tables::layer;
        case form::state: return tables::state;
        case form::transition: return tables::transition;
        case form::event: return tables::event;
        case form::trigger: return tables::trigger;
        case form::key: return tables::key;
        case form::choice: return tables::one_choice;
        case form::point: return tables::point;
        case form::editor: return tables::editor;
        case form::box: return tables::box;
        default: break;
    }
    const variety* found = variety_of(kind, value);
    return found != nullptr ? found->fields : std::span<const field>{};
}

inline form form_of_document(const json& document) {
    return document.has("steps") && !document.has("states") ? form::clip : form::graph;
}

/// What the member `key` of a `value` that is a `holder` holds. For an unknown key, that is any data.
inline field field_within(const field& holder, const json& value, std::string_view key) {
    if (holder.is_map || holder.is_list) return holder.element();
    if (holder.inner == form::graph && key == "triggers" && value[key].is(json::type::list))
        return tables::trigger_list;
    for (const field& one : fields_of(holder.inner, value)) {
        if (one.key == key) return one;
    }
    return {};
}

inline field field_at(const json& document, const json_path& where) {
    field found = field{{}, content::object}.of(form_of_document(document));
    json value = document;
    for (const std::string& key : where.keys) found = field_within(found, value, key), value = value[key];
    return found;
}

/// The kind of the one object at `where`.
inline form form_at(const json& document, const json_path& where) {
    const field found = field_at(document, where);
    return found.is_map || found.is_list ? form::unknown : found.inner;
}

/// The path of the nearest object of this kind at or around `where`; empty if there is none.
inline json_path enclosing(const json& document, json_path where, form kind) {
    while (!where.empty() && form_at(document, where) != kind) where = where.parent();
    return where;
}

using visitor = std::function<void(const field& holds, const json_path& where, const json& value)>;

inline void visit_from(const field& holds, json_path& where, const json& value, const visitor& fn) {
    fn(holds, where, value);
    if (!holds.is_map && !holds.is_list && holds.holds != content::object) return;
    for (std::size_t i = 0; i < value.size(); ++i) {
        where.keys.push_back(value.key_at(i));
        visit_from(field_within(holds, value, where.keys.back()), where, value[i], fn);
        where.keys.pop_back();
    }
}

/// Calls `fn` for all that the format knows at and within `where`, outer things first.
inline void visit_fields(const json& document, json_path where, const visitor& fn) {
    visit_from(field_at(document, where), where, document[where], fn);
}

/// The place of a key that its object lacks, so that the keys stay in the order of their table.
inline std::size_t place_for_key(const json& document, const json_path& where) {
    const json holder = document[where.parent()];
    const std::span<const field> known = fields_of(form_at(document, where.parent()), holder);
    std::size_t place = holder.size();
    for (auto one = known.rbegin(); one != known.rend() && one->key != where.last(); ++one)
        place = min_of(place, holder.find(one->key));
    return std::any_of(known.begin(), known.end(), [&](const field& one) { return one.key == where.last(); })
               ? place
               : holder.size();
}

/// Sets a value. Each key that is new on its path goes where the format usually has it.
inline void set_field(json& document, const json_path& where, const params& value) {
    if (where.empty() || document[where].present()) return document.set(where, value);
    if (!document[where.parent()].is_container()) set_field(document, where.parent(), params::object({}));
    const std::size_t place = place_for_key(document, where);
    document.set(where, value);
    document.move(where, place);
}

/// Adds an item to a list, which is made if it is missing.
inline json_path add_item(json& document, const json_path& list, json::member item, std::size_t place = none) {
    if (!document[list].is(json::type::list)) set_field(document, list, params::list({}));
    return document.insert(list, std::move(item), place);
}

inline json_path add_item(json& document, const json_path& list, const params& item, std::size_t place = none) {
    return add_item(document, list, json::member{{}, json{item}}, place);
}

/// Adds a member to a map, which is made if it is missing. Its key must be free.
inline json_path add_entry(json& document, const json_path& map, json::member entry) {
    if (!document[map].is(json::type::fields)) set_field(document, map, params::object({}));
    entry.label.clear();
    return map / document.open(map).open_members(json::type::fields).emplace_back(std::move(entry)).key;
}

/// Takes out a member, and its container too if that is then empty and may be left out.
inline void remove_field(json& document, const json_path& where) {
    const field holder = field_at(document, where.parent());
    const bool is_optional = !holder.is_required && where.size() > 1 && holder.holds != content::data;
    if (!document.take(where).value.present()) return;
    if (is_optional && document[where.parent()].size() == 0) remove_field(document, where.parent());
}

}}}}  // namespace ez::detail::editing
