// The steps of a clip: the tables of their keys, reading them, and adding them to a sequence.
#pragma once

#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/detail/graph/names.hpp>
#include <ez/detail/graph/reader.hpp>
#include <ez/graph/clip.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

enum class placing : std::uint8_t { after_all, with_previous, at_time };

struct clip_step {
    enum class type : std::uint8_t { value, delay, event, wait, label, steps };

    type kind = type::delay;
    std::string name;
    value_step action;
    std::string given;  ///< The name after the "$" of a value that is given when it is played.
    params event_value;
    placing placed = placing::after_all;
    double at_time = 0;
    std::optional<std::string> at_label;
    std::vector<clip_step> steps;
    int count = 1;  ///< -1 for ever.
    loop_mode mode = loop_mode::restart;
};

namespace keys {

inline constexpr field key[] = {field{"time", number, "In seconds."}.required(),
                                field{"value", value, "At that time."}.required(),
                                field{"ease", ease, "Of the way to this key."}};

inline constexpr field steps =
    list_of("steps", form::step, {}, "Each starts after all before it, unless it is placed.");
inline constexpr field clip_file[] = {schema, version, steps.required(), settings};

constexpr field verb(std::string_view word) { return name_of(word, name_kind::value, "What it moves.").required(); }

inline constexpr field with{"with", flag, "Starts with the previous step."};
inline constexpr field at =
    field{"at", number_or_name, "Starts at this time, or at an earlier label."}.naming(name_kind::label).usually(-1);
inline constexpr field goal = field{"value", numbers, "Numbers, a colour, or a $name given by the game."}.required();
inline constexpr field seconds = field{"duration", number, "In seconds."}.required();
inline constexpr field speed =
    field{"speed", number, "Units a second, in place of a duration."}.within(1e-9, largest_number);

constexpr field of_spring(std::string_view word, float usual, double low, std::string_view hint) {
    return field{word, number, hint}.usually(static_cast<double>(usual)).within(low, 1e12);
}

inline constexpr field to[] = {verb("to"), goal, seconds.or_else("speed"), speed, curve, with, at};
inline constexpr field from[] = {verb("from"), goal, seconds.or_else("speed"), speed, curve, with, at};
inline constexpr field by[] = {verb("by"), goal, seconds.or_else("speed"), speed, curve, with, at};
inline constexpr field punch[] = {verb("punch"), goal, seconds, with, at};
inline constexpr field seed = field{"seed", whole, "Picks its random path."}.usually(-1).within(0, 4294967295.0);
inline constexpr field shake[] = {verb("shake"), goal, seconds, seed, with, at};
inline constexpr field spring[] = {verb("spring"),
                                   goal,
                                   of_spring("stiffness", spring_params{}.stiffness, 1e-9, "Its pull."),
                                   of_spring("damping", spring_params{}.damping, 0, "Its drag."),
                                   of_spring("mass", spring_params{}.mass, 1e-9, "Its weight."),
                                   with,
                                   at};
inline constexpr field set[] = {verb("set"), goal.with(&field::holds, value), with, at};
inline constexpr field keyed[] = {
    verb("keys"), list_of("value", form::key, key, "Their times count from its start.").counting(1).required(), with,
    at};
inline constexpr field delay[] = {field{"delay", number, "In seconds."}.required(), with, at};
inline constexpr field signal[] = {name_of("event", name_kind::event, "What the game knows it by.").required(), payload,
                                   with, at};
inline constexpr field wait[] = {name_of("wait", name_kind::event, "The game's condition.").required(), with, at};
inline constexpr field label[] = {name_of("label", name_kind::label, "It marks the end of all before it.").required()};
inline constexpr field loop[] = {
    steps.counting(1).required(),
    field{"count", number_or_word, "How many times it plays."}.among("forever ").usually(1),
    field{"mode", choice, "How each pass follows the last."}.among("restart yoyo incremental "), with, at};

}  // namespace keys

/// Those up to `set` are in the order of `value_verb`.
inline constexpr variety step_types[] = {{"to", keys::to, "Goes to a value."},
                                         {"from", keys::from, "Comes from a value."},
                                         {"by", keys::by, "Moves by an amount."},
                                         {"punch", keys::punch, "Swings out and comes back."},
                                         {"shake", keys::shake, "Jitters and comes back."},
                                         {"spring", keys::spring, "Springs to a value."},
                                         {"set", keys::set, "Jumps to a value."},
                                         {"keys", keys::keyed, "Goes from key to key."},
                                         {"event", keys::signal, "Tells the game."},
                                         {"wait", keys::wait, "Holds until the game says so."},
                                         {"label", keys::label, "Names a moment."},
                                         {"delay", keys::delay, "Lets time pass."},
                                         {"steps", keys::loop, "Repeats the steps within it."}};

/// The first type whose name a step has as a key, or null.
template <std::predicate<std::string_view> F>
const variety* find_step_type(F has_key) {
    for (const variety& type : step_types) {
        if (has_key(type.name)) return &type;
    }
    return nullptr;
}

/// Calls `fn(key, time)` for a list of keys, which must be in order of time.
template <callable<const reader&, double> F>
void each_key(const reader& list, F fn) {
    double reached = 0;
    list.each_item([&](const reader& item) {
        const double time = item["time"].number();
        if (time < std::exchange(reached, time)) item["time"].fail("keys must be in order of time.");
        fn(item, double{time});
    });
}

class clip_reader {
public:
    std::vector<clip_step> read_steps(const reader& list) {
        std::vector<clip_step> steps;
        if (list.depth() > deepest_data) list.fail("it nests more than 64 deep.", errc::too_large);
        steps.reserve(list.value().items().size());
        if (list.expect(params::type::list, "a list of steps"))
            list.each_item([&](const reader& item) { steps.push_back(read_step(item)); });
        return steps;
    }

private:
    clip_step read_step(const reader& given) {
        const variety* type = find_step_type([&](std::string_view key) { return given.value().has(key); });
        clip_step out;
        if (type == nullptr) {
            refuse_step(given);
            return out;
        }
        const reader in = given.as(type->fields);
        const reader subject = in[type->name];
        if (type->name != "label") read_placing(in, out);
        if (type->name == "keys") {
            read_keys(in, out);
        } else if (type->name == "steps") {
            read_loop(in, out);
        } else if (type->name == "delay") {
            out.action.duration = subject.number();
        } else {
            out.name = subject.text();
            read_named(in, *type, out);
        }
        return out;
    }

    /// A key that no step has is most likely its verb, misspelled.
    static void refuse_step(const reader& in) {
        std::vector<field> all;
        std::string verbs;
        for (const variety& one : step_types) {
            all.insert(all.end(), one.fields.begin(), one.fields.end());
            verbs.append(verbs.empty() ? "" : ", ").append(one.name);
        }
        in.as(all).fail("a step needs one of these keys: " + verbs + ".");
    }

    void read_named(const reader& in, const variety& type, clip_step& out) {
        if (type.name == "label") {
            out.kind = clip_step::type::label;
            labels_.add(out.name);
        } else if (type.name == "event") {
            out.kind = clip_step::type::event;
            out.event_value = in["value"].value();
        } else if (type.name == "wait") {
            out.kind = clip_step::type::wait;
        } else {
            out.kind = clip_step::type::value;
            read_action(in, static_cast<value_verb>(&type - step_types), out);
        }
    }

    void read_placing(const reader& in, clip_step& out) const {
        const reader at = in["at"];
        if (in["with"].flag()) out.placed = placing::with_previous;
        if (!at.present()) return;
        if (std::exchange(out.placed, placing::at_time) == placing::with_previous)
            in.fail("a step has either \"with\" or \"at\".");
        if (!at.is(params::type::text)) out.at_time = at.number();
        else if (labels_.find(at.text()) != no_index) out.at_label = at.text();
        else at.fail(labels_.unknown("earlier label", at.text()), errc::unknown_name);
    }

    static void read_value(const reader& in, bool may_be_text, clip_step& out) {
        const std::string_view text = in.value().as_text();
        if (text.size() > 1 && text.starts_with('$')) out.given = text.substr(1);
        else out.action.value = may_be_text ? in.any_value() : in.vector();
    }

    /// It holds its first value until that key's time, and then goes from key to key.
    static void read_keys(const reader& in, clip_step& out) {
        out.kind = clip_step::type::steps;
        // Each key becomes a step with a copy of the name.
        const std::size_t name_size = in["keys"].text().size();
        if (name_size > 1024 && in["value"].value().items().size() > (std::size_t{16} << 20U) / name_size)
            in["keys"].fail("the name is too long for so many keys. Keep it within 1024 bytes.", errc::too_large);
        double reached = 0;
        each_key(in["value"], [&](const reader& item, double time) {
            clip_step next;
            next.kind = clip_step::type::value;
            next.name = in["keys"].text();
            read_value(item["value"], true, next);
            if (out.steps.empty()) out.steps.emplace_back(next).action.verb = value_verb::set;
            next.action.duration = time - std::exchange(reached, time);
            next.action.shape = item["ease"].easing();
            out.steps.push_back(std::move(next));
        });
    }

    static void read_action(const reader& in, value_verb verb, clip_step& whole) {
        value_step& out = whole.action;
        out.verb = verb;
        read_value(in["value"], verb == value_verb::set, whole);
        if (verb < value_verb::spring) out.duration = in["duration"].number();
        if (verb <= value_verb::by) {
            out.speed = in["speed"].number();
            out.shape = in["ease"].easing();
        } else if (verb == value_verb::spring) {
            out.feel = {static_cast<float>(in["stiffness"].number()), static_cast<float>(in["damping"].number()),
                        static_cast<float>(in["mass"].number())};
        } else if (verb == value_verb::shake && in["seed"].present()) {
            out.seed = static_cast<std::uint32_t>(in["seed"].whole_number());
        }
    }

    void read_loop(const reader& in, clip_step& out) {
        out.kind = clip_step::type::steps;
        const reader count = in["count"];
        if (count.is(params::type::text) && count.text() != "forever")
            count.fail("expected a whole number or \"forever\".");
        out.count = count.is(params::type::text) ? -1 : static_cast<int>(count.whole_number());
        out.mode = static_cast<loop_mode>(in["mode"].choice());
        out.steps = read_steps(in["steps"]);
    }

    names labels_;
};

/// Adds `steps` as a loop within the sequence itself, so that it can seek to their labels.
/// `add_named(step)` adds a step that names a binding, or gives false if there is none.
template <std::predicate<const clip_step&> F>
void add_clip_steps(const sequence& into, const std::vector<clip_step>& steps, int count, loop_mode mode,
                    const F& add_named) {
    into.loop(count, mode);
    if (steps.empty()) into.delay(0);
    for (const clip_step& next : steps) {
        if (!locate(detail_handle(into))) return;
        if (next.placed == placing::with_previous) into.with();
        else if (next.at_label) into.at(*next.at_label);
        else if (next.placed == placing::at_time)
            place_at(detail_handle(into), duration_ticks(next.at_time), true, "then()");
        if (next.kind == clip_step::type::label) into.label(next.name);
        else if (next.kind == clip_step::type::steps)
            add_clip_steps(into, next.steps, next.count, next.mode, add_named);
        else if (next.kind == clip_step::type::delay || !add_named(next)) into.delay(next.action.duration);
    }
    into.end_loop();
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
