// The bodies of lifetime.hpp, and how the steps of the program are freed.
#pragma once

#include <cstdio>
#include <ez/core/result.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void as_call(scheduler_state& world, function_ref<> fn) {
    ++world.depth;
    world.attempt(fn);
    if (world.depth == 1) settle(world);
    if (--world.depth == 0 && world.first_exception)
        std::rethrow_exception(std::exchange(world.first_exception, nullptr));
}

EZ_DETAIL_BODY birth birth_now(scheduler_state& world) {
    visit_state& visit = world.visit;
    if (!visit.spawns_inherit_time) return {};
    // A parent that has yet to take time passes it on only so often, or a chain of them would spin.
    const bool took_time = !visit.is_first || visit.root->synced > visit.began;
    if (!took_time &&
        !(visit.opens_gate ? visit.start.generations < 64
                           : visit.start.generations == 0 && (visit.root->reach > 0 || lay_out_all(*visit.root) > 0)))
        return {};
    if (visit.start.family == no_family) {
        world.families.push(0);
        visit.start.family = static_cast<std::uint32_t>(world.families.size() - 1);
    }
    const clock_reading at = visit.present();
    return {at.when, visit.start.family, at.clock,
            took_time ? std::uint8_t{0} : static_cast<std::uint8_t>(visit.start.generations + 1), true};
}

inline constexpr compound new_sequence = [] {
    compound made{step_kind::nested};
    made.is_sequence = made.touched = true;
    return made;
}();
inline constexpr playhead new_playhead{.stale = false};

EZ_DETAIL_HOT EZ_DETAIL_BODY handle spawn_sequence(scheduler_state& world, bool persistent, spawn_site site) {
    const std::uint16_t site_number = world.sites.number_of(site);
    if (world.updating) {
        // Those of sequences that have been nested, or that ran out of memory, are dropped.
        world.births.truncate(world.order.end() - world.first_born);
        world.births.push(birth_now(world));
    } else {
        world.order.tidy();
    }
    world.order.make_room();
    sequence_state& s = world.handles.acquire();
    static_cast<compound&>(s) = new_sequence;
    static_cast<playhead&>(s) = new_playhead;
    static_cast<sequence_flags&>(s) = {};
    s.live = s.parked = true;
    if (persistent) s.persistent = true;
    s.height = 0;
    s.site = site_number;
    s.synced = world.now(0);
    world.order.add(s);
    if (world.task_time_group != 0 && world.task_depth == static_cast<int>(world.depth))
        change_clock(world, s, world.task_time_group, false);
    return world.handles.handle_of(s);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void change_clock(scheduler_state& world, sequence_state& root,
                                                    std::uint32_t time_group, bool unscaled) {
    world.order.make_room_for_clock(root);
    const std::uint32_t clock = 2 * time_group + (unscaled ? 1 : 0);
    if (world.visit.root == &root) root.synced = world.instant(clock);
    else root.synced = root.synced < world.now(root.clock) ? world.previous(clock) : world.now(clock);
    world.clocks.retain(time_group);
    world.clocks.release(std::exchange(root.clock, clock) / 2);
    world.order.set_clock(root);
}

inline void release_motion_step(scheduler_state& world, motion_step& s) noexcept {
    const recipe& how = *s.how;
    release_motion(world.values, s);
    if (how.has_parts && how.destroy != nullptr && !s.is_note) how.destroy(s.code());
    world.memory.deallocate(&s, how.size, how.align, how.size_class);
}

inline void release_steps(scheduler_state& world, compound& g) noexcept {
    step* last = std::exchange(g.last, nullptr);
    for (step* next = last != nullptr ? std::exchange(last->next, nullptr) : nullptr; next != nullptr;) {
        step& s = *std::exchange(next, next->next);
        if (s.kind == step_kind::value) release_motion_step(world, static_cast<motion_step&>(s));
        else release_step(world, s);
    }
}

inline void release_side(scheduler_state& world, sequence_state& s) noexcept {
    side_data* side = s.side;
    hook* last = std::exchange(side->last_hook, nullptr);
    side->hook_kinds = 0;
    hook* ties = std::exchange(side->ties, nullptr);
    for (hook* h = last != nullptr ? std::exchange(last->next, ties) : ties; h != nullptr;) {
        hook* old = std::exchange(h, h->next);
        old->action().destroy();
        world.memory.deallocate(old, sizeof(hook) + old->action().type->size);
    }
    while (side->notes != nullptr) release_step(world, *std::exchange(side->notes, side->notes->next));
    world.memory.destroy(std::exchange(s.side, nullptr));
}

inline void empty_sequence(scheduler_state& world, sequence_state& s) noexcept {
    release_steps(world, s);
    if (s.side != nullptr) release_side(world, s);
    world.clocks.release(std::exchange(s.clock, 0) / 2);
}

EZ_DETAIL_HOT EZ_DETAIL_BODY void release_step(scheduler_state& world, step& s) noexcept {
    pool& memory = world.memory;
    if (s.is_sequence) {
        empty_sequence(world, static_cast<sequence_state&>(s));
        s.parent = nullptr;
        world.handles.release(static_cast<sequence_state&>(s));
    } else if (motion_step* value = as_value(s)) {
        release_motion_step(world, *value);
    } else if (s.kind == step_kind::call || s.kind == step_kind::wait) {
        closure& action = static_cast<action_step&>(s).action();
        action.destroy();
        memory.deallocate(&s, sizeof(action_step) + action.type->size);
    } else if (s.kind == step_kind::delay || s.kind == step_kind::endless_delay) {
        memory.destroy(&s);
    } else if (s.kind == step_kind::lambda) {
        closure& tween = *static_cast<lambda_step&>(s).tween;
        tween.destroy();
        memory.deallocate(&tween, tween.type->size);
        memory.destroy(&static_cast<lambda_step&>(s));
    } else if (s.is_compound()) {
        release_steps(world, static_cast<compound&>(s));
        memory.deallocate(&s, s.kind == step_kind::loop ? sizeof(loop_step) : sizeof(compound));
    } else if (s.kind == step_kind::label) {
        auto& label = static_cast<label_step&>(s);
        if (label.filed_as != 0) world.labels.erase(label);
        label.name.release(memory);
        memory.destroy(&label);
    } else if (s.kind == step_kind::marker) {
        memory.destroy(&static_cast<marker_step&>(s));
    } else {
        static_cast<gate_step&>(s).release(world);
    }
}

inline sequence_state& take_first(slot_header*& line) noexcept {
    return static_cast<sequence_state&>(*std::exchange(line, line->next_in_line));
}

/// Gives whether there was anything to free. A gap goes before the parent that it lies in.
inline bool free_one(scheduler_state& world) noexcept {
    if (world.pending_empty != nullptr) {
        sequence_state& gap = take_first(world.pending_empty);
        // Its steps may still be in the heaps.
        sequence_state& root = root_of(gap);
        root.only_freed = root.started && root.knows_starts();
        root.stale = true;
        empty_sequence(world, gap);
    } else if (world.dropped_steps != nullptr) {
        release_step(world, *std::exchange(world.dropped_steps, world.dropped_steps->sibling));
    } else if (world.pending_free != nullptr) {
        sequence_state& dead = take_first(world.pending_free);
        empty_sequence(world, dead);
        world.handles.release(dead);
    } else {
        return false;
    }
    return true;
}

// The destructors of captures may kill more, and that is freed too.
EZ_DETAIL_BODY void settle(scheduler_state& world) noexcept {
    // The visits come first, so that a task which goes on finds the records of what it has awaited still there.
    do {
        if (!world.extra_visits.empty()) world.play_extra_visits(world);
    } while (free_one(world));
}

EZ_DETAIL_COLD EZ_DETAIL_BODY scheduler_state& make_world(upstream source, std::size_t first_slab) {
    struct unused_block {
        const upstream& source;
        void* block;

        ~unused_block() { source.deallocate(block, sizeof(scheduler_state)); }
    } memory{source, source.allocate(sizeof(scheduler_state))};
    scheduler_state& world = *new (memory.block) scheduler_state(source, first_slab);
    memory.block = nullptr;
    world.values.host = &world;
    world.values.guard = &guard_motion;
    return world;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void destroy_world(scheduler_state& world) noexcept {
    world.closing = true;
    // The destructors of captures may spawn more.
    while (world.order.size() > 0 || !world.keepers.alone()) {
        if (!world.keepers.alone()) release(static_cast<apart_node&>(*world.keepers.next));
        world.attempt([&] { end_all(world, ending::destroyed, true); });
    }
    ++world.depth;
    while (free_one(world)) {
    }
    replace_handler(world, nullptr);
    const upstream source = world.memory.source();
    world.~scheduler_state();
    source.deallocate(&world, sizeof(scheduler_state));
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
    if (world != nullptr && code == errc::runaway) ++world->runaways;
    if (about != nullptr) name_sequence(*world, *about, fault.message);
    if (world == nullptr || world->handler == nullptr || world->reporting != nullptr) return print_error(fault);
    as_call(*world, [&] {
        error_handler& handler = *world->handler;
        world->reporting = &handler;
        world->attempt([&] { handler.report(fault); });
        world->reporting = nullptr;
        if (world->handler != &handler) handler.release(world->apart.memory);
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void replace_handler(scheduler_state& world, error_handler* handler) noexcept {
    error_handler* old = std::exchange(world.handler, handler);
    if (old != nullptr && old != world.reporting) old->release(world.apart.memory);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void wake(scheduler_state& world, sequence_state& root) noexcept {
    tell_players(world, root);
    world.order.poll(root);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void note_change(scheduler_state& world, sequence_state& root) noexcept {
    world.sync(root);
    root.stale = true;
    root.only_freed = root.tangles_known = false;
    wake(world, root);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void mark_dirty(scheduler_state& world, sequence_state& root) {
    wake(world, root);
    if (!root.has_lanes) return;
    world.sync(root);
    pass_finished_steps(world, root);
    borrowed<step*> active{world.step_stack};
    list_active(root, active);
    for (std::size_t i = 0; i < active.size(); ++i) {
        motion_step* value = as_value(*active[i]);
        if (value == nullptr) continue;
        leave_lane(*value);
        value->ended = false;
    }
    root.has_lanes = false;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool has_completed(const scheduler_state& world, sequence_state& s) noexcept {
    sequence_state& root = root_of(s);
    if (&s == &root || s.watched || !root.started) return s.completed;
    if (!root.knows_starts() || !is_laid_out(root)) lay_out_all(root);
    return !root.reversed && phase_at(s, world.time_of(root)) == phase::done;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void watch_edges(scheduler_state& world, sequence_state& s) {
    if (!s.is_nested() || s.watched) return;
    sequence_state& root = root_of(s);
    side_data& around = side_of(world.memory, root);
    side_of(world.memory, s).inside.member = &s;
    s.completed = has_completed(world, s);
    s.state = root.started ? phase_at(s, world.time_of(root)) : phase::pending;
    s.watched = true;
    if (s.state == phase::active) around.inside.push_back(s.side->inside);
    note_change(world, root);
}

/// Has every step within a sequence let go of its value.
inline void withdraw_steps(scheduler_state& world, const sequence_state& root, sequence_state& s, ending how) noexcept {
    each_within(s, [&](step& inner) {
        inner.cancelled = true;
        motion_step* value = as_value(inner);
        if (value == nullptr) return;
        value->trusted = how == ending::killed;
        if (value->trusted) world.attempt([&] { undo_early_write(world, root, *value); });
        if (withdraw(world, *value)) s.has_swings = true;
    });
}

void stop_within(scheduler_state& world, const compound& g, ending how) noexcept;

/// Makes the handles of a sequence and of all within it dead, and queues what they have to be told.
inline void invalidate(scheduler_state& world, sequence_state& s, ending how) noexcept {
    if (how == ending::completed) s.completed = true;
    if (how == ending::destroyed) s.silenced = true;
    s.live = false;
    world.handles.invalidate(s, s.completed);
    if (s.height > 0) stop_within(world, s, how);
    if (s.side != nullptr) {
        s.side->inside.unlink();
        world.tags.remove_if(s.side->tags, [](const tag& /*any*/) { return true; });
        // After the children, since the gate may be waiting for one of them.
        if (s.side->gate != nullptr) s.side->gate->sequence_stopped(how);
    }
    if (s.has_swings || s.is_awaited() || s.has(hook_kind::kill)) {
        s.next_in_line = nullptr;
        slot_header* before = std::exchange(world.stopped.last, &s);
        (before != nullptr ? before->next_in_line : world.stopped.first) = &s;
    } else {
        queue_free(world, s);
    }
}

EZ_DETAIL_BODY void stop_nested(scheduler_state& world, step& s, ending how) noexcept {
    if (sequence_state* child = nested_in(s)) invalidate(world, *child, how);
    else if (s.is_compound()) stop_within(world, static_cast<compound&>(s), how);
}

EZ_DETAIL_HOT inline void stop_within(scheduler_state& world, const compound& g, ending how) noexcept {
    g.each([&](step& inner) { stop_nested(world, inner, how); });
}

/// Makes a nested sequence a gap of its length. An endless one ends now.
EZ_DETAIL_COLD inline void leave_gap(scheduler_state& world, sequence_state& root, sequence_state& child) noexcept {
    const bool in_place = root.knows_starts() && is_reached(child) && is_laid_out(child) && !is_endless(child.end());
    if (!in_place) {
        lay_out_all(root);
        note_change(world, root);
    }
    const phase where = phase_at(child, root.time);
    if (is_endless(child.length))
        child.length =
            where == phase::active ? max_of(0.0, floor_of(time_in(*child.parent, root.time) - child.start)) : 0;
    child.kind = step_kind::delay;
    child.guessed = child.watched = false;
    child.cancelled = true;
    wake(world, root);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool stop(scheduler_state& world, sequence_state& s, ending how) noexcept {
    s.silenced = s.silenced || how == ending::destroyed;
    if (!s.live) return false;
    if (s.side != nullptr && s.side->finishing && s.is_over() && how == ending::killed) {
        s.side->killed_while_finishing = true;
        return false;
    }
    sequence_state& root = root_of(s);
    if (how != ending::completed) withdraw_steps(world, root, s, how);
    if (s.is_nested()) {
        s.completed = has_completed(world, s);
        leave_gap(world, root, s);
    } else {
        tell_players(world, s);
        world.order.remove(s);
    }
    invalidate(world, s, how);
    return true;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void tell_waiters(scheduler_state& world, sequence_state& s, outcome how) noexcept {
    while (s.is_awaited()) {
        auto& next = static_cast<waiter&>(*s.side->waiters.next);
        next.unlink();
        world.attempt([&] { next.ended(world, how, s.silenced); });
    }
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void tell_stopped(scheduler_state& world, stopped_list all) noexcept {
    for (slot_header* one = all.first; one != nullptr; one = one->next_in_line) {
        if (!static_cast<sequence_state*>(one)->has_swings) continue;
        each_within(static_cast<sequence_state&>(*one), [&](step& inner) {
            if (motion_step* value = as_value(inner)) world.attempt([&] { take_off(world, *value); });
        });
    }
    while (all.first != nullptr) {
        sequence_state& s = take_first(all.first);
        if (!s.completed) world.attempt([&] { run_hooks(s, hook_kind::kill, [&] { return !s.silenced; }); });
        tell_waiters(world, s, s.completed ? outcome::completed : outcome::killed);
        queue_free(world, s);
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

EZ_DETAIL_BODY void end_completed(scheduler_state& world, sequence_state& root) noexcept {
    world.order.remove(root);
    // Only these have anybody to tell.
    if (root.side == nullptr && root.height == 0 && !root.has_swings) invalidate(world, root, ending::completed);
    else stop_together(world, [&] { invalidate(world, root, ending::completed); });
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

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
