// Taking what a motion has sampled to its place: as it is, or mixed with what others add to the value or hold of it.
#pragma once

#include <ez/detail/values/filing.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

// NOLINTNEXTLINE(performance-no-int-to-ptr): the address of a pointer place is that pointer.
[[nodiscard]] inline void* memory_of(const motion_state& m) noexcept { return reinterpret_cast<void*>(m.address); }

[[nodiscard]] inline window window_of(const motion_state& m, void* bytes) noexcept { return {m.address, bytes, &m.type()}; }

/// To be asked after a motion has run user code.
[[nodiscard]] inline bool may_go_on(const value_set& values, motion_state& m) {
    return m.pure || values.guard(*values.host, m, false);
}

/// Gives whether the value was there.
[[nodiscard]] inline bool read_unguarded(motion_state& m, void* cell) {
    if (m.how->read != nullptr) return m.how->read(m.code(), cell);
    return put(m.type(), cell, memory_of(m)), true;
}

/// Gives whether the motion may go on.
[[nodiscard]] inline bool read_place(const value_set& values, motion_state& m, void* cell) {
    const bool found = read_unguarded(m, cell);
    return m.how->read == nullptr || values.guard(*values.host, m, !found);
}

inline void write_place(const value_set& values, motion_state& m, const void* value) {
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
void each_own_channel(motion_state& m, F fn) {
    channel* const* all = channels_of(m);
    for (std::size_t i = 0, count = m.type().numbers != number_type::none ? m.type().freedom : 1; i < count; ++i) {
        if (all[i] != nullptr) fn(*all[i], i);
    }
}

/// Puts what an owner has sampled in the bytes that it holds, or under the offsets that are on them.
inline void lay_owner(motion_state& m, const window& value) {
    const window own = window_of(m, m.now());
    each_held(m, own.range(), [&](byte_range held) { value.take(own, held); });
    each_channel(*m.value, value, [&](channel& c) {
        if (m.holes != nullptr && !holds_any(m, c.range())) return;
        set_base(c, value);
        c.dirty = true;
    });
}

/// Puts what an offset has sampled in its channels. Its `start` cell has what they hold of it.
inline void count_share(motion_state& m) {
    if (m.type().numbers == number_type::none) return put(*m.how->output, m.start_cell(), m.now());
    auto* counted = static_cast<double*>(m.start_cell());
    const auto* sampled = static_cast<const double*>(m.now());
    each_own_channel(m, [&](channel& c, std::size_t i) { c.playing += sampled[i] - std::exchange(counted[i], sampled[i]); });
}

inline void lay_offset(pool& memory, motion_state& m, const window& value) {
    each_own_channel(m, [&](channel& c, std::size_t /*i*/) {
        if (!std::exchange(c.dirty, true)) absorb(memory, *m.value, c, value);
    });
    count_share(m);
}

inline void show_dirty(pool& memory, record& r, const window& value) {
    each_channel(r, value, [&](channel& c) {
        if (c.dirty) show(memory, r, c, value);
    });
}

/// Writes a copy of a motion's place, with the channels that have changed.
inline void write_mixed(value_set& values, motion_state& m, void* copy) {
    show_dirty(values.memory, *m.value, window_of(m, copy));
    write_place(values, m, copy);
    // A setter may round or clamp, and that must not be taken for a write of the game's.
    if (m.how->read == nullptr || m.value == nullptr || m.value->shared == nullptr || m.value->shared->channels == nullptr) return;
    if (!may_go_on(values, m) || !read_place(values, m, copy)) return;
    each_channel(*m.value, window_of(m, copy), [&](channel& c) { set_shown(c, window_of(m, copy)); });
}

EZ_DETAIL_NOINLINE inline void deliver_mixed(value_set& values, motion_state& m) {
    const scratch copy{values.memory, m.type()};
    const role before = m.part_played;
    if (!read_place(values, m, copy) || m.part_played != before) return;
    if (before == role::offset) lay_offset(values.memory, m, window_of(m, copy));
    else lay_owner(m, window_of(m, copy));
    write_mixed(values, m, copy);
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
    if (m.lanes == nullptr || !m.pure) return;
    values.to_mix.push_back(sharing_of(values, *m.value));
    lane_set::note_output(m);
}

/// Has a lane evaluate a motion in each update, if that runs no user code. `end` is for one that may end by itself.
inline void join_lane(value_set& values, motion_state& m, const timing& when, ticks end) {
    lane_plan plan;
    if (m.how->form->plan != nullptr && m.curve != user_curve && !m.follows() && !is_endless(when.length)) m.how->form->plan(m, plan);
    if (!m.pure && plan.kind.form == row_form::sampled) return;
    values.lanes.add(m, plan, when, end);
    if (m.mixed) start_mixing(values, m);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
