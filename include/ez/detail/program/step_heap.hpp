// Steps by their next event: a pairing heap through their own links, so that it never allocates.
#pragma once

#include <ez/detail/program/step.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// The order of events at one time. Going backwards is the mirror image of going forwards.
enum event_rank : std::uint8_t {
    rank_first,        ///< Going forwards out of a step that took time.
    rank_in_order,     ///< By the order in which the steps were added.
    rank_last,         ///< Going backwards into a step that takes time.
    rank_next_update,  ///< The next pass of a loop that takes no time.
};

struct event_key {
    ticks time;
    std::uint8_t rank;
};

/// Of going into a step that the playhead is not in.
EZ_DETAIL_INLINE event_key entry_key(const step& s, bool forward) noexcept {
    if (forward || s.is_instant()) return {s.start, rank_in_order};
    return {s.end(), s.length > 0 && !s.is_group() ? rank_last : rank_in_order};
}

/// Of the next event of a step that the playhead is in.
EZ_DETAIL_INLINE event_key active_key(const step& s, bool forward) noexcept {
    if (s.is_group()) return {static_cast<const group&>(s).due, static_cast<const group&>(s).due_rank};
    if (!forward) return {s.start, rank_in_order};
    return {s.end(), s.length > 0 ? rank_first : rank_in_order};
}

EZ_DETAIL_INLINE bool comes_first(event_key a, const step& of_a, event_key b, const step& of_b, bool forward) noexcept {
    if (a.time != b.time) return (a.time < b.time) == forward;
    if (a.rank != b.rank) return a.rank < b.rank;
    return of_a.added_before(of_b) == forward;
}

/// The operations on a track's heap of active steps, or on that of waiting ones.
template <bool Active>
struct step_heap {
    EZ_DETAIL_INLINE static void push(step*& top, step& s, bool forward) noexcept {
        s.sibling = s.child = nullptr;
        top = top == nullptr ? &s : meld_two(*top, s, forward);
    }

    EZ_DETAIL_INLINE static void pop(step*& top, bool forward) noexcept {
        step* rest = top->child;
        top = rest == nullptr || rest->sibling == nullptr ? rest : meld_all(rest, forward);
    }

private:
    EZ_DETAIL_INLINE static event_key key(const step& s, bool forward) noexcept {
        return Active ? active_key(s, forward) : entry_key(s, forward);
    }

    EZ_DETAIL_INLINE static step* meld(step& a, step& b, bool forward) noexcept {
        const bool keeps = comes_first(key(a, forward), a, key(b, forward), b, forward);
        step& upper = keeps ? a : b;
        step& lower = keeps ? b : a;
        lower.sibling = std::exchange(upper.child, &lower);
        upper.sibling = nullptr;
        return &upper;
    }

    EZ_DETAIL_NOINLINE static step* meld_two(step& a, step& b, bool forward) noexcept { return meld(a, b, forward); }

    /// In pairs from the first, and then the pairs from the last.
    EZ_DETAIL_NOINLINE static step* meld_all(step* list, bool forward) noexcept {
        step* pairs = nullptr;
        while (list != nullptr) {
            step* one = std::exchange(list, list->sibling);
            if (list != nullptr) one = meld(*one, *std::exchange(list, list->sibling), forward);
            one->sibling = std::exchange(pairs, one);
        }
        step* top = std::exchange(pairs, pairs->sibling);
        while (pairs != nullptr) top = meld(*top, *std::exchange(pairs, pairs->sibling), forward);
        return top;
    }
};

using active_heap = step_heap<true>;
using waiting_heap = step_heap<false>;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
