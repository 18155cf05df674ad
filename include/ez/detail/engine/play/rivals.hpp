// What the other steps on a value say of it at the instant that is being played: where it is, how fast, and its rest.
#pragma once

#include <algorithm>
#include <ez/detail/engine/play/ties.hpp>
#include <ez/detail/engine/program/sequence_state.hpp>
#include <ez/detail/engine/values/lanes.hpp>
#include <ez/detail/engine/values/offsets.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// For any step. One that is being played has it in the `laps` of its parent.
[[nodiscard]] EZ_DETAIL_COLD inline lap lap_of(const step& s) noexcept {
    if (s.parent == nullptr) return {};
    loop_step* loop = as_loop(*s.parent);
    return loop != nullptr && loop->repeats() ? lap_within(*loop, lap_of(*loop)) : lap_of(*s.parent);
}

/// Whether a loop around a step has another pass to come, in the direction of play.
[[nodiscard]] EZ_DETAIL_COLD inline bool comes_again(const step& s) noexcept {
    for (const compound* g = s.parent; g != nullptr; g = g->parent) {
        const loop_step* loop = as_loop(*g);
        if (loop != nullptr && (goes_forward_over(*g) ? loop->pass + 1 < loop->count : loop->pass > 0)) return true;
    }
    return false;
}

/// For a root that goes at `velocity`, and is at its `time` when the clock shows `synced`.
[[nodiscard]] inline timing timing_of(const sequence_state& root, const step& s, double velocity,
                                      ticks synced) noexcept {
    const compound& g = *s.parent;
    const ticks start = placed_in_root(g, s.start);
    const double rate = velocity * (EZ_DETAIL_LIKELY(g.pace != 0) ? g.pace : rate_in(g));
    const ticks span = min_of(1e37, max_of(-1e37, s.length / rate));
    return {synced + (start - root.time) / velocity, rate, s.length, static_cast<float>(span), root.clock};
}

[[nodiscard]] inline moment moment_in(const step& s, ticks elapsed) noexcept {
    if (!(elapsed < s.length && elapsed > 0)) return elapsed >= s.length ? step_end : step_start;
    return {elapsed, progress_of(elapsed, s.length)};
}

/// Whether another step of the same root writes any of a step's value.
[[nodiscard]] EZ_DETAIL_COLD inline bool is_beside(const motion_step& s, const motion_step& other) noexcept {
    return &other != &s && other.parent != nullptr && !other.is_note && !other.cancelled && other.overlaps(s) &&
           &root_of(*other.parent) == &root_of(*s.parent);
}

/// The order in which steps are applied: by their starts, and a nested sequence after its steps.
[[nodiscard]] inline bool is_applied_before(const step* a, const step* b) noexcept {
    const step* x = a;
    const step* y = b;
    if (a->parent != b->parent) climb_to_siblings(x, y);
    if (x == y) return x != a;
    return x->start != y->start ? x->start < y->start : x->added_before(*y);
}

EZ_DETAIL_NOINLINE inline void sort_several(step** first, step** last) noexcept {
    std::sort(first, last, [](const step* a, const step* b) { return is_applied_before(a, b); });
}

inline void sort_for_applying(const borrowed<step*>& steps) noexcept {
    if (steps.size() > 1) sort_several(steps.data(), steps.data() + steps.size());
}

/// An active step, at the instant of the event that is being played.
struct rival {
    moment now;
    double rate;  ///< Its ticks for each of its clock.
    bool newer;   ///< It has been played further, and started after that instant.
    bool shown;   ///< Its place shows that moment already.
};

[[nodiscard]] inline rival rival_of(const scheduler_state& world, const motion_step& s) noexcept {
    const sequence_state& root = root_of(*s.parent);
    const bool played = world.player != nullptr && &world.player->root == &root;
    const double velocity = root.velocity();
    const ticks time =
        played ? world.player->head.time : root.time + (world.instant(root.clock) - root.synced) * velocity;
    const ticks elapsed = (s.parent == &root ? time : time_in(*s.parent, time)) - s.start;
    const double rate = s.parent == &root ? velocity : velocity * rate_in(*s.parent);
    const moment now = moment_in(s, elapsed);
    const bool newer = !played && (rate > 0 ? elapsed < -half_tick : rate < 0 && elapsed > s.length + half_tick);
    return {now, rate, newer, !played && (rate == 0 || !world.updating)};
}

[[nodiscard]] EZ_DETAIL_COLD inline bool started_later(const scheduler_state& world, const motion_step& s) noexcept {
    return rival_of(world, s).newer;
}

/// Only a sequence that has had its visit can be.
[[nodiscard]] inline bool is_newer(const scheduler_state& world, const sequence_state& root,
                                   const motion_step& s) noexcept {
    return root.synced > world.instant(root.clock) && started_later(world, s);
}

/// Calls `fn`, which may run user code, for the other owners of a step's value. Notes are among them.
template <callable<motion_step&> F>
void each_rival(motion_step& of, F fn) {
    motion_state* next = of.value->first(role::owner);
    // User code may move any of them to another list, or back to the front of this one.
    for (std::uint32_t left = of.value->users; next != nullptr; --left) {
        motion_step& other = step_of(*std::exchange(next, next->next_in_role));
        if (&other != &of && other.overlaps(of)) fn(other);
        if (next == nullptr || of.value == nullptr || next->part_played != role::owner || left == 1) return;
    }
}

/// Ends the sequences on a value whose ties are over, since another object may have that address by now.
EZ_DETAIL_COLD inline void end_untied_rivals(scheduler_state& world, motion_step& s) {
    each_rival(s, [&](motion_step& other) {
        if (!other.is_note) may_touch(world, other);
    });
    // One offset whose object lives shows that it does for all.
    while (s.value != nullptr && s.value->first(role::offset) != nullptr) {
        motion_step& other = step_of(*s.value->first(role::offset));
        if (!owner_of(*other.parent).live || may_touch(world, other) || other.part_played == role::offset) return;
    }
}

/// Samples an owner with what `by` steps have added to it, and with `playing`, the other offsets.
EZ_DETAIL_COLD inline void sample_with_offsets(pool& memory, motion_step& owner, moment now, void* cell, bool playing) {
    owner.how->form->sample(owner, now, cell);
    if (!owner.mixed || owner.value == nullptr) return;
    const window own = window_of(owner, cell);
    each_overlay(*owner.value, own, [&](const overlay& c) { add_offsets(memory, *owner.value, c, own, playing); });
}

/// Takes the offsets that are playing off a copy of a place.
EZ_DETAIL_HOT inline void take_offsets_off(pool& memory, record& r, const window& value) {
    each_overlay(r, value, [&](overlay& c) {
        absorb(memory, r, c, value);
        read_settled(memory, r, c, value);
    });
}

/// Puts in a copy of a place what an owner makes of the bytes that it holds at a moment.
EZ_DETAIL_COLD inline void take_sample(pool& memory, motion_step& owner, moment now, const window& into, bool playing) {
    const scratch own{memory, owner.type()};
    sample_with_offsets(memory, owner, now, own, playing);
    take_held(owner, window_of(owner, own), into);
}

/// The moment that a step shows under reduced motion: the end that it is heading for, or in a loop at rest its start.
[[nodiscard]] EZ_DETAIL_COLD inline moment reduced_moment(const motion_step& s) noexcept {
    const bool goes_on = (rate_in(*s.parent) > 0) != root_of(*s.parent).reversed;
    return s.showing == shown_as::at_end && goes_on ? step_end : step_start;
}

/// Whether a step that starts must go by what a reduced owner shows. One that is reduced too goes by where that really
/// is, so that it lasts as long as it would have.
[[nodiscard]] inline bool is_hidden_from(const motion_step& owner, const motion_step& reader) noexcept {
    if (EZ_DETAIL_LIKELY(owner.showing == shown_as::moving)) return false;
    return reader.showing == shown_as::moving ||
           (reader.showing == shown_as::at_rest && &root_of(*owner.parent) != &root_of(*reader.parent));
}

/// Makes what a step has read from its place the value of this instant, without the offsets that are playing.
inline void read_under(scheduler_state& world, motion_step& reader, void* cell) {
    if (reader.value->shared != nullptr) take_offsets_off(world.memory, *reader.value, window_of(reader, cell));
    each_rival(reader, [&](motion_step& other) {
        if (other.is_note) return;
        const rival seen = rival_of(world, other);
        // Under offsets, what the game has written over a moving owner does not count.
        if (seen.shown && (!other.mixed || seen.rate == 0) && other.showing == shown_as::moving) return;
        if (other.pure && !other.mixed && other.address == reader.address && other.how->type == reader.how->type)
            other.how->form->sample(other, seen.now, cell);
        else if (!is_hidden_from(other, reader))
            take_sample(world.memory, other, seen.now, window_of(reader, cell), false);
        else if (other.showing == shown_as::at_end)
            take_sample(world.memory, other, reduced_moment(other), window_of(reader, cell), false);
    });
}

/// Makes the goal that a step has read the value of its own instant, which a tween of that may not have shown yet.
EZ_DETAIL_COLD inline void read_followed(scheduler_state& world, motion_step& reader) {
    const window goal{reader.how->leader(reader.code()), reader.goal(), &reader.type()};
    borrowed<step*> found{world.step_stack};
    world.values.records.each_over(goal.range(), [&](address_entry& entry) {
        static_cast<record&>(entry).each(role::owner, [&](motion_state& m) { found.push(&step_of(m)); });
    });
    for (std::size_t i = 0; i < found.size(); ++i) {
        auto& other = static_cast<motion_step&>(*found[i]);
        if (&other == &reader || other.is_note || other.part_played != role::owner) continue;
        const sequence_state& leader = root_of(*other.parent);
        const rival seen = rival_of(world, other);
        if (seen.shown || other.showing != shown_as::moving || (other.ended && seen.now.at_end())) continue;
        if (&leader != &root_of(*reader.parent) && world.present(leader) == world.instant(leader.clock)) continue;
        take_sample(world.memory, other, seen.now, goal, true);
    }
}

/// In floats, a curve such as `sin(pi * t)` just misses 0.
[[nodiscard]] inline bool returns_by_curve(motion_step& s) {
    return s.how->ease != nullptr && abs_of(s.ease(1)) < 1e-6F;
}

/// Where a step that has started comes back to.
[[nodiscard]] inline void* rest_of(motion_step& s) noexcept {
    const kept_cell* rest = find_kept(s, slot::rest);
    return rest != nullptr ? rest->cell : s.found();
}

/// Rule 11: puts in the cell of `reader` where `other` would leave the value. A step that neither comes back nor shows
/// its start early counts only with `plain_too`. Gives whether it counted.
EZ_DETAIL_COLD inline bool copy_rest(scheduler_state& world, motion_step& other, bool plain_too,
                                     const motion_step& reader, void* cell) {
    if (const loop_step* yoyo = other.is_note || other.from == nullptr ? nullptr : lap_of(other).returning) {
        // The first of its steps on the value has the last word.
        borrowed<step*> steps{world.step_stack};
        each_within(*yoyo, [&](step& s) {
            if (as_value(s) != nullptr && as_value(s)->value == other.value && as_value(s)->from != nullptr &&
                !as_value(s)->how->form->is_offset)
                steps.push(&s);
        });
        for (std::size_t i = steps.size(); i > 0; --i) {
            auto& s = static_cast<motion_step&>(*steps[i - 1]);
            if (s.overlaps(reader)) window_of(reader, cell).take(window_of(s, rest_of(s)));
        }
        return true;
    }
    const bool comes_back = !other.is_note && other.from != nullptr && returns_by_curve(other);
    const bool playing = other.part_played == role::owner && !other.is_note;
    if ((!comes_back && !other.shows_start && !plain_too) ||
        (playing && other.ended && rival_of(world, other).now.at_end()))
        return false;
    const scratch own{world.memory, other.type()};
    if (!playing) put(other.type(), own, other.is_note ? other.found() : other.goal());
    else if (root_of(*other.parent).reversed && !other.shows_start) put(other.type(), own, rest_of(other));
    else sample_with_offsets(world.memory, other, step_end, own, false);
    take_held(other, window_of(other, own), window_of(reader, cell));
    return true;
}

/// A note holds while its successor is being built, and then only if that has a step on the value.
[[nodiscard]] EZ_DETAIL_COLD inline bool still_holds(motion_step& note) noexcept {
    return !root_of(*note.parent).was_visited ||
           note.value->any([&](motion_state& m) { return is_beside(note, step_of(m)); });
}

/// The note that a `by` on the same place has left, or null.
[[nodiscard]] EZ_DETAIL_COLD inline motion_step* note_of_by_for(const motion_step& s) noexcept {
    for (motion_state* m = s.value->first(role::owner); m != nullptr; m = m->next_in_role) {
        if (step_of(*m).is_note && m->how->form->lasts && m->address == s.address && m->how->type == s.how->type)
            return &step_of(*m);
    }
    return nullptr;
}

/// Makes a copy of a step's value its rest, and gives whether any other step had a say in that. A `from` asks as it is
/// added to `root`, and relies only on its like and on steps that come back.
EZ_DETAIL_COLD inline bool read_rest(scheduler_state& world, const sequence_state& root, motion_step& reader,
                                     void* cell) {
    const bool for_from = reader.parent == nullptr;
    const loop_step* yoyo = for_from ? nullptr : lap_of(reader).returning;
    bool any = false;
    each_rival(reader, [&](motion_step& other) {
        // On a yoyo's way back, the steps within it get their value back by themselves.
        if (other.is_note ? !still_holds(other) : yoyo != nullptr && lies_within(other, yoyo)) return;
        any = copy_rest(world, other, !for_from && (other.is_note || !is_newer(world, root_of(*other.parent), other)),
                        reader, cell) ||
              any;
    });
    // One that waits to come back does so after the present owner, and the newest of them last.
    borrowed<step*> waiting{world.step_stack};
    for (const role part : {role::waiting, role::returning}) {
        for (motion_state* m = reader.value != nullptr ? reader.value->first(part) : nullptr; m != nullptr;
             m = m->next_in_role) {
            if (m == &reader || !m->overlaps(reader)) continue;
            if (for_from || &root_of(*step_of(*m).parent) != &root) waiting.push(&step_of(*m));
            if (m->covers(reader) && (part == role::waiting || waiting.size() > 0)) break;
        }
    }
    for (std::size_t i = waiting.size(); i > 0; --i)
        any = copy_rest(world, static_cast<motion_step&>(*waiting[i - 1]), false, reader, cell) || any;
    return any;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
