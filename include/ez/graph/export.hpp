// Pictures of a graph, as text for Graphviz and Mermaid.
#pragma once

#include <ez/graph/graph.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// The graph in the DOT language of Graphviz.
[[nodiscard]] std::string to_dot(const graph& drawn);

/// The graph as a Mermaid flowchart.
[[nodiscard]] std::string to_mermaid(const graph& drawn);

}  // namespace ez::inline EZ_DETAIL_VERSION
