// A range of bytes, and one that is filed in the table of addresses.
#pragma once

#include <ez/detail/core/number.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct byte_range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    [[nodiscard]] bool overlaps(byte_range other) const noexcept { return begin < other.end && other.begin < end; }
    [[nodiscard]] bool contains(byte_range other) const noexcept { return begin <= other.begin && other.end <= end; }
    /// The bytes that both have, if they overlap.
    [[nodiscard]] byte_range operator&(byte_range other) const noexcept {
        return {max_of(begin, other.begin), min_of(end, other.end)};
    }
    friend bool operator==(byte_range, byte_range) noexcept = default;
};

/// A node of the table. It carries its own link, so that the table allocates only its buckets.
struct address_entry {
    [[nodiscard]] byte_range range() const noexcept { return {address, address + size}; }

    void set_range(byte_range bytes) noexcept {
        address = bytes.begin;
        size = static_cast<std::uint32_t>(bytes.end - bytes.begin);
    }

    address_entry* chained = nullptr;
    std::uint64_t address = 0;
    std::uint32_t size = 0;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
