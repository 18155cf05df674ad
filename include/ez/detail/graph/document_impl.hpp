// The bodies of the builder of documents.
#pragma once

#include <ez/graph/document.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

EZ_DETAIL_BODY graph_document& graph_document::start_at(std::string name) {
    initial = std::move(name);
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::variable(std::string name, params first) {
    variables.push_back({std::move(name), std::move(first)});
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::trigger(std::string name) {
    triggers.push_back(std::move(name));
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::trigger(std::string name, trigger_options options) {
    if (options != trigger_options{}) expiring.push_back({options, name});
    return trigger(std::move(name));
}

EZ_DETAIL_BODY graph_document& graph_document::layer(std::string name, layer_options options) {
    layers.push_back({std::move(options), std::move(name)});
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::transition(std::initializer_list<std::string> from, std::string to,
                                                          transition_options options) {
    if (from.size() == 0) return transition(std::string{}, std::move(to), std::move(options));
    options.also_from.insert(options.also_from.begin(), from.begin() + 1, from.end());
    return transition(*from.begin(), std::move(to), std::move(options));
}

EZ_DETAIL_BODY graph_document& graph_document::state(std::string name, state_options options) {
    states.push_back({std::move(options), std::move(name)});
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::controller(params settings) {
    if (!states.empty()) states.back().controllers.push_back(std::move(settings));
    return *this;
}

EZ_DETAIL_BODY graph_document& graph_document::transition(std::string from, std::string to,
                                                          transition_options options) {
    transitions.push_back({std::move(options), std::move(from), std::move(to)});
    return *this;
}

}  // namespace ez::inline EZ_DETAIL_VERSION
