// The bodies of drawing.hpp.
#pragma once

#include <ez/detail/play/drawing.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_BODY void lambda_step::draw(scheduler_state& /*world*/, moment now) {
    tween_type_in(*tween).draw(*tween, now.progress);
}

EZ_DETAIL_INLINE track_timing timing_within(const group& g, track_timing around) noexcept {
    const ticks zero = g.to_outer(0);
    return {around.origin + (around.rate == 1 ? zero : zero / around.rate), around.rate * (g.mirrored ? -1 : g.speed)};
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY track_timing timing_of(track& t, track_timing of_root) noexcept {
    const group* g = group_of(t);
    return g != nullptr ? timing_within(*g, timing_of(*g->parent, of_root)) : of_root;
}

/// Draws the pure steps within a track, and lists the others in timeline order. With `moving`, the pure
/// ones join the batches. Else the clock is taken to show 0.
EZ_DETAIL_NOINLINE inline void draw_pure(scheduler_state& world, sequence_state& root, track& t, track_timing around,
                                         bool moving, borrowed<timed_step>& others) {
    const std::uint32_t clock = root.clock();
    // Gives whether nothing is left to do for the step.
    const auto draw_if_pure = [&](step& s) EZ_DETAIL_INLINE_LAMBDA {
        // A `by` may have added to a shared value since the batches ran.
        if (s.kind == step_kind::endless_delay || (s.is.batched && !s.is.shared) || s.is.lost) return true;
        if (!s.is.pure) return false;
        auto& placed = static_cast<place_step&>(s);
        root.has_batched = root.has_batched || moving;
        const timing when = timing_of(s, around, clock);
        const moment now = when.at(moving ? root.synced : 0, s.length);
        if (moving && !s.is.batched) placed.join_batch(world, when, now);
        else placed.draw(world, now);
        return true;
    };
    borrowed<step*> active{world.step_stack};
    list_active(t, active);
    std::size_t left = 0;
    for (std::size_t i = 0; i < active.size(); ++i) {
        if (!draw_if_pure(*active[i])) active.data()[left++] = active[i];
    }
    if (left > 1) {
        sort_items(active.data(), left, [](const step* a, const step* b) {
            return a->start != b->start ? a->start < b->start : a->added_before(*b);
        });
    }
    for (std::size_t i = 0; i < left; ++i) {
        step& s = *active[i];
        if (s.is_group()) {
            auto& g = static_cast<group&>(s);
            draw_pure(world, root, g, timing_within(g, around), moving, others);
            if (g.nested == nullptr || !g.nested->has(hook_kind::update)) continue;
        }
        others.push({&s, timing_of(s, around, clock)});
    }
}

/// Gives whether a listed step is still to be drawn. For a nested sequence, it runs `on_update` instead.
EZ_DETAIL_NOINLINE inline bool prepare_to_draw(scheduler_state& world, sequence_state& root, step& s) {
    if (!owner_of(*s.parent).live) return false;
    if (!s.is_group()) return may_act(world, root, *s.parent) && !root.jumped;
    if (sequence_state* child = nested_in(s)) fire(world, *child, hook_kind::update);
    return false;
}

/// Draws `item(0)` and the rest, and runs `on_update`, unless a callback moves the playhead first.
template <callable<std::size_t> F>
EZ_DETAIL_INLINE void draw_in_order(scheduler_state& world, sequence_state& root, ticks now, std::size_t count,
                                    F item) {
    root.jumped = false;
    for (std::size_t i = 0; i < count; ++i) {
        const timed_step& next = item(i);
        step& s = *next.who;
        if (EZ_DETAIL_LIKELY(root.height == 0 && !root.bound) || prepare_to_draw(world, root, s))
            static_cast<drawn_step&>(s).draw(world, next.when.at(now, s.length));
        if (!root.live || root.jumped) return;
    }
    fire(world, root, hook_kind::update);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool may_draw(scheduler_state& world, sequence_state& root) {
    root.jumped = false;
    if (!end_unbound(world, root) && root.height > 0) nested_bindings_hold(world, root, true);
    return root.live && !root.jumped;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void draw_still(scheduler_state& world, sequence_state& root) {
    if (root.bound && !may_draw(world, root)) return;
    borrowed<timed_step> others{world.draw_stack};
    draw_pure(world, root, root, {-root.time, 1}, false, others);
    draw_in_order(world, root, 0, others.size(), [&](std::size_t i) { return others[i]; });
}

EZ_DETAIL_NOINLINE inline void keep_drawing(scheduler_state& world, sequence_state& root,
                                            const borrowed<timed_step>& items) {
    const auto count = static_cast<std::uint32_t>(items.size());
    if (count == 1 && items[0].who->kind == step_kind::lambda && !root.bound && !root.has(hook_kind::update)) {
        const auto& only = static_cast<const callback_step&>(*items[0].who);
        if (only.tween != nullptr && !is_endless(only.length)) return world.order.run(root, *only.tween, items[0].when);
    }
    draw_list*& list = side_of(world.memory, root).drawn;
    if (list == nullptr || list->capacity < count) {
        const std::uint32_t capacity = std::bit_ceil(count);
        draw_list* old = std::exchange(list, new (world.memory.allocate(draw_list::bytes_for(capacity))) draw_list);
        list->capacity = capacity;
        if (old != nullptr) world.memory.deallocate(old, draw_list::bytes_for(old->capacity));
    }
    list->size = count;
    for (std::uint32_t i = 0; i < count; ++i) list->items()[i] = items[i];
    world.order.run(root, *list);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void draw_and_park(scheduler_state& world, sequence_state& root) {
    if (root.bound && !may_draw(world, root)) return;
    const double rate = root.velocity();
    if (rate == 0) return world.order.poll(root), draw_still(world, root);
    borrowed<timed_step> others{world.draw_stack};
    draw_pure(world, root, root, timing_of(root, rate), true, others);
    const bool runs_code = others.size() > 0 || root.has(hook_kind::update);
    // User code is asked for in its own turn.
    if (root.bound) world.order.set_bound(root, root.has_batched || root.height > 0 || !runs_code);
    root.parked = !runs_code && !world.order.is_polled(root);
    if (!runs_code) return;
    draw_in_order(world, root, root.synced, others.size(), [&](std::size_t i) { return others[i]; });
    // One that a callback has completed is at rest, and so is not polled.
    if (root.live && !root.completed && !world.order.is_polled(root)) keep_drawing(world, root, others);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void rest(scheduler_state& world, sequence_state& root) {
    mark_dirty(world, root);
    world.order.sleep(root, endless);
    if (root.bound) world.order.set_bound(root, true);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void draw_lists(scheduler_state& world, std::uint64_t lanes) {
    walk& at = world.cursor;
    const run_page& page = *at.page;
    do {
        at.lane = lowest_bit(lanes);
        sequence_state& root = *page.owner[at.lane];
        auto& list = *static_cast<draw_list*>(page.runners->who[at.lane]);
        draw_in_order(world, root, world.now(root.clock()), list.size,
                      [&](std::size_t i) -> const timed_step& { return list.items()[i]; });
        lanes &= lanes - 1;
    } while (lanes != 0 && !page.disturbed);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
