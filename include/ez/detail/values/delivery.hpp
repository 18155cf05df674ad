// Taking what a motion has sampled to its place: as it is, or mixed with what others add to the value or hold of it.
#pragma once

#include <ez/detail/values/filing.hpp>
#include <ez/detail/values/weights.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

// NOLINTNEXTLINE(performance-no-int-to-ptr): the address of a pointer place is that pointer.
[[nodiscard]] inline void* memory_of(const motion_state& m) noexcept { return reinterpret_cast<void*>(m.address); }

[[nodiscard]] inline window window_of(const motion_state& m, void* bytes) noexcept {
    return {m.address, bytes, &m.type()};
}

/// To be asked after a motion has run user code.
[[nodiscard]] inline bool may_go_on(const value_set& values, motion_state& m) {
    return m.pure || values.guard(*values.host, m, false);
}

/// Gives whether the value was there.
[[nodiscard]] EZ_DETAIL_INLINE bool read_unguarded(motion_state& m, void* cell) {
    if (m.how->read != nullptr) return m.how->read(m.code(), cell);
    return put(m.type(), cell, memory_of(m)), true;
}

/// Gives whether the motion may go on.
[[nodiscard]] EZ_DETAIL_INLINE bool read_place(const value_set& values, motion_state& m, void* cell) {
    const bool found = read_unguarded(m, cell);
    return m.how->read == nullptr || values.guard(*values.host, m, !found);
}

EZ_DETAIL_INLINE void write_place(const value_set& values, motion_state& m, const void* value) {
    if (m.how->write != nullptr) {
        if (!m.how->write(m.code(), value)) values.guard(*values.host, m, true);
    } else if (m.type().store != nullptr) {
        m.type().store(memory_of(m), value);
    } else {
        copy_bytes(memory_of(m), value, m.type().extent);
    }
}

/// Calls `fn(channel, index)` for the channels of an offset that is playing.
template <callable<channel&, std::size_t> F>
EZ_DETAIL_INLINE void each_own_channel(motion_state& m, F fn) {
    channel* const* all = channels_of(m);
    for (std::size_t i = 0, count = m.type().numbers != number_type::none ? m.type().freedom : 1; i < count; ++i) {
        if (all[i] != nullptr) fn(*all[i], i);
    }
}

/// Copies the bytes that an owner holds from its own value into a copy of a place.
EZ_DETAIL_NOINLINE inline void take_held(const motion_state& owner, const window& own, const window& into) {
    each_held(owner, into.range(), [&](byte_range held) { into.take(own, held); });
}

/// Puts what an owner has sampled in the bytes that it holds, or under the offsets that are on them.
EZ_DETAIL_INLINE void lay_owner(motion_state& m, const window& value) {
    const window own = window_of(m, m.now());
    const bool whole = m.holes == nullptr;
    if (whole) put(m.type(), value.bytes, own.bytes);
    else take_held(m, own, value);
    each_channel(*m.value, own, [&](channel& c) EZ_DETAIL_INLINE_LAMBDA {
        if (!whole && !holds_any(m, c.range())) return;
        set_base(c, own);
        c.dirty = true;
    });
}

/// Puts what an offset has sampled in its channels, and with a `value`, has them take in what the game has written to
/// that. Its `start` cell has what they hold of it.
EZ_DETAIL_INLINE void lay_offset(pool& memory, motion_state& m, const window* value) {
    auto* counted = static_cast<double*>(m.start_cell());
    const auto* sampled = static_cast<const double*>(m.now());
    each_own_channel(m, [&](channel& c, std::size_t i) EZ_DETAIL_INLINE_LAMBDA {
        if (value != nullptr && !c.dirty) c.dirty = true, absorb(memory, *m.value, c, *value);
        if (c.is_whole()) put(*m.how->output, counted, sampled);
        else c.playing += sampled[i] - std::exchange(counted[i], sampled[i]);
    });
}

/// Writes a copy of a motion's place, with the channels that have changed.
inline void write_mixed(value_set& values, motion_state& m, void* copy) {
    each_channel(*m.value, window_of(m, copy), [&](channel& c) {
        if (c.dirty) show(values.memory, *m.value, c, window_of(m, copy));
        else absorb(values.memory, *m.value, c, window_of(m, copy));
    });
    write_place(values, m, copy);
    // A setter may round or clamp, and that must not be taken for a write of the game's.
    if (m.how->read == nullptr || m.value == nullptr || m.value->shared == nullptr ||
        m.value->shared->channels == nullptr)
        return;
    if (!may_go_on(values, m) || !read_place(values, m, copy)) return;
    each_channel(*m.value, window_of(m, copy), [&](channel& c) { set_shown(c, window_of(m, copy)); });
}

EZ_DETAIL_NOINLINE inline void deliver_mixed(value_set& values, motion_state& m) {
    const scratch copy{values.memory, m.type()};
    const role before = m.part_played;
    if (!read_place(values, m, copy) || m.part_played != before) return;
    const window value = window_of(m, copy);
    if (before == role::offset) lay_offset(values.memory, m, &value);
    else lay_owner(m, value);
    write_mixed(values, m, copy);
}

/// Writes what a motion has sampled.
EZ_DETAIL_INLINE void deliver(value_set& values, motion_state& m) {
    if (m.mixed) deliver_mixed(values, m);
    else write_place(values, m, m.now());
}

EZ_DETAIL_INLINE void leave_lane(motion_state& m) noexcept {
    if (m.lanes != nullptr) lane_set::remove(m);
}

/// Has a motion write through its record from now on.
inline void start_mixing(value_set& values, motion_state& m) {
    m.mixed = true;
    if (m.lanes == nullptr || !m.pure) return;
    values.to_mix.push_back(sharing_of(values, *m.value));
    lane_set::note_output(m);
}

/// Most motions are straight lines of floats, so they are planned where their lanes lie.
template <std::size_t Width>
EZ_DETAIL_INLINE bool join_straight(value_set& values, motion_state& m, const timing& when, ticks end, float progress) {
    const auto* from = static_cast<const float*>(m.from);
    float rows[2][Width];
    float size = 0;
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < Width; ++i)
        rows[0][i] = from[i], size += rows[1][i] = static_cast<const float*>(m.to)[i] - from[i];
    if (!is_finite(size)) return false;
    const lane_slot slot = values.lanes.add(m, {row_form::straight, Width, m.curve}, when, end);
    slot.set_rows<Width>(2, rows[0], Width);
    const float share = m.ease(progress);
    auto* out = reinterpret_cast<float*>(slot.in.links->out[slot.index].place);
    EZ_DETAIL_UNROLL
    for (std::size_t i = 0; i < Width; ++i) out[i] = rows[0][i] + rows[1][i] * share;
    return true;
}

EZ_DETAIL_NOINLINE inline bool join_by_plan(value_set& values, motion_state& m, const timing& when, ticks end,
                                            ticks now) {
    lane_plan plan;
    if (m.how->form->plan != nullptr && m.curve != user_curve && !m.follows() && !is_endless(when.length))
        m.how->form->plan(m, plan);
    if (!m.pure && plan.kind.form == row_form::sampled) return false;
    values.lanes.add(m, plan.kind, when, end).fill(plan, when);
    const moment first = when.at(now);
    if (plan.kind.form == row_form::turning && first.elapsed > 0 && !first.at_end)
        put_turned(plan, m.ease(first.progress), m.now());
    else m.how->form->sample(m, first, m.now());
    if (m.pure && !m.mixed) write_place(values, m, m.now());
    return true;
}

/// Has a lane evaluate a motion from `now` on, if that runs no user code. One that is pure is written as well.
/// `end` is for one that may end by itself.
EZ_DETAIL_INLINE void join_lane(value_set& values, motion_state& m, const timing& when, ticks end, ticks now) {
    const bool straight = m.how->straight_width != 0 && m.curve != user_curve && !is_endless(when.length) &&
                          (m.kept == nullptr || find_kept(m, slot::rest) == nullptr);
    const float progress = static_cast<float>(now - when.start) / when.span;
    const bool joined = (straight && with_width(m.how->straight_width,
                                                [&]<std::size_t Width>() EZ_DETAIL_INLINE_LAMBDA {
                                                    return join_straight<Width>(values, m, when, end, progress);
                                                })) ||
                        join_by_plan(values, m, when, end, now);
    if (!joined || !m.mixed) return;
    start_mixing(values, m);
    if (m.pure) deliver_mixed(values, m);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
