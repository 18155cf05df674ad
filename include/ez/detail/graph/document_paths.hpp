// Where the parts of a document lie in its JSON form, for messages.
#pragma once

#include <ez/detail/graph/reader.hpp>
#include <ez/detail/graph/state_names.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Empty for the base.
inline std::string path_of_layer(std::uint32_t layer) {
    return layer == 0 ? std::string{} : std::string{".layers["}.append(std::to_string(layer - 1)).append("]");
}

/// `.states.group.states.inner` for "group/inner".
inline std::string path_of_state(const graph_document& source, std::string_view name) {
    if (name.empty()) return {};
    if (!group_of(name).empty())
        return path_of_state(source, group_of(name)).append(".states").append(path_step(own_name_of(name)));
    const std::uint32_t layer = layer_of(source, name);
    return path_of_layer(layer).append(".states").append(
        path_step(own_name_of(name.substr(prefix_of(source, layer).size()))));
}

/// The layer that a transition is written in.
inline std::uint32_t layer_of(const graph_document& source, const graph_document::transition_entry& entry) noexcept {
    return layer_of(source, entry.group.empty() ? entry.to : entry.group);
}

/// Of each transition. Those of one list must be side by side.
inline std::vector<std::string> paths_of_transitions(const graph_document& source) {
    std::vector<std::string> paths;
    std::string list;
    std::size_t place = 0;
    for (const graph_document::transition_entry& entry : source.transitions) {
        const std::string own =
            entry.group.empty() ? path_of_layer(layer_of(source, entry)) : path_of_state(source, entry.group);
        if (std::exchange(list, own) != own) place = 0;
        paths.push_back(own + ".transitions[" + std::to_string(place++) + "]");
    }
    return paths;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
