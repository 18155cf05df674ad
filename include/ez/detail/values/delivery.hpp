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
[[nodiscard]] inline bool read_unguarded(motion_state& m, void* cell) {
    if (m.how->read != nullptr) return m.how->read(m.code(), cell);
    put(m.type(), cell, memory_of(m));
    return true;
}

/// Gives whether the motion may go on.
[[nodiscard]] inline bool read_place(const value_set& values, motion_state& m, void* cell) {
    if (m.how->read != nullptr) return values.guard(*values.host, m, !m.how->read(m.code(), cell));
    put(m.type(), cell, memory_of(m));
    return true;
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

/// Calls `fn(channel, index)` for the channels of an offset that is playing.
template <callable<channel&, std::size_t> F>
void each_own_channel(motion_state& m, F fn) {
    channel* const* all = channels_of(m);
    for (std::size_t i = 0, count = m.type().numbers != number_type::none ? m.type().freedom : 1; i < count; ++i) {
        if (all[i] != nullptr) fn(*all[i], i);
    }
}

/// Copies the bytes that an owner holds from its own value into a copy of a place.
EZ_DETAIL_COLD inline void take_held(const motion_state& owner, window own, window into) {
    each_held(owner, into.range(), [&](byte_range held) { into.take(own, held); });
}

/// Puts what an owner has sampled in the bytes that it holds of `place`, or under the offsets that are on them.
inline void lay_owner(motion_state& m, void* place) {
    const window own = window_of(m, m.now());
    if (m.holes == nullptr) put(m.type(), place, own.bytes);
    else take_held(m, own, window_of(m, place));
    each_channel(*m.value, own, [&](channel& c) {
        if (m.holes != nullptr && !holds_any(m, c.range())) return;
        set_base(c, own);
        c.dirty = true;
    });
}

/// Has a channel take in what the game has written to a copy of its place, and be shown by the next write.
inline void touch(pool& memory, record& r, channel& c, const window& value) {
    if (!std::exchange(c.dirty, true)) absorb(memory, r, c, value);
}

/// Puts what an offset has sampled in its channels. Its `start` cell has what they hold of it. With a `place`, they
/// are touched.
inline void lay_offset(pool& memory, motion_state& m, void* place) {
    channel* const* all = channels_of(m);
    if (m.type().numbers == number_type::none) {
        if (place != nullptr) touch(memory, *m.value, *all[0], window_of(m, place));
        return put(*m.how->output, m.start_cell(), m.now());
    }
    auto* counted = static_cast<double*>(m.start_cell());
    const auto* sampled = static_cast<const double*>(m.now());
    for (std::size_t i = 0, count = m.type().freedom; i < count; ++i) {
        if (all[i] == nullptr) continue;
        all[i]->playing += sampled[i] - std::exchange(counted[i], sampled[i]);
        if (place != nullptr && !all[i]->dirty) touch(memory, *m.value, *all[i], window_of(m, place));
    }
}

/// A setter may round or clamp, and that must not be taken for a write of the game's.
EZ_DETAIL_COLD inline void read_back(value_set& values, motion_state& m, void* copy) {
    if (m.value == nullptr || m.value->shared == nullptr || m.value->shared->channels == nullptr) return;
    if (!may_go_on(values, m) || !read_place(values, m, copy)) return;
    each_channel(*m.value, window_of(m, copy), [&](channel& c) { set_shown(c, window_of(m, copy)); });
}

/// Writes a copy of a motion's place, with the channels that have changed.
EZ_DETAIL_HOT inline void write_mixed(value_set& values, motion_state& m, void* copy) {
    const window value = window_of(m, copy);
    each_channel(*m.value, value, [&](channel& c) {
        if (c.dirty) show(values.memory, *m.value, c, value);
        else absorb(values.memory, *m.value, c, value);
    });
    write_place(values, m, copy);
    if (m.how->read != nullptr) read_back(values, m, copy);
}

EZ_DETAIL_HOT inline void deliver_mixed(value_set& values, motion_state& m) {
    const scratch copy{values.memory, m.type()};
    const role before = m.part_played;
    if (!read_place(values, m, copy) || m.part_played != before) return;
    if (before == role::offset) lay_offset(values.memory, m, copy);
    else lay_owner(m, copy);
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
EZ_DETAIL_NOINLINE inline void start_mixing(value_set& values, motion_state& m) {
    m.mixed = true;
    m.direct = false;
    if (m.lanes == nullptr || !m.pure) return;
    values.to_mix.push_back(sharing_of(values, *m.value));
    lane_set::note_output(m);
}

/// Sets the rows of a straight line and writes its value. Gives false if a float cannot hold the change.
template <std::uint8_t Width>
bool draw_line(motion_state& m, float share) noexcept {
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

/// Has a lane evaluate a straight line of floats from `now` on. Most motions are such, so they are planned where their
/// lanes lie. Gives false for any other. One that is pure is written as well.
inline bool join_as_line(value_set& values, motion_state& m, const timing& when, ticks end, ticks now) {
    const std::uint8_t width = m.how->straight_width;
    if (width == 0 || m.curve >= named_count || is_endless(when.length) || rest_by_curve(m) != nullptr) return false;
    const float progress = static_cast<float>(now - when.start) / when.span;
    values.lanes.add(m, {row_form::straight, width, m.curve}, when, end);
    const float share = m.ease(progress);
    const bool drawn = width == 1   ? draw_line<1>(m, share)
                       : width == 3 ? draw_line<3>(m, share)
                       : width == 2 ? draw_line<2>(m, share)
                                    : draw_line<4>(m, share);
    if (!drawn) lane_set::remove(m);
    return drawn;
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

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
