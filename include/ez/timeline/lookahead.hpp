// Fetches what the walk of the roster is about to read, once that is too much for the cache.
#pragma once

#include <ez/timeline/steps/lambda.hpp>

namespace ez::detail {

/// Runs some turns ahead of the walk. A turn follows a chain of pointers, so each link is fetched a few
/// turns after the one that leads to it. It changes nothing, so it may guess wrong.
class lookahead {
public:
    static constexpr std::uint32_t fewest_sequences = 2048;

    explicit lookahead(roster& order) noexcept : order_(&order), wanted_(order.end() >= fewest_sequences) {}

    EZ_DETAIL_INLINE void before_turn() noexcept {
        if (!wanted_) return;
        do advance();
        while (count_ < depth);
    }

    /// Fetches the runners' tables and closures, which pays only in a very large roster.
    EZ_DETAIL_INLINE void before_page(std::size_t index) const noexcept {
        if (order_->end() < fewest_for_runners || order_->page_after(index, 3) == nullptr) return;
        fetch(order_->page_after(index, 3), 1);
        const roster_page& later = *order_->page_after(index, 2);
        if (later.running != 0) fetch(later.runners, sizeof(runner_table) / 64);
        const roster_page& next = *order_->page_after(index, 1);
        for (std::uint64_t rest = next.running; rest != 0; rest &= rest - 1)
            fetch(next.runners->who[lowest_bit(rest)], 1);
    }

private:
    static constexpr std::uint32_t fewest_for_runners = 65'536;
    static constexpr std::size_t depth = 8;
    static constexpr std::size_t stage_gap = 3;

    /// Works on the address alone, since it may be null or point at something smaller.
    EZ_DETAIL_INLINE static void fetch(const void* address, std::size_t lines) noexcept {
        for (std::size_t line = 0; line < lines; ++line)
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            EZ_DETAIL_PREFETCH(reinterpret_cast<const void*>(key_of(address) + line * 64));
    }

    /// The sequence that was found this many stages ago, or null. It may have died since.
    [[nodiscard]] EZ_DETAIL_INLINE const record* at_stage(std::size_t stage) const noexcept {
        return coming_[(count_ - stage * stage_gap) % depth];
    }

    EZ_DETAIL_INLINE void advance() noexcept {
        while (polled_ == 0 && open_next_page()) {
        }
        const record* found = polled_ != 0 ? page_->owner[lowest_bit(polled_)] : nullptr;
        polled_ &= polled_ - 1;
        coming_[++count_ % depth] = found;
        fetch(found, 1);
        if (const record* r = at_stage(1)) {
            fetch(r->first, 1);
            fetch(r->cursor, 1);
            if (r->links != nullptr) fetch(r->links, 3);
        }
        if (const record* r = at_stage(2); r != nullptr && r->live && r->cursor != nullptr) {
            fetch(r->cursor->next, 2);
            if (r->first->kind == step_kind::lambda) fetch(static_cast<const lambda_step*>(r->first)->tween, 1);
            else fetch(r->first + 1, 1);
        }
    }

    EZ_DETAIL_NOINLINE bool open_next_page() noexcept {
        const std::int64_t index = order_->next_awake_page(next_page_);
        if (index < 0) return false;
        next_page_ = static_cast<std::size_t>(index) + 1;
        page_ = order_->page_after(next_page_ - 1, 0);
        polled_ = page_->polled;
        return true;
    }

    roster* order_;
    const roster_page* page_ = nullptr;
    std::uint64_t polled_ = 0;
    std::size_t next_page_ = 0;
    std::size_t count_ = 0;
    const record* coming_[depth] = {};
    bool wanted_;
};

}  // namespace ez::detail
