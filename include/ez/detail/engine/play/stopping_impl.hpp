// The bodies of scheduler_calls.hpp for a game that takes a value into its own hands: `velocity_of` and `stop`.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Calls `fn`, which may run user code, for each step of a live sequence on any of a range.
template <callable<motion_step&> F>
void each_step_on(scheduler_state& world, byte_range range, F fn) {
    as_call(world, [&] {
        borrowed<step*> found{world.step_stack};
        world.values.records.each_over(range, [&](address_entry& entry) {
            settle_early_ends(world, static_cast<record&>(entry));
            static_cast<record&>(entry).each([&](motion_state& m) {
                if (m.range().overlaps(range) && step_of(m).parent != nullptr) found.push(&step_of(m));
            });
        });
        for (std::size_t i = 0; i < found.size(); ++i) {
            auto& s = static_cast<motion_step&>(*found[i]);
            if (s.value != nullptr && !s.cancelled && owner_of(*s.parent).live) fn(s);
        }
        tell_losers(world);
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void find_velocity_at(scheduler_state& world, std::uint64_t address,
                                                    const value_type& type, double* velocity) {
    const window value{address, velocity, &type};
    each_step_on(world, value.range(), [&](motion_step& s) {
        if (s.is_note || s.showing != shown_as::moving || !shares_numbers(s, value)) return;
        if (s.part_played != role::owner || !may_touch(world, s) || s.part_played != role::owner) return;
        const sequence_state& root = root_of(*s.parent);
        const clock_outlook clock = world.clocks.outlook(root.time_group(), root.is_unscaled());
        const rival seen = rival_of(world, s);
        const scratch rows[2] = {{world.memory, *s.type().delta}, {world.memory, *s.type().delta}};
        find_velocity(world.memory, s, seen.now, rows[0].numbers(), rows[1].numbers());
        copy_held_numbers(s, rows[0].numbers(), value, clock.halted || clock.freeze > 0 ? 0 : seen.rate * clock.rate);
    });
}

/// Within an update, a step that is stopped stays where it is at that instant, and not where the last frame left it.
inline void show_instant(scheduler_state& world, motion_step& s) {
    const rival seen = rival_of(world, s);
    leave_lane(s);
    if (world.updating && !seen.shown && !world.clocks[root_of(*s.parent).clock].halted)
        apply_value(world, s, seen.now);
}

/// Takes some bytes from an owner until its sequence is sought or reversed. Gives whether it has others.
inline bool stop_part(pool& memory, motion_step& s, byte_range range) {
    if (range.contains(s.range()) || !s.type().plain) return false;
    fill_holes(memory, s, [&](const hole& one) {
        return range.contains({s.address + one.begin, s.address + one.end});
    });
    cut_hole(memory, s, range, {nullptr, 0, 0, &s, nullptr, false});
    s.mixed = true;
    s.direct = false;
    std::uint32_t stopped = 0;
    for (const hole* one = s.holes; one != nullptr; one = one->next)
        stopped += one->taker == &s ? one->end - one->begin : 0;
    return stopped < s.how->extent;
}

inline void stop_step(scheduler_state& world, motion_step& s, byte_range range) {
    if (s.is_note) return set_role(s, role::idle);
    if (!may_touch(world, s) || s.value == nullptr || (s.how->form->lasts && !may_still_write(world, s))) return;
    sequence_state& root = root_of(*s.parent);
    if (s.is_playing() && holds_any(s, range)) note_loss(world, s);
    if (s.is_playing()) show_instant(world, s);
    if (s.value == nullptr || s.cancelled) return;
    root.has_losses = true;
    wake(world, root);
    if (!s.how->form->is_offset && stop_part(world.memory, s, range)) return;
    const bool was_owner = s.part_played == role::owner;
    s.retired = s.trusted = true;
    if (withdraw(world, s)) take_off(world, s);
    // What a `by` would have added cannot be made up for later, so it is gone for good.
    if (s.how->form->lasts && s.value != nullptr) detach(world.values, s);
    if (s.how->form->settles && was_owner && root.live) {
        end_replaced_spring(world, root, s);
    } else if (s.how->form->settles && s.state == phase::pending && is_endless(s.length) && root.live) {
        s.length = 0;
        note_change(world, root);
    }
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void stop_steps_on(scheduler_state& world, byte_range range) {
    each_step_on(world, range, [&](motion_step& s) { stop_step(world, s, range); });
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
