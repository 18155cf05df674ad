// The tables of the keys of a clip and of its steps.
#pragma once

#include <ez/detail/graph/fields.hpp>
#include <ez/detail/graph/value_step.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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
inline constexpr field offset =
    field{"offset", number, "Starts this much later than its label, or than the step that it is with."}.within(
        -longest_time, longest_time);
inline constexpr field overlap =
    field{"overlap", number, "Starts this long before all the steps so far have ended."}.within(-longest_time,
                                                                                                longest_time);
inline constexpr field placing[] = {with, at, offset, overlap};

/// The table of a step: its own keys, and then those that place it.
template <std::same_as<field>... Rows>
constexpr std::array<field, sizeof...(Rows) + 4> placed(Rows... own) {
    return {own..., with, at, offset, overlap};
}

constexpr field usual_number(std::string_view word, float usual, double low, double high, std::string_view hint) {
    return field{word, number, hint}.usually(static_cast<double>(usual)).within(low, high);
}

inline constexpr field goal =
    field{"value", numbers, "Numbers, a colour, or a $name given by the game."}.or_given().required();
inline constexpr field duration =
    field{"duration", number, "In seconds, or a $name given by the game."}.or_given().required();
inline constexpr field paced = duration.or_else("speed");
inline constexpr field speed =
    field{"speed", number, "Units a second, in place of a duration."}.within(1e-9, largest_number);
inline constexpr field stiffness =
    usual_number("stiffness", spring_params{}.stiffness, 1e-9, 1e12, "The spring's pull.");
inline constexpr field drag = usual_number("damping", spring_params{}.damping, 0, 1e12, "The spring's drag.");
inline constexpr field mass = usual_number("mass", spring_params{}.mass, 1e-9, 1e12, "The spring's weight.");

inline constexpr auto to = placed(verb("to"), goal, paced, speed, curve);
inline constexpr auto from = placed(verb("from"), goal, paced, speed, curve);
inline constexpr auto by = placed(verb("by"), goal, paced, speed, curve);
inline constexpr auto from_to = placed(
    verb("from_to"), field{"start", numbers, "Where it starts."}.or_given().required(), goal, paced, speed, curve);
inline constexpr auto along = placed(
    verb("along"),
    field{"points", numbers, "The path is moved so that it starts at the value."}.list().counting(2, 256).required(),
    field{"path", choice, "How the points are joined."}.among("catmull_rom polyline bezier bspline "),
    field{"closed", flag, "The path comes back to its start."}, duration, curve);
inline constexpr auto jump =
    placed(verb("jump"), goal,
           field{"rise", numbers, "How far the top of an arc is from the straight line."}.or_given().required(),
           duration, field{"hops", whole, "How many arcs it makes."}.usually(1));
inline constexpr auto punch =
    placed(verb("punch"), goal, duration,
           usual_number("swings", punch_options{}.swings, 0.001, 1e6, "How often it goes out and back."),
           usual_number("rebound", punch_options{}.rebound, 0, 1, "How far it goes past its rest, from 0 to 1."));
inline constexpr auto shake = placed(
    verb("shake"), goal, duration,
    usual_number("frequency", shake_options{}.frequency, 0.001, 1e6, "The random points that it passes a second."),
    usual_number("fade", shake_options{}.fade, 0, 1, "How much of its size it has lost by its end."),
    field{"seed", whole, "Picks its random path."}.usually(-1).within(0, 4294967295.0));
inline constexpr auto spring = placed(
    verb("spring"), goal, stiffness, drag, mass, field{"clamp", flag, "It stops at its end, and never passes it."},
    field{"velocity", numbers, "That with which it starts, in units a second."}.or_given());
inline constexpr auto fling = placed(
    verb("fling"), goal.with(&field::hint, std::string_view{"Its first velocity, in units a second."}),
    usual_number("friction", fling_options{}.friction, 1e-9, 1e12, "It coasts as far as its velocity over this."),
    field{"min", numbers, "It bounces back to here if it goes below."},
    field{"max", numbers, "It bounces back to here if it goes above."},
    field{"snap", numbers, "It comes to rest on a multiple of this."}, stiffness, drag, mass);
inline constexpr auto set = placed(verb("set"), goal.with(&field::holds, value));
inline constexpr auto tint = placed(verb("tint"), goal, duration, curve);
inline constexpr auto keyed =
    placed(verb("keys"), list_of("value", form::key, key, "Their times count from its start.").counting(1).required());
inline constexpr auto delay = placed(duration.with(&field::key, std::string_view{"delay"}));
inline constexpr auto signal =
    placed(name_of("event", name_kind::event, "What the game knows it by.").required(), payload);
inline constexpr auto wait = placed(name_of("wait", name_kind::event, "The game's condition.").required());
inline constexpr field label[] = {name_of("label", name_kind::label, "It marks the end of all before it.").required()};
inline constexpr auto stagger =
    placed(name_of("stagger", name_kind::list, "The game's list of objects.").required(), steps.counting(1).required(),
           field{"each", number, "The seconds from one start to the next."}.or_else("total").required(),
           field{"total", number, "The seconds from the first start to the last."}.usually(-1),
           field{"origin", number_or_word, "Where it begins, or the number of that element."}.among(
               "first last center edges random "),
           field{"columns", whole, "The elements fill rows of this many."}.within(1, 1e9), curve);
inline constexpr auto loop =
    placed(steps.counting(1).required(),
           field{"count", number_or_word, "How many times it plays."}.among("forever ").usually(1),
           field{"mode", choice, "How each pass follows the last."}.among("restart yoyo incremental "),
           field{"between", number, "The seconds that it rests between two passes."});

}  // namespace keys

/// Those up to `set` are in the order of `value_verb`.
inline constexpr variety step_types[] = {{"to", keys::to, "Goes to a value."},
                                         {"from", keys::from, "Comes from a value."},
                                         {"by", keys::by, "Moves by an amount."},
                                         {"from_to", keys::from_to, "Goes from one value to another."},
                                         {"along", keys::along, "Travels a path."},
                                         {"jump", keys::jump, "Goes to a value in arcs."},
                                         {"punch", keys::punch, "Swings out and comes back."},
                                         {"shake", keys::shake, "Jitters and comes back."},
                                         {"spring", keys::spring, "Springs to a value."},
                                         {"fling", keys::fling, "Coasts to rest."},
                                         {"set", keys::set, "Takes a value at once."},
                                         {"tint", keys::tint, "Goes to a colour, and leaves its alpha."},
                                         {"keys", keys::keyed, "Goes from key to key."},
                                         {"event", keys::signal, "Tells the game."},
                                         {"wait", keys::wait, "Holds until the game says so."},
                                         {"label", keys::label, "Names a moment."},
                                         {"delay", keys::delay, "Lets time pass."},
                                         {"stagger", keys::stagger, "Plays the steps within it on each of a list."},
                                         {"steps", keys::loop, "Repeats the steps within it."}};

/// The first type whose name a step has as a key, or null.
template <std::predicate<std::string_view> F>
const variety* find_step_type(F has_key) {
    for (const variety& type : step_types) {
        if (has_key(type.name)) return &type;
    }
    return nullptr;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
