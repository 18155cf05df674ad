// A checked graph, as animators share it.
#pragma once

#include <ez/detail/graph/fwd.hpp>
#include <ez/graph/document.hpp>
#include <memory>

namespace ez::inline EZ_DETAIL_VERSION {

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

}  // namespace ez::inline EZ_DETAIL_VERSION
