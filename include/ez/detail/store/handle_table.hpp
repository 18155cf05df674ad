// Items by slot and generation, so that an old handle never reaches a new one.
#pragma once

#include <ez/detail/store/buffer.hpp>
#include <ez/detail/store/handle.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Puts a cell up for reuse, or with null, takes one.
EZ_DETAIL_COLD inline scheduler_cell* exchange_cell(scheduler_cell* spare) {
    static counter busy{0};
    // The second list is of those that have too few generations left to be used again.
    static scheduler_cell* unused[2] = {};
    while (busy.exchange(1) != 0) {
    }
    scheduler_cell* taken = spare == nullptr ? unused[0] : nullptr;
    if (spare != nullptr) spare->next_free = std::exchange(unused[spare->first() >> 31U], spare);
    else if (taken != nullptr) unused[0] = taken->next_free;
    busy.exchange(0);
    return taken == nullptr && spare == nullptr ? new scheduler_cell : taken;
}

template <std::derived_from<slot_header> Item>
class handle_table {
public:
    handle_table(pool& memory, scheduler_state* world)
        : memory_(&memory), blocks_(memory), home_(exchange_cell(nullptr)), newest_(home_->first()) {
        home_->world = world;
    }
    handle_table(const handle_table&) = delete;
    handle_table& operator=(const handle_table&) = delete;
    ~handle_table() {
        home_->world = nullptr;
        home_->first_generation.exchange(static_cast<std::ptrdiff_t>(++newest_));
        exchange_cell(home_);
    }

    /// A handle that finds the scheduler alone.
    [[nodiscard]] handle reference() const noexcept { return {home_, no_slot, home_->first()}; }
    [[nodiscard]] EZ_DETAIL_INLINE handle handle_of(const Item& item) const noexcept {
        return {home_, item.slot, item.generation};
    }

    [[nodiscard]] EZ_DETAIL_INLINE Item* at(std::uint32_t slot) const noexcept {
        block* b = slot / block_size < blocks_.size() ? blocks_[slot / block_size] : nullptr;
        return b != nullptr ? &b->items[slot % block_size] : nullptr;
    }

    [[nodiscard]] EZ_DETAIL_INLINE Item* find(const handle& h) const noexcept {
        Item* item = at(h.slot);
        return item != nullptr && item->generation == h.generation ? item : nullptr;
    }

    /// Whether an item that is over completed. Once its slot has forgotten, it did not.
    [[nodiscard]] bool completed(const handle& h) const noexcept {
        const Item* item = at(h.slot);
        const std::uint32_t age = item != nullptr ? item->generation - h.generation - 1 : 99;
        return age < 6 && ((item->history >> age) & 1U) != 0;
    }

    /// A free item, as its last use left it.
    EZ_DETAIL_INLINE Item& acquire() {
        if (free_ == no_slot) add_block();
        Item& item = blocks_[free_ / block_size]->items[free_ % block_size];
        free_ = item.position;
        return item;
    }

    /// Makes the item's handles dead. Its memory stays until `release`.
    EZ_DETAIL_INLINE void invalidate(Item& item, bool has_completed) noexcept {
        item.history = ((std::uint32_t{item.history} << 1U) | (has_completed ? 1U : 0U)) & 63U;
        if (++item.generation == ~0U) item.generation = home_->first();
        newest_ = max_of(newest_, item.generation);
    }

    EZ_DETAIL_INLINE void release(Item& item) noexcept {
        item.position = std::exchange(free_, std::uint32_t{item.slot});
    }

    /// Frees the blocks with no item that `is_in_use`. No dead one may be waiting for `release`.
    void shrink() {
        free_ = no_slot;
        for (std::size_t i = blocks_.size(); i > 0; --i) {
            block*& b = blocks_[i - 1];
            if (b == nullptr) continue;
            bool used = false;
            for (const Item& item : b->items) used = used || item.is_in_use();
            if (used) release_idle(*b);
            else memory_->destroy(std::exchange(b, nullptr));
        }
        while (!blocks_.empty() && blocks_.back() == nullptr) blocks_.pop();
        first_gap_ = 0;
        blocks_.shrink();
    }

private:
    static constexpr std::uint32_t block_size = 16;

    struct block {
        Item items[block_size];
    };

    void release_idle(block& b) noexcept {
        for (std::uint32_t i = block_size; i > 0; --i) {
            if (!b.items[i - 1].is_in_use()) release(b.items[i - 1]);
        }
    }

    EZ_DETAIL_COLD void add_block() {
        while (first_gap_ < blocks_.size() && blocks_[first_gap_] != nullptr) ++first_gap_;
        if (first_gap_ == blocks_.size()) blocks_.push(nullptr);
        block& b = *(blocks_[first_gap_] = memory_->make<block>());
        for (std::uint32_t i = 0; i < block_size; ++i) {
            b.items[i].slot = (first_gap_ * block_size + i) & 0x3ffffffU;
            b.items[i].generation = newest_;
        }
        release_idle(b);
    }

    pool* memory_;
    buffer<block*> blocks_;
    scheduler_cell* home_;
    std::uint32_t newest_;
    std::uint32_t free_ = no_slot;
    std::uint32_t first_gap_ = 0;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
