// The base of the nodes of several types that share a `hash_chain`.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Data that few steps need, filed under a key of their choosing.
struct keyed_node {
    keyed_node* chained = nullptr;
    std::uint64_t filed_as = 0;

    [[nodiscard]] std::uint64_t key() const noexcept { return filed_as; }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
