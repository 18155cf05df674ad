// What names a sequence or a scheduler, and stays safe to use after it.
#pragma once

#include <cstdint>
#include <ez/core/config.hpp>
#include <ez/detail/core/shared.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct scheduler_state;

/// What handles point to. It outlives its scheduler and goes to the next one, with generations that no
/// old handle has, so handles need no reference count. The next may belong to another thread, so an old
/// handle reads nothing but `first_generation`.
struct scheduler_cell {
    scheduler_state* world = nullptr;
    scheduler_cell* next_free = nullptr;
    counter first_generation{0};

    [[nodiscard]] std::uint32_t first() const noexcept { return static_cast<std::uint32_t>(first_generation.peek()); }
};

struct handle {
    scheduler_cell* home = nullptr;
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    /// Its scheduler, or null if that is gone.
    [[nodiscard]] scheduler_state* world() const noexcept {
        return home != nullptr && generation >= home->first() ? home->world : nullptr;
    }

    /// With a defaulted one, `std::find` of Microsoft's toolset 14.51 fails to compile under clang-cl.
    friend bool operator==(const handle& a, const handle& b) noexcept {
        return a.home == b.home && a.slot == b.slot && a.generation == b.generation;
    }
};

/// What the table keeps in each item.
struct slot_header {
    slot_header* next_in_line = nullptr;  ///< Among the free items, or those that wait to be freed.
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;
    std::uint8_t history = 0;  ///< A bit for each of its latest uses: whether that one completed.
};

inline constexpr std::uint32_t no_slot = ~0U;

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
