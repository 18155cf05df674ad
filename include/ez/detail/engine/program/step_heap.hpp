// Steps by their next event: a pairing heap through their own links, so that it never allocates.
#pragma once

#include <ez/detail/engine/program/time_map.hpp>
#include <ez/detail/engine/store/buffer.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A group is entered before the events of its steps, and left or turned after them.
[[nodiscard]] inline bool is_being_entered(const step& outer) noexcept {
    return outer.watched && outer.state != phase::active;
}

EZ_DETAIL_NOINLINE inline bool comes_first_in_tree(const step& a, const step& b) noexcept {
    const step* x = &a;
    const step* y = &b;
    climb_to_siblings(x, y);
    if (x != y) return x->added_before(*y) == x->parent->forward;
    return is_being_entered(*x) == (x == &a);
}

inline bool comes_first(const step& a, const step& b) noexcept {
    if (a.due != b.due) return a.due < b.due;
    if (a.rank != b.rank) return a.rank < b.rank;
    if (a.parent == b.parent) return a.added_before(b) == a.parent->forward;
    return a.parent == &b ? !is_being_entered(b) : comes_first_in_tree(a, b);
}

inline void put_under(step& upper, step& lower) noexcept { lower.sibling = std::exchange(upper.child, &lower); }

inline step* meld(step& a, step& b) noexcept {
    const bool keeps = comes_first(a, b);
    step& upper = keeps ? a : b;
    put_under(upper, keeps ? b : a);
    upper.sibling = nullptr;
    return &upper;
}

inline void push(step*& top, step& s) noexcept {
    s.sibling = s.child = nullptr;
    top = top == nullptr ? &s : meld(*top, s);
}

/// In pairs from the first, and then the pairs from the last.
EZ_DETAIL_HOT inline step* meld_all(step* list) noexcept {
    step* pairs = nullptr;
    while (list != nullptr) {
        step* one = std::exchange(list, list->sibling);
        if (list != nullptr) one = meld(*one, *std::exchange(list, list->sibling));
        one->sibling = std::exchange(pairs, one);
    }
    step* top = std::exchange(pairs, pairs->sibling);
    while (pairs != nullptr) top = meld(*top, *std::exchange(pairs, pairs->sibling));
    return top;
}

inline void pop(step*& top) noexcept {
    step* rest = top->child;
    top = rest == nullptr || rest->sibling == nullptr ? rest : meld_all(rest);
}

/// Adds the steps of a heap to a list, in no order.
inline void list_heap(step* top, borrowed<step*>& list) {
    std::size_t i = list.size();
    if (top != nullptr) list.push(top);
    for (; i < list.size(); ++i) {
        for (step* s = list[i]->child; s != nullptr; s = s->sibling) list.push(s);
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
