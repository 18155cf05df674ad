// Version 1 of the graph format: between its data and a `graph_document`.
#pragma once

#include <ez/graph/graph_data.hpp>
#include <ez/graph/reader.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr int format_version = 1;

/// Checked first, so that a newer file is not blamed for keys that this version does not know.
inline void read_version(const reader& in) {
    if (!in.expect(params::type::fields, "an object")) return;
    const reader version = in["ez"];
    if (!version.present()) in.fail("the format version is missing. Add \"ez\": 1.");
    else if (version.number() != format_version)
        version.fail("this library reads version 1 of the format. A later version needs a later ez.");
    static_cast<void>(in["$schema"].text_or(""));
}

inline void read_transition(const reader& in, const std::string& group, graph_document& out) {
    in.only({"from", "to", "duration", "window", "when", "auto", "cost", "ease"});
    transition_options options;
    options.duration = in["duration"].number_or(0);
    options.when = in["when"].text_or("");
    options.automatic = in["auto"].flag_or(false);
    options.cost = in["cost"].number_or(1);
    options.ease = in["ease"].text_or("");
    options.group = group;
    if (in["when"].present() && options.when.empty())
        in["when"].fail("the condition is empty. Leave it out, or use \"auto\": true.");
    if (const reader window = in["window"]; window.present()) {
        if (window.value().items().size() != 2) window.fail("expected two numbers, such as [0.9, 1].");
        std::size_t side = 0;
        window.each_item([&](const reader& item) { options.window[side++] = item.number(); });
    }
    out.transition(std::string{in["from"].text()}, std::string{in["to"].text()}, std::move(options));
}

/// The states and transitions of the top level, or of a group.
inline void read_contents(const reader& in, const std::string& group, graph_document& out) {
    const reader transitions = in["transitions"];
    transitions.each_item([&](const reader& item) { read_transition(item, group, out); });
    const reader states = in["states"];
    states.each_field([&](const reader& state) {
        state.only({"length", "loop", "controllers", "initial", "states", "transitions"});
        if (state.key().find('/') != std::string_view::npos)
            state.fail("a name cannot have a \"/\". Put the state in the \"states\" of its group.");
        if (state.key().empty()) state.fail("a state needs a name.");
        if (out.states.size() == most_states) state.fail("a graph has 65,535 states at most.", errc::too_large);
        if (group.size() + state.key().size() > longest_name)
            state.fail("its full name is longer than 1024 bytes.", errc::too_large);
        state_options options{
            state["length"].number_or(0), state["loop"].flag_or(false), {}, std::string{state["initial"].text_or("")}};
        const reader settings = state["controllers"];
        settings.each_item([&](const reader& item) { options.controllers.push_back(item.value()); });
        const std::string name = joined(group, state.key());
        out.state(name, std::move(options));
        read_contents(state, name, out);
    });
}

inline result<graph_document> read_document(const params& data) {
    std::optional<error> fault;
    const reader in{data, fault};
    graph_document out;
    read_version(in);
    in.only({"$schema", "ez", "initial", "variables", "triggers", "states", "transitions"});
    out.schema = in["$schema"].text_or("");
    out.initial = in["initial"].text_or("");
    const reader variables = in["variables"];
    variables.each_field([&](const reader& field) { out.variable(std::string{field.key()}, field.value()); });
    const reader triggers = in["triggers"];
    triggers.each_item([&](const reader& item) { out.trigger(std::string{item.text()}); });
    read_contents(in, "", out);
    if (fault) return *fault;
    return out;
}

/// Leaves out what has its default value.
class document_writer {
public:
    explicit document_writer(const graph_data& data) : data_(data), transitions_(data.states.size()) {
        for (const auto& entry : data.source.transitions)
            transitions_[data.state_names.find(entry.group)].push_back(write_transition(entry));
    }

    params write() {
        const graph_document& source = data_.source;
        field_list out;
        put(out, "$schema", source.schema, "");
        put(out, "ez", format_version, 0);
        put(out, "initial", source.initial, "");
        put(out, "variables", params::object(source.variables), params::object({}));
        put(out, "triggers", params::list(std::vector<params>(source.triggers.begin(), source.triggers.end())),
            params::list({}));
        return with_contents(std::move(out), data_.states[0]);
    }

private:
    using field_list = std::vector<params::field>;

    static void put(field_list& out, const char* key, params value, const params& usual) {
        if (!(value == usual)) out.push_back({key, std::move(value)});
    }

    static params write_transition(const graph_document::transition_entry& entry) {
        field_list out{{"from", entry.from}, {"to", entry.to}};
        put(out, "duration", entry.duration, 0);
        put(out, "window", params::list({entry.window[0], entry.window[1]}), params::list({0, 1}));
        put(out, "when", entry.when, "");
        put(out, "auto", entry.automatic, false);
        put(out, "cost", entry.cost, 1);
        put(out, "ease", entry.ease, "");
        return params::object(std::move(out));
    }

    params with_contents(field_list out, const state_node& group) {
        field_list states;
        for (std::uint32_t i = group.index + 1; i < group.end; i = data_.states[i].end) {
            const graph_document::state_entry& entry = data_.source.states[i - 1];
            field_list own;
            put(own, "length", entry.length, 0);
            put(own, "loop", entry.loop, false);
            put(own, "controllers", params::list(entry.controllers), params::list({}));
            put(own, "initial", entry.initial, "");
            states.push_back({std::string{own_name_of(entry.name)}, with_contents(std::move(own), data_.states[i])});
        }
        put(out, "states", params::object(std::move(states)), params::object({}));
        put(out, "transitions", params::list(std::move(transitions_[group.index])), params::list({}));
        return params::object(std::move(out));
    }

    const graph_data& data_;
    std::vector<std::vector<params>> transitions_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
