// The birth and death of sequences. Death has three stages, so that callbacks may do anything:
// `doom` stops a sequence and runs no user code, `mourn` runs `on_kill`, and `bury` frees it once no
// call that might be using it is left on the stack.
#pragma once

#include <ez/timeline/arrangement.hpp>
#include <ez/timeline/stage.hpp>

namespace ez::detail {

/// Rule 6: how much of this update a sequence that is spawned now gets.
EZ_DETAIL_INLINE birth birth_now(stage& world) {
    turn_state& turn = world.turn;
    if (!turn.hands_on) return {};
    // A parent that has yet to take time hands on only so often, or a chain of them would spin.
    const bool took_time = turn.root->synced > turn.born;
    if (!took_time && !(turn.starts_task ? turn.generations < 64 : turn.generations == 0 && turn.root->length > 0))
        return {};
    if (turn.family == no_family) {
        turn.family = static_cast<std::uint32_t>(world.families.size());
        world.families.push(0);
    }
    return {turn.root->synced, turn.family, static_cast<std::uint8_t>(turn.root->clock()),
            took_time ? std::uint8_t{0} : static_cast<std::uint8_t>(turn.generations + 1), true};
}

EZ_DETAIL_INLINE record& spawn_record(stage& world) {
    if (world.updating) world.births.push(birth_now(world));
    else world.order.tidy();
    record& r = world.handles.acquire();
    r.synced = world.now().at[0];
    world.order.add(r);
    return r;
}

EZ_DETAIL_INLINE void release_steps(stage& world, track& where) noexcept {
    where.each([&](step& s) { s.release(world); });
    if (where.sides() != nullptr) world.memory.destroy(where.sides());
}

EZ_DETAIL_NOINLINE inline void release_with_links(stage& world, record& r) noexcept {
    extras* more = r.more();
    if (more != nullptr) {
        more->scope.unlink();
        for (hook*& list : more->hooks) {
            hook* last = std::exchange(list, nullptr);
            for (hook* h = last != nullptr ? std::exchange(last->next, nullptr) : nullptr; h != nullptr;)
                std::exchange(h, h->next)->release(world.memory);
        }
    }
    release_steps(world, r);
    r.links = nullptr;
    if (more != nullptr) world.memory.destroy(more);
}

EZ_DETAIL_INLINE void release_record(stage& world, record& r) noexcept {
    if (r.links != nullptr) release_with_links(world, r);
    else
        for (step* s = r.first; s != nullptr;) std::exchange(s, s->next)->release(world);
    world.handles.release(r);
}

/// Frees what is dead. The destructors of captures may kill more, and that is freed too.
EZ_DETAIL_NOINLINE inline void bury(stage& world) noexcept {
    while (!world.graveyard.empty()) {
        const remains dead = world.graveyard.pop();
        if (dead.part != nullptr) dead.part->release(world);
        else release_record(world, *dead.owner);
    }
}

/// Does what had to wait until no callback was on the stack.
EZ_DETAIL_INLINE void settle(stage& world) noexcept {
    if (!world.graveyard.empty()) bury(world);
    while (!world.encores.empty()) {
        world.play_encores(world);
        bury(world);
    }
}

/// Runs `fn` as one public call. The outermost one frees the dead and rethrows what a callback threw.
template <callable F>
void as_call(stage& world, F fn) {
    ++world.depth;
    world.attempt(fn);
    if (world.depth == 1) settle(world);
    if (--world.depth == 0 && world.first_exception)
        std::rethrow_exception(std::exchange(world.first_exception, nullptr));
}

/// Tells the user about bad input. Errors made by the handler itself are printed, so it cannot recurse.
EZ_DETAIL_COLD inline void report(stage* world, errc code, std::string_view call, std::string_view text) {
    error fault{code, "ez: "};
    fault.message.append(call).append(": ").append(text);
    if (world == nullptr || world->handler == nullptr || world->reporting != nullptr) return print_error(fault);
    world->handler->report(*world, fault);
}

/// A handler that replaces itself is released when it returns.
EZ_DETAIL_COLD inline void replace_handler(stage& world, error_handler* handler) noexcept {
    error_handler* old = std::exchange(world.handler, handler);
    if (old != nullptr && old != world.reporting) old->release(world.memory);
}

/// Not from within a call.
inline void shrink_stage(stage& world) {
    as_call(world, [] {});
    world.births.truncate(0);
    world.families.truncate(0);
    [](auto&... part) { (part.shrink(), ...); }(world.handles, world.order, world.hot, world.owners, world.moved,
                                                world.index, world.annexes, world.labels, world.births, world.families,
                                                world.encores, world.last_encores, world.farewells, world.graveyard,
                                                world.step_stack, world.handle_stack, world.memory);
}

/// Takes a sequence's steps out of the batches and has the player look at it, after a change.
EZ_DETAIL_NOINLINE inline void stir(stage& world, record& root) {
    each_active(root, [&](step& s) { world.hot.remove(s); });
    world.order.poll(root);
}

/// Takes the playhead out of every step that it is in.
inline void abandon_all(stage& world, record& r, bool may_write) {
    each_active(r, [&](step& s) {
        s.inside = false;
        if (s.is_drawn() && s.abandon(world, may_write)) world.farewells.push({&owner_of(*s.parent), &s});
    });
}

EZ_DETAIL_COLD inline void visit_nested(const track& where, const step_visitor& fn) {
    where.each([&](step& s) {
        if (nested_in(s) != nullptr) fn(s);
        else if (s.is_group() && s.kind != step_kind::nested) visit_nested(*static_cast<group&>(s).body, fn);
    });
}

/// Calls `fn` for the sequences nested directly in a track or its loops.
template <callable<record&> F>
void each_child(const track& where, const F& fn) {
    visit_nested(where, step_visitor{[&](step& s) { fn(*nested_in(s)); }});
}

/// Makes the handles of `r` and of all within it dead, and queues their goodbyes.
EZ_DETAIL_NOINLINE inline void invalidate_tree(stage& world, record& r, death how) {
    if (how == death::completion) r.completed = true;
    if (how == death::destroyed) r.silenced = true;
    world.handles.invalidate(r);
    if (r.more() == nullptr) return;
    world.index.remove_all(*r.more());
    if (r.more()->height > 0) each_child(r, [&](record& child) { invalidate_tree(world, child, how); });
    // After the children, since a task may be awaiting one of them.
    if (r.more()->stands_for != nullptr) r.more()->stands_for->doomed(world, how);
    if (!r.more()->waiters.alone() || r.has(kill_hook)) world.farewells.push({&r, nullptr});
}

/// Leaves a gap where a nested sequence was. An endless one ends now.
EZ_DETAIL_COLD inline void detach_child(stage& world, record& child) {
    group& holder = *child.holder();
    record& root = root_of(child);
    stir(world, root);
    if (is_endless(holder.length)) {
        resize(holder, holder.inside ? greater(0.0, time_in(*holder.parent, world.time_of(root)) - holder.start) : 0);
    }
    holder.body = nullptr;
    set_holder(child, nullptr);
    note_changed(&holder);
}

/// Gives whether `r` was stopped by this call.
inline bool doom(stage& world, record& r, death how) {
    if (how == death::destroyed) r.silenced = true;
    if (!r.live) return false;
    if (r.finishing && is_over(r) && how == death::kill) {
        r.more()->condemned = true;
        return false;
    }
    abandon_all(world, r, how <= death::kill);
    if (r.holder() != nullptr) detach_child(world, r);
    else world.order.remove(r);
    invalidate_tree(world, r, how);
    world.graveyard.push({&r, nullptr});
    return true;
}

/// Runs the hooks of one kind that `r` has now, while `proceed` holds.
template <callable F>
void run_hooks(record& r, hook_kind kind, F proceed) {
    if (!r.has(kind)) return;
    const hook* last = r.more()->hooks[kind];
    for (hook* h = last->next; proceed(); h = h->next) {
        h->run();
        if (h == last) break;
    }
}

inline void tell_waiters(stage& world, record& r, outcome how) noexcept {
    while (r.more() != nullptr && !r.more()->waiters.alone()) {
        auto& next = static_cast<waiter&>(*r.more()->waiters.next);
        next.unlink();
        world.attempt([&] { next.ended(world, how, r.silenced); });
    }
}

/// Says the goodbyes queued since there were `base`.
inline void mourn(stage& world, std::size_t base) noexcept {
    for (std::size_t i = base; i < world.farewells.size(); ++i) {
        const remains dead = world.farewells[i];
        record& r = *dead.owner;
        if (dead.part != nullptr) {
            if (!r.silenced) world.attempt([&] { dead.part->run({world, r}); });
            continue;
        }
        if (!r.completed) world.attempt([&] { run_hooks(r, kill_hook, [&] { return !r.silenced; }); });
        tell_waiters(world, r, r.completed ? outcome::completed : outcome::killed);
    }
    world.farewells.truncate(base);
}

/// For use within a call.
EZ_DETAIL_NOINLINE inline void end_now(stage& world, record& r, death how) noexcept {
    const std::size_t base = world.farewells.size();
    world.attempt([&] { doom(world, r, how); });
    mourn(world, base);
}

/// Ends every sequence that `doom_all` dooms. All are stopped before any `on_kill` runs.
template <callable F>
void end_together(stage& world, F doom_all) {
    as_call(world, [&] {
        const std::size_t base = world.farewells.size();
        doom_all();
        mourn(world, base);
    });
}

/// Whether what `r` is bound to still lasts.
inline bool guards_hold(record& r) {
    if (!r.has(guard_hook)) return true;
    const hook* last = r.more()->hooks[guard_hook];
    for (hook* h = last->next; r.live; h = h->next) {
        if (!h->run()) return false;
        if (h == last) break;
    }
    return r.live;
}

/// The outermost sequence around `where`, itself included, whose binding is over; or null.
EZ_DETAIL_NOINLINE inline record* broken_guard(track& where) {
    record& r = owner_of(where);
    record* outer = r.holder() != nullptr ? broken_guard(*r.holder()->parent) : nullptr;
    if (outer != nullptr) return outer;
    return guards_hold(r) ? nullptr : &r;
}

EZ_DETAIL_NOINLINE inline bool end_unbound(stage& world, track& where) {
    record* broken = broken_guard(where);
    if (broken != nullptr) end_now(world, *broken, death::unbound);
    return broken != nullptr;
}

/// Kills what is no longer bound around `where`. Gives whether its steps may still act.
EZ_DETAIL_INLINE bool may_act(stage& world, const record& root, track& where) {
    return !root.guarded || !end_unbound(world, where);
}

}  // namespace ez::detail
