// Which clocks the sequences of one page follow, apart from the scheduler's own.
#pragma once

#include <ez/detail/core/time.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct clock_lanes {
    std::uint64_t lanes;
    ticks earliest;  ///< None of them wakes before this.
    std::uint32_t clock;
};

class clock_table {
public:
    [[nodiscard]] clock_lanes* begin() noexcept { return all_; }
    [[nodiscard]] clock_lanes* end() noexcept { return all_ + size_; }

    /// The entry that has this bit.
    [[nodiscard]] clock_lanes& of_lane(std::uint64_t lane) noexcept {
        clock_lanes* entry = all_;
        while ((entry->lanes & lane) == 0) ++entry;
        return *entry;
    }

    /// The next update works out when the lane wakes.
    void add(std::uint64_t lane, std::uint32_t clock) noexcept {
        clock_lanes* entry = all_;
        while (entry != end() && entry->clock != clock) ++entry;
        if (entry == end()) all_[size_++] = {0, 0, clock};
        entry->lanes |= lane;
        entry->earliest = 0;
    }

    void remove(std::uint64_t lane) noexcept {
        clock_lanes& entry = of_lane(lane);
        if ((entry.lanes &= ~lane) == 0) entry = all_[--size_];
    }

    void clear() noexcept { size_ = 0; }

private:
    std::uint32_t size_ = 0;
    clock_lanes all_[64];
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
