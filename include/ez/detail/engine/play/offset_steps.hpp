// The events of a step that adds to its value. They keep the order of those in owner_steps.hpp.
#pragma once

#include <ez/detail/engine/play/owner_steps.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Notes where a `by` finds its value, and in a later pass of a restart loop goes back to where it first did.
EZ_DETAIL_COLD inline void begin_pass_of_by(step_context& at, motion_step& s, const lap& where, const window& value) {
    value_set& values = at.world.values;
    auto& own = s.settings<by_settings>();
    own.after = {};
    own.rank = ++values.starts;
    if (where.outermost != nullptr) open_total(values, s, where.outermost);
    const bool starts_over = where.pass != where.origin;
    if (where.bounced) {
        if (starts_over && !where.innermost->tangled) repeat_jump(values.memory, s, where.pass, 1, where.origin);
        return snap_to_pass(values.memory, s, where.origin, false);
    }
    if ((where.pass == nullptr && at.replayed == nullptr) || s.from == nullptr) put(s.type(), s.found(), value.bytes);
    if (where.outermost != nullptr) leave_mark(values.memory, s, where.pass);
    if (where.pass == nullptr) return;
    put(s.type(), keep(values.memory, s, slot::before, where.pass, s.type()).cell, value.bytes);
    if (!starts_over) return;
    void* jump = keep(values.memory, s, slot::jump, where.pass, *s.how->output).cell;
    if (own.total->withheld) {
        if (where.origin == nullptr) note_unwritten(at.world, s, s.found());
        // The value does not move, so only the total tells how far it would.
        scale_delta(s.type(), jump, own.total->sum, -1);
        go_back_to_mark(values.memory, s, where.origin, lap_of(*where.pass).pass);
        return add_delta(values.memory, s.type(), jump, own.total->sum, 1);
    }
    const scratch settled{values.memory, s.type()};
    read_settled(values.memory, *s.value, *overlay_of(s), value);
    put(s.type(), settled, value.bytes);
    go_back_to_mark(values.memory, s, where.origin, lap_of(*where.pass).pass);
    read_settled(values.memory, *s.value, *overlay_of(s), value);
    s.type().way(jump, settled, value.bytes);
}

/// The way back out of that pass. In a tangle, others rely on its having started over.
EZ_DETAIL_COLD inline void undo_pass_of_by(pool& memory, motion_step& s, const lap& where) {
    if (where.pass != where.origin && !lap_of(s).innermost->tangled) repeat_jump(memory, s, where.pass, -1, where.pass);
    snap_to_pass(memory, s, where.pass, false);
}

/// Moves the playhead into an offset, and puts that on its overlay. `value` is what its place holds.
inline void commit_offset(step_context& at, motion_step& s, void* value) {
    if (s.parent->forward && (s.from == nullptr || s.answered)) begin_motion(at, s);
    s.answered = false;
    commit_enter(at.head, s);
    join_overlay(at.world.values, s, window_of(s, value));
}

/// The same for a `by`, which must know what it goes on from.
EZ_DETAIL_COLD inline void commit_by(step_context& at, motion_step& s, void* value) {
    const scratch under{at.world.memory, s.type()};
    put(s.type(), under, value);
    if (s.parent->forward) read_under(at.world, s, under);
    if (s.showing == shown_as::at_rest && is_unowned(s)) read_unwritten(at.world, s, under);
    const bool comes_back = !at.changed && s.from == nullptr && s.value != nullptr && note_of_by_for(s) != nullptr &&
                            (s.parent->laps->returning != nullptr || returns_by_curve(s));
    if (at.changed) return;
    commit_offset(at, s, value);
    // Rule 11: it swings out from where the one that it replaces would have come back to. The note is looked for again,
    // since its curve is user code.
    if (motion_step* note = comes_back ? note_of_by_for(s) : nullptr; note != nullptr && still_holds(*note)) {
        add_for_good(at.world.memory, s, note->now(), 1);
        s.type().displace(under, note->now());
        set_role(*note, role::idle);
    }
    if (s.parent->forward) {
        begin_pass_of_by(at, s, lap_of(s), window_of(s, under));
    } else {
        // All that it had added is its share again.
        fold(at.world.memory, s, s.now(), -1);
        count_share(s);
        if (s.showing == shown_as::at_rest) note_unwritten(at.world, s, value_before(s, lap_of(s)));
    }
    withhold_total(at.world, s, s.showing == shown_as::at_rest);
}

EZ_DETAIL_HOT inline void enter_offset(step_context& at, motion_step& s) {
    if (is_left_out(s)) return commit_enter(at.head, s);
    const bool forward = s.parent->forward;
    const bool goes_nowhere = s.how->asks && forward && !ask_for_goal(at, s);
    if (!forward && s.how->form->lasts) s.how->form->sample(s, step_end, s.now());
    // It asks again, since its goal may hold nothing.
    if (goes_nowhere && at.changed) s.answered = false;
    if (s.samples_code() && !may_commit(at, s)) return;
    if (at.world.has_ties) end_untied_rivals(at.world, s);
    if (at.changed) return;
    with_place(at.world.values, s, [&](void* value) {
        if (goes_nowhere) s.type().way(s.goal(), value, value);
        if (s.how->form->lasts) commit_by(at, s, value);
        else if (!at.changed) commit_offset(at, s, value);
        if (s.state == phase::active) s.from = s.found();
    });
}

/// Leaves in the value all that a `by` has sampled, or going backwards, nothing.
EZ_DETAIL_COLD inline void end_by(scheduler_state& world, motion_step& s) {
    pool& memory = world.memory;
    if (s.showing == shown_as::at_rest && s.parent->forward) {
        const scratch value{memory, s.type()};
        put(s.type(), value, value_before(s, lap_of(s)));
        read_unwritten(world, s, value);
        s.type().displace(value, s.now());
        note_unwritten(world, s, value);
    }
    if (!s.parent->forward) scale_delta(s.type(), s.now(), s.goal(), 0);
    fold(memory, s, s.now(), 1);
    if (!s.parent->forward) undo_pass_of_by(memory, s, lap_of(s));
}

EZ_DETAIL_HOT inline void leave_offset(step_context& at, motion_step& s) {
    if (s.part_played != role::offset) return commit_leave(at.head, s);
    value_set& values = at.world.values;
    if (s.how->form->lasts) s.how->form->sample(s, s.parent->forward ? step_end : step_start, s.now());
    if (s.samples_code() && !may_commit(at, s)) return;
    with_place(values, s, [&](void* value) {
        if (at.changed) return;
        commit_leave(at.head, s);
        leave_lane(s);
        settle_early_ends(at.world, *s.value);
        absorb(values.memory, *s.value, *overlay_of(s), window_of(s, value));
        if (s.how->form->lasts) end_by(at.world, s);
        leave_overlay(s);
        write_offset(values, s, value);
    });
}

/// Has `change` move the value under the offsets, for a `by` that the playhead is not in.
template <callable F>
EZ_DETAIL_COLD void change_settled(scheduler_state& world, motion_step& s, F change) {
    const scratch copy{world.memory, s.type()};
    if (!read_place(world.values, s, copy) || s.state == phase::active) return;
    join_overlay(world.values, s, window_of(s, copy));
    change();
    leave_overlay(s);
    write_offset(world.values, s, copy);
}

/// Whether the `by` steps of a sequence on one record cannot simply take off what they have added: an owner has
/// written over some of it, or a loop in a tangle has started over.
[[nodiscard]] EZ_DETAIL_COLD inline bool is_beyond_sums(motion_step& s) noexcept {
    return s.value->any([&root = root_of(*s.parent)](motion_state& m) {
        const motion_step& other = step_of(m);
        if (m.from == nullptr || other.is_note || other.cancelled || &root_of(*other.parent) != &root) return false;
        bool found = !m.how->form->is_offset;
        for (const compound* g = other.parent; g != nullptr; g = g->parent)
            found = found || (as_loop(*g) != nullptr && as_loop(*g)->tangled);
        return found;
    });
}

/// Takes an offset off its value, and for a `by` all that it has added in a loop that lies `where`. `was` is its phase
/// until now. With `tangled`, its whole sequence is being rewound.
EZ_DETAIL_COLD inline void rewind_offset(scheduler_state& world, motion_step& s, const lap& where, phase was,
                                         bool tangled) {
    if (s.part_played == role::offset) {
        const scratch copy{world.memory, s.type()};
        if (!read_place(world.values, s, copy) || s.part_played != role::offset) return;
        absorb(world.memory, *s.value, *overlay_of(s), window_of(s, copy));
        leave_overlay(s);
        write_offset(world.values, s, copy);
    }
    if (!s.how->form->lasts || !may_go_on(world.values, s)) return;
    s.how->form->sample(s, step_end, s.now());
    const bool overwritten = tangled && s.value != nullptr && is_beyond_sums(s);
    if (!may_go_on(world.values, s)) return;
    change_settled(world, s, [&] {
        if (s.settings<by_settings>().total == nullptr && was == phase::done) fold(world.memory, s, s.now(), -1);
        go_back_to_mark(world.memory, s, where.origin, where.pass);
        snap_to_pass(world.memory, s, where.origin, overwritten);
        undo_pass_of_by(world.memory, s, where);
    });
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
