// The bodies of `graph`.
#pragma once

#include <ez/detail/graph/graph_data.hpp>
#include <ez/detail/graph/immortal.hpp>

namespace ez::inline EZ_DETAIL_VERSION {
namespace detail {

/// A graph of one state that does nothing.
inline const std::shared_ptr<const graph_data>& blank_graph() {
    static const immortal<std::shared_ptr<const graph_data>> blank{[] {
        auto made = std::make_shared<graph_data>();
        made->states.emplace_back().end = 1;
        made->state_names.add("");
        made->layers.emplace_back();
        return made;
    }()};
    return blank.value;
}

}  // namespace detail

EZ_DETAIL_BODY graph::graph() : data_(detail::blank_graph()) {}

EZ_DETAIL_BODY graph::graph(std::shared_ptr<const detail::graph_data> data) noexcept : data_(std::move(data)) {}

EZ_DETAIL_BODY graph::graph(const graph& other) noexcept = default;
EZ_DETAIL_BODY graph& graph::operator=(const graph& other) noexcept = default;
EZ_DETAIL_BODY graph::~graph() = default;

EZ_DETAIL_BODY const graph_document& graph::document() const noexcept { return data_->source; }

EZ_DETAIL_BODY bool graph::equals(const graph& other) const { return document() == other.document(); }

}  // namespace ez::inline EZ_DETAIL_VERSION
