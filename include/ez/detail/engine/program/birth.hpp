// When in an update a sequence starts.
#pragma once

#include <ez/detail/core/time.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

inline constexpr std::uint32_t no_family = ~0U;

/// How a sequence came to be spawned within an update.
struct birth {
    ticks when = 0;
    std::uint32_t family = no_family;  ///< A sequence and its follow-ups share one count of steps.
    std::uint32_t clock = 0;           ///< The one that showed `when`.
    std::uint8_t generations = 0;      ///< How many parents in a row took no time to get here.
    bool follows = false;              ///< It gets the rest of the update.
};

/// For a sequence that was there before the update.
inline constexpr birth no_birth{};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
