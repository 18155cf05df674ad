// The bodies of lifetime.hpp, and how the steps of the program are freed.
#pragma once

#include <cstdio>
#include <ez/core/error.hpp>
#include <ez/detail/play/update.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Whether a track is longer than 0. The first step nearly always tells.
EZ_DETAIL_NOINLINE inline bool takes_time(const track& t) noexcept {
    for (const step* s = t.first(); s != nullptr; s = t.after(*s)) {
        if (s->start > 0 || (s->length > 0 && !s->is_group())) return true;
        const auto* g = s->is_group() ? static_cast<const group*>(s) : nullptr;
        if (g != nullptr && g->count > 0 &&
            (is_endless(g->count) || g->least_reach > 0 || (g->gap > 0 && g->count > 1) || takes_time(*g)))
            return true;
    }
    return false;
}

EZ_DETAIL_BODY birth birth_now(scheduler_state& world) {
    turn_state& turn = world.turn;
    if (!turn.spawns_inherit_time) return {};
    // A parent that has yet to take time passes it on only so often, or a chain of them would spin.
    const bool took_time = turn.root->synced > turn.born;
    if (!took_time && !(turn.opens_gate ? turn.generations < 64 : turn.generations == 0 && takes_time(*turn.root)))
        return {};
    if (turn.family == no_family) {
        world.families.push(0);
        turn.family = static_cast<std::uint32_t>(world.families.size() - 1);
    }
    const clock_reading at = turn.present();
    return {at.when, turn.family, at.clock,
            took_time ? std::uint8_t{0} : static_cast<std::uint8_t>(turn.generations + 1), true};
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY handle spawn_sequence(scheduler_state& world, bool persistent, spawn_site site) {
    const std::uint16_t site_number = world.sites.number_of(site);
    if (world.updating) {
        // One left over from a spawn that ran out of memory is dropped.
        world.births.truncate(world.order.end() - world.first_born);
        world.births.push(birth_now(world));
    } else {
        world.order.tidy();
    }
    world.order.make_room();
    sequence_state& s = world.handles.acquire();
    static_cast<track&>(s) = {};
    s.site = site_number;
    sequence_flags flags{};
    flags.live = flags.parked = true;
    flags.persistent = persistent;
    static_cast<sequence_flags&>(s) = flags;
    s.time = 0;
    s.synced = world.now(0);
    world.order.add(s);
    if (world.task_group != 0 && world.task_depth == static_cast<int>(world.depth))
        change_clock(world, s, world.task_group, false);
    return world.handles.handle_of(s);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void change_clock(scheduler_state& world, sequence_state& root,
                                                    std::uint32_t time_group, bool unscaled) {
    if (time_group != 0) side_of(world.memory, root);
    world.order.make_room_for_clock(root);
    const std::uint32_t clock = 2 * time_group + (unscaled ? 1 : 0);
    if (world.turn.root == &root) root.synced = world.instant(clock);
    else root.synced = root.synced < world.now(root.clock()) ? world.previous(clock) : world.now(clock);
    world.clocks.retain(time_group);
    if (root.side != nullptr) world.clocks.release(std::exchange(root.side->time_group, time_group));
    root.unscaled = unscaled;
    world.order.set_clock(root);
}

EZ_DETAIL_INLINE void release_steps(scheduler_state& world, track& t) noexcept {
    step* last = std::exchange(t.last, nullptr);
    if (last == nullptr) return;
    for (step* s = std::exchange(last->next, nullptr); s != nullptr;) std::exchange(s, s->next)->release(world);
}

EZ_DETAIL_NOINLINE inline void release_side(scheduler_state& world, sequence_state& s) noexcept {
    side_data* side = s.side;
    hook* last = std::exchange(side->last_hook, nullptr);
    side->hook_kinds = 0;
    for (hook* h = last != nullptr ? std::exchange(last->next, nullptr) : nullptr; h != nullptr;) {
        hook* old = std::exchange(h, h->next);
        old->action().destroy();
        world.memory.deallocate(old, sizeof(hook) + old->action().type->size);
    }
    while (side->notes != nullptr) drop_note(world, side->notes);
    world.clocks.release(side->time_group);
    if (side->drawn != nullptr) world.memory.deallocate(side->drawn, draw_list::bytes_for(side->drawn->capacity));
    world.memory.destroy(std::exchange(s.side, nullptr));
}

EZ_DETAIL_INLINE void release_sequence(scheduler_state& world, sequence_state& s) noexcept {
    if (!s.is_nested) release_steps(world, s);
    if (s.side != nullptr) release_side(world, s);
    world.handles.release(s);
}

EZ_DETAIL_BODY void group::release(scheduler_state& world) noexcept {
    release_steps(world, *this);
    if (nested != nullptr) release_sequence(world, *nested);
    world.memory.destroy(this);
}

EZ_DETAIL_BODY void label_step::release(scheduler_state& world) noexcept {
    if (is.filed) world.labels.erase(*this);
    name.release(world.memory);
    world.memory.destroy(this);
}

EZ_DETAIL_BODY void delay_step::release(scheduler_state& world) noexcept { world.memory.destroy(this); }

EZ_DETAIL_BODY void action_step::release(scheduler_state& world) noexcept {
    action().destroy();
    world.memory.deallocate(this, sizeof(action_step) + action().type->size);
}

EZ_DETAIL_BODY void lambda_step::release(scheduler_state& world) noexcept {
    tween->destroy();
    world.memory.deallocate(tween, tween->type->size);
    world.memory.destroy(this);
}

// The destructors of captures may kill more, and that is freed too.
EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void free_dead(scheduler_state& world) noexcept {
    while (world.pending_free != no_slot || world.dropped_steps != nullptr) {
        if (world.dropped_steps != nullptr) {
            std::exchange(world.dropped_steps, world.dropped_steps->sibling)->release(world);
        } else {
            sequence_state& dead = *world.handles.at(world.pending_free);
            world.pending_free = dead.position;
            release_sequence(world, dead);
        }
    }
}

EZ_DETAIL_BODY void settle(scheduler_state& world) noexcept {
    if (world.pending_free != no_slot || world.dropped_steps != nullptr) free_dead(world);
    while (!world.extra_turns.empty()) {
        world.play_extra_turns(world);
        free_dead(world);
    }
}

/// Adds what is known of a sequence, as in ` (sequence "door", spawned at hall.cpp:12)`.
EZ_DETAIL_COLD inline void name_sequence(const scheduler_state& world, const sequence_state& s, std::string& message) {
    const tag_list* id = nullptr;
    for (const tag* own = s.side != nullptr ? s.side->tags : nullptr; own != nullptr; own = own->sibling)
        id = own->list->is_id() ? own->list : id;
    const spawn_site site = world.sites[s.site];
    if (id == nullptr && site.file == nullptr) return;
    char digits[24];
    const auto in_digits = [&](long long number) {
        return std::snprintf(digits, sizeof digits, "%lld", number) > 0 ? digits : "";
    };
    message.append(" (sequence");
    if (id != nullptr && id->name.kind == tag_kind::text) message.append(" \"").append(id->text.view()).append("\"");
    else if (id != nullptr) message.append(" ").append(in_digits(static_cast<long long>(id->name.value)));
    if (site.file != nullptr)
        message.append(id != nullptr ? ", " : " ")
            .append("spawned at ")
            .append(site.file)
            .append(":")
            .append(in_digits(site.line));
    message.append(")");
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void report(scheduler_state* world, errc code, std::string_view call,
                                          std::string_view text, const sequence_state* about) {
    error fault{code, "ez: "};
    fault.message.append(call).append(": ").append(text);
    if (about != nullptr) name_sequence(*world, *about, fault.message);
    if (world == nullptr || world->handler == nullptr || world->reporting != nullptr) return print_error(fault);
    as_call(*world, [&] {
        error_handler& handler = *(world->reporting = world->handler);
        attempt(*world, [&] { handler.report(fault); });
        world->reporting = nullptr;
        if (world->handler != &handler) handler.release(world->memory);
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void replace_handler(scheduler_state& world, error_handler* handler) noexcept {
    error_handler* old = std::exchange(world.handler, handler);
    if (old != nullptr && old != world.reporting) old->release(world.memory);
}

inline void tell_players(const scheduler_state& world, const sequence_state& root) noexcept {
    for (step_context* at = root.driven ? world.player : nullptr; at != nullptr; at = at->outer)
        at->changed = at->changed || &at->root == &root;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void note_change(scheduler_state& world, sequence_state& root) noexcept {
    if (root.side != nullptr) root.side->length_known = false;
    tell_players(world, root);
    world.order.poll(root);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void mark_dirty(scheduler_state& world, sequence_state& root) {
    tell_players(world, root);
    world.order.poll(root);
    if (!root.has_batched) return;
    borrowed<step*> active{world.step_stack};
    list_active_within(root, active);
    for (std::size_t i = 0; i < active.size(); ++i) {
        if (active[i]->is.batched) world.batched.remove(static_cast<place_step&>(*active[i]));
    }
    root.has_batched = false;
}

EZ_DETAIL_BODY void undo_early_write(scheduler_state& world, const sequence_state& root, place_step& s) noexcept {
    if (!world.walking || !s.is.batched) return;
    const ticks now = world.now(root.clock());
    if (world.turn.root == &root ? world.turn.drawing : world.present(root) >= now) return;
    const timing when = world.batched.timing_of(s);
    s.redraw(world, when.at(now, s.length), when.at(world.previous(root.clock()), s.length));
}

/// Has every step within a track let go of its value.
inline void withdraw_steps(scheduler_state& world, const sequence_state& root, track& t, bool may_write) noexcept {
    each_within(t, [&](step& s) {
        if (s.kind != step_kind::value) return;
        auto& placed = static_cast<place_step&>(s);
        if (may_write) undo_early_write(world, root, placed);
        if (placed.withdraw(world, may_write)) s.sibling = std::exchange(world.stopped.offsets, &s);
    });
}

/// Makes the handles of a sequence and of all within it dead, and queues what they have to be told.
EZ_DETAIL_NOINLINE inline void invalidate(scheduler_state& world, sequence_state& s, ending how) noexcept {
    s.completed = s.completed || how == ending::completed;
    s.silenced = s.silenced || how == ending::destroyed;
    s.live = false;
    world.handles.invalidate(s, s.completed);
    if (s.height > 0) s.body().each([&](step& inner) { stop_nested(world, inner, how); });
    if (s.side != nullptr) {
        world.tags.remove_if(s.side->tags, [](const tag& /*any*/) { return true; });
        // After the children, since the gate may be waiting for one of them.
        if (s.side->gate != nullptr) s.side->gate->sequence_stopped(how);
    }
    if (s.is_nested && s.side == nullptr) return;
    s.position = no_slot;
    sequence_state* before = std::exchange(world.stopped.last, &s);
    if (before != nullptr) before->position = s.slot;
    else world.stopped.first = &s;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void stop_nested(scheduler_state& world, step& s, ending how) noexcept {
    if (sequence_state* child = nested_in(s)) invalidate(world, *child, how);
    else if (s.is_group()) static_cast<group&>(s).each([&](step& inner) { stop_nested(world, inner, how); });
}

/// Gives a nested sequence its steps back, and leaves a gap of their length. An endless one ends now.
EZ_DETAIL_COLD inline void detach(scheduler_state& world, sequence_state& root, sequence_state& child) noexcept {
    group& holder = *child.holder();
    ticks gap = lay_out(holder, holder.state == phase::pending);
    if (is_endless(gap)) {
        gap = holder.state == phase::active ? max_of(0.0, time_in(holder, world.time_of(root)).time) : 0;
        expedite(holder);
        note_new_length(holder);
    }
    child.is_nested = false;
    child.last = std::exchange(holder.last, nullptr);
    child.each([&](step& s) { s.parent = &child; });
    holder.nested = nullptr;
    holder.has_markers = false;
    holder.least_reach = gap;
    rebuild(holder, holder.forward);
    for (group* g = group_around(holder); g != nullptr; g = group_around(*g)) g->played = g->seen = false;
    note_change(world, root);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool stop(scheduler_state& world, sequence_state& s, ending how) noexcept {
    s.silenced = s.silenced || how == ending::destroyed;
    if (!s.live) return false;
    if (s.side != nullptr && s.side->finishing && s.is_over() && how == ending::killed) {
        s.side->killed_while_finishing = true;
        return false;
    }
    sequence_state& root = root_of(s);
    if (s.is_nested) {
        // Withdrawing may poll the steps' root, and a detached child has no place in the run list.
        withdraw_steps(world, root, s.body(), how == ending::killed);
        detach(world, root, s);
    } else {
        if (how != ending::completed) withdraw_steps(world, root, s, how == ending::killed);
        tell_players(world, s);
        world.order.remove(s);
    }
    invalidate(world, s, how);
    return true;
}

EZ_DETAIL_BODY void tell_waiters(scheduler_state& world, sequence_state& s, outcome how) noexcept {
    while (s.is_awaited()) {
        auto& next = static_cast<waiter&>(*s.side->waiters.next);
        next.unlink();
        world.attempt([&] { next.ended(world, how, s.silenced); });
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void tell_stopped(scheduler_state& world, stopped_list all) noexcept {
    while (all.offsets != nullptr) {
        auto& s = static_cast<place_step&>(*std::exchange(all.offsets, all.offsets->sibling));
        world.attempt([&] { s.take_off(world, owner_of(*s.parent)); });
        s.withdraw(world, false);
    }
    while (all.first != nullptr) {
        sequence_state& s = *std::exchange(all.first, world.handles.at(all.first->position));
        if (!s.completed) world.attempt([&] { run_hooks(s, hook_kind::kill, [&] { return !s.silenced; }); });
        tell_waiters(world, s, s.completed ? outcome::completed : outcome::killed);
        // One that is nested is freed with its group.
        if (!s.is_nested) queue_free(world, s);
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void stop_together(scheduler_state& world, function_ref<> stop_all) noexcept {
    const stopped_list outer = std::exchange(world.stopped, {});
    world.attempt(stop_all);
    tell_stopped(world, std::exchange(world.stopped, outer));
}

EZ_DETAIL_BODY void end_together(scheduler_state& world, function_ref<> stop_all) {
    as_call(world, [&] { stop_together(world, stop_all); });
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void end_now(scheduler_state& world, sequence_state& s, ending how) noexcept {
    stop_together(world, [&] { stop(world, s, how); });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void end_all(scheduler_state& world, ending how, bool persistent_too) {
    end_together(world, [&] {
        for (std::uint32_t position = 0; position < world.order.end(); ++position) {
            sequence_state* s = world.order.at(position);
            if (s != nullptr && (persistent_too || !s->persistent) && (how == ending::destroyed || !s->is_over()))
                stop(world, *s, how);
        }
    });
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
