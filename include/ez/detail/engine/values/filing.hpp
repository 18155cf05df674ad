// Finding the record of a motion's value, and keeping it right when motions go or the value moves.
#pragma once

#include <ez/detail/engine/values/overlay.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Moves the nodes of one list to the end of another.
template <object Node>
void splice(Node*& to, Node*& from) noexcept {
    Node** end = &to;
    while (*end != nullptr) end = &(*end)->next;
    *end = std::exchange(from, nullptr);
}

/// For a link whose record is gone. A snapshot may still hold it.
inline void release_link(record_link& link) noexcept {
    link.known = nullptr;
    release(link);
}

inline void free_record(value_set& values, record& r) noexcept {
    values.records.erase(r);
    if (r.link != nullptr) release_link(*r.link);
    if (r.shared != nullptr) {
        for (overlay* next = r.shared->overlays; next != nullptr;)
            free_overlay(values.memory, *std::exchange(next, next->next));
        values.memory.destroy(r.shared);
    }
    values.memory.destroy(&r);
}

EZ_DETAIL_COLD inline void cover(value_set& values, record& r, byte_range range) noexcept {
    values.records.erase(r);
    r.set_range(r.range() | range);
    values.records.insert(r);
}

/// Makes one record of two that a wider value has joined.
EZ_DETAIL_COLD inline void merge(value_set& values, record& into, record& other) {
    if (other.shared != nullptr) {
        sharing& both = sharing_of(values, into);
        splice(both.overlays, other.shared->overlays);
        both.added_to = both.added_to || other.shared->added_to;
        splice(both.loop_totals, other.shared->loop_totals);
        if (!other.shared->alone()) values.to_mix.push_back(both);
    }
    other.each([&](motion_state& m) {
        leave_role(m);
        m.value = &into;
        join_role(m, m.part_played);
    });
    if (into.shared != nullptr) note_more_overlays(into);
    into.users += other.users;
    if (into.link == nullptr) into.link = std::exchange(other.link, nullptr);
    if (into.link != nullptr) into.link->known = &into;
    cover(values, into, other.range());
    free_record(values, other);
}

/// Whether a motion belongs in a record that it overlaps. That may be left from a dead object at the same address, and
/// what reaches outside an `animated` value must not move with it.
[[nodiscard]] inline bool belongs_in(const record& r, const motion_state& m, bool linked) noexcept {
    if (!r.plain || !m.type().plain) return !r.plain && !m.type().plain && r.range() == m.range();
    if (linked == (r.link != nullptr)) return true;
    return linked ? m.range().contains(r.range()) : r.range().contains(m.range());
}

/// The first record that a motion belongs in, but for `known`.
inline record* find_record(const value_set& values, const motion_state& m, bool linked, const record* known) {
    record* found = nullptr;
    values.records.each_over(m.range(), [&](address_entry& entry) {
        auto& r = static_cast<record&>(entry);
        if (found == nullptr && &r != known && belongs_in(r, m, linked)) found = &r;
    });
    return found;
}

/// Makes a record cover a motion, and joins all others under that to it.
EZ_DETAIL_COLD inline record& gather_records(value_set& values, record& own, const motion_state& m, bool linked) {
    while (record* other = find_record(values, m, linked, &own)) merge(values, own, *other);
    if (!own.range().contains(m.range())) cover(values, own, m.range());
    return own;
}

/// For a motion whose range no record has exactly.
EZ_DETAIL_HOT inline record& make_record(value_set& values, const motion_state& m, bool linked) {
    if (record* known = find_record(values, m, linked, nullptr)) return gather_records(values, *known, m, linked);
    values.records.make_room();
    record& made = *values.memory.make<record>(m.range(), m.type().plain);
    values.records.insert(made);
    return made;
}

/// `links` is the list of an `animated` value, or null.
inline void attach(value_set& values, motion_state& m, value_link** links) {
    auto* own = static_cast<record*>(values.records.find(m.range()));
    if (own == nullptr || own->plain != m.type().plain) own = &make_record(values, m, links != nullptr);
    m.value = own;
    ++own->users;
    join_role(m, role::idle);
    if (links == nullptr || own->link != nullptr) return;
    own->link = &values.apart.make<record_link>(values.apart.links);
    own->link->world = values.host;
    own->link->known = own;
    own->link->stands_in = is_made_up(own->address);
    own->link->insert_at(*links);
}

EZ_DETAIL_COLD inline void close_total(value_set& values, motion_state& m) noexcept {
    loop_total* total = std::exchange(m.settings<by_settings>().total, nullptr);
    if (total == nullptr || --total->users > 0) return;
    loop_total** link = &m.value->shared->loop_totals;
    while (*link != total) link = &(*link)->next;
    *link = total->next;
    free_cell(values.memory, *total->type, total->sum);
    values.memory.destroy(total);
}

/// For a motion that has stopped.
inline void detach(value_set& values, motion_state& m) noexcept {
    EZ_DETAIL_ASSERT(m.lanes == nullptr);
    if (m.value->shared != nullptr && m.how->form->lasts) close_total(values, m);
    leave_role(m);
    m.part_played = role::idle;
    if (record& r = *std::exchange(m.value, nullptr); --r.users == 0) free_record(values, r);
}

EZ_DETAIL_COLD inline void release_cells(value_set& values, motion_state& m) noexcept {
    fill_holes(values.memory, m, [](const hole& /*any*/) { return true; });
    while (kept_cell* old = m.kept) {
        m.kept = old->next;
        free_cell(values.memory, *old->type, old->cell);
        values.memory.destroy(old);
    }
    if (m.type().clear == nullptr) return;
    end_cell(m.type(), m.found());
    for (void* cell : {m.goal(), m.start_cell(), m.now()}) end_cell(*m.how->output, cell);
}

/// Frees all that a motion has but its own block.
inline void release_motion(value_set& values, motion_state& m) noexcept {
    if (m.value != nullptr) detach(values, m);
    if (m.holes != nullptr || m.kept != nullptr || (m.how->has_parts && m.type().clear != nullptr))
        release_cells(values, m);
}

/// An `animated` value has moved by `way` bytes.
inline void move_record(value_set& values, record& r, std::uint64_t way) noexcept {
    values.records.erase(r);
    r.address += way;
    values.records.insert(r);
    r.each([&](motion_state& m) {
        m.address += way;
        if (m.lanes != nullptr && !m.mixed) lane_set::note_output(m);
    });
    if (r.shared == nullptr) return;
    for (overlay* one = r.shared->overlays; one != nullptr; one = one->next) one->address += way;
    for (loop_total* total = r.shared->loop_totals; total != nullptr; total = total->next) total->address += way;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
