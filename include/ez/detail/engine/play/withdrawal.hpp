// What a step does to its value when its sequence stops or changes pace.
#pragma once

#include <ez/detail/engine/play/owner_steps.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The lanes write before any visit. This takes that back for a step that stops before its own visit is over, unless
/// the game has changed the value since.
EZ_DETAIL_COLD inline void undo_early_write(scheduler_state& world, const sequence_state& root, motion_step& s) {
    if (!world.walking || !s.pure || !s.is_playing() || (s.lanes == nullptr && !s.ended)) return;
    const ticks now = world.now(root.clock);
    if (world.visit.root == &root ? world.visit.applying : world.present(root) >= now) return;
    const timing when = timing_of(root, s, root.velocity(), root.synced);
    const moment before = when.at(world.previous(root.clock));
    if (root.velocity() == 0 || (s.ended && before.at_end())) return;
    s.how->form->sample(s, s.ended ? step_end : when.at(now), s.now());
    if (!s.mixed && std::memcmp(s.now(), memory_of(s), s.how->extent) != 0) return;
    s.ended = false;
    apply_value(world, s, before);
}

/// Has a step let go of its value. Gives true for a swing, which `take_off` must still remove.
EZ_DETAIL_NOINLINE inline bool withdraw(scheduler_state& world, motion_step& s) noexcept {
    leave_lane(s);
    if (s.part_played == role::idle) return false;
    if (s.part_played != role::offset) {
        set_role(s, role::idle);
        return false;
    }
    if (!s.how->form->lasts) return true;
    // A `by` stays where it is, so its place is not even read.
    world.attempt([&] { fold(world.memory, s, s.start_cell(), 1); });
    leave_overlay(s);
    return false;
}

/// Whether a step would write its value again if its sequence played on.
[[nodiscard]] EZ_DETAIL_COLD inline bool may_still_write(const scheduler_state& world, motion_step& s) noexcept {
    const sequence_state& root = root_of(*s.parent);
    const bool forward = s.parent->forward != (root.heading == root.reversed);
    if (comes_again(s)) return true;
    if (!root.reversed && root.started && s.parent != &root && s.state != phase::active &&
        phase_at(*s.parent, world.time_of(root)) == phase::done && s.touched)
        return false;
    return s.state == phase::active ? !s.ended || !rival_of(world, s).now.at_end()
                                    : (s.state == phase::pending) == forward;
}

/// Takes one motion off a record whose value has died. The last takes the record with it.
EZ_DETAIL_COLD inline void drop_motion_of(scheduler_state& world, record& r) noexcept {
    motion_state** list = r.lists;
    while (*list == nullptr) ++list;
    motion_step& s = step_of(**list);
    // One that is still being added has no sequence.
    if (s.parent != nullptr && !s.is_note && !s.retired && (root_of(*s.parent).kept || may_still_write(world, s)))
        stop(world, owner_of(*s.parent), ending::destroyed);
    if (withdraw(world, s)) leave_overlay(s);
    detach(world.values, s);
}

/// For use within `stop_together`.
inline void drop_motions_of(scheduler_state& world, record& r) noexcept {
    for (std::uint32_t left = r.users; left > 0; --left) drop_motion_of(world, r);
}

/// For a step whose sequence has stopped. A lookup that gives null is not written to.
[[nodiscard]] inline bool is_known_alive(const scheduler_state& world, motion_step& s) noexcept {
    const bool trusted = s.trusted && !owner_of(*s.parent).silenced;
    return s.value != nullptr && (trusted || s.value->link != nullptr || (s.how->is_lookup && !world.closing));
}

/// A step of a live sequence that is writing some of the same value, or null.
EZ_DETAIL_COLD inline motion_step* find_live_writer(scheduler_state& world, motion_step& s) {
    for (const role part : {role::owner, role::offset}) {
        motion_state* m = s.value != nullptr ? s.value->first(part) : nullptr;
        while (m != nullptr && (m->ended || !m->overlaps(s) || !owner_of(*step_of(*m).parent).live))
            m = m->next_in_role;
        if (m != nullptr && may_touch(world, step_of(*m)) && m->is_playing()) return &step_of(*m);
    }
    return nullptr;
}

/// The one guard round the user code of a motion; see `value_set`.
EZ_DETAIL_NOINLINE inline bool guard_motion(scheduler_state& world, motion_state& m, bool missing) {
    motion_step& s = step_of(m);
    if (world.taking_off == &s) return !missing && is_known_alive(world, s);
    if (missing) end_now(world, owner_of(*s.parent), ending::untied);
    return !missing && may_touch(world, s) && s.value != nullptr;
}

/// Rule 8: takes a swing of a sequence that has stopped off its value, if that is known to be alive.
EZ_DETAIL_COLD inline void take_off(scheduler_state& world, motion_step& s) {
    if (s.part_played != role::offset) return;
    motion_step* writer = is_known_alive(world, s) ? &s : find_live_writer(world, s);
    const motion_step* outer = std::exchange(world.taking_off, &s);
    world.attempt([&] {
        if (writer == nullptr) return;
        const scratch copy{world.memory, writer->type()};
        if (!read_place(world.values, *writer, copy) || s.part_played != role::offset) return;
        const window value = window_of(*writer, copy);
        each_overlay(*s.value, value, [&](overlay& c) { absorb(world.memory, *s.value, c, value); });
        leave_overlay(s);
        each_overlay(*s.value, value, [&](const overlay& c) { show(world.memory, *s.value, c, value); });
        write_shown(world.values, *writer, copy);
    });
    world.taking_off = outer;
    if (s.part_played == role::offset) abandon_overlay(s);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
