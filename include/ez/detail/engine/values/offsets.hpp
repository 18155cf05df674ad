// Putting an offset on its value and taking it off, and how a `by` goes back to an earlier pass.
#pragma once

#include <ez/detail/engine/values/delivery.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Calls `fn(part, index)` for the parts of its overlay that an offset lies on, with the index in its own row.
template <callable<std::size_t, std::size_t> F>
void each_own_part(motion_state& m, F fn) {
    const overlay& c = *overlay_of(m);
    const std::size_t first = first_part(m);
    for (std::size_t i = 0, count = c.has_numbers() ? m.type().freedom : 1; i < count; ++i) fn(first + i, i);
}

/// Puts an offset on its overlay, as yet with no share. `value` is what its place holds.
inline void join_overlay(value_set& values, motion_state& m, const window& value) {
    scale_delta(m.type(), m.start_cell(), m.goal(), 0);
    overlay& c = overlay_for(values, *m.value, value);
    put_on(m, c);
    absorb(values.memory, *m.value, c, value);
    m.value->each(role::owner, [&](motion_state& owner) {
        if (owner.mixed || !owner.overlaps(m)) return;
        // It may have written more of the overlay than the offset lies on.
        if (owner.lanes != nullptr && owner.pure)
            absorb_changes(values.memory, *m.value, c, window_of(owner, memory_of(owner)));
        start_mixing(values, owner);
    });
    const std::uint32_t swings = m.how->form->lasts ? 0 : 1;
    each_own_part(m, [parts = c.parts, swings](std::size_t part, std::size_t /*i*/) {
        if (parts[part].offsets++ == 0) parts[part].writes = 0;
        parts[part].swings += swings;
    });
    m.mixed = true;
    set_role(m, role::offset);
}

/// Whether a `by` must leave its value as it is, since its loop is shown at rest.
[[nodiscard]] inline bool is_withheld(motion_state& m) noexcept {
    const loop_total* total = m.settings<by_settings>().total;
    return total != nullptr && total->withheld;
}

/// Adds `factor` times a delta to what has ended on the overlay of a `by`.
EZ_DETAIL_COLD inline void add_for_good(pool& memory, motion_state& m, const void* delta, double factor) {
    if (is_withheld(m)) return;
    overlay& c = *overlay_of(m);
    m.value->shared->added_to = true;
    each_own_part(m, [&](std::size_t part, std::size_t i) {
        if (motion_state* owner = owner_at(*m.value, c.part_range(part).begin)) owner->added_to = true;
        if (c.has_numbers()) c.added_row()[part] += static_cast<const double*>(delta)[i] * factor;
    });
    if (c.has_numbers()) return;
    // A turn that ends before an older one cannot join the base yet.
    motion_state* older =
        m.type().rotates ? neighbour_turn(*m.value, c, m.settings<by_settings>().rank, false) : nullptr;
    add_delta(memory, m.type(), older != nullptr ? &older->settings<by_settings>().after : c.added, delta, factor);
}

/// Makes what a `by` has added part of the value, `sign` times. With -1 it takes that out again.
EZ_DETAIL_COLD inline void fold(pool& memory, motion_state& m, const void* amount, double sign) {
    auto& own = m.settings<by_settings>();
    if (m.type().rotates && sign < 0) add_for_good(memory, m, &own.after, sign);
    add_for_good(memory, m, amount, sign);
    if (m.type().rotates && sign > 0) add_for_good(memory, m, &own.after, sign);
    if (own.total != nullptr) add_delta(memory, m.type(), own.total->sum, amount, sign);
}

/// Gives a swing that has a new size or intensity the goal that follows from both.
EZ_DETAIL_COLD inline void scale_swing(motion_state& m, const kept_cell& full_size) {
    scale_delta(m.type(), m.goal(), full_size.cell, static_cast<double>(__builtin_bit_cast(float, full_size.stamp)));
}

/// Takes an offset's share off its overlay. The place has yet to show that.
inline void leave_overlay(motion_state& m) noexcept {
    const overlay& c = *overlay_of(m);
    const std::uint32_t swings = m.how->form->lasts ? 0 : 1;
    double* playing = c.has_numbers() ? c.playing_row() : nullptr;
    each_own_part(m, [&m, parts = c.parts, swings, playing](std::size_t part, std::size_t i) {
        parts[part].swings -= swings;
        const bool was_last = --parts[part].offsets == 0;
        // Starting from zero again keeps rounding errors from piling up.
        if (playing != nullptr)
            playing[part] = was_last ? 0 : playing[part] - static_cast<const double*>(m.start_cell())[i];
    });
    set_role(m, role::idle);
}

/// The same where the place may not be written. If nothing else plays on it, it keeps what it shows.
EZ_DETAIL_COLD inline void abandon_overlay(motion_state& m) {
    leave_overlay(m);
    const overlay& c = *overlay_of(m);
    each_own_part(m, [&](std::size_t part, std::size_t /*i*/) {
        if (is_unused(*m.value, c, part)) reset_part(c, part, c.cell(c.shown));
    });
}

/// Gives a `by` the total of its place in a loop.
EZ_DETAIL_COLD inline void open_total(value_set& values, motion_state& m, const void* loop) {
    loop_total*& own = m.settings<by_settings>().total;
    if (own != nullptr && own->loop == loop) return;
    close_total(values, m);
    sharing& shared = sharing_of(values, *m.value);
    for (own = shared.loop_totals; own != nullptr; own = own->next) {
        if (own->loop == loop && own->address == m.address && own->type == m.how->output) break;
    }
    if (own == nullptr) {
        void* sum = make_cell(values.memory, *m.how->output);
        scale_delta(m.type(), sum, m.goal(), 0);
        own = values.memory.make<loop_total>(
            loop_total{shared.loop_totals, loop, m.address, m.how->output, sum, m.how->extent});
        shared.loop_totals = own;
    }
    ++own->users;
}

/// Whether number `i` of two values differs only by the rounding of adding the size of a `by` and taking it off.
template <std::floating_point S>
[[nodiscard]] bool is_nearly(motion_state& m, const void* a, const void* b, std::size_t i) noexcept {
    const auto number_in = [i](const void* row) { return static_cast<double>(static_cast<const S*>(row)[i]); };
    const double size = abs_of(number_in(b)) + abs_of(static_cast<const double*>(m.goal())[i]);
    return abs_of(number_in(a) - number_in(b)) <= 2 * static_cast<double>(std::numeric_limits<S>::epsilon()) * size;
}

/// Makes the value that a `by` found in a pass the base again, if it differs only by rounding or is `forced` to.
EZ_DETAIL_COLD inline void snap_to_pass(pool& memory, motion_state& m, const void* pass, bool forced) {
    if (is_withheld(m)) return;
    const value_type& type = m.type();
    const overlay& c = *overlay_of(m);
    const kept_cell* before = pass != nullptr ? find_kept(m, slot::before, pass) : nullptr;
    const window was = window_of(m, before != nullptr ? before->cell : m.found());
    const scratch settled{memory, type};
    put(type, settled, was.bytes);
    read_settled(memory, *m.value, c, window_of(m, settled));
    const auto is_near = [&](std::size_t i) {
        if (type.numbers != number_type::real)
            return type.rotates && distance_between(memory, type, settled, was.bytes) < 1e-5;
        if (type.unit == sizeof(float)) return is_nearly<float>(m, settled, was.bytes, i);
        return type.unit == sizeof(double) && is_nearly<double>(m, settled, was.bytes, i);
    };
    each_own_part(m, [&](std::size_t part, std::size_t i) {
        if (owner_at(*m.value, c.part_range(part).begin) == nullptr && (forced || is_near(i))) reset_part(c, part, was);
    });
}

/// Takes a value back to where a playing `by` found it in a pass of a loop, or with null in its first. What others have
/// done stays, unless an owner in its own loop has written over all after its start in the pass `since`.
EZ_DETAIL_COLD inline void go_back_to_mark(pool& memory, motion_state& m, const void* pass, const void* since) {
    loop_total* total = m.settings<by_settings>().total;
    const kept_cell* mark = total != nullptr ? find_kept(m, slot::own_sum, pass) : nullptr;
    const kept_cell* last = find_kept(m, slot::own_sum, since);
    // It has no mark of a pass that it played before `repeat` put it in a loop.
    const bool overwritten =
        total != nullptr && (mark == nullptr || last == nullptr || last->stamp != total->overwrites);
    if (mark != nullptr) {
        add_delta(memory, m.type(), total->sum, mark->cell, -1);
        if (!overwritten) add_for_good(memory, m, total->sum, -1);
        put(*total->type, total->sum, mark->cell);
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
    if (loop_total* total = m.settings<by_settings>().total; total != nullptr && mark != nullptr)
        put(*total->type, total->sum, mark->cell);
}

/// Notes what the total of a `by` shows as it starts in a pass.
EZ_DETAIL_COLD inline void leave_mark(pool& memory, motion_state& m, const void* pass) {
    const loop_total& total = *m.settings<by_settings>().total;
    kept_cell& mark = keep(memory, m, slot::own_sum, pass, *total.type);
    put(*total.type, mark.cell, total.sum);
    mark.stamp = total.overwrites;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
