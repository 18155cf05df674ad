// How an owner lets go of its value. A lane writes its end before any turn, and its playhead follows when it next
// wakes.
#pragma once

#include <ez/detail/engine/play/rivals.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Keeps what `by` steps have added to an owner, or puts that back on its channels.
EZ_DETAIL_COLD inline void exchange_additions(pool& memory, motion_step& s, bool keeps) {
    const value_type& type = s.type();
    if (type.delta == nullptr || ((!keeps || !s.added_to) && find_kept(s, slot::added) == nullptr)) return;
    void* kept = keep(memory, s, slot::added, nullptr, *type.delta).cell;
    each_channel(*s.value, window_of(s, nullptr), [&](channel& c) {
        if (!is_alike(c, type)) return;
        if (!c.has_numbers()) return put(*type.delta, keeps ? kept : c.added, keeps ? c.added : kept);
        each_part(c, s.range(), [&](std::size_t i, byte_range bytes) {
            if (!holds_any(s, bytes)) return;
            double& own = static_cast<double*>(kept)[(bytes.begin - s.address) / type.unit];
            if (keeps) own = c.added_row()[i];
            else c.added_row()[i] = own;
        });
    });
}

/// For a step that the playhead has left. It stays known if it will come back to the value.
inline void let_go(scheduler_state& world, motion_step& s) {
    leave_lane(s);
    s.ended = false;
    if (s.added_to && s.part_played == role::owner) exchange_additions(world.memory, s, true);
    const group& g = *s.parent;
    const loop_step* yoyo = g.laps->returning;
    if (yoyo != nullptr && s.part_played != role::idle && !yoyo->parent->retraced &&
        (g.forward || yoyo->pass + 1 < yoyo->count))
        set_role(s, role::returning);
    else if (!g.forward && s.shows_start && !g.laps->is_past_first()) set_role(s, role::waiting);
    else set_role(s, role::idle);
}

/// Moves a playhead over the ends that its steps have come to by themselves, up to `last` or to any other event.
inline void pass_quiet_ends(scheduler_state& world, sequence_state& root, ticks last) {
    if (root.waiting != nullptr) last = min_of(root.waiting->due, last);
    while (root.active != nullptr && root.active->due <= last && root.active->quiet &&
           root.active->rank == rank_first) {
        auto& s = static_cast<motion_step&>(*root.active);
        if (!s.ended && s.is_playing()) return;
        pop(root.active);
        s.state = phase::done;
        if (s.part_played != role::idle) let_go(world, s);
    }
}

/// The same up to the time that a root has been played to.
EZ_DETAIL_NOINLINE inline void pass_quiet_ends(scheduler_state& world, sequence_state& root) {
    face(root, root, root.heading);
    pass_quiet_ends(world, root, (root.heading ? 1 : -1) * world.time_of(root) + half_tick);
}

/// An owner that its lane has ended, or null.
[[nodiscard]] inline motion_step* find_early_end(record& r) noexcept {
    motion_state* m = r.first(role::owner);
    while (m != nullptr && (!m->ended || step_of(*m).is_note)) m = m->next_in_role;
    return m != nullptr ? &step_of(*m) : nullptr;
}

/// Has an owner that its lane has ended let go, or if its sequence has yet to come that far, play until it does.
EZ_DETAIL_COLD inline void settle_early_end(scheduler_state& world, motion_step& s) {
    sequence_state& root = root_of(*s.parent);
    if (!root.driven) pass_quiet_ends(world, root);
    if (std::exchange(s.ended, false) && !root.driven) world.order.poll(root);
}

/// To be called before asking which yoyos will come back to a value. A step of one that has lost the value to its own
/// sequence has no lane to end it.
EZ_DETAIL_COLD inline void pass_displaced_ends(scheduler_state& world, record& r) {
    borrowed<step*> roots{world.step_stack};
    r.each(role::displaced, [&](motion_state& m) {
        if (step_of(m).parent->laps->returning != nullptr) roots.push(&root_of(*step_of(m).parent));
    });
    for (std::size_t i = 0; i < roots.size(); ++i) {
        if (auto& root = static_cast<sequence_state&>(*roots[i]); !root.driven) pass_quiet_ends(world, root);
    }
}

/// Rule 12: before a step meets the owners of a value, makes them as they would be with no lanes.
inline void settle_early_ends(scheduler_state& world, record& r) {
    // Each may take others of its sequence off the list.
    while (motion_step* early = find_early_end(r)) settle_early_end(world, *early);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
