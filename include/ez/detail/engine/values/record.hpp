// One record for each animated value. Whatever motions share, they share here.
#pragma once

#include <cstddef>
#include <ez/detail/engine/store/address_table.hpp>
#include <ez/detail/engine/store/apart.hpp>
#include <ez/detail/engine/store/links.hpp>
#include <ez/detail/engine/values/lanes.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

struct overlay;

/// Bytes of a motion that a newer one has taken, counted from its address. A motion's holes are in order.
struct hole {
    hole* next;
    std::uint32_t begin, end;
    const motion_state* taker;  ///< Set if that will give them back. It may be gone, so it is only compared. For `stop`
                                ///< it is the motion itself.
    const void* pass;           ///< The loop that it was repeating then.
    bool survives_bounce;       ///< A yoyo that goes back over the motion goes back over the taker too.
};

/// What the `by` steps in one loop have added to one place, so that they can start over and leave what others did.
struct loop_total {
    loop_total* next;
    const void* loop;
    std::uint64_t address;
    const value_type* type;
    void* sum;
    std::uint32_t extent;
    std::uint32_t users = 0;
    std::uint32_t overwrites = 0;  ///< How often an owner in that loop has started.
    bool withheld = false;         ///< The loop is shown at rest, so the value lacks the sum.
};

/// The part of a record that only a shared value needs. Its link is in the list of those to mix.
struct sharing : ring {
    record* value = nullptr;
    overlay* overlays = nullptr;
    loop_total* loop_totals = nullptr;
    overlay* sole = nullptr;  ///< Set while all that the mix must do is to show this overlay, if no kernel has.
    bool added_to = false;    ///< A `by` has ended on an overlay.
};

/// By this an `animated` value tells its record that it has moved or died.
/// A snapshot keeps it after its record is gone, and so learns what has become of the value.
struct record_link : value_link, apart_node {
    [[nodiscard]] bool has_value() const noexcept { return value_link::previous != nullptr; }

    void note_replacement() noexcept { ++replacements, replaced_at = moved; }

    record* known = nullptr;
    bool stands_in = false;          ///< The record has a made-up address.
    std::uint32_t replacements = 0;  ///< How often another value has been assigned over it,
    std::uint64_t replaced_at = 0;   ///< and what `moved` was the last time.
    std::uint64_t moved = 0;         ///< By how many bytes in all.
};

/// Its range covers all of its motions, so a vector and its components have one.
struct record : address_entry {
    record(byte_range bytes, bool is_plain) noexcept : plain(is_plain) { set_range(bytes); }

    [[nodiscard]] motion_state*& first(role wanted) noexcept { return lists[static_cast<std::size_t>(wanted)]; }

    /// `fn` may change the role of the motion that it is given, and must run no user code.
    template <callable<motion_state&> F>
    void each(role wanted, F fn) {
        for (motion_state* m = first(wanted); m != nullptr;) fn(*std::exchange(m, m->next_in_role));
    }

    template <callable<motion_state&> F>
    void each(F fn) {
        for (std::size_t i = 0; i < role_count; ++i) each(static_cast<role>(i), fn);
    }

    template <callable<motion_state&> F>
    [[nodiscard]] bool any(F wanted) const {
        for (motion_state* m : lists) {
            while (m != nullptr && !wanted(*m)) m = m->next_in_role;
            if (m != nullptr) return true;
        }
        return false;
    }

    std::uint32_t users = 0;
    motion_state* lists[role_count] = {};  ///< The newest first.
    sharing* shared = nullptr;
    record_link* link = nullptr;
    bool plain;  ///< Values of other types may share its bytes.
};

/// The records and lanes of one scheduler. It knows nothing of sequences or loops.
struct value_set {
    value_set(pool& from, apart_set& outside) noexcept : memory(from), apart(outside), records(from), lanes(from) {}

    pool& memory;
    apart_set& apart;
    address_table records;
    lane_set lanes;
    ring to_mix;
    std::uint32_t starts = 0;  ///< Counts motions as they start, to order them.
    scheduler_state* host = nullptr;
    /// The one guard round user code: whether a motion may go on using its place. If `missing`, a lookup has failed.
    bool (*guard)(scheduler_state& host, motion_state& m, bool missing) = nullptr;
};

inline void leave_role(motion_state& m) noexcept {
    *m.link = m.next_in_role;
    if (m.next_in_role != nullptr) m.next_in_role->link = m.link;
}

inline void join_role(motion_state& m, role wanted) noexcept {
    m.part_played = wanted;
    m.link = &m.value->first(wanted);
    m.next_in_role = std::exchange(*m.link, &m);
    if (m.next_in_role != nullptr) m.next_in_role->link = &m.next_in_role;
}

/// For a motion that is not the first of its list.
[[nodiscard]] inline motion_state* newer_in_role(const motion_state& m) noexcept {
    return reinterpret_cast<motion_state*>(reinterpret_cast<char*>(m.link) - offsetof(motion_state, next_in_role));
}

inline void set_role(motion_state& m, role wanted) noexcept {
    leave_role(m);
    join_role(m, wanted);
}

inline sharing& sharing_of(value_set& values, record& r) {
    if (r.shared != nullptr) return *r.shared;
    r.shared = values.memory.make<sharing>();
    r.shared->value = &r;
    return *r.shared;
}

/// Calls `fn` for each stretch of `within` that a motion has not lost. It must run no user code.
template <callable<byte_range> F>
void each_held(const motion_state& m, byte_range within, F fn) {
    std::uint64_t begin = m.address;
    for (const hole* next = m.holes;; next = next->next) {
        const std::uint64_t end = next != nullptr ? m.address + next->begin : m.range().end;
        if (const byte_range held{max_of(begin, within.begin), min_of(end, within.end)}; held.begin < held.end)
            fn(held);
        if (next == nullptr) return;
        begin = m.address + next->end;
    }
}

[[nodiscard]] EZ_DETAIL_NOINLINE inline bool holds_any(const motion_state& m, byte_range within) noexcept {
    bool any = false;
    each_held(m, within, [&](byte_range /*held*/) { any = true; });
    return any;
}

/// Takes `bytes` from a motion, where it still has them.
EZ_DETAIL_COLD inline void cut_hole(pool& memory, motion_state& m, byte_range bytes, hole like) {
    auto begin = static_cast<std::uint32_t>(max_of(bytes.begin, m.address) - m.address);
    const auto end = static_cast<std::uint32_t>(min_of(bytes.end, m.range().end) - m.address);
    for (hole** link = &m.holes; begin < end; link = &(*link)->next) {
        if (*link == nullptr || begin < (*link)->begin) {
            like.begin = begin;
            like.end = *link != nullptr ? min_of(end, (*link)->begin) : end;
            like.next = *link;
            *link = memory.make<hole>(like);
        }
        begin = max_of(begin, (*link)->end);
    }
}

/// Gives a motion back the holes that are `wanted`, and gives how many bytes that is.
template <callable<const hole&> F>
std::uint32_t fill_holes(pool& memory, motion_state& m, F wanted) noexcept {
    std::uint32_t bytes = 0;
    for (hole** link = &m.holes; *link != nullptr;) {
        hole& one = **link;
        if (wanted(one)) {
            bytes += one.end - one.begin;
            *link = one.next;
            memory.destroy(&one);
        } else {
            link = &one.next;
        }
    }
    return bytes;
}

/// Whether nothing is writing a value or adding to it, so that its place shows all that there is to know.
[[nodiscard]] inline bool is_unshared(record& r) noexcept {
    return r.first(role::owner) == nullptr && r.first(role::offset) == nullptr;
}

/// The motion that is writing a byte, or null.
[[nodiscard]] inline motion_state* owner_at(record& r, std::uint64_t address) noexcept {
    motion_state* m = r.first(role::owner);
    while (m != nullptr && (m->ended || !holds_any(*m, {address, address + 1}))) m = m->next_in_role;
    return m;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
