// Reduced motion and intensity: which steps they hold back or scale.
#pragma once

#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/offset_steps.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

[[nodiscard]] inline comfort comfort_for(const scheduler_state& world, const step& s) noexcept {
    for (const compound* g = s.parent; g != nullptr; g = g->parent) {
        if (g->is_sequence && static_cast<const sequence_state*>(g)->is_essential) return {};
    }
    return world.clocks.comfort_of(root_of(*s.parent).time_group());
}

/// Takes a step that is playing out of its lane, to be changed. Gives whether it may be.
inline bool prepare_to_fit(scheduler_state& world, motion_step& s) {
    if (s.state != phase::active) return true;
    sequence_state& root = root_of(*s.parent);
    if (!change_pace(world, root)) return false;
    note_change(world, root);
    return s.state == phase::active && !s.cancelled && s.value != nullptr;
}

inline void fit_swing(scheduler_state& world, motion_step& s, float intensity) {
    const auto wanted = __builtin_bit_cast(std::uint32_t, intensity);
    const kept_cell* known = find_kept(s, slot::full_size);
    if ((known != nullptr ? known->stamp == wanted : intensity == 1) || !prepare_to_fit(world, s)) return;
    const bool is_new = find_kept(s, slot::full_size) == nullptr;
    kept_cell& full_size = keep(world.memory, s, slot::full_size, nullptr, *s.how->output);
    full_size.stamp = wanted;
    // A computed size is scaled when it is asked for.
    if (s.how->asks && s.from == nullptr && !s.answered) return;
    if (is_new) put(*s.how->output, full_size.cell, s.goal());
    scale_swing(s, full_size);
}

/// For a step that has played in a loop which now comes to rest, or leaves that. Between its steps, nothing else would
/// write the value.
inline void switch_rest(scheduler_state& world, motion_step& s, bool rests) {
    if (s.part_played == role::offset) return withhold_total(world, s, rests);
    if (!may_touch(world, s) || s.value == nullptr) return;
    settle_early_ends(world, *s.value);
    if (rests && is_unowned(s)) {
        const scratch value{world.memory, s.type()};
        if (!read_place(world.values, s, value)) return;
        read_under(world, s, value);
        read_unwritten(world, s, value);
        note_unwritten(world, s, value);
    }
    if (s.value == nullptr) return;
    if (s.how->form->lasts) change_settled(world, s, [&] { withhold_total(world, s, rests); });
    else if (is_unowned(s) && unwritten_of(s) != nullptr) write_or_hold_back(world, s, unwritten_of(s));
}

/// A reduced step is applied one by one, as if its easing were the user's, so that no kernel need know of it.
inline void fit_travel(scheduler_state& world, motion_step& s, shown_as wanted) {
    if (s.showing == wanted || !prepare_to_fit(world, s)) return;
    kept_cell& own_curve = keep(world.memory, s, slot::own_curve, nullptr, kept_type<char>);
    if (s.showing == shown_as::moving) own_curve.stamp = s.curve;
    const bool rested = std::exchange(s.showing, wanted) == shown_as::at_rest;
    s.curve = wanted == shown_as::moving ? static_cast<std::uint8_t>(own_curve.stamp) : user_curve;
    s.pure = s.how->is_pure && s.curve != user_curve;
    s.quiet = s.pure && !s.how->form->is_offset;
    s.direct = false;
    const bool rests = wanted == shown_as::at_rest;
    if (rested != rests && s.from != nullptr && !s.retired) switch_rest(world, s, rests);
    if (kept_cell* unwritten = rests ? nullptr : find_kept(s, slot::unwritten)) unwritten->stamp = 0;
}

inline void fit_to_comfort(scheduler_state& world, motion_step& s) {
    const comfort wanted = comfort_for(world, s);
    if (s.how->form->is_offset && !s.how->form->lasts) fit_swing(world, s, wanted.reduced ? 0 : wanted.intensity);
    else if (!s.how->travels || !wanted.reduced) fit_travel(world, s, shown_as::moving);
    else fit_travel(world, s, endless_loop_of(s) != nullptr ? shown_as::at_rest : shown_as::at_end);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void refit(scheduler_state& world, sequence_state& s) {
    if (world.fit_to_comfort == nullptr) return;
    as_call(world, [&] {
        // A tie that is asked on the way may change the list of steps.
        borrowed<step*> started{world.step_stack};
        each_within(s, [&](step& one) {
            if (as_value(one) != nullptr && one.touched) started.push(&one);
        });
        for (std::size_t i = 0; i < started.size(); ++i) {
            auto& one = static_cast<motion_step&>(*started[i]);
            if (!one.cancelled && one.value != nullptr) world.fit_to_comfort(world, one);
        }
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void refit_all(scheduler_state& world) {
    if (world.fit_to_comfort == nullptr) return;
    as_call(world, [&] {
        borrowed<handle> roots{world.handle_stack};
        list_roots(world, roots);
        for (std::size_t i = 0; i < roots.size(); ++i) {
            if (sequence_state* root = world.handles.find(roots[i])) refit(world, *root);
        }
    });
}

inline void set_comfort(scheduler_state& world, comfort& setting, comfort wanted) {
    if (setting.intensity == wanted.intensity && setting.reduced == wanted.reduced) return;
    setting = wanted;
    world.fit_to_comfort = &fit_to_comfort;
    refit_all(world);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void set_intensity(scheduler_state& world, std::uint32_t time_group, double factor) {
    if (!is_finite(factor) || factor < 0)
        return report(
            &world, errc::bad_value, "intensity()",
            "the factor is negative, NaN or infinite, so it is ignored. Pass 0 for no shakes, and 1 for their "
            "full size.");
    comfort& setting = world.clocks.group(time_group).wanted;
    set_comfort(world, setting, {static_cast<float>(min_of(factor, 1e18)), setting.reduced});
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void set_reduced(scheduler_state& world, std::uint32_t time_group, bool reduced) {
    comfort& setting = world.clocks.group(time_group).wanted;
    set_comfort(world, setting, {setting.intensity, reduced});
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
