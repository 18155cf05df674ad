// Where the offsets on a value meet. An overlay keeps the base apart from what is added to it, so that the base comes
// back bit for bit. The offsets on a vector and on its components share one.
#pragma once

#include <ez/detail/engine/values/cells.hpp>
#include <ez/detail/engine/values/record.hpp>
#include <ez/detail/engine/values/shapes.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// How far the game has moved a value from frame to frame, by one reading of its writes.
struct write_history {
    axis_angle last{};
    double roughness = 0;
};

/// One number of an overlay, or all of one whose offsets do not add up number by number.
struct overlay_part {
    std::uint32_t offsets = 0;  ///< Those that are playing on it.
    std::uint32_t swings = 0;   ///< Those of them that leave nothing.
    std::uint32_t writes = 0;   ///< The game's, since the first of them started.
    write_history if_added;
    write_history if_set;
    double lap_end = 0;    ///< Where the last pass of an incremental loop ended,
    double remainder = 0;  ///< and what that lost to rounding.
};

/// How far the mix of this update has come with an overlay.
enum class mix_state : std::uint8_t { idle, changed, shown };

struct overlay {
    [[nodiscard]] byte_range range() const noexcept { return {address, address + type->extent}; }
    [[nodiscard]] window cell(void* own) const noexcept { return {address, own, type}; }
    [[nodiscard]] bool has_numbers() const noexcept { return type->numbers != number_type::none; }
    [[nodiscard]] std::size_t part_count() const noexcept { return has_numbers() ? type->freedom : 1; }
    [[nodiscard]] std::size_t part_at(std::uint64_t where) const noexcept {
        return where == address ? 0 : static_cast<std::size_t>(where - address) / type->unit;
    }
    [[nodiscard]] byte_range part_range(std::size_t i) const noexcept {
        return has_numbers() ? byte_range{address + i * type->unit, address + (i + 1) * type->unit} : range();
    }
    [[nodiscard]] double* added_row() const noexcept { return static_cast<double*>(added); }
    [[nodiscard]] double* playing_row() const noexcept { return static_cast<double*>(playing); }

    overlay* next;
    std::uint64_t address;
    const value_type* type;  ///< Of its widest offset.
    overlay_part* parts = nullptr;
    // Cells of its type.
    void* base = nullptr;     ///< What the game or an owner last wrote.
    void* shown = nullptr;    ///< What ez last left there.
    void* written = nullptr;  ///< What the game last wrote.
    void* summed = nullptr;   ///< With `has_sum`, the base if all of the game's writes were meant to add.
    // Deltas.
    void* added = nullptr;    ///< By the offsets that have ended since.
    void* playing = nullptr;  ///< By the others, if it has numbers.
    void* total = nullptr;    ///< Room for the sum of those two.
    bool has_sum = false;
    mix_state state = mix_state::idle;
};

/// The overlay of an offset that is playing.
[[nodiscard]] inline overlay* overlay_of(motion_state& offset) noexcept {
    return offset.settings<offset_settings>().own;
}
[[nodiscard]] inline std::size_t first_part(motion_state& offset) noexcept {
    return offset.settings<offset_settings>().first;
}

inline void put_on(motion_state& offset, overlay& c) noexcept {
    offset.settings<offset_settings>() = {&c, c.part_at(offset.address)};
}

template <callable<overlay&> F>
void each_overlay(const record& r, const window& over, F fn) {
    // A value that is not plain has a record to itself, but that may be left from one of another type.
    const char* mark = over.type->plain ? nullptr : over.type->mark;
    for (overlay* one = r.shared != nullptr ? r.shared->overlays : nullptr; one != nullptr; one = one->next) {
        const bool meets =
            one->has_numbers() ? over.range().overlaps(one->range()) : over.range().contains(one->range());
        if (meets && (mark == nullptr || mark == one->type->mark)) fn(*one);
    }
}

/// Calls `fn(index, bytes)` for the parts of an overlay that lie within a range.
template <callable<std::size_t, byte_range> F>
void each_part(const overlay& c, byte_range within, F fn) {
    for (std::size_t i = 0; i < c.part_count(); ++i) {
        if (within.contains(c.part_range(i))) fn(i, c.part_range(i));
    }
}

EZ_DETAIL_COLD inline void free_overlay(pool& memory, overlay& c) noexcept {
    for (void* cell : {c.base, c.shown, c.written, c.summed}) {
        if (cell != nullptr) free_cell(memory, *c.type, cell);
    }
    for (void* delta : {c.added, c.playing, c.total}) {
        if (delta != nullptr) free_cell(memory, *c.type->delta, delta);
    }
    if (c.parts != nullptr) memory.deallocate(c.parts, c.part_count() * sizeof(overlay_part), alignof(overlay_part));
    memory.destroy(&c);
}

EZ_DETAIL_COLD inline void clear_added(const overlay& c, std::size_t part) {
    if (c.has_numbers()) c.added_row()[part] = 0;
    else c.type->way(c.added, c.base, c.base);
}

/// `value` is what its place holds.
EZ_DETAIL_COLD inline overlay& make_overlay(pool& memory, const window& value) {
    struct unfinished {
        ~unfinished() {
            if (made != nullptr) free_overlay(memory, *made);
        }
        pool& memory;
        overlay* made;
    } guard{memory, memory.make<overlay>(overlay{nullptr, value.address, value.type})};
    overlay& c = *guard.made;
    c.parts = static_cast<overlay_part*>(memory.allocate(c.part_count() * sizeof(overlay_part), alignof(overlay_part)));
    for (std::size_t i = 0; i < c.part_count(); ++i) ::new (c.parts + i) overlay_part{};
    for (void** cell : {&c.base, &c.shown, &c.written, &c.summed}) {
        *cell = make_cell(memory, *c.type);
        put(*c.type, *cell, value.bytes);
    }
    for (void** delta : {&c.added, &c.playing, &c.total}) *delta = make_cell(memory, *c.type->delta);
    clear_added(c, 0);
    return *std::exchange(guard.made, nullptr);
}

/// Whether an overlay can hold the offsets on a value of this type, if it covers that.
[[nodiscard]] inline bool is_alike(const overlay& c, const value_type& type) noexcept {
    if (c.type == &type) return true;
    return c.has_numbers() ? c.type->numbers == type.numbers && c.type->unit == type.unit : c.type->mark == type.mark;
}

/// Moves the overlay of a component, and its offsets, into that of its vector.
EZ_DETAIL_COLD inline void take_in(record& r, overlay& wide, const overlay& narrow) {
    for (void* overlay::*cell : {&overlay::base, &overlay::shown, &overlay::written})
        wide.cell(wide.*cell).take(narrow.cell(narrow.*cell));
    wide.cell(wide.summed).take(narrow.cell(narrow.has_sum ? narrow.summed : narrow.base));
    wide.has_sum = true;
    for (std::size_t i = 0, first = wide.part_at(narrow.address); i < narrow.part_count(); ++i) {
        wide.parts[first + i] = narrow.parts[i];
        wide.added_row()[first + i] = narrow.added_row()[i];
        wide.playing_row()[first + i] = narrow.playing_row()[i];
    }
    r.each(role::offset, [&](motion_state& m) {
        if (overlay_of(m) == &narrow) put_on(m, wide);
    });
}

/// An owner's lane may write the base of its overlay only while there is no other.
EZ_DETAIL_COLD inline void note_more_overlays(record& r) noexcept {
    r.shared->sole = nullptr;
    r.each(role::owner, [](motion_state& m) {
        if (m.lanes != nullptr) lane_set::note_output(m);
    });
}

EZ_DETAIL_COLD inline overlay& add_overlay(value_set& values, record& r, const window& value) {
    sharing& shared = sharing_of(values, r);
    overlay& made = make_overlay(values.memory, value);
    for (overlay** link = &shared.overlays; *link != nullptr;) {
        overlay& old = **link;
        if (made.has_numbers() && is_alike(old, *made.type) && made.range().contains(old.range())) {
            take_in(r, made, old);
            *link = old.next;
            free_overlay(values.memory, old);
        } else {
            link = &old.next;
        }
    }
    made.next = std::exchange(shared.overlays, &made);
    note_more_overlays(r);
    return made;
}

/// Finds or makes the overlay for a motion's value. `value` is what its place holds.
inline overlay& overlay_for(value_set& values, record& r, const window& value) {
    for (overlay* one = r.shared != nullptr ? r.shared->overlays : nullptr; one != nullptr; one = one->next) {
        if (one->range().contains(value.range()) && is_alike(*one, *value.type)) return *one;
    }
    return add_overlay(values, r, value);
}

/// Makes some bytes of a value the base.
EZ_DETAIL_NOINLINE inline void set_base(const overlay& c, const window& value, byte_range bytes) {
    c.cell(c.base).take(value, bytes);
    if (c.has_sum) c.cell(c.summed).take(value, bytes);
}

/// The same for one part, with nothing added.
EZ_DETAIL_COLD inline void reset_part(const overlay& c, std::size_t part, const window& value) {
    set_base(c, value, c.part_range(part));
    clear_added(c, part);
}

/// The `by` on an overlay with no numbers that started next after `rank`, or with `after` false, last before it.
[[nodiscard]] EZ_DETAIL_COLD inline motion_state* neighbour_turn(record& r, const overlay& c, std::uint32_t rank,
                                                                 bool after) noexcept {
    motion_state* nearest = nullptr;
    std::uint32_t least = ~0U;
    r.each(role::offset, [&](motion_state& m) {
        if (!m.how->form->lasts || overlay_of(m) != &c) return;
        const std::uint32_t own = m.settings<by_settings>().rank;
        const std::uint32_t distance = after ? own - rank : rank - own;
        if (own == rank || (own > rank) != after || distance >= least) return;
        nearest = &m;
        least = distance;
    });
    return nearest;
}

/// `add_offsets` for a value with no numbers, whose offsets go on one by one: each `by` in the order of starting, and
/// then the swings.
EZ_DETAIL_COLD inline void add_in_order(record& r, const overlay& c, void* cell, bool playing) {
    const value_type& type = *c.type;
    type.displace(cell, c.added);
    if (!playing) return;
    for (motion_state* m = neighbour_turn(r, c, 0, true); m != nullptr;
         m = neighbour_turn(r, c, m->settings<by_settings>().rank, true)) {
        type.displace(cell, m->start_cell());
        if (type.rotates) type.displace(cell, &m->settings<by_settings>().after);
    }
    r.each(role::offset, [&](motion_state& m) {
        if (!m.how->form->lasts && overlay_of(m) == &c) type.displace(cell, m.start_cell());
    });
}

/// Adds to a cell of an overlay's type the offsets that have ended, and with `playing`, the others too.
inline void add_offsets(record& r, const overlay& c, void* cell, bool playing) {
    if (!c.has_numbers()) return add_in_order(r, c, cell, playing);
    if (!playing || !r.shared->added_to) return c.type->displace(cell, playing ? c.playing : c.added);
    // Their sum is rounded only once.
    auto* sum = static_cast<double*>(c.total);
    for (std::size_t i = 0; i < c.type->freedom; ++i) sum[i] = c.added_row()[i] + c.playing_row()[i];
    c.type->displace(cell, sum);
}

/// The same for a value that overlaps the overlay.
EZ_DETAIL_COLD inline void add_offsets(pool& memory, record& r, const overlay& c, window value, bool playing) {
    const scratch sum{memory, *c.type};
    put(*c.type, sum, c.base);
    c.cell(sum).take(value);
    add_offsets(r, c, sum, playing);
    value.take(c.cell(sum));
}

/// Whether a value is just that of an overlay, and both are mere bytes, so that neither needs a copy.
[[nodiscard]] inline bool fits(const overlay& c, const window& value) noexcept {
    const bool alike = c.type == value.type || (c.type->extent == value.type->extent && value.type->put == nullptr);
    return alike && c.address == value.address && c.type->put == nullptr;
}

EZ_DETAIL_COLD inline void read_by_copy(pool& memory, record& r, const overlay& c, window into, bool playing) {
    into.take(c.cell(c.base));
    add_offsets(memory, r, c, into, playing);
    if (playing) c.cell(c.shown).take(into);
}

/// Reads the value as it is under the offsets that are playing.
inline void read_settled(pool& memory, record& r, const overlay& c, const window& into) {
    if (fits(c, into) && !r.shared->added_to) copy_bytes(into.bytes, c.base, c.type->extent);
    else read_by_copy(memory, r, c, into, false);
}

/// Writes the base with all that is added to it.
inline void show(pool& memory, record& r, const overlay& c, const window& into) {
    if (!fits(c, into)) return read_by_copy(memory, r, c, into, true);
    copy_bytes(into.bytes, c.base, c.type->extent);
    add_offsets(r, c, into.bytes, true);
    copy_bytes(c.shown, into.bytes, c.type->extent);
}

// Rule 8: what the game writes to a value while offsets are on it. It may add to the value or set it outright.

/// Takes how far the game has moved a part by each reading, and gives whether setting is by far the smoother.
EZ_DETAIL_COLD inline bool is_outright(overlay_part& part, const axis_angle& if_added,
                                       const axis_angle& if_set) noexcept {
    const bool is_first = part.writes++ == 0;
    const auto note = [is_first](write_history& seen, const axis_angle& move) {
        // Its memory is long, since uneven frames are rougher than a shake that has nearly died away.
        const double jolt = norm(add_scaled(move, seen.last, -1));
        seen.roughness = is_first ? 0 : 0.98 * seen.roughness + jolt * jolt;
        seen.last = move;
    };
    note(part.if_added, if_added);
    note(part.if_set, if_set);
    return is_first ? if_set == axis_angle{} : part.if_set.roughness < part.if_added.roughness / 2;
}

/// With nothing playing on it, a part that the game has written is simply that.
[[nodiscard]] inline bool is_unused(record& r, const overlay& c, std::size_t part) noexcept {
    return c.parts[part].offsets == 0 && owner_at(r, c.part_range(part).begin) == nullptr;
}

[[nodiscard]] inline bool writes_base(const motion_state& owner, const overlay& c) noexcept {
    return owner.lanes != nullptr && owner.lanes->out[owner.lane] == c.base;
}

/// Both readings are kept up, so that a wrong guess leaves no trace.
EZ_DETAIL_COLD inline void absorb_numbers(pool& memory, record& r, overlay& c, const window& found) {
    const value_type& type = *c.type;
    if (!std::exchange(c.has_sum, true)) put(type, c.summed, c.base);
    each_part(c, c.range(), [&](std::size_t i, byte_range bytes) {
        if (c.parts[i].writes > 0) return;
        c.cell(c.written).take(c.cell(c.base), bytes);
        c.cell(c.summed).take(c.cell(c.base), bytes);
    });
    const scratch moves[2] = {{memory, *type.delta}, {memory, *type.delta}};
    type.way(moves[0], c.shown, found.bytes);
    type.way(moves[1], c.written, found.bytes);
    const scratch moved{memory, type};
    put(type, moved, c.summed);
    type.displace(moved, moves[0]);
    each_part(c, c.range(), [&](std::size_t i, byte_range bytes) {
        if (found.equals(c.cell(c.shown), bytes)) return;
        const double move = moves[0].numbers()[i];
        const bool unused = is_unused(r, c, i);
        if (unused) clear_added(c, i);
        const bool is_bare = unused || !is_finite(move) || c.cell(c.summed).equals(c.cell(c.shown), bytes);
        c.cell(c.summed).take(is_bare ? found : c.cell(moved), bytes);
        overlay_part& part = c.parts[i];
        const bool outright =
            part.offsets == part.swings && c.added_row()[i] == 0 && is_outright(part, {move}, {moves[1].numbers()[i]});
        c.cell(c.base).take(outright ? found : c.cell(c.summed), bytes);
        c.cell(c.written).take(found, bytes);
    });
}

EZ_DETAIL_COLD inline void absorb_whole(pool& memory, record& r, overlay& c, const window& found) {
    const value_type& type = *c.type;
    overlay_part& part = c.parts[0];
    const auto is_found = [&](const void* cell) {
        if (type.freedom > 0) return distance_between(memory, type, cell, found.bytes) == 0;
        return type.equal != nullptr && type.equal(cell, found.bytes);
    };
    if (is_found(c.shown)) return;
    axis_angle moves[2] = {};
    if (type.rotates) {
        type.way(&moves[0], c.shown, found.bytes);
        type.way(&moves[1], part.writes > 0 ? c.written : c.base, found.bytes);
    }
    const bool unused = is_unused(r, c, 0);
    if (unused ||
        (part.offsets == part.swings && (type.rotates ? is_outright(part, moves[0], moves[1]) : is_found(c.base)))) {
        put(type, c.base, found.bytes);
        if (part.offsets > 0 || unused) clear_added(c, 0);
    } else if (type.rotates) {
        // Turns do not commute, so the offsets are taken off what was found.
        type.way(&moves[0], c.shown, c.base);
        put(type, c.base, found.bytes);
        type.displace(c.base, &moves[0]);
    } else {
        carry(memory, type, c.base, c.shown, found.bytes);
    }
    put(type, c.written, found.bytes);
}

EZ_DETAIL_COLD inline void absorb_changes(pool& memory, record& r, overlay& c, window value) {
    if (c.type->plain && value.equals(c.cell(c.shown), value.range() & c.range())) return;
    const scratch found{memory, *c.type};
    put(*c.type, found, c.shown);
    c.cell(found).take(value);
    const motion_state* owner = owner_at(r, c.address);
    const bool is_direct = owner != nullptr && writes_base(*owner, c);
    // An owner may have written the next base already.
    if (c.state != mix_state::changed && (!is_direct || owner->lanes->home->halted))
        (c.has_numbers() ? absorb_numbers : absorb_whole)(memory, r, c, c.cell(found));
    if (is_direct) c.has_sum = false;
    put(*c.type, c.shown, found);
}

/// Moves the base by what the game has written since ez last did. `value` is what a place holds.
inline void absorb(pool& memory, record& r, overlay& c, const window& value) {
    if (!fits(c, value) || !same_bytes(value.bytes, c.shown, c.type->extent)) absorb_changes(memory, r, c, value);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
