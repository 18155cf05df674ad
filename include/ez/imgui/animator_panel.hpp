// A running animator: its weights, its route and its variables.
#pragma once

#include <ez/graph/animator.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Shows an animator's graph in the current window, with live weights, its route and its variables.
/// A click on a state goes there.
void inspect(animator& actor);

}}  // namespace ez
