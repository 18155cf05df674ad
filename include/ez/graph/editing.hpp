// Following and changing the names in a document, which need not be free of faults.
#pragma once

#include <ez/graph/document.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

/// A transition's ends, as places in `graph_document::states`.
struct graph_link {
    /// An end that is "*" or names no state.
    static constexpr std::size_t none = ~std::size_t{0};

    std::size_t from = none;  ///< Its source.
    std::size_t to = none;    ///< Its target.
};

/// The ends of each of a document's transitions.
[[nodiscard]] std::vector<graph_link> links_of(const graph_document& source);

/// The links from the `also_from` of all its transitions.
[[nodiscard]] std::vector<graph_link> further_links_of(const graph_document& source);

/// Gives a state another name within its group, and keeps all that refers to it or its contents.
/// Gives false, and changes nothing, if there is no such state or the name is taken or not allowed.
bool rename_state(graph_document& source, std::string_view state, std::string_view own_name);

/// Removes a state, its contents and their transitions.
void remove_state(graph_document& source, std::string_view state);

}  // namespace ez::inline EZ_DETAIL_VERSION
