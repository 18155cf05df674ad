// A range of bytes, and one that is filed in the table of addresses.
#pragma once

#include <ez/core/number.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct byte_range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    [[nodiscard]] EZ_DETAIL_INLINE bool overlaps(byte_range other) const noexcept {
        return begin < other.end && other.begin < end;
    }
    [[nodiscard]] bool contains(byte_range other) const noexcept { return begin <= other.begin && other.end <= end; }
};

/// A node of the table. It carries its own link, so that the table allocates only its buckets.
struct address_entry {
    address_entry(std::uint64_t first, std::size_t bytes, bool of_channel) noexcept
        : address(first), size(static_cast<std::uint32_t>(bytes) & 0x3fffffU), is_channel(of_channel), batch(0) {}

    [[nodiscard]] EZ_DETAIL_INLINE byte_range range() const noexcept { return {address, address + size}; }

    address_entry* chained = nullptr;
    std::uint64_t address;
    std::uint32_t size : 22;
    std::uint32_t is_channel : 1;  ///< Else it is a step that writes the bytes.
    std::uint32_t batch : 9;       ///< For the step's own use.
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
