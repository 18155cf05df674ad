// The events of a step that adds to its value. They keep the order of those in owner_steps.hpp.
#pragma once

#include <ez/detail/play/owner_steps.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Notes where a `by` finds its value, and in a later pass of a restart loop goes back to where it first did.
inline void begin_pass_of_by(value_set& values, value_step& s, const lap& where, const window& value) {
    auto& own = s.settings<by_settings>();
    own.after = {};
    own.rank = ++values.starts;
    if (where.outermost != nullptr) open_ledger(values, s, where.outermost);
    if (where.turned) return;
    each_own_channel(s, [&](const channel& c, std::size_t /*i*/) { read_settled(values.memory, *s.value, c, value); });
    if (where.pass == nullptr || s.from == nullptr) put(s.type(), s.found(), value.bytes);
    if (where.pass != nullptr) put(s.type(), keep(values.memory, s, slot::before, where.pass, s.type()).cell, value.bytes);
    if (where.outermost != nullptr) leave_mark(values.memory, s, where.pass);
    if (where.pass != where.origin) go_back_to_mark(values.memory, s, where.origin);
}

inline void enter_offset(step_context& at, value_step& s) {
    value_set& values = at.world.values;
    const bool forward = s.parent->forward;
    const bool lasts = s.how->form->lasts;
    const bool goes_nowhere = forward && !ask_for_goal(at, s);
    if (!forward && lasts) s.how->form->sample(s, step_end, s.now());
    // It asks again, since its goal may hold nothing.
    if (goes_nowhere && at.changed) s.answered = false;
    if (s.samples_code() && !may_commit(at, s)) return;
    end_unbound_rivals(at.world, s);
    const scratch copy{values.memory, s.type()};
    if (at.changed || !read_place(values, s, copy)) return;
    if (goes_nowhere) s.type().way(s.goal(), copy, copy);
    if (at.changed) return;
    if (forward && (s.from == nullptr || s.answered)) begin_motion(at, s);
    s.answered = false;
    commit_enter(at.head, s);
    join_channels(values, s, window_of(s, copy));
    if (lasts && forward) begin_pass_of_by(values, s, lap_of(s), window_of(s, copy));
    s.from = s.found();
    if (!lasts || forward) return;
    // All that it had added is its share again.
    fold(values.memory, s, s.now(), -1);
    count_share(s);
}

inline void leave_offset(step_context& at, value_step& s) {
    value_set& values = at.world.values;
    const bool forward = s.parent->forward;
    s.how->form->sample(s, forward ? step_end : step_start, s.now());
    if (s.samples_code() && !may_commit(at, s)) return;
    const scratch copy{values.memory, s.type()};
    if (!read_place(values, s, copy) || at.changed) return;
    commit_leave(at.head, s);
    leave_lane(s);
    if (!forward) scale_delta(s.type(), s.now(), s.goal(), 0);
    lay_offset(values.memory, s, window_of(s, copy));
    if (s.how->form->lasts) fold(values.memory, s, s.now(), 1);
    if (s.how->form->lasts && !forward) go_back_to_mark(values.memory, s, lap_of(s).pass);
    leave_channels(s);
    write_mixed(values, s, copy);
}

/// Has `change` move the value under the offsets, for a `by` that the playhead is not in.
template <callable F>
void change_settled(scheduler_state& world, value_step& s, F change) {
    const scratch copy{world.memory, s.type()};
    if (!read_place(world.values, s, copy) || s.state == phase::active) return;
    join_channels(world.values, s, window_of(s, copy));
    change();
    each_own_channel(s, [](channel& c, std::size_t /*i*/) { c.dirty = true; });
    leave_channels(s);
    write_mixed(world.values, s, copy);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
