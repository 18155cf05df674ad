// Version 1 of the graph format: writing a graph as its data.
#pragma once

#include <ez/json/graph_format.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Leaves out what has its default value.
class document_writer {
public:
    explicit document_writer(const graph_data& data)
        : data_(data), source_(data.source), transitions_(data.states.size()) {
        for (const auto& entry : source_.transitions) {
            const std::uint32_t layer = entry.group.empty() ? layer_of(source_, entry) : 0;
            transitions_[layer != 0 ? data.layers[layer].root : data.state_names.find(entry.group)].push_back(
                write_transition(entry, prefix_of(source_, layer).size()));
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
        add_contents(out, data_.states[0]);
        std::vector<params> layers;
        for (std::size_t i = 0; i < source_.layers.size(); ++i)
            layers.push_back(write_layer(source_.layers[i], data_.states[data_.layers[i + 1].root]));
        put(out, "layers", params::list(std::move(layers)), params::list({}));
        return params::object(std::move(out));
    }

private:
    using field_list = std::vector<params::field>;

    static void put(field_list& out, const char* key, params value, const params& usual) {
        if (!(value == usual)) out.push_back({key, std::move(value)});
    }

    /// Without the first `prefix` characters, which name their layer.
    static params list_of(const std::vector<std::string>& names, std::size_t prefix = 0) {
        std::vector<params> items;
        items.reserve(names.size());
        for (const std::string& name : names) items.emplace_back(name == "*" ? name : name.substr(prefix));
        return params::list(std::move(items));
    }

    static params write_factor(double constant, const std::string& variable) {
        return variable.empty() ? params{constant} : params{variable};
    }

    [[nodiscard]] params write_triggers() const {
        if (source_.expiring.empty()) return list_of(source_.triggers);
        field_list out;
        auto next = source_.expiring.begin();
        for (const std::string& name : source_.triggers) {
            const bool expires = next != source_.expiring.end() && next->name == name;
            out.push_back({name, expires ? params{{"expires", next++->expires}} : params::object({})});
        }
        return params::object(std::move(out));
    }

    static params write_transition(const graph_document::transition_entry& entry, std::size_t prefix) {
        std::vector<std::string> sources{entry.from};
        sources.insert(sources.end(), entry.also_from.begin(), entry.also_from.end());
        const params from = list_of(sources, prefix);
        field_list out{{"from", sources.size() > 1 ? from : from.items()[0]}, {"to", entry.to.substr(prefix)}};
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

    params write_layer(const graph_document::layer_entry& entry, const state_node& root) {
        field_list out{{"name", entry.name}};
        put(out, "mask", list_of(entry.mask), params::list({}));
        if (entry.mode == layer_mode::additive) out.push_back({"mode", "additive"});
        put(out, "weight", write_factor(entry.weight, entry.weight_variable), 1);
        put(out, "initial", entry.initial, "");
        add_contents(out, root);
        return params::object(std::move(out));
    }

    void add_contents(field_list& out, const state_node& group) {
        field_list states;
        for (std::uint32_t i = group.first_child(); i < group.end; i = data_.states[i].end) {
            const graph_document::state_entry& entry = source_.states[i - 1];
            field_list own;
            put(own, "length", entry.auto_length ? params{"auto"} : params{entry.length}, 0);
            put(own, "loop", entry.loop, false);
            put(own, "speed", write_factor(entry.speed, entry.speed_variable), 1);
            put(own, "controllers", params::list(entry.controllers), params::list({}));
            put(own, "events", write_events(entry.events), params::list({}));
            put(own, "initial", entry.initial, "");
            add_contents(own, data_.states[i]);
            const std::string_view name = std::string_view{entry.name}.substr(prefix_of(source_, group.layer).size());
            states.push_back({std::string{own_name_of(name)}, params::object(std::move(own))});
        }
        put(out, "states", params::object(std::move(states)), params::object({}));
        put(out, "transitions", params::list(std::move(transitions_[group.index])), params::list({}));
    }

    const graph_data& data_;
    const graph_document& source_;
    std::vector<std::vector<params>> transitions_;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
