// Showing the steps that a playhead is in, and finding the cheapest way to go on with that.
#pragma once

#include <ez/detail/play/owner_steps.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_INLINE void call_lambda(lambda_step& s, moment now) {
    const tween_type& type = tween_type_in(*s.tween);
    if (type.draw != nullptr) type.draw(*s.tween, now.progress);
    else type.draw_moment(*s.tween, now);
}

/// What the clock of a root shows when its playhead comes to the event of a step, less the slack for rounding.
[[nodiscard]] EZ_DETAIL_INLINE ticks clock_time_of(const sequence_state& root, ticks distance) noexcept {
    const ticks ahead = distance - half_tick;
    return root.synced + (root.speed == 1 ? ahead : ahead / max_of(root.speed, 1e-30));
}

/// Where an active step of a moving root lies on the clock. At the usual pace, its next event tells that.
[[nodiscard]] EZ_DETAIL_INLINE timing moving_timing(const sequence_state& root, const step& s) noexcept {
    if (root.speed != 1 || !s.parent->at_root_pace || s.length > 0x1p52)
        return timing_of(root, s, root.velocity(), root.synced);
    const ticks edge = root.synced + root.distance_to(s);
    const auto span = static_cast<float>(s.length);
    return s.parent->forward ? timing{edge - s.length, 1, s.length, span, root.clock}
                             : timing{edge, -1, s.length, -span, root.clock};
}

/// Gives steps lanes if they can have them, and samples them. Those that run no user code are written too.
EZ_DETAIL_NOINLINE inline void set_going(scheduler_state& world, sequence_state& root, motion_step* const* steps,
                                         std::size_t count) {
    root.has_lanes = true;
    for (motion_step* const* end = steps + count; steps != end; ++steps) {
        motion_step& s = **steps;
        if (s.is_playing() && !s.ended && s.lanes == nullptr)
            join_lane(world.values, s, moving_timing(root, s),
                      ends_by_itself(s) ? clock_time_of(root, root.distance_to(s)) : endless, root.synced);
    }
}

/// Draws the steps that run no user code, and lists the others in order. At a `velocity` other than 0 they get lanes.
/// Else the clock is taken to show 0.
inline void draw_pure(scheduler_state& world, sequence_state& root, double velocity, borrowed<timed_step>& others) {
    borrowed<step*> active{world.step_stack};
    list_active(root, active);
    for (std::size_t i = 0; i < active.size(); ++i) {
        step& s = *active[i];
        motion_step* value = as_value(s);
        if (s.cancelled || (value != nullptr ? !value->is_playing() || (value->pure && value->lanes != nullptr)
                                             : s.kind != step_kind::lambda))
            continue;
        const timing when = velocity != 0 ? moving_timing(root, s) : timing_of(root, s, 1, 0);
        if (value != nullptr && velocity != 0) set_going(world, root, &value, 1);
        else if (value != nullptr && value->pure) draw_value(world, *value, when.at(0));
        if (value == nullptr || !value->pure) others.push({&s, when});
    }
    for (ring* link = root.side != nullptr ? root.side->inside.next : nullptr;
         link != nullptr && link != &root.side->inside;) {
        sequence_state& child = *static_cast<sequence_link*>(std::exchange(link, link->next))->member;
        if (child.has(hook_kind::update)) others.push({&child, {}});
        if (child.state == phase::active) continue;
        // It stayed only for its last `on_update`, which is not to be kept in a list.
        child.side->inside.unlink();
        world.order.poll(root);
    }
    sort_items(others.data(), others.size(),
               [](const timed_step& a, const timed_step& b) { return is_drawn_before(a.who, b.who); });
}

/// Gives whether a listed step is still to be drawn. For a nested sequence, it runs `on_update` instead.
EZ_DETAIL_NOINLINE inline bool prepare_to_draw(scheduler_state& world, sequence_state& root, step& s) {
    if (!owner_of(*s.parent).live) return false;
    if (!s.is_sequence) return may_act(world, root, *s.parent) && !root.jumped;
    fire(world, static_cast<sequence_state&>(s), hook_kind::update);
    return false;
}

inline void draw_listed(scheduler_state& world, sequence_state& root, const timed_step& item, ticks now) {
    step& s = *item.who;
    if ((root.height > 0 || root.bound) && !prepare_to_draw(world, root, s)) return;
    motion_step* value = as_value(s);
    if (value == nullptr) call_lambda(static_cast<lambda_step&>(s), item.when.at(now));
    else if (value->lanes != nullptr) deliver(world.values, *value);
    else draw_value(world, *value, item.when.at(now));
}

/// Draws the steps of a list, and runs `on_update`, unless a callback moves the playhead first.
inline void draw_in_order(scheduler_state& world, sequence_state& root, ticks now, const borrowed<timed_step>& items) {
    root.jumped = false;
    for (std::size_t i = 0; i < items.size(); ++i) {
        draw_listed(world, root, items[i], now);
        if (!root.live || root.jumped) return;
    }
    fire(world, root, hook_kind::update);
}

/// The same for the list that a sequence keeps between its events. Its steps are known to be in mid-step.
EZ_DETAIL_INLINE void draw_kept_list(scheduler_state& world, sequence_state& root, draw_list& list) {
    const ticks now = world.now(root.clock);
    root.jumped = false;
    for (const timed_step *item = list.items(), *end = item + list.size; item != end; ++item) {
        if (item->tween != nullptr)
            tween_type_in(*item->tween)
                .draw(*item->tween, static_cast<float>(now - item->when.start) / item->when.span);
        else if (item->setter != nullptr && item->setter->lanes != nullptr && !item->setter->mixed)
            write_place(world.values, *item->setter, item->setter->now());
        else draw_listed(world, root, *item, now);
        if (!root.live || root.jumped) return;
    }
    fire(world, root, hook_kind::update);
}

/// Kills what is no longer bound. Gives whether the sequence may be drawn as it stands.
inline bool may_draw(scheduler_state& world, sequence_state& root) {
    root.jumped = false;
    if (!end_unbound(world, root) && root.height > 0) nested_bindings_hold(world, root, true);
    return root.live && !root.jumped;
}

/// Draws a sequence whose playhead stands still, and runs `on_update`. None of it may have a lane.
EZ_DETAIL_NOINLINE inline void draw_still(scheduler_state& world, sequence_state& root) {
    if (root.bound && !may_draw(world, root)) return;
    borrowed<timed_step> others{world.draw_stack};
    draw_pure(world, root, 0, others);
    draw_in_order(world, root, 0, others);
}

inline void keep_drawing(scheduler_state& world, sequence_state& root, const borrowed<timed_step>& items) {
    const auto count = static_cast<std::uint32_t>(items.size());
    for (timed_step* item = items.data(); item != items.data() + count && !root.bound; ++item) {
        // With no nested sequence around a step and no binding, nothing need be asked before it is drawn.
        step& s = *item->who;
        const bool own = !s.is_sequence && (root.height == 0 || count == 1 || &owner_of(*s.parent) == &root);
        closure* tween =
            own && s.kind == step_kind::lambda && !is_endless(s.length) ? static_cast<lambda_step&>(s).tween : nullptr;
        item->tween = tween != nullptr && tween_type_in(*tween).draw != nullptr ? tween : nullptr;
        item->setter = own ? as_value(s) : nullptr;
    }
    if (count == 1 && items[0].tween != nullptr && !root.has(hook_kind::update))
        return world.order.run(root, *items[0].tween, items[0].when);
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

/// Draws a moving sequence that sleeps, and leaves it to the lanes and the run list until it wakes.
EZ_DETAIL_NOINLINE inline void draw_and_park(scheduler_state& world, sequence_state& root) {
    if (root.bound && !may_draw(world, root)) return;
    if (root.velocity() == 0) return mark_dirty(world, root), draw_still(world, root);
    borrowed<timed_step> others{world.draw_stack};
    draw_pure(world, root, root.velocity(), others);
    const bool runs_code = others.size() > 0 || root.has(hook_kind::update);
    // User code is asked for in its own turn.
    if (root.bound) world.order.set_bound(root, root.has_lanes || root.height > 0 || !runs_code);
    root.parked = !runs_code && !world.order.is_polled(root);
    if (!runs_code) return;
    draw_in_order(world, root, root.synced, others);
    // One that a callback has completed is at rest, and so is not polled.
    if (root.live && !root.completed && !world.order.is_polled(root)) keep_drawing(world, root, others);
}

/// Lets a sequence that is paused, complete or at a gate cost nothing.
inline void rest(scheduler_state& world, sequence_state& root) {
    mark_dirty(world, root);
    world.order.sleep(root, endless);
    if (root.bound) world.order.set_bound(root, true);
}

/// An update with no event, for the sequences of the walk's page that have a `draw_list`. It stops early if a
/// callback changes the page.
inline void draw_lists(scheduler_state& world, std::uint64_t lanes) {
    walk& at = world.cursor;
    const run_page& page = *at.page;
    do {
        at.lane = lowest_bit(lanes);
        sequence_state& root = *page.owner[at.lane];
        draw_kept_list(world, root, *static_cast<draw_list*>(page.runners->who[at.lane]));
        lanes &= lanes - 1;
    } while (lanes != 0 && !page.disturbed);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
