// A picker for an easing, with a plot, and handles for a Bezier curve.
#pragma once

#include <ez/easing/easing.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION {

/// Edits an easing in the current window. Gives whether it changed.
bool edit(const char* label, easing& curve);

}}  // namespace ez
