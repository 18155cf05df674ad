// Copying between values that share only some of their bytes.
#pragma once

#include <ez/detail/engine/values/cells.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A value, or a copy of it, as the bytes of a range of addresses.
struct window {
    [[nodiscard]] byte_range range() const noexcept { return {address, address + type->extent}; }
    [[nodiscard]] void* at(std::uint64_t where) const noexcept { return static_cast<char*>(bytes) + (where - address); }

    /// Copies a stretch of another value into it.
    EZ_DETAIL_NOINLINE void take(const window& other, byte_range part) const {
        if (type->mark == other.type->mark && part == range() && part == other.range()) put(*type, bytes, other.bytes);
        else if (type->plain && other.type->plain)
            copy_bytes(at(part.begin), other.at(part.begin), static_cast<std::size_t>(part.end - part.begin));
    }

    /// The same for all that it shares with one that it overlaps.
    void take(const window& other) const { take(other, range() & other.range()); }

    /// Only for plain values.
    [[nodiscard]] bool equals(const window& other, byte_range part) const noexcept {
        return same_bytes(at(part.begin), other.at(part.begin), static_cast<std::size_t>(part.end - part.begin));
    }

    std::uint64_t address;
    void* bytes;
    const value_type* type;
};

[[nodiscard]] inline window window_of(const motion_state& m, void* bytes) noexcept {
    return {m.address, bytes, &m.type()};
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
