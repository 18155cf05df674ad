// Taking what a motion has sampled to its place: as it is, or mixed with what others add to the value or hold of it.
#pragma once

#include <ez/detail/engine/values/filing.hpp>
#include <ez/detail/engine/values/overlay.hpp>
#include <ez/detail/engine/values/weights.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

// NOLINTNEXTLINE(performance-no-int-to-ptr): the address of a pointer place is that pointer.
[[nodiscard]] inline void* memory_of(const motion_state& m) noexcept { return reinterpret_cast<void*>(m.address); }

/// To be asked after a motion has run user code.
[[nodiscard]] inline bool may_go_on(const value_set& values, motion_state& m) {
    return m.pure || values.guard(*values.host, m, false);
}

/// Gives whether the value was there.
[[nodiscard]] inline bool read_unguarded(motion_state& m, void* cell) {
    if (m.how->read != nullptr) return m.how->read(m.code(), cell);
    put(m.type(), cell, memory_of(m));
    return true;
}

/// Gives whether the motion may go on.
[[nodiscard]] inline bool read_place(const value_set& values, motion_state& m, void* cell) {
    if (m.how->read == nullptr) return read_unguarded(m, cell);
    return values.guard(*values.host, m, !read_unguarded(m, cell));
}

/// For a place that is no pointer.
inline void write_by_code(const value_set& values, motion_state& m, const void* value) {
    if (!m.how->write(m.code(), value)) values.guard(*values.host, m, true);
}

inline void write_place(const value_set& values, motion_state& m, const void* value) {
    if (m.how->write != nullptr) write_by_code(values, m, value);
    else if (m.type().store != nullptr) m.type().store(memory_of(m), value);
    else copy_bytes(memory_of(m), value, m.how->extent);
}

EZ_DETAIL_NOINLINE inline void with_copy(const value_set& values, motion_state& m, function_ref<void*> fn) {
    const scratch copy{values.memory, m.type()};
    if (read_place(values, m, copy)) fn(copy);
}

/// Calls `fn` with what a motion's place holds, if the motion may go on. For a pure one that is the place itself.
template <callable<void*> F>
void with_place(const value_set& values, motion_state& m, F fn) {
    if (m.pure) fn(memory_of(m));
    else with_copy(values, m, fn);
}

/// Copies the bytes that an owner holds from its own value into a copy of a place.
EZ_DETAIL_COLD inline void take_held(const motion_state& owner, window own, window into) {
    each_held(owner, into.range(), [&](byte_range held) { into.take(own, held); });
}

/// Puts what an offset has sampled in its overlay. Its `start` cell has what that holds of it.
inline void count_share(motion_state& m) {
    const overlay& c = *overlay_of(m);
    if (!c.has_numbers()) return put(*m.how->output, m.start_cell(), m.now());
    double* playing = c.playing_row() + first_part(m);
    auto* counted = static_cast<double*>(m.start_cell());
    const auto* share = static_cast<const double*>(m.now());
    // A double nearly always holds a sum of floats exactly, so the order of the offsets seldom shows.
    const bool in_floats = m.type().numbers == number_type::real && m.type().unit == sizeof(float);
    for (std::size_t i = 0, count = m.type().freedom; i < count; ++i) {
        const double own = in_floats ? static_cast<double>(static_cast<float>(share[i])) : share[i];
        playing[i] = playing[i] - std::exchange(counted[i], own) + own;
    }
}

/// A setter may round or clamp, and that must not be taken for a write of the game's.
EZ_DETAIL_COLD inline void read_back(value_set& values, motion_state& m, void* copy) {
    if (m.value == nullptr || m.value->shared == nullptr || m.value->shared->overlays == nullptr) return;
    if (!may_go_on(values, m) || !read_place(values, m, copy)) return;
    each_overlay(*m.value, window_of(m, copy), [&](overlay& c) { c.cell(c.shown).take(window_of(m, copy)); });
}

/// Writes a copy of a motion's place in which overlays have been shown.
inline void write_shown(value_set& values, motion_state& m, void* copy) {
    if (m.pure && copy == memory_of(m)) return;
    write_place(values, m, copy);
    if (m.how->read != nullptr) read_back(values, m, copy);
}

/// Shows the overlay of an offset in a copy of its place, and writes that.
inline void write_offset(value_set& values, motion_state& m, void* copy) {
    show(values.memory, *m.value, *overlay_of(m), window_of(m, copy));
    write_shown(values, m, copy);
}

/// For a motion whose place is no pointer, or that has only a share in an overlay or in its own bytes.
EZ_DETAIL_NOINLINE inline void deliver_by_copy(value_set& values, motion_state& m) {
    const scratch copy{values.memory, m.type()};
    const window value = window_of(m, copy);
    const role before = m.part_played;
    if (!read_place(values, m, copy) || m.part_played != before) return;
    record& r = *m.value;
    if (before == role::offset) {
        absorb(values.memory, r, *overlay_of(m), value);
        count_share(m);
        return write_offset(values, m, copy);
    }
    each_overlay(r, value, [&](overlay& c) {
        // What the game has written under an owner does not count.
        each_held(m, c.range(), [&](byte_range held) { c.cell(c.shown).take(value, held); });
        absorb(values.memory, r, c, value);
    });
    if (m.holes == nullptr) put(m.type(), copy, m.now());
    else take_held(m, window_of(m, m.now()), value);
    each_overlay(r, value, [&](overlay& c) {
        each_held(m, c.range(), [&](byte_range held) { set_base(c, value, held); });
        if (holds_any(m, c.range())) show(values.memory, r, c, value);
    });
    write_shown(values, m, copy);
}

/// The overlay of an owner, if it is the only one and has just the bytes that the owner holds. Else null.
[[nodiscard]] inline overlay* sole_overlay(const motion_state& owner) noexcept {
    overlay* c = owner.value->shared != nullptr ? owner.value->shared->overlays : nullptr;
    return c != nullptr && c->next == nullptr && owner.holes == nullptr && fits(*c, window_of(owner, nullptr))
               ? c
               : nullptr;
}

/// Puts what a pure owner has sampled in its overlay, which has yet to be shown. With no sole one, it is delivered at
/// once.
inline void lay_owner(value_set& values, motion_state& m) {
    overlay* c = sole_overlay(m);
    if (c == nullptr) return deliver_by_copy(values, m);
    copy_bytes(c->base, m.now(), m.how->extent);
    c->has_sum = false;
    c->state = mix_state::changed;
}

/// The same for a pure offset.
inline void lay_offset(value_set& values, motion_state& m) {
    overlay& c = *overlay_of(m);
    if (c.type != m.how->type || c.address != m.address) return deliver_by_copy(values, m);
    absorb(values.memory, *m.value, c, c.cell(memory_of(m)));
    c.state = mix_state::changed;
    count_share(m);
}

inline void lay(value_set& values, motion_state& m) {
    if (m.part_played == role::offset) lay_offset(values, m);
    else lay_owner(values, m);
}

inline void show_changed(pool& memory, record& r) {
    for (overlay* c = r.shared != nullptr ? r.shared->overlays : nullptr; c != nullptr; c = c->next) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): only the overlay of a pointer place is left changed.
        const window place = c->cell(reinterpret_cast<void*>(c->address));
        if (std::exchange(c->state, mix_state::idle) == mix_state::changed) show(memory, r, *c, place);
    }
}

EZ_DETAIL_HOT inline void deliver_mixed(value_set& values, motion_state& m) {
    if (!m.pure) return deliver_by_copy(values, m);
    lay(values, m);
    show_changed(values.memory, *m.value);
}

/// Writes what a motion has sampled.
inline void deliver(value_set& values, motion_state& m) {
    if (m.mixed) deliver_mixed(values, m);
    else write_place(values, m, m.now());
}

inline void leave_lane(motion_state& m) noexcept {
    if (m.lanes != nullptr) lane_set::remove(m);
}

/// Has a motion write through its record from now on.
inline void start_mixing(value_set& values, motion_state& m) {
    m.mixed = true;
    m.direct = false;
    if (m.lanes == nullptr || !m.pure) return;
    if (m.lanes->home->kind.form == row_form::adding) return;
    sharing& shared = sharing_of(values, *m.value);
    overlay* c = m.part_played == role::owner ? sole_overlay(m) : nullptr;
    if (shared.sole != c) shared.sole = nullptr;
    if (shared.alone()) values.to_mix.push_back(shared);
    m.lanes->out[m.lane] = static_cast<char*>(c != nullptr ? c->base : m.now());
    if (c == nullptr) return;
    c->has_sum = false;
    c->state = mix_state::idle;
}

/// For a mixed motion that has just been given a lane. It is shown, unless the `next` to be given one will do that.
EZ_DETAIL_HOT inline void join_mix(value_set& values, motion_state& m, const motion_state* next) {
    start_mixing(values, m);
    if (!m.pure) return;
    lay(values, m);
    const bool goes_on =
        next != nullptr && next->value == m.value && next->pure && next->mixed && next->is_playing() && !next->ended;
    if (!goes_on) show_changed(values.memory, *m.value);
}

/// Sets the rows of a straight line and writes its value. Gives false if a float cannot hold the change.
template <std::uint8_t Width>
bool write_line(motion_state& m, float share) noexcept {
    constexpr lane_kind kind{row_form::straight, Width};
    float* rows = m.lanes->rows(kind, m.lane);
    const auto* from = static_cast<const float*>(m.from);
    const auto* to = static_cast<const float*>(m.to);
    auto* out = reinterpret_cast<float*>(m.lanes->out[m.lane]);
    float size = -0.0F;
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < Width; ++i) {
        const float start = from[i];
        const float change = to[i] - start;
        rows[i] = start;
        rows[kind.row_size() + i] = change;
        out[i] = start + change * share;
        size += change;
    }
    return is_finite(size);
}

/// Whether a motion goes in a straight line of floats, by a named curve.
[[nodiscard]] inline bool is_line(const motion_state& m) noexcept {
    return m.how->straight_width != 0 && m.curve < named_count && rest_by_curve(m) == nullptr;
}

/// Has a lane evaluate such a line from `now` on. Most motions are lines, so they are planned where their lanes lie.
/// One that is pure is written as well. Gives false if it is too long for floats, in time or in space.
inline bool join_as_line(value_set& values, motion_state& m, const timing& when, ticks end, ticks now) {
    const std::uint8_t width = m.how->straight_width;
    if (is_endless(when.length)) return false;
    const float progress = static_cast<float>(now - when.start) / when.span;
    values.lanes.add(m, {row_form::straight, width, m.curve}, when, end);
    const float share = m.ease(progress);
    const bool applied = width == 1   ? write_line<1>(m, share)
                         : width == 3 ? write_line<3>(m, share)
                         : width == 2 ? write_line<2>(m, share)
                                      : write_line<4>(m, share);
    if (!applied) lane_set::remove(m);
    return applied;
}

inline void plan_curve(const curve_data& curve, lane_plan& plan) noexcept {
    if (curve.kind != bezier_kind || curve.wrappers != 1) return;
    plan.kind.curve = bezier_curve;
    std::memcpy(plan.parameters, curve.parameter, sizeof curve.parameter);
}

/// The same as `join_as_line` for a motion of any shape, unless evaluating it would run user code.
inline void join_by_plan(value_set& values, motion_state& m, const timing& when, ticks end, ticks now) {
    lane_plan plan;
    if (m.how->form->plan != nullptr && m.curve != user_curve && !m.follows() && !is_endless(when.length))
        m.how->form->plan(m, plan);
    if (!m.pure && plan.kind.form == row_form::sampled) return;
    if (plan.kind.curve == built_in_curve) plan_curve(m.how->curve(m.code()), plan);
    values.lanes.add(m, plan.kind, when, end);
    m.lanes->fill(m.lane, plan, when);
    const moment first = when.at(now);
    void* out = m.lanes->out[m.lane];
    if (plan.kind.form == row_form::turning && first.elapsed > 0 && !first.at_end())
        put_turned(plan, m.ease(first.progress), out);
    else m.how->form->sample(m, first, out);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
