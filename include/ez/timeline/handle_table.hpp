// Records by slot and generation, so that an old handle never reaches a new sequence.
#pragma once

#include <ez/core/counter.hpp>
#include <ez/timeline/record.hpp>

namespace ez::detail {

/// What handles point to. It outlives its scheduler and goes to the next one, with generations that
/// no old handle has, so handles need no reference count.
struct anchor {
    stage* world = nullptr;
    anchor* next_free = nullptr;
    std::uint32_t first_generation = 0;
    std::uint32_t epoch = 0;  ///< Counts the schedulers that have used it.
};

/// Puts an anchor up for reuse, or with null, takes one.
EZ_DETAIL_COLD inline anchor* exchange_anchor(anchor* spare) {
    static counter busy{0};
    static anchor* unused = nullptr;
    while (busy.exchange(1) != 0) {
    }
    anchor* taken = spare == nullptr ? unused : nullptr;
    if (spare != nullptr) spare->next_free = std::exchange(unused, spare);
    else if (taken != nullptr) unused = taken->next_free;
    busy.exchange(0);
    return taken == nullptr && spare == nullptr ? new anchor : taken;
}

/// A scheduler that may be gone.
struct stage_ref {
    anchor* home = nullptr;
    std::uint32_t epoch = 0;

    [[nodiscard]] stage* get() const noexcept {
        return home != nullptr && home->epoch == epoch ? home->world : nullptr;
    }
};

struct handle {
    anchor* home = nullptr;
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend bool operator==(const handle&, const handle&) noexcept = default;
};

class handle_table {
public:
    handle_table(pool& memory, stage* world)
        : memory_(&memory), blocks_(memory), home_(exchange_anchor(nullptr)), newest_(home_->first_generation) {
        home_->world = world;
    }
    handle_table(const handle_table&) = delete;
    handle_table& operator=(const handle_table&) = delete;
    ~handle_table() {
        home_->world = nullptr;
        home_->first_generation = newest_ + 1;
        ++home_->epoch;
        exchange_anchor(home_);
    }

    [[nodiscard]] stage_ref reference() const noexcept { return {home_, home_->epoch}; }
    [[nodiscard]] EZ_DETAIL_INLINE handle handle_of(const record& r) const noexcept {
        return {home_, r.slot, r.generation};
    }

    [[nodiscard]] EZ_DETAIL_INLINE record* find(const handle& h) const noexcept {
        record* r = at(h.slot);
        return r != nullptr && r->generation == h.generation ? r : nullptr;
    }

    /// How a sequence that is over ended. It counts as killed once its slot has forgotten.
    [[nodiscard]] outcome outcome_of(const handle& h) const noexcept {
        const record* r = at(h.slot);
        const std::uint32_t age = r != nullptr ? r->generation - h.generation - 1 : 99;
        return age < 6 && ((r->history >> age) & 1U) != 0 ? outcome::completed : outcome::killed;
    }

    EZ_DETAIL_INLINE record& acquire() {
        if (free_ == none) add_block();
        record& r = blocks_[free_ / block_size]->records[free_ % block_size];
        free_ = r.position;
        static_cast<track&>(r) = {};
        static_cast<course&>(r) = {true};
        static_cast<standing&>(r) = {};
        r.time = 0;
        return r;
    }

    /// Makes the record's handles dead. Its memory stays until `release`.
    EZ_DETAIL_INLINE void invalidate(record& r) noexcept {
        r.live = false;
        r.history = ((std::uint32_t{r.history} << 1U) | (r.completed ? 1U : 0U)) & 63U;
        newest_ = greater(newest_, ++r.generation);
    }

    EZ_DETAIL_INLINE void release(record& r) noexcept { r.position = std::exchange(free_, std::uint32_t{r.slot}); }

    /// Frees the blocks with no live record. No dead one may be waiting for `release`.
    void shrink() {
        free_ = none;
        for (std::size_t i = blocks_.size(); i > 0; --i) {
            block*& b = blocks_[i - 1];
            if (b == nullptr) continue;
            bool used = false;
            for (const record& r : b->records) used = used || r.live;
            if (used) release_idle(*b);
            else memory_->destroy(std::exchange(b, nullptr));
        }
        while (!blocks_.empty() && blocks_.back() == nullptr) blocks_.pop();
        blocks_.shrink();
        first_gap_ = 0;
    }

private:
    static constexpr std::uint32_t block_size = 32;
    static constexpr std::uint32_t none = ~0U;

    struct block {
        record records[block_size];
    };

    [[nodiscard]] EZ_DETAIL_INLINE record* at(std::uint32_t slot) const noexcept {
        block* b = slot / block_size < blocks_.size() ? blocks_[slot / block_size] : nullptr;
        return b != nullptr ? &b->records[slot % block_size] : nullptr;
    }

    void release_idle(block& b) noexcept {
        for (std::uint32_t i = block_size; i > 0; --i) {
            if (!b.records[i - 1].live) release(b.records[i - 1]);
        }
    }

    EZ_DETAIL_COLD void add_block() {
        while (first_gap_ < blocks_.size() && blocks_[first_gap_] != nullptr) ++first_gap_;
        if (first_gap_ == blocks_.size()) blocks_.push(nullptr);
        block& b = *(blocks_[first_gap_] = memory_->make<block>());
        for (std::uint32_t i = 0; i < block_size; ++i) {
            b.records[i].slot = (first_gap_ * block_size + i) & 0x3ffffffU;
            b.records[i].generation = newest_;
        }
        release_idle(b);
    }

    pool* memory_;
    buffer<block*> blocks_;
    anchor* home_;
    std::uint32_t newest_;
    std::uint32_t free_ = none;
    std::uint32_t first_gap_ = 0;
};

}  // namespace ez::detail
