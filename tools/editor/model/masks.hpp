// A layer's mask, seen as the bones of a skeleton that it lets through.
#pragma once

#include "session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Whether the mask names any value of a node. An empty one names none, though it lets all through.
bool has_bone(const json& mask, const scene_node& node);

/// Puts a node in the mask at `where` or takes it out, with all below it unless it is `alone`. What else the mask lets
/// through stays, even if a pattern must be spelled out for that.
void set_bone(session& edited, const json_path& where, std::size_t node, bool is_in, bool alone);

}}}}  // namespace ez::detail::ui
