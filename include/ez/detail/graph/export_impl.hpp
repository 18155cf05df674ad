// Writes the pictures of a graph. Nodes are known by number, so a name is only ever a label, and every
// character that could be markup is written as a code.
#pragma once

#include <ez/detail/graph/graph_data.hpp>
#include <ez/graph/graph.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

/// Both languages read `#NN;` as a character; Graphviz wants a `&` in front.
inline std::string as_label(std::string_view text, bool for_dot) {
    std::string out{"\""};
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (for_dot && (c == '"' || c == '\\')) out.append(1, '\\').append(1, c);
        else if (c == '\n') out += for_dot ? "\\n" : "<br>";
        else if (code < ' ' || code == 127) out += ' ';
        // Mermaid takes any line with "direction LR" in it for a statement.
        else if (!for_dot && c == 'n' && out.ends_with("directio")) out += "#110;";
        else if (is_letter(c) || is_digit(c) || code > 127 || c == ' ' || c == '.' || (for_dot && c != '&')) out += c;
        else if (c == '_' && is_letter(out.back())) out += c;
        else out.append(for_dot ? "&#" : "#").append(std::to_string(code)).append(";");
    }
    return out + '"';
}

inline std::string node_id(std::uint32_t index) { return std::string{"s"}.append(std::to_string(index)); }

inline std::string edge_text(const transition_options& entry) {
    std::string text = entry.automatic && entry.when.empty() ? "auto" : entry.when;
    if (entry.priority != 0) append_item(text, "priority " + std::to_string(entry.priority));
    if (entry.inertial) append_item(text, "inertial");
    for (const std::string& name : entry.except) append_item(text, "not from " + name);
    return text;
}

/// What stands on a state, or on the box around a layer.
inline std::string node_text(const graph_data& data, const state_node& node) {
    if (node.is_root())
        return data.source.layers[node.layer - 1].name +
               (data.layers[node.layer].additive ? " (additive layer)" : " (layer)");
    std::string text{own_name_of(node.name.substr(prefix_of(data.source, node.layer).size()))};
    for (const event_node& told : node.events) text.append("\nevent ").append(told.source->name);
    return text;
}

inline bool is_from_any(const graph_data& data, const edge_node& edge) {
    const graph_document::transition_entry& entry = data.source.transitions[edge.source];
    return entry.from == "*" || data.states[edge.from].is_root();
}

/// Calls `open` and `close` around the states of each group, and `leaf` for the others.
template <std::invocable<const state_node&> Open, std::invocable<const state_node&> Leaf, std::invocable Close>
void walk_states(const graph_data& data, const state_node& group, const Open& open, const Leaf& leaf,
                 const Close& close) {
    for (std::uint32_t i = group.first_child(); i < group.end; i = data.states[i].end) {
        if (!data.states[i].is_group()) {
            leaf(data.states[i]);
            continue;
        }
        open(data.states[i]);
        walk_states(data, data.states[i], open, leaf, close);
        close();
    }
    for (std::size_t i = 1; group.index == 0 && i < data.layers.size(); ++i) {
        open(data.states[data.layers[i].root]);
        walk_states(data, data.states[data.layers[i].root], open, leaf, close);
        close();
    }
}

}  // namespace detail

EZ_DETAIL_BODY std::string to_dot(const graph& drawn) {
    using detail::node_id;
    const detail::graph_data& data = detail_data(drawn);
    const auto label = [&](const detail::state_node& node) {
        return "label=" + detail::as_label(detail::node_text(data, node), true);
    };
    std::string out =
        "digraph ez {\n  compound=true;\n  rankdir=LR;\n  node [shape=box, style=rounded];\n  start [shape=point];\n";
    detail::walk_states(
        data, data.states[0],
        [&](const detail::state_node& node) {
            out += "  subgraph cluster_" + node_id(node.index) + " {\n  " + label(node) + ";\n";
        },
        [&](const detail::state_node& node) { out += "  " + node_id(node.index) + " [" + label(node) + "];\n"; },
        [&] { out += "  }\n"; });
    for (const detail::layer_node& layer : data.layers) {
        if (data.states[0].is_group()) out += "  start -> " + node_id(data.states[layer.root].entry) + ";\n";
    }
    for (const detail::edge_node& edge : data.edges) {
        const detail::state_node& from = data.states[edge.from];
        const bool any = detail::is_from_any(data, edge);
        const std::string tail = any ? "any_" + node_id(edge.from) : node_id(from.entry);
        if (any)
            out +=
                "  " + tail + " [shape=plain, label=" + detail::as_label(detail::joined(from.name, "*"), true) + "];\n";
        out += "  " + tail + " -> " + node_id(edge.entry) +
               " [label=" + detail::as_label(detail::edge_text(data.source.transitions[edge.source]), true);
        if (!any && from.is_group() && !from.contains(edge.entry)) out += ", ltail=cluster_" + node_id(edge.from);
        if (edge.to != edge.entry && !data.states[edge.to].contains(from.entry))
            out += ", lhead=cluster_" + node_id(edge.to);
        out += "];\n";
    }
    return out + "}\n";
}

EZ_DETAIL_BODY std::string to_mermaid(const graph& drawn) {
    using detail::node_id;
    const detail::graph_data& data = detail_data(drawn);
    const auto label = [&](const detail::state_node& node) {
        return detail::as_label(detail::node_text(data, node), false);
    };
    std::string out = "flowchart LR\n  start(( ))\n";
    detail::walk_states(
        data, data.states[0],
        [&](const detail::state_node& node) { out += "  subgraph " + node_id(node.index) + "[" + label(node) + "]\n"; },
        [&](const detail::state_node& node) { out += "  " + node_id(node.index) + "(" + label(node) + ")\n"; },
        [&] { out += "  end\n"; });
    for (const detail::layer_node& layer : data.layers) {
        if (data.states[0].is_group()) out += "  start --> " + node_id(data.states[layer.root].entry) + "\n";
    }
    for (const detail::edge_node& edge : data.edges) {
        const std::string text = detail::edge_text(data.source.transitions[edge.source]);
        out += "  ";
        if (!detail::is_from_any(data, edge)) out += node_id(edge.from);
        else
            out += "any_" + node_id(edge.from) + "{{" +
                   detail::as_label(detail::joined(data.states[edge.from].name, "*"), false) + "}}";
        out += text.empty() ? " --> " : " -->|" + detail::as_label(text, false) + "| ";
        out += node_id(edge.to) + "\n";
    }
    return out;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
