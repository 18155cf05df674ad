// A layer's mask as a tree of bones to tick.
#pragma once

#include "../model/session.hpp"

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail { namespace ui {

/// Of the imported skeleton.
void show_bone_tree(session& edited, const json_path& mask);

}}}}  // namespace ez::detail::ui
