// ez, and what it is measured against: Tweeny and the flat tweener.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ez/ez.hpp>
// After <cstdint>, which it needs and does not include.
#include <tweeny/tweeny.h>

#include "flat_writers.hpp"
#include "harness.hpp"

namespace bench {

inline std::uint16_t milliseconds(float seconds) { return static_cast<std::uint16_t>(std::lround(seconds * 1000)); }

/// Tweeny rounds its time down to a millisecond, which is up to 4 % of a short tween's way.
template <std::derived_from<contender> C>
entry enter_tweeny() {
    return enter<C>("Tweeny", 0.04F);
}

}  // namespace bench
