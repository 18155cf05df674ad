// Putting an offset on its value and taking it off, and how a `by` goes back to an earlier pass.
#pragma once

#include <ez/detail/values/delivery.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Puts an offset on the channels of the numbers that it moves, as yet with no share. `value` is what its place holds.
inline void join_channels(value_set& values, motion_state& m, const window& value) {
    const value_type& type = m.type();
    const bool whole = type.numbers == number_type::none;
    scale_delta(type, m.start_cell(), m.goal(), 0);
    for (std::size_t i = 0; i < (whole ? 1 : type.freedom); ++i) {
        // A `by` that starts over takes back what others have added to numbers that it does not move itself.
        const bool moves = whole || m.how->form->lasts || static_cast<const double*>(m.goal())[i] != 0;
        channels_of(m)[i] = moves ? &channel_at(values, m, m.address + i * type.unit, value) : nullptr;
    }
    m.value->each(role::owner, [&](motion_state& owner) {
        if (!owner.mixed && owner.overlaps(m)) start_mixing(values, owner);
    });
    each_own_channel(m, [&](channel& c, std::size_t /*i*/) {
        absorb(values.memory, *m.value, c, value);
        if (c.count++ == 0) {
            c.game = {};
            c.written = c.shown;
            c.misread = 0;
        }
        c.swings += m.how->form->lasts ? 0 : 1;
    });
    m.mixed = true;
    set_role(m, role::offset);
}

/// Adds `factor` times a delta to what has ended on the channels of a `by`.
EZ_DETAIL_COLD inline void add_for_good(pool& memory, motion_state& m, const void* delta, double factor) {
    each_own_channel(m, [&](channel& c, std::size_t i) {
        if (motion_state* owner = owner_at(*m.value, c.address)) owner->added_to = true;
        if (!c.is_whole()) {
            c.added += static_cast<const double*>(delta)[i] * factor;
            return;
        }
        // A turn that ends before an older one cannot join the base yet.
        motion_state* older =
            m.type().rotates ? neighbour_turn(*m.value, c, m.settings<by_settings>().rank, false) : nullptr;
        add_delta(memory, m.type(), older != nullptr ? &older->settings<by_settings>().after : c.cells[added_cell],
                  delta, factor);
    });
}

/// Makes what a `by` has added part of the value, `sign` times. With -1 it takes that out again.
EZ_DETAIL_COLD inline void fold(pool& memory, motion_state& m, const void* amount, double sign) {
    auto& own = m.settings<by_settings>();
    if (m.type().rotates && sign < 0) add_for_good(memory, m, &own.after, sign);
    add_for_good(memory, m, amount, sign);
    if (m.type().rotates && sign > 0) add_for_good(memory, m, &own.after, sign);
    if (own.book != nullptr) add_delta(memory, m.type(), own.book->sum, amount, sign);
}

/// Takes an offset's share off its channels. The place has yet to show that.
inline void leave_channels(motion_state& m) noexcept {
    each_own_channel(m, [&](channel& c, std::size_t i) {
        c.swings -= m.how->form->lasts ? 0 : 1;
        // Starting from zero again keeps rounding errors from piling up.
        if (--c.count == 0) c.playing = 0;
        else if (!c.is_whole()) c.playing -= static_cast<const double*>(m.start_cell())[i];
    });
    set_role(m, role::idle);
}

/// Makes a value the base, with nothing added.
inline void reset_channel(channel& c, const window& value) {
    set_base(c, value);
    clear_added(c);
}

/// The same where the place may not be written. If nothing else plays on it, it keeps what it shows.
EZ_DETAIL_COLD inline void abandon_channels(motion_state& m) {
    leave_channels(m);
    each_own_channel(m, [&](channel& c, std::size_t /*i*/) {
        if (!is_unused(*m.value, c)) return;
        if (c.is_whole()) return reset_channel(c, {c.address, c.cells[shown_cell], c.type});
        c.base = c.shown;
        c.added = 0;
    });
}

/// Has the channels in a copy of a place take in the game's writes, and be shown by the next write.
EZ_DETAIL_COLD inline void touch_channels(pool& memory, record& r, const window& value) {
    each_channel(r, value, [&](channel& c) { touch(memory, r, c, value); });
}

/// Gives a `by` the ledger of its place in a loop.
EZ_DETAIL_COLD inline void open_ledger(value_set& values, motion_state& m, const void* loop) {
    ledger*& own = m.settings<by_settings>().book;
    if (own != nullptr && own->loop == loop) return;
    close_ledger(values, m);
    sharing& shared = sharing_of(values, *m.value);
    for (own = shared.ledgers; own != nullptr; own = own->next) {
        if (own->loop == loop && own->address == m.address && own->type == m.how->output) break;
    }
    if (own == nullptr) {
        void* sum = make_cell(values.memory, *m.how->output);
        scale_delta(m.type(), sum, m.goal(), 0);
        own = values.memory.make<ledger>(ledger{shared.ledgers, loop, m.address, m.how->output, sum, m.how->extent});
        shared.ledgers = own;
    }
    ++own->users;
}

/// Whether a channel differs from a value only by the rounding of adding `size` and taking it off.
[[nodiscard]] EZ_DETAIL_COLD inline bool is_nearly(pool& memory, record& r, const channel& c, const window& value,
                                                   double size) {
    if (c.is_whole()) {
        const scratch settled{memory, *c.type};
        put(*c.type, settled, value.bytes);
        read_settled(memory, r, c, {c.address, settled, c.type});
        return c.type->rotates && distance_between(memory, *c.type, settled, value.bytes) < 1e-5;
    }
    const double wanted = load_number(c.numbers, value.at(c.address));
    const double error = c.numbers == number_type::f32 ? 0x1p-22 : 0x1p-51;
    return abs_of(c.base + c.added - wanted) <= error * (abs_of(wanted) + abs_of(size));
}

/// Makes the value that a `by` found in a pass the base again, if it differs only by rounding or is `forced` to.
EZ_DETAIL_COLD inline void snap_to_pass(pool& memory, motion_state& m, const void* pass, bool forced) {
    const kept_cell* before = pass != nullptr ? find_kept(m, slot::before, pass) : nullptr;
    const window was = window_of(m, before != nullptr ? before->cell : m.found());
    each_own_channel(m, [&](channel& c, std::size_t i) {
        if (owner_at(*m.value, c.address) != nullptr) return;
        const double size = c.is_whole() ? 0 : static_cast<const double*>(m.goal())[i];
        if (forced || is_nearly(memory, *m.value, c, was, size)) reset_channel(c, was);
    });
}

/// Takes a value back to where a playing `by` found it in a pass of a loop, or with null in its first. What others have
/// done stays, unless an owner in its own loop has written over all after its start in the pass `since`.
EZ_DETAIL_COLD inline void go_back_to_mark(pool& memory, motion_state& m, const void* pass, const void* since) {
    ledger* book = m.settings<by_settings>().book;
    const kept_cell* mark = book != nullptr ? find_kept(m, slot::own_sum, pass) : nullptr;
    const kept_cell* last = find_kept(m, slot::own_sum, since);
    // It has no mark of a pass that it played before `repeat` put it in a loop.
    const bool overwritten = book != nullptr && (mark == nullptr || last == nullptr || last->stamp != book->overwrites);
    if (mark != nullptr) {
        add_delta(memory, m.type(), book->sum, mark->cell, -1);
        if (!overwritten) add_for_good(memory, m, book->sum, -1);
        put(*book->type, book->sum, mark->cell);
    }
    snap_to_pass(memory, m, pass, overwritten);
}

/// Repeats the jump by which a `by` started over in `pass`, or with a `sign` of -1 undoes it, and so comes to
/// `arrival`.
EZ_DETAIL_COLD inline void repeat_jump(pool& memory, motion_state& m, const void* pass, double sign,
                                       const void* arrival) {
    const kept_cell* jump = find_kept(m, slot::jump, pass);
    const kept_cell* mark = find_kept(m, slot::own_sum, arrival);
    if (jump != nullptr) add_for_good(memory, m, jump->cell, sign);
    if (ledger* book = m.settings<by_settings>().book; book != nullptr && mark != nullptr)
        put(*book->type, book->sum, mark->cell);
}

/// Notes what the ledger of a `by` shows as it starts in a pass.
EZ_DETAIL_COLD inline void leave_mark(pool& memory, motion_state& m, const void* pass) {
    const ledger& book = *m.settings<by_settings>().book;
    kept_cell& mark = keep(memory, m, slot::own_sum, pass, *book.type);
    put(*book.type, mark.cell, book.sum);
    mark.stamp = book.overwrites;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
