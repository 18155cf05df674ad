// `replace` kills a sequence before its heir has any steps. So each of its values gets a note: an owner that writes
// nothing, and only tells where the value was going and how fast. The first step that starts on the value takes over
// from it.
#pragma once

#include <ez/detail/build/value_steps_impl.hpp>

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

EZ_DETAIL_COLD inline void leave_note(scheduler_state& world, sequence_state& heir, motion_step& old) {
    const value_type& type = old.type();
    motion_step& note = make_motion_step(world.memory, *old.how);
    clear_parts(note);
    unplaced_step guard{world, &note};
    note.is_note = note.ended = true;
    note.address = old.address;
    attach(world.values, note, nullptr);
    put(type, note.goal(), old.from != nullptr ? old.found() : old.start_cell());
    const bool playing = old.part_played == role::owner;
    for (const hole* lost = playing ? old.holes : nullptr; lost != nullptr; lost = lost->next)
        cut_hole(world.memory, note, {old.address + lost->begin, old.address + lost->end}, {});
    note.shows_start = copy_rest(world, old, false, note, note.goal());
    if (!note.shows_start && !(playing && copy_rest(world, old, true, note, note.goal()))) return;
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
