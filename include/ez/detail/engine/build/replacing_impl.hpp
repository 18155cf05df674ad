// `replace` kills a sequence before its heir has any steps. So each of its values gets a note: an owner that writes
// nothing, and only tells where the value was going and how fast. The first step that starts on the value takes over
// from it.
#pragma once

#include <ez/detail/engine/build/value_steps_impl.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_COLD inline void add_note(scheduler_state& world, sequence_state& heir, motion_step& note) {
    note.parent = &heir;
    note.next = std::exchange(heir.side->notes, &note);
    if (note.part_played == role::owner) return;
    note.value->each(role::owner, [&](motion_state& m) {
        if (step_of(m).is_note && m.overlaps(note)) take_bytes(world, step_of(m), note, false);
    });
    set_role(note, role::owner);
}

EZ_DETAIL_COLD inline motion_step& make_note(scheduler_state& world, const motion_step& old) {
    motion_step& note = make_motion_step(world.memory, *old.how);
    clear_parts(note);
    note.is_note = note.ended = true;
    note.address = old.address;
    return note;
}

/// The `found` cell of a note has the rest of its value.
EZ_DETAIL_COLD inline void leave_note(scheduler_state& world, sequence_state& heir, motion_step& old) {
    const value_type& type = old.type();
    motion_step& note = make_note(world, old);
    unplaced_step guard{world, &note};
    attach(world.values, note, nullptr);
    put(type, note.found(), old.from != nullptr ? old.found() : old.start_cell());
    const bool playing = old.part_played == role::owner;
    for (const hole* lost = playing ? old.holes : nullptr; lost != nullptr; lost = lost->next)
        cut_hole(world.memory, note, {old.address + lost->begin, old.address + lost->end}, {});
    note.shows_start = copy_rest(world, old, false, note, note.found());
    if (!note.shows_start && !(playing && copy_rest(world, old, true, note, note.found()))) return;
    if (playing && type.freedom > 0) {
        auto* velocity = static_cast<double*>(keep(world.memory, note, slot::velocity, nullptr, *type.delta).cell);
        auto* remainder = static_cast<double*>(keep(world.memory, note, slot::remainder, nullptr, *type.delta).cell);
        const rival seen = rival_of(world, old);
        find_velocity(world.memory, old, seen.now, velocity, remainder);
        scale_delta(type, velocity, velocity, seen.rate);
    }
    if (note.value == nullptr || !heir.live) return;
    guard.made = nullptr;
    add_note(world, heir, note);
}

/// For a `by` that would have come back. The `now` cell of its note has what it had yet to take off.
EZ_DETAIL_COLD inline void leave_note_of_by(scheduler_state& world, sequence_state& heir, motion_step& old) {
    const loop_step* yoyo = lap_of(old).returning;
    const bool in_yoyo = yoyo != nullptr && phase_at(*yoyo, world.time_of(root_of(*old.parent))) == phase::active;
    if (!in_yoyo && (old.part_played != role::offset || !returns_by_curve(old))) return;
    const value_type& type = old.type();
    motion_step& note = make_note(world, old);
    unplaced_step guard{world, &note};
    if (old.value == nullptr || !read_place(world.values, old, note.found())) return;
    read_under(world, old, note.found());
    if (old.value == nullptr || !heir.live) return;
    scale_delta(type, note.now(), old.goal(), 0);
    // All the `by` steps of a loop on one place share a ledger, so the first of them takes it over.
    if (ledger* book = in_yoyo ? old.settings<by_settings>().book : nullptr) {
        add_delta(world.memory, type, note.now(), book->sum, -1);
        scale_delta(type, book->sum, old.goal(), 0);
    }
    if (motion_step* earlier = note_of_by_for(old)) add_delta(world.memory, type, note.now(), earlier->now(), 1);
    type.displace(note.found(), note.now());
    if (old.part_played == role::offset) add_delta(world.memory, type, note.now(), old.start_cell(), -1);
    note.shows_start = true;
    attach(world.values, note, nullptr);
    guard.made = nullptr;
    add_note(world, heir, note);
}

EZ_DETAIL_COLD inline void hand_over_values(scheduler_state& world, sequence_state& old, sequence_state& heir) {
    // First what it was left itself and has yet to use, then what waits, and last what is playing.
    for (step** link = &old.side->notes; *link != nullptr;) {
        auto& note = static_cast<motion_step&>(**link);
        if (note.part_played != role::owner || note.value->users == 1) {
            link = &note.next;
        } else {
            *link = note.next;
            add_note(world, heir, note);
        }
    }
    borrowed<step*> steps{world.step_stack};
    each_within(old, [&](step& s) {
        if (as_value(s) != nullptr && as_value(s)->type().plain) steps.push(&s);
    });
    for (std::size_t i = 0; i < steps.size() && old.live; ++i) {
        auto& s = static_cast<motion_step&>(*steps[i]);
        if (s.how->form->lasts && s.from != nullptr && !s.cancelled) leave_note_of_by(world, heir, s);
    }
    for (const role part : {role::waiting, role::returning, role::owner}) {
        for (std::size_t i = 0; i < steps.size() && old.live; ++i) {
            if (auto& s = static_cast<motion_step&>(*steps[i]); s.part_played == part) leave_note(world, heir, s);
        }
    }
}

EZ_DETAIL_BODY void replace_by_key(const handle& h, std::uint64_t key) {
    const located at = locate_for(h, "replace()");
    if (!at) return;
    scheduler_state& world = *at.world;
    const tag_key name{tag_kind::replacement, key};
    // An `on_kill` may spawn with the key again. That loses too, and in the end with no callback.
    for (int round = 0; locate(h); ++round) {
        sequence_state* old = nullptr;
        world.tags.each(name, [&](sequence_state& user) { old = &user != at.state && !user.is_over() ? &user : old; });
        if (old == nullptr) return add_tag(h, name, {}, false);
        side_of(world.memory, *at.state);
        end_together(world, [&] {
            const ending how = round < 4 ? manner_of_kill(world, *old) : ending::destroyed;
            if (how == ending::killed && old->live && at.state->live)
                world.attempt([&] { hand_over_values(world, *old, *at.state); });
            stop(world, *old, how);
        });
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
