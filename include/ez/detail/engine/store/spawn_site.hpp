// The file and line of a spawn.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// It has the same layout with `NDEBUG`, where only the default argument differs.
struct spawn_site {
    const char* file = nullptr;
    std::uint32_t line = 0;

    static constexpr spawn_site of_caller(const char* name = __builtin_FILE(),
                                          std::uint32_t number = __builtin_LINE()) noexcept {
        return {name, number};
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail

#if defined(NDEBUG)
#define EZ_DETAIL_CALLER \
    ::ez::detail::spawn_site {}
#else
#define EZ_DETAIL_CALLER ::ez::detail::spawn_site::of_caller()
#endif
