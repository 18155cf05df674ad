// Ranges of bytes, found by any range that overlaps them.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/engine/store/keys.hpp>
#include <ez/detail/engine/store/pool.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Memory is cut into cells of 16 bytes for small entries, of 256 for larger ones, and so on. An entry
/// is filed under the cell that it begins in, so a search for a small value reads one bucket or two.
class address_table {
public:
    explicit address_table(pool& memory) noexcept : memory_(&memory) {}
    address_table(const address_table&) = delete;
    address_table& operator=(const address_table&) = delete;

    /// Calls `fn` for each entry that overlaps `range`. It must not change the table. Those of a size come by falling
    /// address, so that their order does not depend on where the edges of cells lie.
    template <callable<address_entry&> F>
    void each_over(byte_range range, F fn) const {
        each_at_level(0, range, fn);
        if (large_count_ > 0) each_large(range, fn);
    }

    /// An entry of up to 16 bytes that has this very range, or null.
    [[nodiscard]] address_entry* find(byte_range range) const noexcept {
        address_entry* entry = bucket(range.begin >> shift_of(0));
        while (entry != nullptr && (entry->address != range.begin || entry->size != range.end - range.begin))
            entry = entry->chained;
        return entry;
    }

    void make_room() {
        if (3 * used_buckets_ > 2 * mask_) rehash(max_of<std::size_t>(2 * (mask_ + 1), fewest));
    }

    /// Without `make_room` it still works, only slower.
    void insert(address_entry& entry) noexcept {
        if (EZ_DETAIL_LIKELY(entry.size <= 16)) return insert_at(entry, 0);
        ++large_count_;
        large_levels_ |= 1U << level_of(entry);
        insert_at(entry, level_of(entry));
    }

    void erase(address_entry& entry) noexcept {
        const unsigned level = EZ_DETAIL_LIKELY(entry.size <= 16) ? 0 : level_of(entry);
        address_entry*& head = bucket(entry.address >> shift_of(level));
        address_entry** at = &head;
        while (*at != &entry) at = &(*at)->chained;
        *at = entry.chained;
        used_buckets_ -= head == nullptr ? 1 : 0;
        if (level > 0 && --large_count_ == 0) large_levels_ = 0;
    }

    void reserve(std::size_t count) {
        if (2 * count > mask_ + 1) rehash(std::bit_ceil(2 * count));
    }

    void shrink() {
        if (mask_ >= fewest && used_buckets_ < mask_ / 8) rehash(std::bit_ceil(max_of(4 * used_buckets_, fewest)));
    }

private:
    static constexpr std::size_t fewest = 64;

    static constexpr unsigned shift_of(unsigned level) noexcept { return 4 + 4 * level; }

    static unsigned level_of(const address_entry& entry) noexcept {
        return entry.size <= 16 ? 0 : static_cast<unsigned>(std::bit_width((entry.size - 1U) >> 4U) + 3) / 4;
    }

    /// The cells of one cache line share a line of buckets, since the values of one object are used together.
    [[nodiscard]] address_entry*& bucket(std::uint64_t cell) const noexcept {
        return buckets_[static_cast<std::size_t>(((((cell >> 3U) * 0x9e3779b97f4a7c15ULL) >> 32U) ^ cell) & mask_)];
    }

    void insert_at(address_entry& entry, unsigned level) noexcept {
        const std::uint64_t cell_end = (entry.address | ((std::uint64_t{1} << shift_of(level)) - 1)) + 1;
        if (entry.range().end > cell_end + overhang_[level]) overhang_[level] = entry.range().end - cell_end;
        link(entry, level);
    }

    void link(address_entry& entry, unsigned level) noexcept {
        address_entry*& head = bucket(entry.address >> shift_of(level));
        used_buckets_ += head == nullptr ? 1 : 0;
        address_entry** at = &head;
        while (*at != nullptr && (*at)->address > entry.address) at = &(*at)->chained;
        entry.chained = std::exchange(*at, &entry);
    }

    template <callable<address_entry&> F>
    void each_at_level(unsigned level, byte_range range, F& fn) const {
        const unsigned shift = shift_of(level);
        const std::uint64_t lowest = (range.begin - overhang_[level]) >> shift;
        std::uint64_t cell = (range.end - 1) >> shift;
        do {
            for (address_entry* entry = bucket(cell); entry != nullptr; entry = entry->chained) {
                // Others may share the bucket, and would be found twice.
                if (entry->address >> shift == cell && entry->range().overlaps(range) &&
                    (level == 0 ? entry->size <= 16 : level_of(*entry) == level))
                    fn(*entry);
            }
        } while (cell-- > lowest);
    }

    EZ_DETAIL_NOINLINE void each_large(byte_range range, function_ref<address_entry&> fn) const {
        for (unsigned level = 1; large_levels_ >> level != 0; ++level) {
            if (((large_levels_ >> level) & 1U) != 0) each_at_level(level, range, fn);
        }
    }

    EZ_DETAIL_COLD void rehash(std::size_t capacity) {
        address_entry** old =
            std::exchange(buckets_, static_cast<address_entry**>(memory_->allocate(capacity * sizeof(void*))));
        const std::size_t old_mask = std::exchange(mask_, capacity - 1);
        used_buckets_ = 0;
        for (std::size_t i = 0; i < capacity; ++i) buckets_[i] = nullptr;
        for (std::size_t i = 0; i <= old_mask; ++i) {
            while (address_entry* entry = old[i]) {
                old[i] = entry->chained;
                link(*entry, level_of(*entry));
            }
        }
        if (old_mask > 0) memory_->deallocate(static_cast<void*>(old), (old_mask + 1) * sizeof(void*));
    }

    address_entry* first_bucket_ = nullptr;
    address_entry** buckets_ = &first_bucket_;
    std::size_t mask_ = 0;
    std::size_t used_buckets_ = 0;
    std::uint32_t large_count_ = 0;
    std::uint32_t large_levels_ = 0;
    std::uint64_t overhang_[8] = {};  ///< For each level, the furthest that an entry has reached past its cell.
    pool* memory_;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
