// Where offsets meet: a channel for each number that they move, or one for a whole value that has no such numbers.
// It keeps the base apart from what is added to it, so that the base comes back bit for bit.
#pragma once

#include <ez/detail/values/cells.hpp>
#include <ez/detail/values/record.hpp>
#include <ez/detail/values/shapes.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Rule 8: tells a game that sets a value outright from one that adds to it.
class game_writes {
public:
    /// Takes how far the game has moved the value by each reading, and gives whether setting is by far the smoother.
    bool are_outright(const axis_angle& if_added, const axis_angle& if_set) noexcept {
        const bool first = !std::exchange(seen_, true);
        if (!first) {
            rough_if_added_ = 0.9 * rough_if_added_ + norm(add_scaled(if_added, added_, -1));
            rough_if_set_ = 0.9 * rough_if_set_ + norm(add_scaled(if_set, set_, -1));
        }
        added_ = if_added;
        set_ = if_set;
        return first ? if_set == axis_angle{} : rough_if_set_ < rough_if_added_ / 4;
    }

private:
    axis_angle added_{};
    axis_angle set_{};
    double rough_if_added_ = 0;
    double rough_if_set_ = 0;
    bool seen_ = false;
};

struct channel {
    [[nodiscard]] byte_range range() const noexcept { return {address, address + size}; }
    [[nodiscard]] bool is_whole() const noexcept { return numbers == number_type::none; }

    channel* next;
    std::uint64_t address;
    const value_type* type;  ///< Of the motion that made it.
    std::uint32_t size;
    number_type numbers;
    std::uint32_t count = 0;   ///< The offsets that are playing on it.
    std::uint32_t swings = 0;  ///< Those of them that leave nothing.
    bool dirty = false;        ///< It has yet to be shown.
    // A number has these.
    double base = 0;       ///< What the game or an owner last wrote.
    double shown = 0;      ///< What ez last left there.
    double added = 0;      ///< By the offsets that have ended since.
    double playing = 0;    ///< By the others.
    double written = 0;    ///< What the game last wrote.
    double misread = 0;    ///< How far the base is from where adding the game's writes would have put it.
    double lap_end = 0;    ///< Where the last pass of an incremental loop ended,
    double remainder = 0;  ///< and what that lost to rounding.
    /// A whole value has cells for `base`, `shown` and `written`, and one for the delta `added`.
    void* cells[4] = {};
    game_writes game{};
};

enum whole_cell : std::uint8_t { base_cell, shown_cell, written_cell, added_cell };

/// A value, or a copy of it, as the bytes of a range of addresses.
struct window {
    std::uint64_t address;
    void* bytes;
    const value_type* type;

    [[nodiscard]] byte_range range() const noexcept { return {address, address + type->extent}; }
    [[nodiscard]] void* at(std::uint64_t where) const noexcept { return static_cast<char*>(bytes) + (where - address); }

    /// Copies a stretch of another value into it.
    void take(const window& other, byte_range part) const {
        if (type->mark == other.type->mark && part == range() && part == other.range()) put(*type, bytes, other.bytes);
        else if (type->plain && other.type->plain)
            copy_bytes(at(part.begin), other.at(part.begin), static_cast<std::size_t>(part.end - part.begin));
    }
};

template <callable<channel&> F>
void each_channel(const record& r, const window& within, F fn) {
    const byte_range range = within.range();
    // A value that is not plain has a record to itself, but that may be left from one of another type.
    const char* mark = within.type->plain ? nullptr : within.type->mark;
    for (channel* one = r.shared != nullptr ? r.shared->channels : nullptr; one != nullptr; one = one->next) {
        if (range.contains(one->range()) && (mark == nullptr || mark == one->type->mark)) fn(*one);
    }
}

EZ_DETAIL_NOINLINE inline void drop_channels(pool& memory, const record& r) noexcept {
    while (channel* old = r.shared->channels) {
        r.shared->channels = old->next;
        for (const whole_cell one : {base_cell, shown_cell, written_cell, added_cell}) {
            if (old->cells[one] != nullptr)
                free_cell(memory, one == added_cell ? *old->type->delta : *old->type, old->cells[one]);
        }
        memory.destroy(old);
    }
}

inline void read_cell(const channel& c, whole_cell wanted, const window& into) {
    into.take({c.address, c.cells[wanted], c.type}, c.range());
}

EZ_DETAIL_COLD inline void write_cell(const channel& c, whole_cell wanted, window from) {
    window{c.address, c.cells[wanted], c.type}.take(from, c.range());
}

/// An owner has written the value under the offsets.
inline void set_base(channel& c, const window& value) {
    if (c.is_whole()) write_cell(c, base_cell, value);
    else c.base = load_number(c.numbers, value.at(c.address));
    c.misread = 0;
}

/// The value is as ez left it, though a setter may have rounded or clamped that.
inline void set_shown(channel& c, const window& value) {
    if (c.is_whole()) write_cell(c, shown_cell, value);
    else c.shown = load_number(c.numbers, value.at(c.address));
}

inline void clear_added(channel& c) {
    if (c.is_whole()) c.type->way(c.cells[added_cell], c.cells[base_cell], c.cells[base_cell]);
    c.added = 0;
}

/// Finds or makes the channel of one number of a motion, or of all of its value. `value` is what its place holds.
EZ_DETAIL_NOINLINE inline channel& channel_at(value_set& values, motion_state& m, std::uint64_t address,
                                              const window& value) {
    sharing& shared = sharing_of(values, *m.value);
    const value_type& type = m.type();
    for (channel* one = shared.channels; one != nullptr; one = one->next) {
        if (one->address == address && one->numbers == type.numbers &&
            (!one->is_whole() || one->type->mark == type.mark))
            return *one;
    }
    const std::uint32_t size = type.numbers != number_type::none ? type.unit : type.extent;
    channel& made = *values.memory.make<channel>(channel{shared.channels, address, &type, size, type.numbers});
    shared.channels = &made;
    if (made.is_whole()) {
        for (const whole_cell one : {base_cell, shown_cell, written_cell}) {
            made.cells[one] = make_cell(values.memory, type);
            put(type, made.cells[one], value.bytes);
        }
        made.cells[added_cell] = make_cell(values.memory, *type.delta);
        clear_added(made);
    } else {
        made.base = made.shown = made.written = load_number(type.numbers, value.at(address));
    }
    return made;
}

/// With nothing playing on it, a value that the game has written is simply that.
[[nodiscard]] inline bool is_unused(record& r, const channel& c) noexcept {
    return c.count == 0 && owner_at(r, c.address) == nullptr;
}

EZ_DETAIL_NOINLINE inline void absorb_number(record& r, channel& c, double found) noexcept {
    const bool unused = is_unused(r, c);
    if (unused) c.added = 0;
    const bool outright =
        c.count == c.swings && c.added == 0 && c.game.are_outright({found - c.shown}, {found - c.written});
    // Both readings are kept up, so that a wrong guess leaves no trace.
    const bool bare = unused || !is_finite(c.shown) || (c.shown == c.base && c.misread == 0);
    const double if_added = bare ? found : c.base - c.misread + (found - c.shown);
    c.base = outright ? found : if_added;
    c.misread = is_finite(found) ? c.base - if_added : 0;
    c.shown = c.written = found;
}

EZ_DETAIL_COLD inline void absorb_whole(pool& memory, record& r, channel& c, window value) {
    const value_type& type = *c.type;
    const scratch found{memory, type};
    put(type, found, c.cells[shown_cell]);
    window{c.address, found, &type}.take(value, c.range());
    const auto same = [&](whole_cell other) {
        if (type.freedom > 0) return distance_between(memory, type, c.cells[other], found) == 0;
        return type.equal != nullptr && type.equal(c.cells[other], found);
    };
    if (same(shown_cell)) return;
    axis_angle moved[2] = {};
    if (type.rotates) {
        type.way(&moved[0], c.cells[shown_cell], found);
        type.way(&moved[1], c.cells[written_cell], found);
    }
    const bool unused = is_unused(r, c);
    if (unused || (c.count == c.swings && (type.rotates ? c.game.are_outright(moved[0], moved[1]) : same(base_cell)))) {
        put(type, c.cells[base_cell], found);
        if (c.count > 0 || unused) clear_added(c);
    } else if (type.rotates) {
        // Turns do not commute, so the offsets are taken off what was found.
        type.way(&moved[0], c.cells[shown_cell], c.cells[base_cell]);
        put(type, c.cells[base_cell], found);
        type.displace(c.cells[base_cell], &moved[0]);
    } else {
        carry(memory, type, c.cells[base_cell], c.cells[shown_cell], found);
    }
    put(type, c.cells[shown_cell], found);
    put(type, c.cells[written_cell], found);
}

/// Moves the base by what the game has written since ez last did.
inline void absorb(pool& memory, record& r, channel& c, const window& value) {
    if (c.is_whole()) return absorb_whole(memory, r, c, value);
    const double found = load_number(c.numbers, value.at(c.address));
    if (found != c.shown) absorb_number(r, c, found);
}

[[nodiscard]] inline channel** channels_of(motion_state& offset) noexcept {
    return static_cast<channel**>(offset.part(offset.how->numbers));
}

/// The `by` on a whole value that started next after `rank`, or with `after` false, last before it.
[[nodiscard]] EZ_DETAIL_COLD inline motion_state* neighbour_turn(record& r, const channel& c, std::uint32_t rank,
                                                                 bool after) noexcept {
    motion_state* nearest = nullptr;
    std::uint32_t least = ~0U;
    r.each(role::offset, [&](motion_state& m) {
        if (!m.how->form->lasts || channels_of(m)[0] != &c) return;
        const std::uint32_t own = m.settings<by_settings>().rank;
        const std::uint32_t distance = after ? own - rank : rank - own;
        if (own == rank || (own > rank) != after || distance >= least) return;
        nearest = &m;
        least = distance;
    });
    return nearest;
}

/// Adds what has ended to a value, and then with `playing` the rest: each `by` in the order of starting, and the
/// swings.
EZ_DETAIL_COLD inline void add_to_whole(pool& memory, record& r, const channel& c, const window& value, bool playing) {
    const value_type& type = *c.type;
    const scratch sum{memory, type};
    put(type, sum, c.cells[base_cell]);
    window{c.address, sum, &type}.take(value, c.range());
    type.displace(sum, c.cells[added_cell]);
    for (motion_state* m = playing ? neighbour_turn(r, c, 0, true) : nullptr; m != nullptr;
         m = neighbour_turn(r, c, m->settings<by_settings>().rank, true)) {
        type.displace(sum, m->start_cell());
        if (type.rotates) type.displace(sum, &m->settings<by_settings>().after);
    }
    r.each(role::offset, [&](motion_state& m) {
        if (playing && !m.how->form->lasts && channels_of(m)[0] == &c) type.displace(sum, m.start_cell());
    });
    value.take({c.address, sum, &type}, c.range());
}

/// Reads the value as it is under the offsets that are playing.
inline void read_settled(pool& memory, record& r, const channel& c, const window& into) {
    if (c.is_whole()) {
        read_cell(c, base_cell, into);
        add_to_whole(memory, r, c, into, false);
    } else {
        store_number(c.numbers, into.at(c.address), c.added == 0 ? c.base : c.base + c.added);
    }
}

/// Adds to a value the offsets that have ended, and with `playing`, the others too.
inline void add_offsets(pool& memory, record& r, const channel& c, const window& value, bool playing) {
    if (c.is_whole()) return add_to_whole(memory, r, c, value, playing);
    const double sum = c.added + (playing ? c.playing : 0);
    void* at = value.at(c.address);
    if (sum != 0) store_number(c.numbers, at, load_number(c.numbers, at) + sum);
}

EZ_DETAIL_COLD inline void show_whole(pool& memory, record& r, channel& c, window value) {
    read_cell(c, base_cell, value);
    add_to_whole(memory, r, c, value, true);
    set_shown(c, value);
}

/// Writes the base with all that is added to it.
inline void show(pool& memory, record& r, channel& c, const window& value) {
    c.dirty = false;
    if (c.is_whole()) return show_whole(memory, r, c, value);
    c.shown = store_number(c.numbers, value.at(c.address), c.base + (c.added + c.playing));
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
