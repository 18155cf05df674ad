// Version 1 of the graph format: reading its data into a `graph_document`.
#pragma once

#include <ez/detail/graph/graph_data.hpp>
#include <ez/detail/graph/reader.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline constexpr int format_version = 1;

/// Checked first, so that a newer file is not blamed for keys that this version does not know.
inline void read_version(const reader& in) {
    if (!in.expect(params::type::fields, "an object")) return;
    const reader version = in["ez"];
    if (!version.present()) in.fail("the format version is missing. Add \"ez\": 1.");
    else if (version.number() != format_version)
        version.fail("this library reads version 1 of the format. A later version needs a later ez.");
    static_cast<void>(in["$schema"].text_or(""));
    if (in["editor"].present()) in["editor"].expect(params::type::fields, "an object");
}

/// `prefix` is that of its layer, if it is at the top of one.
inline void read_transition(const reader& in, const std::string& group, const std::string& prefix,
                            graph_document& out) {
    in.only({"from", "to", "duration", "window", "when", "auto", "cost", "ease", "priority", "except", "offset", "sync",
             "strict", "interruptible"});
    const auto name_at = [&](const reader& name) {
        const std::string text{name.text()};
        if (prefix.empty() && group.empty() && layer_of(out, text) != 0)
            name.fail(in_quotes(text) + " is in a layer. Put the transition there.");
        return text == "*" ? text : prefix + text;
    };
    transition_options options;
    const double priority = in["priority"].number_or(0, -1e9, 1e9);
    if (priority != floor_of(priority)) in["priority"].fail("expected a whole number.");
    options.priority = static_cast<int>(priority);
    options.offset = in["offset"].number_or(0);
    options.sync = in["sync"].flag_or(false);
    options.strict = in["strict"].flag_or(false);
    options.interruptible = in["interruptible"].flag_or(true);
    const reader except = in["except"];
    except.each_item([&](const reader& item) { options.except.push_back(name_at(item)); });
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
    const reader from = in["from"];
    if (from.is(params::type::list))
        from.each_item([&](const reader& item) { options.also_from.push_back(name_at(item)); });
    else options.also_from.push_back(name_at(from));
    if (options.also_from.empty()) return from.fail("expected one state or more.");
    std::string first = std::move(options.also_from.front());
    options.also_from.erase(options.also_from.begin());
    out.transition(std::move(first), name_at(in["to"]), std::move(options));
}

/// A number, or the name of a variable.
inline void read_factor(const reader& in, double& constant, std::string& variable) {
    if (!in.is(params::type::text)) constant = in.number_or(1);
    else if ((variable = in.text()).empty()) in.fail("expected a number, or the name of a variable.");
}

inline state_options read_state(const reader& in) {
    state_options options;
    options.auto_length = in["length"].value().as_text() == "auto";
    options.length = options.auto_length ? 0 : in["length"].number_or(0);
    options.loop = in["loop"].flag_or(false);
    options.initial = in["initial"].text_or("");
    read_factor(in["speed"], options.speed, options.speed_variable);
    const reader settings = in["controllers"];
    settings.each_item([&](const reader& item) { options.controllers.push_back(item.value()); });
    const reader events = in["events"];
    events.each_item([&](const reader& item) {
        item.only({"at", "name", "value", "min_weight"});
        options.events.push_back({item["at"].number(), std::string{item["name"].text()}, item["value"].value()});
        if (item["min_weight"].present()) options.events.back().min_weight = item["min_weight"].number();
    });
    return options;
}

/// The states and transitions of the top level, of a layer with this `prefix`, or of a group.
inline void read_contents(const reader& in, const std::string& group, const std::string& prefix, graph_document& out) {
    const reader transitions = in["transitions"];
    transitions.each_item([&](const reader& item) { read_transition(item, group, prefix, out); });
    const reader states = in["states"];
    states.each_field([&](const reader& state) {
        state.only({"length", "loop", "controllers", "initial", "states", "transitions", "speed", "events"});
        if (state.key().find('/') != std::string_view::npos)
            state.fail("a name cannot have a \"/\". Put the state in the \"states\" of its group.");
        if (state.key().empty()) state.fail("a state needs a name.");
        if (out.states.size() == most_states) state.fail("a graph has 65,535 states at most.", errc::too_large);
        if (group.size() + state.key().size() > longest_name)
            state.fail("its full name is longer than 1024 bytes.", errc::too_large);
        const std::string name = prefix + joined(group, state.key());
        if (prefix.empty() && group.empty() && layer_of(out, name) != 0)
            state.fail("its name starts with that of a layer. Put the state in that layer.");
        out.state(name, read_state(state));
        read_contents(state, name, "", out);
    });
}

inline void read_layer(const reader& in, graph_document& out) {
    in.only({"name", "mask", "mode", "weight", "initial", "states", "transitions"});
    if (out.layers.size() == most_layers) in.fail("a graph has 31 layers at most.", errc::too_large);
    layer_options options;
    const reader mask = in["mask"];
    mask.each_item([&](const reader& item) { options.mask.emplace_back(item.text()); });
    const std::string_view mode = in["mode"].text_or("override");
    if (mode == "additive") options.mode = layer_mode::additive;
    else if (mode != "override")
        in["mode"].fail_unknown(
            "mode", mode, [](suggestion& nearest) { nearest.consider("override"), nearest.consider("additive"); });
    read_factor(in["weight"], options.weight, options.weight_variable);
    options.initial = in["initial"].text_or("");
    out.layer(std::string{in["name"].text()}, std::move(options));
}

inline result<graph_document> read_document(const params& data) {
    std::optional<error> fault;
    const reader in{data, fault};
    graph_document out;
    read_version(in);
    in.only({"$schema", "ez", "initial", "variables", "triggers", "states", "transitions", "layers", "root_motion",
             "editor"});
    out.editor = in["editor"].value();
    out.schema = in["$schema"].text_or("");
    out.initial = in["initial"].text_or("");
    const reader variables = in["variables"];
    variables.each_field([&](const reader& field) { out.variable(std::string{field.key()}, field.value()); });
    const reader triggers = in["triggers"];
    if (!triggers.is(params::type::fields))
        triggers.each_item([&](const reader& item) { out.trigger(std::string{item.text()}); });
    else
        triggers.each_field([&](const reader& field) {
            field.only({"expires"}), out.trigger(std::string{field.key()}, {field["expires"].number_or(0)});
        });
    out.root_motion = in["root_motion"].text_or("");
    const reader layers = in["layers"];
    layers.each_item([&](const reader& item) { read_layer(item, out); });
    read_contents(in, "", "", out);
    layers.each_item([&](const reader& item) { read_contents(item, "", std::string{item["name"].text()} + ':', out); });
    if (fault) return *fault;
    return out;
}

}}}  // namespace ez::detail
