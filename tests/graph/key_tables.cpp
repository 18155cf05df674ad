// The tables of the graph format agree with the structs that hold their keys.
#include <ez/detail/graph/format.hpp>

#include "support.hpp"

namespace {

/// The editor shows a row's default, and the loader leaves that of the struct.
template <class T>
int compare_defaults(std::span<const ez::detail::field> table) {
    const T fresh{};
    int compared = 0;
    for (const ez::detail::field& row : table) {
        const ez::params held = row.write != nullptr ? row.write(&fresh) : ez::params{};
        const bool is_flag = held.kind() == ez::params::type::flag;
        if (!is_flag && held.kind() != ez::params::type::number) continue;
        INFO(row.key);
        CHECK(row.usual == (is_flag ? static_cast<double>(held.as_flag()) : held.as_number()));
        ++compared;
    }
    return compared;
}

}  // namespace

TEST_CASE("each key has the same default in its table and in its struct") {
    namespace keys = ez::detail::keys;
    CHECK(compare_defaults<ez::graph_document::transition_entry>(keys::transition) > 0);
    CHECK(compare_defaults<ez::graph_document::state_entry>(keys::state) > 0);
    CHECK(compare_defaults<ez::graph_document::layer_entry>(keys::layer) > 0);
    CHECK(compare_defaults<ez::graph_document::trigger_entry>(keys::trigger) > 0);
}
