// Version 1 of the graph format: writing a graph as its data.
#pragma once

#include <algorithm>
#include <ez/detail/io/graph_reader.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Leaves out what has its default value. The document may have faults, which the data then has too.
class document_writer {
public:
    explicit document_writer(const graph_document& source)
        : source_(source), contents_(source.states.size() + source.layers.size() + 1) {
        std::unordered_map<std::string_view, std::size_t> places;
        const auto holder = [&](std::string_view group, std::uint32_t layer) -> contents& {
            const auto found = group.empty() ? places.end() : places.find(group);
            return contents_[found != places.end() ? found->second : source.states.size() + layer];
        };
        for (std::size_t i = 0; i < source.states.size(); ++i) {
            const std::string& name = source.states[i].name;
            holder(group_of(name), layer_of(source, name)).states.push_back(i);
            places.emplace(name, i);
        }
        for (const auto& entry : source.transitions) {
            const std::uint32_t layer = layer_of(source, entry);
            holder(entry.group, layer).transitions.push_back(write_transition(entry, prefix_of(source, layer)));
        }
    }

    params write() {
        field_list out;
        put(out, "$schema", source_.schema, "");
        put(out, "ez", format_version, 0);
        put(out, "initial", source_.initial, "");
        put(out, "root_motion", source_.root_motion, "");
        put(out, "variables", params::object(source_.variables), params::object({}));
        put(out, "triggers", write_triggers(), params::list({}));
        add_contents(out, source_.states.size(), "");
        std::vector<params> layers;
        for (std::size_t i = 0; i < source_.layers.size(); ++i)
            layers.push_back(write_layer(source_.layers[i], source_.states.size() + i + 1));
        put(out, "layers", params::list(std::move(layers)), params::list({}));
        put(out, "editor", source_.editor, params{});
        return params::object(std::move(out));
    }

private:
    using field_list = std::vector<params::field>;

    struct contents {
        std::vector<std::size_t> states;
        std::vector<params> transitions;
    };

    static void put(field_list& out, const char* key, params value, const params& usual) {
        if (!(value == usual)) out.push_back({key, std::move(value)});
    }

    static std::string without(std::string_view prefix, std::string_view name) {
        return std::string{name.substr(name.starts_with(prefix) ? prefix.size() : 0)};
    }

    /// Without the `prefix` that names their layer.
    static params list_of(const std::vector<std::string>& names, std::string_view prefix = {}) {
        std::vector<params> items;
        items.reserve(names.size());
        for (const std::string& name : names) items.emplace_back(without(prefix, name));
        return params::list(std::move(items));
    }

    static params write_factor(double constant, const std::string& variable) {
        return variable.empty() ? params{constant} : params{variable};
    }

    [[nodiscard]] params write_triggers() const {
        if (source_.expiring.empty()) return list_of(source_.triggers);
        field_list out;
        for (const std::string& name : source_.triggers) out.push_back({name, params::object({})});
        for (const auto& entry : source_.expiring) {
            const auto place = std::find(source_.triggers.begin(), source_.triggers.end(), entry.name);
            if (place != source_.triggers.end())
                out[static_cast<std::size_t>(place - source_.triggers.begin())].value = {{"expires", entry.expires}};
        }
        return params::object(std::move(out));
    }

    static params write_transition(const graph_document::transition_entry& entry, std::string_view prefix) {
        std::vector<std::string> sources{entry.from};
        sources.insert(sources.end(), entry.also_from.begin(), entry.also_from.end());
        const params from = list_of(sources, prefix);
        field_list out{{"from", sources.size() > 1 ? from : from.items()[0]}, {"to", without(prefix, entry.to)}};
        put(out, "except", list_of(entry.except, prefix), params::list({}));
        put(out, "duration", entry.duration, 0);
        put(out, "window", params::list({entry.window[0], entry.window[1]}), params::list({0, 1}));
        put(out, "when", entry.when, "");
        put(out, "auto", entry.automatic, false);
        put(out, "cost", entry.cost, 1);
        put(out, "ease", entry.ease, "");
        put(out, "priority", entry.priority, 0);
        put(out, "offset", entry.offset, 0);
        put(out, "sync", entry.sync, false);
        put(out, "strict", entry.strict, false);
        put(out, "interruptible", entry.interruptible, true);
        return params::object(std::move(out));
    }

    static params write_events(const std::vector<state_event>& events) {
        std::vector<params> items;
        for (const state_event& told : events) {
            field_list out{{"at", told.at}, {"name", told.name}};
            put(out, "value", told.value, params{});
            if (told.min_weight) out.push_back({"min_weight", *told.min_weight});
            items.push_back(params::object(std::move(out)));
        }
        return params::list(std::move(items));
    }

    params write_layer(const graph_document::layer_entry& entry, std::size_t place) {
        field_list out{{"name", entry.name}};
        put(out, "mask", list_of(entry.mask), params::list({}));
        if (entry.mode == layer_mode::additive) out.push_back({"mode", "additive"});
        put(out, "weight", write_factor(entry.weight, entry.weight_variable), 1);
        put(out, "initial", entry.initial, "");
        add_contents(out, place, entry.name + ':');
        return params::object(std::move(out));
    }

    void add_contents(field_list& out, std::size_t place, const std::string& prefix) {
        field_list states;
        for (const std::size_t i : contents_[place].states) {
            const graph_document::state_entry& entry = source_.states[i];
            field_list own;
            put(own, "length", entry.auto_length ? params{"auto"} : params{entry.length}, 0);
            put(own, "loop", entry.loop, false);
            put(own, "speed", write_factor(entry.speed, entry.speed_variable), 1);
            put(own, "controllers", params::list(entry.controllers), params::list({}));
            put(own, "events", write_events(entry.events), params::list({}));
            put(own, "initial", entry.initial, "");
            add_contents(own, i, entry.name + '/');
            states.push_back({without(prefix, entry.name), params::object(std::move(own))});
        }
        put(out, "states", params::object(std::move(states)), params::object({}));
        put(out, "transitions", params::list(std::move(contents_[place].transitions)), params::list({}));
    }

    const graph_document& source_;
    std::vector<contents> contents_;  ///< Of each state, then of the base and each layer.
};

}}}  // namespace ez::detail
