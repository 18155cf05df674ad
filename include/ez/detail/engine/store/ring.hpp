// A link in a circular list that takes itself out when it dies.
#pragma once

#include <ez/core/config.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A list is one more link, which stands for its ends.
struct ring {
    ring* previous = this;
    ring* next = this;

    ring() noexcept = default;
    ring(const ring&) = delete;
    ring& operator=(const ring&) = delete;
    ~ring() { unlink(); }

    [[nodiscard]] bool alone() const noexcept { return next == this; }

    void unlink() noexcept {
        previous->next = next;
        next->previous = previous;
        previous = next = this;
    }

    void push_back(ring& link) noexcept {
        link.unlink();
        link.previous = previous;
        link.next = this;
        previous->next = &link;
        previous = &link;
    }
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
