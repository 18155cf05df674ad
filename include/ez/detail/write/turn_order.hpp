// Turns do not commute, so the `by` steps on one quaternion are applied in the order in which they started.
#pragma once

#include <ez/detail/write/offset_channel.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A user of a quaternion's channel, whose ring has the open ones in order. One that ends before an older one cannot
/// join the base yet, and waits in that one's `after`. So the result needs no step's value at another's instant.
struct turn_user : channel_user {
    axis_angle own{};
    axis_angle after{};
    axis_angle after_at_end{};  ///< What `after` was when it last ended.
    const void* ledger = nullptr;
    std::uint32_t rank = 0;
    bool open = false;
    bool waited = false;       ///< It last ended before an older one.
    bool after_is_own = true;  ///< All of `after` is from steps with its ledger.

    template <callable<turn_user&> F>
    static void each_open(const ring& users, F fn) {
        for (ring* link = users.next; link != &users; link = link->next) {
            if (static_cast<turn_user*>(link)->open) fn(*static_cast<turn_user*>(link));
        }
    }

    /// `first` and then `second`. A lone turn is left as it is, so that it stays exact.
    static axis_angle chained(const axis_angle& first, const axis_angle& second) noexcept {
        if (first == axis_angle{} || second == axis_angle{}) return first == axis_angle{} ? second : first;
        return (rotation::of_turn(second) * rotation::of_turn(first)).shortest_turn();
    }

    static axis_angle product(const ring& users) noexcept {
        axis_angle all{};
        each_open(users, [&](const turn_user& one) { all = chained(chained(all, one.own), one.after); });
        return all;
    }

    /// The open one before it, or null.
    [[nodiscard]] turn_user* older(const ring& users) const noexcept {
        turn_user* found = nullptr;
        each_open(users, [&](turn_user& one) { found = one.rank < rank ? &one : found; });
        return found;
    }

    /// Going forwards it is the newest, and going backwards it takes the place that it had.
    void start(ring& users, const void* its_ledger, bool forward) noexcept {
        unlink();
        ring* younger = &users;
        if (forward) rank = 1, after_is_own = true;
        each_open(users, [&](turn_user& one) {
            if (forward) rank = max_of(rank, one.rank + 1);
            else if (one.rank > rank && younger == &users) younger = &one;
        });
        younger->push_back(*this);
        ledger = its_ledger;
        open = true;
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
