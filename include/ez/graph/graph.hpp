// A checked graph, as animators share it: making one, finding its likely mistakes, and drawing it.
#pragma once

#include <ez/core/result.hpp>
#include <ez/detail/graph/fwd.hpp>
#include <ez/graph/controller.hpp>
#include <ez/graph/document.hpp>
#include <memory>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

/// An immutable definition of states and transitions, made by `make_graph` or `load_graph`. It is cheap
/// to copy, and the animators that share it keep it alive.
class graph {
public:
    /// A graph with no states.
    graph();
    /// For the library's own use.
    explicit graph(std::shared_ptr<const detail::graph_data> data) noexcept;
    /// A move is a copy, so that no graph is ever unusable.
    graph(const graph& other) noexcept;
    /// Shares the definition of `other`.
    graph& operator=(const graph& other) noexcept;
    /// The definition goes with the last graph or animator that shares it.
    ~graph();

    /// What it was made from, to read or to copy and edit.
    [[nodiscard]] const graph_document& document() const noexcept;
    /// Whether both have the same document.
    friend bool operator==(const graph& a, const graph& b) { return a.equals(b); }
    /// For the library's own use.
    friend const detail::graph_data& detail_data(const graph& self) noexcept { return *self.data_; }

private:
    [[nodiscard]] bool equals(const graph& other) const;

    std::shared_ptr<const detail::graph_data> data_;
};

// From a document to a graph that can be played.

/// Checks everything in a document, and makes a graph of it. `types` need not outlive the call.
result<graph> make_graph(graph_document source, const controllers& types = {});

// Finds likely mistakes in a graph.

/// What is legal in a graph but surely a mistake, each with its path in the JSON form and its cure.
/// Beside a macro of this name, as in Unreal, call it as `(ez::check)(graph)`.
[[nodiscard]] std::vector<error>(check)(const graph& checked);

// Pictures of a graph, as text for Graphviz and Mermaid.

/// The graph in the DOT language of Graphviz.
[[nodiscard]] std::string to_dot(const graph& drawn);

/// The graph as a Mermaid flowchart.
[[nodiscard]] std::string to_mermaid(const graph& drawn);

}}  // namespace ez
EZ_DETAIL_END_EXACT
