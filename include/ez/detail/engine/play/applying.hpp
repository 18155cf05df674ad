// Showing the steps that a playhead is in, and finding the cheapest way to go on with that.
#pragma once

#include <ez/detail/engine/play/owner_steps.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

inline void call_lambda(lambda_step& s, moment now) {
    const tween_type& type = tween_type_in(*s.tween);
    if (type.apply != nullptr) type.apply(*s.tween, now.progress);
    else type.apply_moment(*s.tween, now);
}

/// What the clock of a root shows when its playhead comes to the event of a step, less the slack for rounding.
[[nodiscard]] inline ticks clock_time_of(const sequence_state& root, ticks distance) noexcept {
    return root.synced + (distance - half_tick) / max_of(1e-30, root.speed);
}

/// What the clock shows when a step is to end by itself, less the slack for rounding.
[[nodiscard]] inline ticks end_of(const step& s, const timing& when) noexcept {
    return ends_by_itself(s) ? when.start + (when.length - half_tick) / when.rate : endless;
}

inline bool join_line(scheduler_state& world, const sequence_state& root, motion_step& s, double velocity) {
    const timing when = timing_of(root, s, velocity, root.synced);
    return join_as_line(world.values, s, when, end_of(s, when), root.synced);
}

/// It works out the timing for itself. Handing that over would take the stagger over its budget.
EZ_DETAIL_HOT inline void join_lane(scheduler_state& world, const sequence_state& root, motion_step& s) {
    const timing when = timing_of(root, s, root.reversed ? -root.speed : root.speed, root.synced);
    join_by_plan(world.values, s, when, end_of(s, when), root.synced);
}

/// Gives the steps of a list lanes if they can have them, and samples them. Those that are pure are written too.
EZ_DETAIL_HOT inline void set_going(scheduler_state& world, sequence_state& root, step* first) {
    const double velocity = root.reversed ? -root.speed : root.speed;
    root.has_lanes = true;
    for (step* one = first; one != nullptr; one = one->next_applied) {
        auto& s = static_cast<motion_step&>(*one);
        if (!s.is_playing() || s.ended) continue;
        EZ_DETAIL_ASSERT(s.lanes == nullptr);
        if (!is_line(s) || !join_line(world, root, s, velocity)) join_lane(world, root, s);
        if (s.mixed && s.lanes != nullptr) join_mix(world.values, s, static_cast<motion_step*>(s.next_applied));
    }
}

/// Where the playhead is in a step. If it is `moving`, that is at the end of the update.
[[nodiscard]] inline moment moment_of(const scheduler_state& world, const sequence_state& root, const step& s,
                                      bool moving) noexcept {
    if (moving && root.velocity() != 0)
        return timing_of(root, s, root.velocity(), root.synced).at(world.now(root.clock));
    return timing_of(root, s, 1, 0).at(0);
}

/// Lists the nested sequences whose `on_update` is due.
EZ_DETAIL_COLD inline void list_updated(scheduler_state& world, sequence_state& root, borrowed<step*>& list) {
    for (ring* link = root.side->inside.next; link != &root.side->inside;) {
        sequence_state& child = *static_cast<sequence_link*>(std::exchange(link, link->next))->member;
        if (child.has(hook_kind::update)) list.push(&child);
        if (child.state == phase::active) continue;
        // It stayed only for its last `on_update`, which is not to be kept in a list.
        child.side->inside.unlink();
        world.order.poll(root);
    }
}

/// Applies the steps that run no user code, and gives the others as a list in order. If `moving`, all get lanes.
EZ_DETAIL_HOT inline step* apply_pure(scheduler_state& world, sequence_state& root, bool moving) {
    borrowed<step*> active{world.step_stack};
    list_active(root, active);
    step* values = nullptr;
    std::size_t count = 0;
    for (std::size_t i = 0; i < active.size(); ++i) {
        step& s = *active[i];
        const motion_step* value = as_value(s);
        if (s.cancelled || (value != nullptr ? !value->is_playing() : s.kind != step_kind::lambda)) continue;
        if (value != nullptr && value->lanes == nullptr) s.next_applied = std::exchange(values, &s);
        if (value == nullptr || !value->pure) active.data()[count++] = &s;
    }
    active.truncate(count);
    if (moving && values != nullptr) set_going(world, root, values);
    for (step* s = moving ? nullptr : values; s != nullptr; s = s->next_applied) {
        if (as_value(*s)->pure) apply_value(world, *as_value(*s), moment_of(world, root, *s, false));
    }
    if (root.side != nullptr && !root.side->inside.alone()) list_updated(world, root, active);
    sort_for_applying(active);
    step* first = nullptr;
    for (std::size_t i = active.size(); i > 0; --i) active[i - 1]->next_applied = std::exchange(first, active[i - 1]);
    return first;
}

[[nodiscard]] inline bool is_in_a_step(const sequence_state& root) noexcept {
    return root.active != nullptr || root.stale || root.height > 0;
}

/// Applies a step that runs user code, if it still may. For a nested sequence, it runs `on_update` instead.
inline void apply_listed(scheduler_state& world, sequence_state& root, step& s, bool moving) {
    if (root.height > 0 && !owner_of(*s.parent).live) return;
    if (s.is_sequence) return fire(world, static_cast<sequence_state&>(s), hook_kind::update);
    if (!may_act(world, root, *s.parent) || root.jumped) return;
    motion_step* value = as_value(s);
    if (value == nullptr) call_lambda(static_cast<lambda_step&>(s), moment_of(world, root, s, moving));
    else if (value->lanes != nullptr) deliver(world.values, *value);
    else apply_value(world, *value, moment_of(world, root, s, moving), moving);
}

/// Applies the steps of a list from `s` on, and runs `on_update`, unless a callback moves the playhead first.
EZ_DETAIL_HOT inline void apply_in_order(scheduler_state& world, sequence_state& root, step* s, bool moving) {
    for (; s != nullptr && root.live && !root.jumped; s = s->next_applied) apply_listed(world, root, *s, moving);
    if (root.live && !root.jumped) fire(world, root, hook_kind::update);
}

[[nodiscard]] inline const lambda_step* as_direct_lambda(const step& s) noexcept {
    const auto* own = s.kind == step_kind::lambda ? static_cast<const lambda_step*>(&s) : nullptr;
    return own != nullptr && own->direct ? own : nullptr;
}

/// The same as `apply_in_order` for a sequence that sleeps. While no callback has disturbed its page, most steps need
/// no check.
inline void apply_parked(scheduler_state& world, sequence_state& root, step* s, const run_page& page) {
    for (; s != nullptr; s = s->next_applied) {
        if (motion_step* value = as_value(*s)) {
            if (!value->direct) return apply_in_order(world, root, s, true);
            write_by_code(world.values, *value, value->now());
        } else if (const lambda_step* own = as_direct_lambda(*s)) {
            const float progress = static_cast<float>(world.now(root.clock) - own->began) / own->span;
            tween_type_in(*own->tween).apply(*own->tween, progress);
        } else {
            return apply_in_order(world, root, s, true);
        }
        if (page.disturbed) return apply_in_order(world, root, s->next_applied, true);
    }
    fire(world, root, hook_kind::update);
}

/// Kills what is no longer tied. Gives whether the sequence may be applied as it stands.
inline bool may_apply(scheduler_state& world, sequence_state& root) {
    root.jumped = false;
    if (!end_untied(world, root) && root.height > 0) nested_ties_hold(world, root, true);
    return root.live && !root.jumped;
}

/// Applies a sequence whose playhead stands still, and runs `on_update`. None of it may have a lane.
EZ_DETAIL_NOINLINE inline void apply_still(scheduler_state& world, sequence_state& root) {
    if (root.tied && !may_apply(world, root)) return;
    root.jumped = false;
    step* first = is_in_a_step(root) ? apply_pure(world, root, false) : nullptr;
    if (first != nullptr || root.has(hook_kind::update)) apply_in_order(world, root, first, false);
}

/// Has the run list apply the steps of a list in each update, until their sequence wakes.
inline void keep_applying(scheduler_state& world, sequence_state& root, step* first) {
    for (step* s = first; s != nullptr; s = s->next_applied) {
        // With no tie, nothing need be asked before a step is applied.
        if (motion_step* value = as_value(*s)) {
            value->direct = !root.tied && value->lanes != nullptr && !value->mixed && value->how->write != nullptr;
        } else if (s->kind == step_kind::lambda) {
            auto& own = static_cast<lambda_step&>(*s);
            const timing when = timing_of(root, own, root.reversed ? -root.speed : root.speed, root.synced);
            own.began = when.start;
            own.span = when.span;
            own.direct = !root.tied && !is_endless(own.length) && tween_type_in(*own.tween).apply != nullptr;
        }
    }
    const lambda_step* alone = first != nullptr && first->next_applied == nullptr ? as_direct_lambda(*first) : nullptr;
    if (alone != nullptr && !root.has(hook_kind::update)) world.order.run(root, *alone);
    else world.order.run_all(root, first);
}

/// Applies a moving sequence that sleeps, and leaves it to the lanes and the run list until it wakes.
EZ_DETAIL_HOT inline void apply_and_park(scheduler_state& world, sequence_state& root) {
    if (root.tied && !may_apply(world, root)) return;
    if (root.velocity() == 0) {
        mark_dirty(world, root);
        return apply_still(world, root);
    }
    step* first = is_in_a_step(root) ? apply_pure(world, root, true) : nullptr;
    const bool runs_code = first != nullptr || root.has(hook_kind::update);
    // User code is asked for in its own visit.
    if (root.tied) world.order.set_tied(root, root.has_lanes || root.height > 0 || !runs_code);
    root.parked = !runs_code && !world.order.is_polled(root);
    if (!runs_code) return;
    root.jumped = false;
    apply_in_order(world, root, first, true);
    // One that a callback has completed is at rest, and so is not polled.
    if (root.live && !root.completed && !world.order.is_polled(root)) keep_applying(world, root, first);
}

/// Lets a sequence that is paused, complete or at a gate cost nothing.
EZ_DETAIL_NOINLINE inline void rest(scheduler_state& world, sequence_state& root) {
    mark_dirty(world, root);
    world.order.sleep(root, endless);
    if (root.tied) world.order.set_tied(root, true);
}

/// An update with no event, for the sequences of the walk's page that have a list of steps to apply. It stops early if
/// a callback changes the page.
EZ_DETAIL_HOT inline void apply_lists(scheduler_state& world, std::uint64_t lanes) {
    walk& at = world.cursor;
    const run_page& page = *at.page;
    do {
        at.lane = lowest_bit(lanes);
        apply_parked(world, *page.owner[at.lane], static_cast<step*>(page.runners->who[at.lane]), page);
        lanes &= lanes - 1;
    } while (lanes != 0 && !page.disturbed);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
