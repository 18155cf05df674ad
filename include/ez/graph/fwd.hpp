// What the public headers of graphs name without defining.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION {

class animator;

namespace detail {

struct animator_core;
struct animator_extras;
struct clip_step;
struct edge_node;
struct graph_data;
struct pose_values;
struct state_node;

inline constexpr std::uint32_t no_index = ~0U;

}  // namespace detail
}  // namespace ez::inline EZ_DETAIL_VERSION
