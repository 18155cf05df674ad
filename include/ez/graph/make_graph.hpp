// From a document to a graph that can be played.
#pragma once

#include <ez/core/result.hpp>
#include <ez/graph/controller.hpp>
#include <ez/graph/graph.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// Checks everything in a document, and makes a graph of it. `types` need not outlive the call.
result<graph> make_graph(graph_document source, const controllers& types = {});

}  // namespace ez::inline EZ_DETAIL_VERSION
