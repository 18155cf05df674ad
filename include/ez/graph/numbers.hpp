// A value as data gives it.
#pragma once

#include <array>
#include <cstddef>
#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// One to four numbers, in the order x, y, z, w or r, g, b, a.
struct numbers {
    std::array<double, 4> part{};
    std::size_t count = 0;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
