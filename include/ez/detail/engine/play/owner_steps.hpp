// The events of a step that owns its value. Each reads, then moves the playhead, then writes, so that user code never
// runs while the playhead is half way over an edge. If user code changes the sequence before that, the step gives up.
#pragma once

#include <ez/detail/engine/play/ownership.hpp>
#include <ez/detail/engine/play/resting.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// To be asked after user code has run.
[[nodiscard]] inline bool may_commit(step_context& at, motion_step& s) {
    return !at.changed && may_go_on(at.world.values, s) && !at.changed;
}

/// Asks a computed end if that is due. Gives false if it gave NaN, which is reported.
EZ_DETAIL_COLD inline bool ask_for_goal(step_context& at, motion_step& s) {
    if (!s.how->asks || s.answered || (s.from != nullptr && (s.parent->retraced || at.replayed != nullptr)))
        return true;
    const bool usable = s.how->aim(s.code(), s.goal()) == aim_result::given;
    s.answered = true;
    if (kept_cell* full_size = usable ? find_kept(s, slot::full_size) : nullptr) {
        put(*s.how->output, full_size->cell, s.goal());
        scale_swing(s, *full_size);
    }
    if (usable) return true;
    report(&at.world, errc::bad_value, "computed()",
           "the function gave NaN or a turn with no axis, so the step goes nowhere this time. Check what it returns.",
           &owner_of(*s.parent));
    return false;
}

/// Reads the end that a step follows. If that is gone, this ends the sequence. Gives whether the step may go on.
EZ_DETAIL_COLD inline bool read_goal(scheduler_state& world, motion_step& s) {
    const aim_result read = s.how->aim(s.code(), s.goal());
    if (read == aim_result::not_a_number && s.from == nullptr) put(s.type(), s.goal(), s.found());
    if (read == aim_result::not_a_number && s.from != nullptr && !std::exchange(s.answered, true))
        report(&world, errc::bad_value, "follow()",
               "what it follows is NaN or infinite, so the step heads for the last end that it had. Check how that "
               "value was computed.",
               &owner_of(*s.parent));
    if (!world.values.guard(world, s, read == aim_result::gone)) return false;
    if (s.how->leader != nullptr) read_followed(world, s);
    return true;
}

/// Reads the value of this instant into a cell, and gives whether the step may go on to start.
inline bool read_instant(step_context& at, motion_step& s, void* cell) {
    if (is_unshared(*s.value) && s.pure) {
        copy_bytes(cell, memory_of(s), s.how->extent);
        return true;
    }
    if (at.world.has_ties) end_untied_rivals(at.world, s);
    if (at.changed || !read_place(at.world.values, s, cell)) return false;
    if (!is_unshared(*s.value)) read_under(at.world, s, cell);
    if (s.showing == shown_as::at_rest && is_unowned(s)) read_unwritten(at.world, s, cell);
    return !at.changed;
}

/// Calls the `begin` of a step's shape, and takes its length from that.
inline void begin_motion(step_context& at, motion_step& s) {
    if (s.how->form->begin == nullptr) return;
    const ticks length = s.how->form->begin(s, s.length);
    if (std::exchange(s.length, length) != length && (s.touched || !s.guessed)) at.head.stale = true;
    if (s.guessed && !s.touched) at.root.tangles_known = false;
}

/// Works out where a later pass of an incremental loop ends. What floats lose to rounding is carried on to the next.
EZ_DETAIL_COLD inline void aim_lap(value_set& values, motion_step& s, const void* first, void* end) {
    const value_type& type = s.type();
    put(type, end, s.from);
    const scratch way{values.memory, *type.delta};
    type.way(way, first, s.goal());
    if (type.numbers != number_type::real || type.unit != sizeof(float)) return type.displace(end, way);
    const overlay& c = overlay_for(values, *s.value, window_of(s, end));
    auto* numbers = static_cast<float*>(end);
    for (std::size_t i = 0; i < type.freedom; ++i) {
        overlay_part& part = c.parts[c.part_at(s.address) + i];
        const auto from = static_cast<double>(numbers[i]);
        const double exact = from + (from == part.lap_end ? part.remainder : 0) + way.numbers()[i];
        numbers[i] = static_cast<float>(exact);
        part.lap_end = static_cast<double>(numbers[i]);
        part.remainder = exact - part.lap_end;
    }
}

/// For a later pass of a loop, which may go on from the last, or start from the rest.
EZ_DETAIL_COLD inline void choose_later_ends(value_set& values, motion_step& s, const lap& where) {
    const recipe& how = *s.how;
    const void* first = s.from;
    const kept_cell* lap_start =
        where.origin != nullptr && (how.goes_on || how.asks) ? find_kept(s, slot::before, where.origin) : nullptr;
    if (lap_start != nullptr) s.from = lap_start->cell;
    else if (how.ease != nullptr && !how.has_start) s.from = rest_of(s);
    // A step of the user's own has no end to move.
    if (lap_start == nullptr || !how.goes_on || how.sample != nullptr) return;
    const bool is_new = find_kept(s, slot::lap_end, where.origin) == nullptr ||
                        (s.parent->forward && where.pass == where.origin && !where.bounced);
    void* end = keep(values.memory, s, slot::lap_end, where.origin, s.type()).cell;
    if (is_new) aim_lap(values, s, first, end);
    s.to = end;
}

/// Points a step at the ends of the pass that it is in.
inline void choose_ends(value_set& values, motion_step& s, const lap& where) {
    if (s.from != nullptr && s.kept == nullptr) return;
    if (s.from == nullptr || s.how->goes_on) s.to = s.goal();
    s.from = s.how->has_start ? s.start_cell() : s.found();
    if (s.kept != nullptr && where.is_past_first()) choose_later_ends(values, s, where);
}

/// Takes what the steps that it replaces have left: their rest if it comes back, and their velocity if it can use that.
EZ_DETAIL_NOINLINE inline void inherit(step_context& at, motion_step& s, const lap& where) {
    scheduler_state& world = at.world;
    if (s.how->form->inherit != nullptr) {
        const scratch rows[2] = {{world.memory, *s.type().delta}, {world.memory, *s.type().delta}};
        inherit_velocity(world, s, rows[0].numbers(), rows[1].numbers());
        s.how->form->inherit(s, rows[0].numbers(), rows[1].numbers());
    }
    if (s.how->has_start) {
        // What another tween made of its start meanwhile is not for a restart to show.
        const motion_state* owner = s.shows_start && s.value != nullptr ? owner_at(*s.value, s.address) : nullptr;
        if (owner != nullptr && &root_of(*static_cast<const motion_step*>(owner)->parent) != &at.root)
            put(s.type(), s.found(), s.start_cell());
        return;
    }
    const bool by_curve = !at.changed && returns_by_curve(s);
    if (at.changed || s.value == nullptr || (!by_curve && where.returning == nullptr)) return;
    pass_displaced_ends(world, *s.value);
    const scratch rest{world.memory, s.type()};
    put(s.type(), rest, s.found());
    if (!read_rest(world, at.root, s, rest)) return;
    kept_cell& kept = keep(world.memory, s, slot::rest, nullptr, s.type());
    put(s.type(), kept.cell, rest);
    kept.stamp = by_curve ? 1 : 0;
}

/// Begins a step whose shape works something out from its ends, if those are new. Gives whether it may go on to start.
EZ_DETAIL_NOINLINE inline bool begin_owner(step_context& at, motion_step& s, const lap& where) {
    const void* before = s.from;
    const bool chases = s.follows() && s.how->form->follow != nullptr;
    if (s.follows() && (before == nullptr || chases) && (!read_goal(at.world, s) || at.changed)) return false;
    choose_ends(at.world.values, s, where);
    if (before == nullptr || chases || (s.how->asks && (s.answered || before != s.from || where.origin != nullptr)))
        begin_motion(at, s);
    return !s.samples_code() || may_commit(at, s);
}

/// Asks a computed end. One that is no number is the value as it is. Gives whether the step may go on to start.
EZ_DETAIL_NOINLINE inline bool find_goal(step_context& at, motion_step& s) {
    const bool usable = ask_for_goal(at, s);
    return may_commit(at, s) && (usable || read_instant(at, s, s.goal()));
}

/// Reads what a step starts from the first time. Gives whether it may go on to start.
inline bool read_found(step_context& at, motion_step& s, const lap& where) {
    if (!read_instant(at, s, s.found())) return false;
    if ((!s.how->may_inherit && where.returning == nullptr) || s.value->users == 1) return true;
    inherit(at, s, where);
    return !at.changed;
}

/// All of a start going forwards that may run user code. Gives whether the step may go on to start.
inline bool prepare_owner(step_context& at, motion_step& s, const lap& where) {
    if (s.how->asks && !find_goal(at, s)) return false;
    if (where.pass != nullptr && !where.bounced &&
        !read_instant(at, s, keep(at.world.memory, s, slot::before, where.pass, s.type()).cell))
        return false;
    if (s.from == nullptr && !read_found(at, s, where)) return false;
    if (s.how->begins || s.curve == user_curve) return begin_owner(at, s, where);
    choose_ends(at.world.values, s, where);
    return true;
}

/// Tells the totals of a loop that one of its owners writes over what they have counted. A vector then starts over as
/// a whole, so its components must too.
EZ_DETAIL_NOINLINE inline void note_overwrite(const motion_step& s, const lap& where) noexcept {
    byte_range lost = s.range();
    for (const bool counts : {false, true}) {
        for (loop_total* total = s.value->shared->loop_totals; total != nullptr; total = total->next) {
            const byte_range counted{total->address, total->address + total->extent};
            if (total->loop != where.outermost || !counted.overlaps(lost)) continue;
            lost = lost | counted;
            if (counts) ++total->overwrites;
        }
    }
}

/// Going backwards, a step has yet to get back what steps of its own sequence took. It has all else again.
EZ_DETAIL_COLD inline void regain_bytes(step_context& at, motion_step& s) noexcept {
    fill_holes(at.world.memory, s, [&](const hole& one) {
        if (one.taker == &s) return false;
        return s.parent->forward || one.taker == nullptr || (!one.survives_bounce && at.root.heading);
    });
}

/// Whether the playhead is to go through a step that does nothing. One that never started has nothing to undo.
[[nodiscard]] inline bool is_left_out(const motion_step& s) noexcept {
    return s.retired || (!s.parent->forward && s.from == nullptr);
}

inline void enter_owner(step_context& at, motion_step& s) {
    const lap& where = *s.parent->laps;
    const bool forward = s.parent->forward;
    if (is_left_out(s)) return commit_enter(at.head, s);
    if (!forward) choose_ends(at.world.values, s, where);
    else if (!prepare_owner(at, s, where)) return;
    commit_enter(at.head, s);
    s.answered = false;
    if ((s.shows_start || s.kept != nullptr) && forward && !where.is_past_first()) retire_yoyos(at.world, at.root, s);
    if (s.holes != nullptr) regain_bytes(at, s);
    claim(at, s, !forward || where.bounced);
    if (forward && s.value->shared != nullptr && where.outermost != nullptr) note_overwrite(s, where);
}

inline void note_shown(scheduler_state& world, motion_step& s, moment now) {
    if (s.how->on_shown != nullptr && may_go_on(world.values, s)) s.how->on_shown(s.code(), now);
}

/// What a step leaves behind when it is undone in a lap.
[[nodiscard]] inline void* value_before(motion_step& s, const lap& where) noexcept {
    if (where.pass == nullptr) return where.bounced ? rest_of(s) : s.found();
    const kept_cell* before = find_kept(s, slot::before, where.pass);
    return before != nullptr ? before->cell : s.found();
}

/// Reads the end that a step follows, and gives whether it may end there. A spring may have to go on for longer.
EZ_DETAIL_COLD inline bool has_caught_up(step_context& at, motion_step& s) {
    if (!read_goal(at.world, s) || at.changed) return false;
    const ticks needed = s.how->form->follow != nullptr ? s.how->form->follow(s, s.length, !s.parent->retraced) : 0;
    if (needed <= s.length) return true;
    s.length = needed;
    at.head.stale = true;
    return false;
}

/// Most lines are known to end on their goal.
inline void sample_end(motion_state& m, void* cell) {
    if (m.how->straight_width != 0 && m.curve < penner_count) copy_bytes(cell, m.to, m.how->extent);
    else m.how->form->sample(m, step_end, cell);
}

/// Puts in a step's `now` cell what it leaves behind, and gives whether it may go on to end.
inline bool prepare_to_leave(step_context& at, motion_step& s, const lap& where) {
    if (!s.parent->forward) {
        put(s.type(), s.now(), value_before(s, where));
        if (s.showing == shown_as::at_rest) hold_back(at.world, s);
        return true;
    }
    if (s.follows() && !has_caught_up(at, s)) return false;
    sample_end(s, s.now());
    if (!s.samples_code()) return true;
    if (!may_commit(at, s) || s.part_played != role::owner) return false;
    if (s.showing == shown_as::at_rest) hold_back(at.world, s);
    return true;
}

inline void leave_owner(step_context& at, motion_step& s) {
    const lap& where = *s.parent->laps;
    const bool forward = s.parent->forward;
    const bool writes = s.part_played == role::owner && !s.ended;
    if (writes && !prepare_to_leave(at, s, where)) return;
    commit_leave(at.head, s);
    let_go(at.world, s);
    if (writes) {
        deliver(at.world.values, s);
        if (s.how->on_shown != nullptr)
            note_shown(at.world, s, forward && s.showing != shown_as::at_rest ? step_end : step_start);
    }
    if (!forward && s.took_over && s.value != nullptr && s.state == phase::pending) hand_back(at, s, where);
}

/// Writes a value for a step that the playhead is not in, under any offsets.
EZ_DETAIL_COLD inline void write_alone(value_set& values, motion_step& s, const void* value) {
    if (s.value->shared == nullptr) return write_place(values, s, value);
    const scratch copy{values.memory, s.type()};
    put(s.type(), copy, value);
    const window own = window_of(s, copy);
    each_overlay(*s.value, own, [&](const overlay& c) {
        set_base(c, own, c.range() & s.range());
        each_part(c, s.range(), [&](std::size_t i, byte_range bytes) {
            if (owner_at(*s.value, bytes.begin) == nullptr) clear_added(c, i);
        });
        show(values.memory, *s.value, c, own);
    });
    write_shown(values, s, copy);
}

/// The same, but for a step at rest it only notes the value.
EZ_DETAIL_COLD inline void write_or_hold_back(scheduler_state& world, motion_step& s, const void* value) {
    if (s.showing != shown_as::at_rest) return write_alone(world.values, s, value);
    put(s.type(), s.now(), value);
    hold_back(world, s);
    write_alone(world.values, s, s.now());
}

/// Shows a step that the playhead is in, of any shape. With `may_sleep`, it has been shown in the update before.
EZ_DETAIL_NOINLINE inline void apply_value(scheduler_state& world, motion_step& s, moment now, bool may_sleep = false) {
    if (!s.is_playing() || s.ended || (s.follows() && !read_goal(world, s))) return;
    if (s.follows() && s.how->form->follow != nullptr) s.how->form->follow(s, min_of(now.elapsed, s.length), false);
    if (may_sleep && s.how->form->is_asleep != nullptr && s.how->form->is_asleep(s)) return;
    if (s.showing != shown_as::moving) now = reduced_moment(s);
    s.how->form->sample(s, now, s.now());
    if (s.showing == shown_as::at_rest && !s.how->form->is_offset) sample_loop_rest(world, s);
    if (s.samples_code() && (!may_go_on(world.values, s) || !s.is_playing())) return;
    deliver(world.values, s);
    note_shown(world, s, now);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
