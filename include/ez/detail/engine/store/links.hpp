// Lists whose links lie within their items.
#pragma once

#include <ez/core/config.hpp>
#include <ez/detail/engine/store/keys.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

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

// The list of all that points into an `ez::animated` value, by which that is told when the value moves or dies.

struct scheduler_state;

/// The head of a list is one pointer, to keep the value small.
struct value_link {
    value_link* next = nullptr;
    value_link** previous = nullptr;
    scheduler_state* world = nullptr;  ///< Set if it stands for that scheduler's record of the value.
    char* value = nullptr;             ///< Else the address that it keeps, which is null once the value is gone.

    value_link() noexcept = default;
    value_link(const value_link&) = delete;
    value_link& operator=(const value_link&) = delete;
    ~value_link() { unlink(); }

    /// `slot` is the head of a list, or the `next` of a link in it.
    void insert_at(value_link*& slot) noexcept {
        next = slot;
        previous = &slot;
        if (next != nullptr) next->previous = &next;
        slot = this;
    }

    void unlink() noexcept {
        if (previous == nullptr) return;
        *previous = next;
        if (next != nullptr) next->previous = previous;
        next = nullptr;
        previous = nullptr;
    }
};

struct sequence_state;

/// A link that knows its sequence. The one that stands for the ends of a list has none.
struct sequence_link : ring {
    sequence_state* member = nullptr;
};

/// The sequences of a scope. It lies in the game's memory, so snapshots watch whether it is still there.
struct scope_list : sequence_link {
    void forget() noexcept {
        while (watchers != nullptr) watchers->unlink();
    }

    value_link* watchers = nullptr;
};

/// Moves a list to the end of the list `to`, and points all in it from the value `old` to the value `now`.
void move_links(value_link*& to, value_link*& from, const void* old, void* now) noexcept;
/// Empties a list, and ends the sequences that may still write the value, without a write or a callback. Unless it is
/// `for_good`, a snapshot may still bring them back.
void end_links(value_link*& first, bool for_good) noexcept;

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
