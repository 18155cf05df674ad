// Finds likely mistakes in a graph.
#pragma once

#include <ez/core/result.hpp>
#include <ez/graph/graph.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// What is legal in a graph but surely a mistake, each with its path in the JSON form and its cure.
/// Beside a macro of this name, as in Unreal, call it as `(ez::check)(graph)`.
[[nodiscard]] std::vector<error>(check)(const graph& checked);

}  // namespace ez::inline EZ_DETAIL_VERSION
