// The live sequences of a scheduler, and the timeline of the chosen one.
#pragma once

#include <ez/timeline/view.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Shows every live sequence in the current window, with a playhead to drag, pause, kill and slow motion.
void inspect(scheduler& owner);

}}  // namespace ez
