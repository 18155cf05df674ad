// Panels that show what is playing.
#pragma once

#include <ez/graph/animator.hpp>
#include <ez/timeline/view.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Shows every live sequence in the current window, with a playhead to drag, pause, kill and slow motion.
void inspect(scheduler& owner);

/// Shows an animator's graph in the current window, with live weights, its route and its variables.
/// A click on a state goes there.
void inspect(animator& actor);

/// Edits an easing in the current window. Gives whether it changed.
bool edit(const char* label, easing& curve);

}}  // namespace ez
