// Items by slot and generation, so that an old handle never reaches a new one.
#pragma once

#include <ez/detail/engine/store/buffer.hpp>
#include <ez/detail/engine/store/handle.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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
        : memory_(&memory), items_(memory), home_(exchange_cell(nullptr)), newest_(home_->first()) {
        home_->world = world;
    }
    handle_table(const handle_table&) = delete;
    handle_table& operator=(const handle_table&) = delete;

    ~handle_table() {
        note_generations();
        home_->world = nullptr;
        home_->first_generation.exchange(static_cast<std::ptrdiff_t>(++newest_));
        exchange_cell(home_);
    }

    /// A handle that finds the scheduler alone.
    [[nodiscard]] handle reference() const noexcept { return {home_, no_slot, home_->first()}; }
    [[nodiscard]] handle handle_of(const Item& item) const noexcept { return {home_, item.slot, item.generation}; }
    [[nodiscard]] Item* at(std::uint32_t slot) const noexcept { return slot < items_.size() ? items_[slot] : nullptr; }

    [[nodiscard]] Item* find(const handle& h) const noexcept {
        Item* item = at(h.slot);
        return item != nullptr && item->generation == h.generation ? item : nullptr;
    }

    /// Whether an item that is over completed. Once its slot has forgotten, it did not.
    [[nodiscard]] bool completed(const handle& h) const noexcept {
        const Item* item = at(h.slot);
        const std::uint32_t age = item != nullptr ? item->generation - h.generation - 1 : 99;
        return age < 6 && ((item->history >> age) & 1) != 0;
    }

    /// A free item, as its last use left it.
    Item& acquire() {
        if (free_ == nullptr) add_item();
        return static_cast<Item&>(*std::exchange(free_, free_->next_in_line));
    }

    /// Makes the item's handles dead. Its memory stays until `release`.
    void invalidate(Item& item, bool has_completed) noexcept {
        item.history = static_cast<std::uint8_t>(item.history * 2 + (has_completed ? 1 : 0));
        item.generation = max_of(item.generation + 1, floor_);
        if (item.generation == ~0U) start_over(item);
    }

    void release(Item& item) noexcept { item.next_in_line = std::exchange(free_, &item); }

    /// Calls `fn` for each item, in use or not.
    template <callable<Item&> F>
    void each(F fn) const {
        for (Item* item : items_) {
            if (item != nullptr) fn(*item);
        }
    }

    /// The latest generation that any handle may have.
    [[nodiscard]] std::uint32_t newest() noexcept {
        note_generations();
        return newest_;
    }

    /// For a table that has been put back as it once was. No handle that was given out since, up to `latest`, is given
    /// out again.
    void pass_over(std::uint32_t latest) noexcept {
        newest_ = min_of(latest, ~0U - 2) + 1;
        floor_ = latest < ~0U - 2 ? newest_ : 0;
        for (slot_header* item = free_; item != nullptr; item = item->next_in_line)
            item->generation = max_of(item->generation, floor_);
    }

    /// Frees the items that `release` has been given.
    EZ_DETAIL_COLD void shrink() {
        note_generations();
        while (free_ != nullptr) memory_->destroy(std::exchange(items_[acquire().slot], nullptr));
        while (!items_.empty() && items_.back() == nullptr) items_.pop();
        first_gap_ = 0;
        items_.shrink();
    }

private:
    EZ_DETAIL_COLD void start_over(Item& item) noexcept {
        newest_ = ~0U - 1;
        floor_ = 0;
        item.generation = home_->first();
    }

    /// Items that are made later start from the newest generation, so that they revive no handle.
    EZ_DETAIL_COLD void note_generations() noexcept {
        for (const Item* item : items_) newest_ = item != nullptr ? max_of(newest_, item->generation) : newest_;
    }

    EZ_DETAIL_NOINLINE void add_item() {
        while (first_gap_ < items_.size() && items_[first_gap_] != nullptr) ++first_gap_;
        if (first_gap_ == items_.size()) items_.push(nullptr);
        Item* made = memory_->make<Item>();
        made->slot = first_gap_;
        made->generation = newest_;
        items_[first_gap_] = made;
        release(*made);
    }

    pool* memory_;
    buffer<Item*> items_;
    scheduler_cell* home_;
    slot_header* free_ = nullptr;
    std::uint32_t newest_;
    std::uint32_t floor_ = 0;  ///< The least generation that an item may get next.
    std::uint32_t first_gap_ = 0;
};

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
