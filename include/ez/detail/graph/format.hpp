// Version 1 of the graph format: the tables of its keys, and the member of a `graph_document` that holds each.
// The tables of controllers are in their own files, and those of clips in step_keys.hpp.
#pragma once

#include <ez/detail/graph/reader.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr std::size_t most_states = 65'535;
inline constexpr std::size_t longest_name = 1024;
inline constexpr std::size_t most_layers = 31;

/// Reads the keys of an object that `stored` has given a member.
inline void read_members(const reader& in, std::span<const field> table, void* object) {
    for (const field& row : table) {
        if (row.read != nullptr && (row.is_required || in[row.key].present())) row.read(in[row.key], object);
    }
}

/// Writes them, but for those that are as in a new `T`. `other(row)` gives any other key, or nothing to leave it out.
template <object T, callable<const field&> F>
params write_members(std::span<const field> table, const T& object, F other) {
    const T fresh{};
    std::vector<params::field> out;
    for (const field& row : table) {
        params value = row.write != nullptr ? row.write(&object) : other(row);
        const params usual = row.write != nullptr ? row.write(&fresh) : params{};
        if (row.is_required || !(value == usual)) out.push_back({std::string{row.key}, std::move(value)});
    }
    return params::object(std::move(out));
}

template <object T>
params write_members(std::span<const field> table, const T& object) {
    return write_members(table, object, [](const field& /*row*/) { return params{}; });
}

/// How one key stands for members of these types.
template <class... Members>
struct conversion;

/// Gives a row the members of a `T` that hold its key.
template <object T, auto... Members>
constexpr field stored(field row) {
    using convert = conversion<std::remove_cvref_t<decltype(std::declval<T&>().*Members)>...>;
    row.read = [](const reader& in, void* object) { convert::read(in, static_cast<T*>(object)->*Members...); };
    row.write = [](const void* object) -> params { return convert::write(static_cast<const T*>(object)->*Members...); };
    return row;
}

template <class T>
requires std::same_as<T, bool> || number<T> || std::same_as<T, std::string> || std::same_as<T, params>
struct conversion<T> {
    static void read(const reader& in, T& value) {
        if constexpr (std::same_as<T, bool>) value = in.flag();
        else if constexpr (std::integral<T>) value = static_cast<T>(in.whole_number());
        else if constexpr (std::floating_point<T>) value = in.number();
        else if constexpr (std::same_as<T, std::string>) value = in.text();
        else value = in.value();
    }
    static params write(const T& value) { return value; }
};

template <class T>
struct conversion<std::vector<T>> {
    static void read(const reader& in, std::vector<T>& all) {
        in.each_item([&](const reader& item) { conversion<T>::read(item, all.emplace_back()); });
    }
    static params write(const std::vector<T>& all) {
        std::vector<params> items;
        items.reserve(all.size());
        for (const T& one : all) items.push_back(conversion<T>::write(one));
        return params::list(std::move(items));
    }
};

template <>
struct conversion<std::vector<params::field>> {
    static void read(const reader& in, std::vector<params::field>& all) {
        in.each_field([&](const reader& entry) { all.push_back({std::string{entry.key()}, entry.value()}); });
    }
    static params write(const std::vector<params::field>& all) { return params::object(all); }
};

template <>
struct conversion<std::optional<double>> {
    static void read(const reader& in, std::optional<double>& value) { value = in.number(); }
    static params write(const std::optional<double>& value) { return value ? params{*value} : params{}; }
};

template <>
struct conversion<std::array<double, 2>> {
    static void read(const reader& in, std::array<double, 2>& both) {
        if (in.value().items().size() != 2) in.fail("expected two numbers, such as [0.9, 1].");
        std::size_t side = 0;
        in.each_item([&](const reader& item) { both[side++] = item.number(); });
    }
    static params write(const std::array<double, 2>& both) { return params::list({both[0], both[1]}); }
};

template <>
struct conversion<layer_mode> {
    static void read(const reader& in, layer_mode& mode) { mode = static_cast<layer_mode>(in.choice()); }
    static params write(layer_mode mode) { return mode == layer_mode::additive ? "additive" : "override"; }
};

/// A number, or the name of a variable.
template <>
struct conversion<double, std::string> {
    static void read(const reader& in, double& constant, std::string& variable) {
        if (in.is(params::type::text)) variable = in.text();
        else constant = in.number();
        if (in.is(params::type::text) && variable.empty()) in.fail("expected a number, or the name of a variable.");
    }
    static params write(double constant, const std::string& variable) {
        return variable.empty() ? params{constant} : params{variable};
    }
};

/// A number, or "auto".
template <>
struct conversion<double, bool> {
    static void read(const reader& in, double& seconds, bool& is_automatic) {
        is_automatic = in.value().as_text() == "auto";
        if (!is_automatic) seconds = in.number();
    }
    static params write(double seconds, bool is_automatic) { return is_automatic ? params{"auto"} : params{seconds}; }
};

/// One name, or a list of them.
template <>
struct conversion<std::string, std::vector<std::string>> {
    static void read(const reader& in, std::string& first, std::vector<std::string>& rest) {
        if (in.is(params::type::list)) conversion<std::vector<std::string>>::read(in, rest);
        else rest.emplace_back(in.text());
        if (rest.empty()) return;
        first = std::move(rest.front());
        rest.erase(rest.begin());
    }
    static params write(const std::string& first, std::vector<std::string> rest) {
        rest.insert(rest.begin(), first);
        return rest.size() == 1 ? params{first} : conversion<std::vector<std::string>>::write(rest);
    }
};

template <>
struct conversion<name_list> {
    static void read(const reader& in, name_list& all) {
        if (in.is(params::type::list)) conversion<std::vector<std::string>>::read(in, all);
        else all = std::string{in.text()};
    }
    static params write(const name_list& all) {
        return all.size() == 1 ? params{all[0]} : conversion<std::vector<std::string>>::write(all);
    }
};

namespace keys {

using event_type = state_event;
inline constexpr field event[] = {
    stored<event_type, &event_type::at>(field{"at", number, "Seconds into the state."}.required()),
    stored<event_type, &event_type::name>(name_of("name", name_kind::event, "What the game knows it by.").required()),
    stored<event_type, &event_type::value>(payload),
    stored<event_type, &event_type::min_weight>(
        field{"min_weight", number, "It also fires during a fade out, at this weight or more."}.usually(-1).within(0,
                                                                                                                   1))};

using trigger_type = graph_document::trigger_entry;
inline constexpr field trigger[] = {stored<trigger_type, &trigger_type::expires>(
    {"expires", number, "Seconds until it is cleared if unused; 0 for never."})};
/// The other way to write the triggers.
inline constexpr field trigger_list = name_of("triggers", name_kind::variable, "What the game fires.").list();

}  // namespace keys

template <>
struct conversion<state_event> {
    static void read(const reader& in, state_event& event) { read_members(in, keys::event, &event); }
    static params write(const state_event& event) { return write_members(keys::event, event); }
};

/// A list of names, or if any has settings, a map of those.
template <>
struct conversion<std::vector<std::string>, std::vector<keys::trigger_type>> {
    static void read(const reader& in, std::vector<std::string>& all, std::vector<keys::trigger_type>& expiring) {
        if (!in.is(params::type::fields)) {
            const reader names = in.holding(keys::trigger_list);
            return conversion<std::vector<std::string>>::read(names, all);
        }
        in.each_field([&](const reader& entry) {
            keys::trigger_type made{{}, all.emplace_back(entry.key())};
            read_members(entry, keys::trigger, &made);
            if (made.expires != 0) expiring.push_back(std::move(made));
        });
    }
    static params write(const std::vector<std::string>& all, const std::vector<keys::trigger_type>& expiring) {
        if (expiring.empty()) return conversion<std::vector<std::string>>::write(all);
        std::unordered_map<std::string_view, params> settings;
        for (const keys::trigger_type& one : expiring) settings[one.name] = write_members(keys::trigger, one);
        std::vector<params::field> out;
        out.reserve(all.size());
        for (const std::string& name : all)
            out.push_back({name, settings.contains(name) ? settings[name] : params::object({})});
        return params::object(std::move(out));
    }
};

namespace keys {

using transition_type = graph_document::transition_entry;

template <auto... Members>
constexpr field of_transition(field row) {
    return stored<transition_type, Members...>(row);
}

inline constexpr field transition[] = {
    of_transition<&transition_type::from, &transition_type::also_from>(
        name_of("from", name_kind::state, "The states that it leaves; * is any other.").list().counting(1).required()),
    of_transition<&transition_type::to>(name_of("to", name_kind::state, "The state that it enters.").required()),
    of_transition<&transition_type::except>(
        name_of("except", name_kind::state, "The states that it does not leave.").list()),
    of_transition<&transition_type::duration>({"duration", number, "Of the fade, in seconds."}),
    of_transition<&transition_type::window>(
        field{"window", window, "The part of the source's length in which it may start."}.within(0, 1)),
    of_transition<&transition_type::when>(
        {"when", condition, "It starts by itself when this holds, as in speed > 0.1 && !tired."}),
    of_transition<&transition_type::automatic>({"auto", flag, "It starts by itself with no condition."}),
    of_transition<&transition_type::cost>(
        field{"cost", number, "Routes take the cheapest way."}.usually(1).within(0, 1e5)),
    of_transition<&transition_type::ease>(curve),
    of_transition<&transition_type::priority>(
        field{"priority", whole, "Higher goes first. Above 0, it also cancels a route."}.within(-1e9, 1e9)),
    of_transition<&transition_type::offset>(
        field{"offset", number, "The part of its length at which the target starts."}.within(0, 1)),
    of_transition<&transition_type::sync>(
        {"sync", flag, "The target starts at the part of its length that the source is at."}),
    of_transition<&transition_type::strict>(
        {"strict", flag, "The window does not open again when the source has ended."}),
    of_transition<&transition_type::interruptible>(
        field{"interruptible", flag, "Else only a higher priority cuts its fade short."}.usually(1)),
    of_transition<&transition_type::inertial>(
        {"inertial", flag, "Only the target plays, and the difference in value and velocity dies away."})};

inline constexpr field initial =
    name_of("initial", name_kind::inner_state, "The state to start at; by default the first.");
inline constexpr field states =
    field{"states", content::object, "Its states."}.of(form::state).map(name_kind::state).counting(0, most_states);
inline constexpr field own_states = states.counting(1, most_states).required();
inline constexpr field transitions =
    list_of("transitions", form::transition, transition, "Of equal ones, the first listed wins.");

using state_type = graph_document::state_entry;
inline constexpr field state[] = {
    stored<state_type, &state_type::length, &state_type::auto_length>(
        field{"length", number_or_word, "In seconds, or that of its longest controller."}.among("auto ")),
    stored<state_type, &state_type::loop>({"loop", flag, "Its time wraps round."}),
    stored<state_type, &state_type::speed, &state_type::speed_variable>(
        field{"speed", number_or_name, "Of its time. Below 0 it plays backwards."}
            .naming(name_kind::variable)
            .usually(1)
            .within(-1e6, 1e6)),
    stored<state_type, &state_type::controllers>(controllers),
    stored<state_type, &state_type::events>(
        list_of("events", form::event, event, "What it tells the game, once a lap.")),
    stored<state_type, &state_type::initial>(initial),
    states,
    transitions};

using layer_type = graph_document::layer_entry;
inline constexpr field layer[] = {
    stored<layer_type, &layer_type::name>(field{"name", hidden}.required()),
    stored<layer_type, &layer_type::mask>(
        name_of("mask", name_kind::value, "The values that it may drive, with * for any text. None means all.").list()),
    stored<layer_type, &layer_type::mode>(
        field{"mode", choice, "Whether its values replace those below, or add to them."}.among("override additive ")),
    stored<layer_type, &layer_type::weight, &layer_type::weight_variable>(
        field{"weight", number_or_name, "From 0 to 1, or a variable."}
            .naming(name_kind::variable)
            .usually(1)
            .within(0, 1)),
    stored<layer_type, &layer_type::initial>(initial),
    own_states,
    transitions};

inline constexpr field graph_file[] = {
    stored<graph_document, &graph_document::schema>(schema),
    version,
    stored<graph_document, &graph_document::initial>(initial),
    stored<graph_document, &graph_document::root_motion>(
        name_of("root_motion", name_kind::value, "Values that are held still, and whose changes move the character.")
            .list()),
    stored<graph_document, &graph_document::variables>(
        field{"variables", plain, "What the game sets, with their first values."}.map(name_kind::variable)),
    stored<graph_document, &graph_document::triggers, &graph_document::expiring>(
        field{"triggers", content::object, "What the game fires."}.of(form::trigger, trigger).map(name_kind::variable)),
    own_states,
    transitions,
    list_of("layers", form::layer, layer, "They play at once over the base, lowest first.").counting(0, most_layers),
    stored<graph_document, &graph_document::editor>(settings)};

}  // namespace keys

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
