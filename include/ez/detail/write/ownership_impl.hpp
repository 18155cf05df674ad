// The bodies of ownership.hpp by which a value changes owners.
#pragma once

#include <ez/detail/play/controls.hpp>
#include <ez/detail/write/rivals.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY loop_position position_in_loops(const step& s) noexcept {
    loop_position found;
    for (const group* g = group_around(s); g != nullptr; g = group_around(*g)) {
        if (found.lap_depth > 0) ++found.lap_depth;
        found.in_yoyo = found.in_yoyo || g->mode == loop_mode::yoyo;
        if (found.even_yoyo == nullptr && g->is_even_yoyo()) found.even_yoyo = g;
        if (g->pass == 0) continue;
        found.past_first = true;
        if (found.repeating == nullptr && g->mode == loop_mode::yoyo) found.has_turned = true;
        if (found.repeating == nullptr && g->mode != loop_mode::yoyo) found.repeating = g;
        if (g->mode != loop_mode::incremental) continue;
        found.lap = scramble(found.lap + scramble(key_of(g)) + static_cast<std::uint64_t>(g->pass)) | 1U;
        found.lap_depth = max_of(found.lap_depth, 1U);
    }
    return found;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY writer_memory* find_memory(const scheduler_state& world,
                                                             const writer_step& s) noexcept {
    if (!s.is.remembers) return nullptr;
    return static_cast<writer_memory*>(world.memories.find(key_of(&s), [](const keyed_node& /*any*/) { return true; }));
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY writer_memory& memory_of(scheduler_state& world, writer_step& s) {
    if (writer_memory* known = find_memory(world, s)) return *known;
    world.memories.make_room();
    writer_memory& made = s.make_memory(world.memory);
    made.filed_as = key_of(&s);
    world.memories.insert(made);
    s.is.remembers = true;
    return made;
}

inline std::size_t unit_count(const writer_step& s) noexcept { return s.size / s.type().unit; }

EZ_DETAIL_BODY void forget_additions(scheduler_state& world, writer_memory& memory) noexcept {
    while (channel* old = memory.additions) {
        memory.additions = static_cast<channel*>(old->chained);
        old->release(world.memory);
    }
}

inline void forget_losses(scheduler_state& world, writer_step& s, writer_memory* memory) noexcept {
    s.is.lost = false;
    s.is.shared = memory != nullptr && memory->additions != nullptr;
    if (memory == nullptr || memory->takers == nullptr) return;
    for (std::size_t i = 0; i < unit_count(s); ++i) memory->takers[i].~taken_part();
    world.memory.deallocate(std::exchange(memory->takers, nullptr), unit_count(s) * sizeof(taken_part));
    memory->taken = 0;
}

/// Forgets what others have taken from a writer and added to it.
inline void forget_others(scheduler_state& world, writer_step& s) noexcept {
    writer_memory* memory = find_memory(world, s);
    if (memory != nullptr) forget_additions(world, *memory);
    forget_losses(world, s, memory);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void forget(scheduler_state& world, writer_step& s) noexcept {
    s.withdraw(world, false);
    forget_others(world, s);
    if (writer_memory* memory = find_memory(world, s)) {
        world.memories.erase(*memory);
        memory->release(world.memory);
        s.is.remembers = false;
    }
}

EZ_DETAIL_BODY void make_room_to_register(scheduler_state& world) { world.addresses.make_room(); }

EZ_DETAIL_BODY void register_writer(scheduler_state& world, writer_step& s) noexcept {
    if (!s.is.filed) world.addresses.insert(s);
    s.is.filed = true;
}

EZ_DETAIL_INLINE void let_go(scheduler_state& world, writer_step& s) noexcept {
    if (s.is.batched) world.batched.remove(s);
    if (s.is.filed) world.addresses.erase(s);
    s.is.filed = false;
}

EZ_DETAIL_BODY void withdraw_writer(scheduler_state& world, writer_step& s) noexcept { let_go(world, s); }

EZ_DETAIL_BODY bool owns(const scheduler_state& world, const writer_step& s, std::uint64_t address) noexcept {
    if (s.is.lost || address < s.address || address >= s.range().end) return false;
    const writer_memory* memory = find_memory(world, s);
    return memory == nullptr || memory->taken == 0 ||
           memory->takers[(address - s.address) / s.type().unit].by == nullptr;
}

/// Rule 14: a spring that has been replaced ends at once, unless something would notice.
EZ_DETAIL_NOINLINE inline void end_replaced_spring(scheduler_state& world, sequence_state& root, writer_step& spring) {
    if (root.kept || root.reversed) return;
    for (track* t = spring.parent; t != nullptr; t = t->in_group ? group_of(*t)->parent : nullptr) {
        if (t->stale || !t->forward || t->cursor != nullptr || (t->in_group && group_of(*t)->count != 1)) return;
        const sequence_state& owner = owner_of(*t);
        if (owner.has(hook_kind::complete) || owner.has(hook_kind::update) || owner.is_awaited()) return;
    }
    const ticks time = world.time_of(root);
    spring.length = clamped(time_in(*spring.parent, time).time - spring.start, 0.0, spring.length);
    spring.parent->stale = true;
    expedite(*spring.parent);
    note_new_length(*spring.parent);
    note_change(world, root);
    // Only a short sequence is measured for this; a long one ends in its next turn.
    const bool passed = world.walking && !root.driven && world.present(root) >= world.now(root.clock());
    if (passed && root.height == 0 && root.last->order - root.first()->order < 64 &&
        length_of(root) <= time + half_tick)
        world.extra_turns.push({world.handles.handle_of(root), {}, 0, 0, true});
}

/// Whether the playhead will go back over `taker` when it goes back over `loser`.
inline bool turns_with(const step& taker, const step& loser) noexcept {
    const group* yoyo = group_around(loser);
    while (yoyo != nullptr && (yoyo->mode != loop_mode::yoyo || yoyo->count <= 1)) yoyo = group_around(*yoyo);
    return yoyo == nullptr || lies_within(taker, yoyo);
}

/// Takes from `loser` the components that `taker` owns.
inline void take_parts(scheduler_state& world, writer_step& loser, writer_step& taker, bool own) {
    sequence_state& root = root_around(*loser.parent);
    undo_early_write(world, root, loser);
    const writer_memory* of_taker = find_memory(world, taker);
    if (!own && !loser.is.remembers && taker.range().contains(loser.range()) &&
        (of_taker == nullptr || of_taker->taken == 0)) {
        loser.is.lost = true;
    } else {
        writer_memory& memory = memory_of(world, loser);
        const std::size_t count = unit_count(loser);
        if (memory.takers == nullptr) {
            memory.takers = static_cast<taken_part*>(world.memory.allocate(count * sizeof(taken_part)));
            for (std::size_t i = 0; i < count; ++i) (new (memory.takers + i) taken_part)->from = &loser;
        }
        ring* to_give_back = own && turns_with(taker, loser) ? &memory_of(world, taker).to_give_back : nullptr;
        each_unit_over(loser, taker.range(), [&](std::size_t i, byte_range bytes) {
            if (memory.takers[i].by != nullptr || !owns(world, taker, bytes.begin)) return;
            memory.takers[i].by = to_give_back != nullptr ? &taker : &loser;
            if (to_give_back != nullptr)
                to_give_back->push_back(memory.takers[i]), memory.takers[i].each_pass_by = nullptr;
            ++memory.taken;
        });
        loser.is.shared = true;
        loser.is.lost = memory.taken == count;
        if (own) taker.took_over = 1;
    }
    // A sequence that draws it must look again at how.
    if (!loser.is.lost || !loser.is.batched) world.order.poll(root);
    if (loser.is.batched) world.batched.remove(loser);
    if (!loser.is.lost) return;
    let_go(world, loser);
    if (loser.is_spring() && !own && loser.state == phase::active) end_replaced_spring(world, root, loser);
}

/// The writers of other sequences that started later, or in a replay all of them, keep what they own.
inline void yield_to_newer(step_context& at, writer_step& s) {
    at.world.addresses.each_over(s.range(), [&](const address_entry& other) {
        if (other.is_channel != 0) s.is.shared = true;
    });
    each_writer_over(at.world, s.range(), &s, [&](writer_step& other) {
        if (other.state != phase::active || s.is.lost) return;
        const rival seen = rival_at_instant(at.world, &at.root, other);
        if (seen.newer || (at.restoring && !seen.own)) take_parts(at.world, s, other, false);
    });
}

EZ_DETAIL_NOINLINE inline void take_over(step_context& at, writer_step& s) {
    yield_to_newer(at, s);
    each_writer_over(at.world, s.range(), &s, [&](writer_step& other) {
        if (s.is.lost) return;
        const bool own = &root_around(*other.parent) == &at.root;
        const bool retires = s.restores != 0 && !own && other.is.touched && s.range().contains(other.range()) &&
                             position_in_loops(other).even_yoyo != nullptr;
        if (other.state == phase::active) take_parts(at.world, other, s, own);
        else if (own && other.is.touched) s.promises = 0;
        if (!retires || (other.state == phase::active && !other.is.lost)) return;
        other.retired = 1;
        other.is.lost = true;
        let_go(at.world, other);
    });
}

/// A writer that starts again has its whole value. Going backwards, it has yet to get back what steps of its
/// own sequence took.
EZ_DETAIL_NOINLINE inline void renew(step_context& at, writer_step& s) {
    if (s.retired != 0) return;
    writer_memory* memory = find_memory(at.world, s);
    if (memory != nullptr && at.forward) {
        // A yoyo turns with no jump. Any other pass starts over, or from a value that holds what was added.
        if (!position_in_loops(s).has_turned) forget_additions(at.world, *memory);
        for (address_entry* added = memory->additions; added != nullptr; added = added->chained)
            static_cast<channel*>(added)->clear_passing();
    }
    if (at.forward || memory == nullptr) return forget_losses(at.world, s, memory);
    for (address_entry* added = memory->additions; added != nullptr; added = added->chained)
        static_cast<channel*>(added)->reopen_passing();
    for (std::size_t i = 0; memory->takers != nullptr && i < unit_count(s); ++i) {
        taken_part& part = memory->takers[i];
        if (part.by == &s) part.by = nullptr, --memory->taken;
        if (part.by == nullptr && part.each_pass_by != nullptr) part.by = part.each_pass_by, ++memory->taken;
    }
    s.is.lost = memory->taken == unit_count(s);
}

EZ_DETAIL_COLD inline void note_overwrites(const step_context& at, const writer_step& s) noexcept {
    each_unit_over(s, s.range(), [&](std::size_t /*index*/, byte_range bytes) {
        const std::uint64_t key = ledger::key_for(at.root, bytes.begin);
        for (keyed_node* node = at.world.ledgers.candidates(key); node != nullptr; node = node->chained) {
            if (node->key() == key) ++static_cast<ledger*>(node)->overwrites;
        }
    });
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void start_writer(step_context& at, writer_step& s, bool contested) {
    scheduler_state& world = at.world;
    world.addresses.make_room();
    if (s.is.lost || s.is.shared) renew(at, s);
    commit_enter(s, at.forward);
    if (!s.is.lost && !s.is.filed) world.addresses.insert(s);
    s.is.filed = !s.is.lost;
    if (world.note_count > 0) drop_notes(world, s);
    if (at.root.has_by) note_overwrites(at, s);
    if (s.is.lost) return;
    if (at.root.has_loops && at.forward) s.promises = position_in_loops(s).even_yoyo != nullptr;
    if (contested) take_over(at, s);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void end_writer(step_context& at, writer_step& s) noexcept {
    commit_leave(s, at.forward);
    if (s.promises != 0 && at.heading) {
        const group* loop = position_in_loops(s).even_yoyo;
        if (loop != nullptr && (at.forward || loop->pass + 1 < loop->count))
            return s.is.batched ? at.world.batched.remove(s) : void();
    }
    let_go(at.world, s);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void lengthen(step_context& at, writer_step& s, ticks length) noexcept {
    s.length = length;
    s.parent->stale = true;
    note_new_length(*s.parent);
    note_change(at.world, at.root);
}

EZ_DETAIL_BODY void set_found_length(step_context& at, place_step& s, ticks length) noexcept {
    if (at.root.side != nullptr) at.root.side->length_known = false;
    // Only a step that is due to start has an end that no heap depends on.
    if (s.state == phase::pending && s.parent->forward && std::exchange(s.length, length) != length)
        note_new_length(*s.parent);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void hand_back(step_context& at, writer_step& s) {
    writer_memory* own = find_memory(at.world, s);
    if (own == nullptr) return;
    // In a loop it may have taken one component from several. The latest of them gets it.
    for (ring* link = own->to_give_back.previous; link != &own->to_give_back; link = link->previous) {
        taken_part& part = *static_cast<taken_part*>(link);
        writer_step& other = *part.from;
        if (part.by != &s || other.state != phase::active || other.retired != 0 || other.parent->forward) continue;
        // It may have been killed with a nested sequence.
        if (!owner_of(*other.parent).live) continue;
        writer_memory& memory = *find_memory(at.world, other);
        const auto unit = static_cast<std::uint64_t>(&part - memory.takers);
        const std::uint64_t byte = max_of(other.address + unit * other.type().unit, s.address);
        part.each_pass_by = loop_around(s) == loop_around(other) ? &s : nullptr;
        part.by = owns(at.world, s, byte) && owner_at(at.world, byte) == nullptr ? nullptr : &other;
        if (part.by != nullptr) continue;
        --memory.taken;
        other.is.lost = at.root.parked = false;
        register_writer(at.world, other);
    }
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void prepare_lone_write(step_context& at, writer_step& s) {
    forget_others(at.world, s);
    s.is.shared = is_contested(at.world, s);
    if (!s.is.shared) return;
    if (at.restoring) yield_to_newer(at, s);
    // An owner whose turn is still to come writes after this, though a batch has drawn it already.
    mark_shared(at.world, s.range());
    each_writer_over(at.world, s.range(), &s,
                     [&](writer_step& other) { at.world.order.poll(root_around(*other.parent)); });
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
