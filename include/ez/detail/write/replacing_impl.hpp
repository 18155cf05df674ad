// `replace`: the old sequence is killed, and leaves the new one a note of where each of its values was going.
#pragma once

#include <ez/detail/build/placing.hpp>
#include <ez/detail/write/rivals.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Calls `fn` for the notes that lie within `range`, of the sequence of a track and of those around it.
template <callable<rest_note*&> F>
void each_note_within(track& inner, byte_range range, F fn) {
    for (sequence_state* s = &owner_of(inner); s != nullptr;
         s = s->is_nested ? &owner_of(*s->holder()->parent) : nullptr) {
        for (rest_note** link = s->side != nullptr ? &s->side->notes : nullptr; link != nullptr && *link != nullptr;) {
            rest_note* note = *link;
            if (range.contains({note->address, note->address + note->size})) fn(*link);
            if (*link == note) link = &note->next;
        }
    }
}

EZ_DETAIL_BODY bool has_notes(const scheduler_state& world, const place_step& s) noexcept {
    bool any = false;
    if (world.note_count > 0) each_note_within(*s.parent, s.range(), [&](rest_note*& /*link*/) { any = true; });
    return any;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY bool read_notes(track& of, bool for_from, const value_view& rest) noexcept {
    bool any = false;
    each_note_within(of, rest.range, [&](const rest_note* note) {
        if (!rest.type->plain || !(for_from ? note->restores : note->has_started)) return;
        std::memcpy(rest.at(note->address), note->bytes, note->size);
        any = true;
    });
    return any;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void read_notes(const handle& h, const value_view& rest) noexcept {
    const located at = locate(h);
    if (!at || at.world->note_count == 0) return;
    if (const located heir = locate(at.world->latest_heir); heir && !root_of(*heir.state).had_turn)
        read_notes(heir.state->body(), true, rest);
    read_notes(at.state->body(), true, rest);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void read_noted_motion(const writer_step& spring, double own_rate, part_motion* parts,
                                                     std::size_t count) noexcept {
    each_note_within(*spring.parent, spring.range(), [&](const rest_note* note) {
        const auto index = static_cast<std::size_t>((note->address - spring.address) / note->size);
        if (note->size == spring.type().unit && index < count) parts[index].velocity = note->velocity / own_rate;
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void drop_notes(scheduler_state& world, const place_step& s) noexcept {
    each_note_within(*s.parent, s.range(), [&](rest_note*& link) { drop_note(world, link); });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void move_notes(const place_step& s, std::uint64_t address) noexcept {
    each_note_within(*s.parent, s.range(), [&](rest_note* note) { note->address += address - s.address; });
}

/// It takes the place of any note of the same component.
inline void add_note(scheduler_state& world, side_data& side, const rest_note& note) {
    rest_note** link = &side.notes;
    while (*link != nullptr && (*link)->address != note.address) link = &(*link)->next;
    if (*link != nullptr) drop_note(world, *link);
    rest_note* made = world.memory.make<rest_note>(note);
    made->next = std::exchange(side.notes, made);
    ++world.note_count;
}

/// The largest value that gets notes.
inline constexpr std::size_t most_noted_bytes = 256;

inline void take_notes(scheduler_state& world, side_data& side, writer_step& old) {
    if (!old.is.filed || !old.type().plain || old.size > most_noted_bytes) return;
    alignas(std::max_align_t) char bytes[most_noted_bytes];
    const value_view rest{old.range(), bytes, &old.type()};
    const bool active = old.state == phase::active;
    const bool restores = old.copy_rest(world, true, rest);
    if (!restores && !(active && old.copy_rest(world, false, rest))) return;
    const rival seen = rival_at_instant(world, nullptr, old);
    each_unit_over(old, rest.range, [&](std::size_t part, byte_range unit) {
        const double velocity =
            active && seen.rate != 0 ? old.motion_of(world, part, seen.now).velocity * seen.rate : 0;
        if (!old.is.filed || (active && !owns(world, old, unit.begin))) return;
        rest_note note{nullptr,  unit.begin,    velocity, {}, static_cast<std::uint8_t>(unit.end - unit.begin),
                       restores, old.is.touched};
        std::memcpy(note.bytes, rest.at(unit.begin), note.size);
        add_note(world, side, note);
    });
}

inline void hand_over_values(scheduler_state& world, sequence_state& old, sequence_state& heir) {
    borrowed<step*> steps{world.step_stack};
    each_within(old.body(), [&](step& s) {
        if (s.kind == step_kind::value) steps.push(&s);
    });
    // First what it was left itself and has yet to use, then what waits, and last what is playing.
    for (std::size_t i = 0; i < steps.size() && world.note_count > 0; ++i) {
        const byte_range range = static_cast<place_step*>(steps[i])->range();
        for (const rest_note* note = old.side->notes; note != nullptr; note = note->next) {
            if (range.contains({note->address, note->address + note->size})) add_note(world, *heir.side, *note);
        }
    }
    for (const bool active : {false, true}) {
        for (std::size_t i = 0; i < steps.size() && old.live; ++i) {
            if (steps[i]->is.filed && (steps[i]->state == phase::active) == active)
                take_notes(world, *heir.side, static_cast<writer_step&>(*steps[i]));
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
            if (how == ending::killed && old->live) world.attempt([&] { hand_over_values(world, *old, *at.state); });
            stop(world, *old, how);
        });
        world.latest_heir = h;
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
