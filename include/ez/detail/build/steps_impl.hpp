// The bodies of builder.hpp that place steps and labels, and attach callbacks.
#pragma once

#include <ez/core/spelling.hpp>
#include <ez/detail/build/placing.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

EZ_DETAIL_COLD EZ_DETAIL_BODY void report_dead(scheduler_state* world, const char* call) {
    report(world, errc::dead_sequence, call,
           "this sequence is over, so the call is left out. Spawn a new one, or keep() it.");
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void refuse(const handle& h, errc code, const char* call, std::string_view text) {
    const located at = locate(h);
    if (at) at.state->next_placed = placement::after;
    report(at.world, code, call, text, at.state);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void refuse_null(const handle& h, const char* call) {
    refuse(h, errc::null_argument, call,
           "it was given a null pointer or an empty callable, so it is left out. Check the argument.");
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void refuse_nan(const handle& h, const char* call) {
    refuse(h, errc::bad_value, call, "the value is NaN, so the step is left out. Check how it was computed.");
}

EZ_DETAIL_BODY bool accept_sequence(const handle& h, const char* call) {
    return static_cast<bool>(locate_for(h, call));
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void report_argument(const handle& h, errc code, const char* call,
                                                   std::string_view text) {
    report(h.world(), code, call, text, locate(h).state);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void report_duration(const handle& h, const char* call) {
    report_argument(h, errc::bad_duration, call,
                    "the time is negative or NaN, so it counts as zero. Pass seconds from 0 up.");
}

/// A sequence that is not kept and is fed while it plays keeps only so many finished steps.
inline constexpr int steps_a_queue_keeps = 16;

inline void drop_first_step(scheduler_state& world, sequence_state& root, side_data& side) noexcept {
    step& old = *root.first();
    step& next = *(root.last->next = old.next);
    side.has_dropped = true;
    side.least_reach = max_of(side.least_reach, old.end());
    // What started with it keeps its time.
    if (next.placed == placement::with || next.placed == placement::with_pinned) {
        next.placed = placement::at_time;
        for (step* s = &next; s->next->placed == placement::with && s != root.last; s = s->next)
            s->next->placed = placement::with_pinned, s->is.leads = true;
        root.stale = true;
    }
    if (old.kind == step_kind::label) {
        auto& label = static_cast<label_step&>(old);
        for (step* follower : label.followers) follower->placed = placement::at_time;
        if (label.is.filed) world.labels.erase(label);
        label.is.filed = false;
    }
    for (step* s = &next; s != nullptr && s->kind == step_kind::label; s = root.after(*s))
        static_cast<label_step*>(s)->previous = nullptr;
    for (step* s = root.has_markers ? &next : nullptr; s != nullptr; s = root.after(*s)) {
        // A marker that counted from it keeps its time.
        auto* marker = s->kind == step_kind::label ? static_cast<label_step*>(s) : nullptr;
        if (marker != nullptr && marker->anchor == &old) marker->is_marker = false, marker->anchor = nullptr;
    }
    for (const step* s = side.gate; s != nullptr; s = group_around(*s)) {
        if (s == &old) side.gate = nullptr;
    }
    if (old.is_group()) stop_together(world, [&] { stop_nested(world, old, ending::completed); });
    old.sibling = std::exchange(world.dropped_steps, &old);
    if (side.drops_to_sweep-- > 0) return;
    side.drops_to_sweep = world.tags.remove_if(side.tags, [&](const tag& own) {
        return !own.permanent && static_cast<std::int32_t>(own.step_order - next.order) < 0;
    });
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void note_added(scheduler_state& world, sequence_state& s,
                                                  const step& made) noexcept {
    sequence_state& root = root_of(s);
    track& where = *made.parent;
    bool reached = !root.reversed && root.started;
    for (group* g = group_of(where); g != nullptr; g = group_around(*g)) {
        g->played = g->seen = false;
        reached =
            reached && (g->state == phase::active || (g->state == phase::done && !g->mirrored && g->parent->forward));
    }
    bool sooner = made.placed != placement::after;
    for (group* g = reached ? group_of(where) : nullptr; g != nullptr; g = group_around(*g)) {
        track& around = *g->parent;
        if (g->state != phase::done) continue;
        g->state = phase::active;
        g->due = -endless;
        sooner = true;
        around.stale = around.stale || around.cursor_waits;
        if (around.stale) continue;
        active_heap::push(around.active, *g, true);
        if (around.cursor == nullptr || g->added_before(*around.cursor)) ++around.blocking;
    }
    if (sooner) expedite(where);
    if (where.in_group) note_new_length(*group_of(where)->parent);
    // What is placed in the past happens now.
    world.sync(root);
    root.completed = root.completed && root.reversed;
    note_change(world, root);
    if (&s != &root || root.kept || !root.had_turn || root.next_placed != placement::after || !root.forward) return;
    int finished = 0;
    for (const step* old = root.first(); old->state == phase::done && old != root.last; old = old->next) ++finished;
    for (; finished > steps_a_queue_keeps; --finished) drop_first_step(world, root, *root.side);
}

/// Gives the unnamed label that starts with the last step before the labels at the end of a track.
inline label_step* marker_before_labels(scheduler_state& world, track& where) {
    step* previous = static_cast<label_step*>(where.last)->previous;
    if (previous == nullptr) return nullptr;
    if (previous->next->order == previous->order + 1) return static_cast<label_step*>(previous->next);
    auto* marker = world.memory.make<label_step>(world.memory);
    marker->parent = &where;
    marker->order = previous->order + 1;
    marker->next = std::exchange(previous->next, marker);
    marker->placed = previous->is_pinned() ? placement::with_pinned : placement::with;
    marker->start = previous->start;
    marker->state = previous->state == phase::pending ? phase::pending : phase::done;
    previous->is.leads = previous->is_pinned();
    where.stale = true;
    return marker;
}

/// Adds the marker of a relative placing. Gives null if there is no step in this track to count from.
inline label_step* add_marker(scheduler_state& world, const side_data& side, track& where) {
    const step* anchor = side.next_label;
    if (anchor == nullptr && !side.next_overlaps && where.last != nullptr)
        anchor = where.last->kind == step_kind::label ? static_cast<label_step*>(where.last)->previous : where.last;
    if (!side.next_overlaps && (anchor == nullptr || anchor->parent != &where)) return nullptr;
    auto* marker = world.memory.make<label_step>(world.memory);
    marker->placed = placement::at_time;
    marker->anchor = anchor;
    marker->offset = side.next_time;
    marker->is_marker = where.has_markers = where.stale = true;
    link_step(where, *marker, nullptr);
    return marker;
}

/// All of placing a step that may need memory. Gives the step that it starts with, if any.
inline step* prepare_placing(scheduler_state& world, sequence_state& s, track& where, step& made) {
    // A long sequence remembers its length there, and a queue what it has dropped.
    if (s.started || (where.last != nullptr && where.last->order >= 64)) side_of(world.memory, s);
    if (made.kind == step_kind::label) return nullptr;
    const placement how = s.next_placed;
    s.next_placed = placement::after;
    label_step* label = nullptr;
    if (how == placement::with && where.last != nullptr) {
        if (where.last->kind != step_kind::label) {
            where.last->is.leads = where.last->is_pinned();
            made.placed = where.last->is_pinned() ? placement::with_pinned : placement::with;
            return where.last;
        }
        // A label takes no time and is not a step to start with.
        label = marker_before_labels(world, where);
    } else if (how == placement::relative) {
        label = add_marker(world, *s.side, where);
        const ticks base = label == nullptr && s.side->next_label != nullptr
                               ? time_of_label(*s.side->next_label) - origin_of(where)
                               : 0;
        made.placed = placement::at_time;
        made.start = label != nullptr ? 0 : capped(max_of(0.0, base + s.side->next_time));
    } else if (how == placement::at_label && s.side->next_label->parent == &where) {
        label = s.side->next_label;
    } else if (how >= placement::with_pinned) {
        // `with_pinned` stands here for a time within the open loop.
        const ticks time = how == placement::at_label ? time_of_label(*s.side->next_label) : s.side->next_time;
        made.placed = placement::at_time;
        made.start =
            is_endless(time) ? endless : max_of(0.0, time - (how == placement::with_pinned ? 0 : origin_of(where)));
    }
    if (label == nullptr) return nullptr;
    label->followers.push(&made);
    label->is.leads = true;
    made.placed = placement::at_label;
    return label;
}

/// Releases a step unless it has been placed.
struct unplaced_step {
    scheduler_state& world;
    step* made;

    ~unplaced_step() {
        if (made != nullptr) made->sibling = std::exchange(world.dropped_steps, made);
    }
};

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void append(scheduler_state& world, sequence_state& s, step& made) {
    track& where = s.open_track();
    unplaced_step guard{world, &made};
    const step* leader = prepare_placing(world, s, where, made);
    guard.made = nullptr;
    link_step(where, made, leader);
    if (s.started) note_added(world, s, made);
    else if (s.side != nullptr) s.side->length_known = false;
}

EZ_DETAIL_COLD inline void discard(scheduler_state& world, step& made, const char* call) {
    made.release(world);
    report_dead(&world, call);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool append_to(const handle& h, scheduler_state& world, step& made, ticks length,
                                                 const char* call) {
    made.length = length;
    sequence_state* s = world.handles.find(h);
    if (s == nullptr) return discard(world, made, call), false;
    // Most steps follow or accompany one of a new chain that has yet to start, which leaves nothing to check.
    const step* last = s->last;
    const bool with = s->next_placed == placement::with;
    if (s->started || s->next_placed > placement::with || (s->side != nullptr && s->side->open_loop != nullptr) ||
        (last != nullptr ? last->order >= 64 || (with && (last->is_pinned() || last->kind == step_kind::label)) : with))
        return append(world, *s, made), true;
    made.placed = s->next_placed;
    s->next_placed = placement::after;
    if (s->side != nullptr) s->side->length_known = false;
    link_step(*s, made, last);
    return true;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void add_delay(const handle& h, ticks length) {
    scheduler_state* world = h.world();
    if (world == nullptr) return report_dead(nullptr, "delay()");
    append_to(h, *world, *world->memory.make<delay_step>(length), length, "delay()");
}

EZ_DETAIL_BODY std::uint64_t next_seed(const handle& h) noexcept {
    scheduler_state* world = h.world();
    return world != nullptr ? ~world->seeds_drawn++ : 0;
}

EZ_DETAIL_BODY void place_with(const handle& h) {
    if (const located at = locate_for(h, "with()")) at.state->next_placed = placement::with;
}

EZ_DETAIL_BODY void place_at(const handle& h, ticks time, bool in_open_loop, const char* call) {
    const located at = locate_for(h, call);
    if (!at) return;
    side_of(at.world->memory, *at.state).next_time = time;
    at.state->next_placed = in_open_loop ? placement::with_pinned : placement::at_time;
}

EZ_DETAIL_BODY void place_at_label(const handle& h, std::string_view name) {
    const located at = locate_for(h, "at()");
    label_step* label = at ? require_label(at, "at", name) : nullptr;
    if (label == nullptr) return;
    side_of(at.world->memory, *at.state).next_label = label;
    at.state->next_placed = placement::at_label;
}

EZ_DETAIL_BODY void place_relative(const handle& h, anchor_kind from, std::string_view name, given_time offset) {
    const char* call = from == anchor_kind::previous ? "with()" : from == anchor_kind::end ? "overlap()" : "at()";
    if (is_nan(offset.seconds))
        report_argument(h, errc::bad_duration, call,
                        "the time is NaN, so it counts as zero. Check how it was computed.");
    const located at = locate_for(h, call);
    label_step* label = at && from == anchor_kind::label ? require_label(at, "at", name) : nullptr;
    if (!at || (from == anchor_kind::label && label == nullptr)) return;
    const bool earlier = (offset.seconds < 0) != (from == anchor_kind::end);
    offset.seconds = abs_of(offset.seconds);
    offset.tolerance = abs_of(offset.tolerance);
    side_data& side = side_of(at.world->memory, *at.state);
    side.next_label = label;
    side.next_time = earlier ? -duration_ticks(offset) : duration_ticks(offset);
    side.next_overlaps = from == anchor_kind::end;
    at.state->next_placed = placement::relative;
}

inline std::uint64_t label_key(const sequence_state& s, std::string_view name) noexcept {
    return hash_of(name) + s.slot + (std::uint64_t{s.generation} << 32U);
}

inline label_step* find_label(const scheduler_state& world, const sequence_state& s, std::string_view name) {
    return world.labels.find(label_key(s, name), [&](const label_step& label) { return label.name.view() == name; });
}

EZ_DETAIL_NOINLINE inline void suggest_labels(const track& where, suggestion& nearest) {
    where.each([&](const step& s) {
        if (s.kind == step_kind::label && s.is.filed) nearest.consider(static_cast<const label_step&>(s).name.view());
        if (s.kind == step_kind::loop) suggest_labels(static_cast<const group&>(s), nearest);
    });
}

EZ_DETAIL_BODY label_step* require_label(const located& at, std::string call, std::string_view name) {
    label_step* found = find_label(*at.world, *at.state, name);
    // One within a loop that a queue has dropped is filed until that is freed.
    const step* outermost = found;
    while (outermost != nullptr && outermost->parent != &at.state->body()) outermost = group_around(*outermost);
    if (outermost != nullptr && !outermost->added_before(*at.state->body().first())) return found;
    suggestion nearest{name};
    suggest_labels(at.state->body(), nearest);
    report(at.world, errc::unknown_name, call.append("(").append(in_quotes(name)).append(")"),
           "this sequence has no such label." + nearest.text(), at.state);
    return nullptr;
}

EZ_DETAIL_BODY ticks time_of_label(const label_step& label) noexcept {
    return capped(origin_of(*label.parent) + lay_out(*label.parent, false, &label));
}

EZ_DETAIL_BODY void add_label(const handle& h, std::string_view name) {
    const located at = locate_for(h, "label()");
    if (!at) return;
    scheduler_state& world = *at.world;
    world.labels.make_room();
    auto* made = world.memory.make<label_step>(world.memory);
    unplaced_step guard{world, made};
    made->name.assign(world.memory, name);
    guard.made = nullptr;
    step* last = at.state->open_track().last;
    made->previous =
        last != nullptr && last->kind == step_kind::label ? static_cast<label_step*>(last)->previous : last;
    append(world, *at.state, *made);
    if (label_step* old = find_label(world, *at.state, name)) world.labels.erase(*old), old->is.filed = false;
    made->filed_as = label_key(*at.state, name);
    world.labels.insert(*made);
    made->is.filed = true;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void add_tag(const handle& h, tag_key key, std::string_view text, bool with_step) {
    const located at = locate(h);
    if (!at) return;
    sequence_state& s = *at.state;
    tag& own = at.world->tags.add(s, side_of(at.world->memory, s).tags, key, text);
    own.permanent = own.permanent || !with_step;
    if (const step* last = s.body().last) own.step_order = last->order;
}

/// Room for a closure with `lead` bytes in front of it.
EZ_DETAIL_NOINLINE inline closure* closure_for(const handle& h, const closure_type& type, std::size_t lead,
                                               const char* call) {
    scheduler_state* world = h.world();
    if (world == nullptr) return report_dead(nullptr, call), nullptr;
    return new (static_cast<char*>(world->memory.allocate(lead + type.size)) + lead) closure{&type};
}

EZ_DETAIL_BODY closure* closure_for_lambda(const handle& h, const closure_type& type) {
    return closure_for(h, type, 0, "tween()");
}

EZ_DETAIL_BODY closure* closure_for_action(const handle& h, const closure_type& type, const char* call) {
    return closure_for(h, type, sizeof(action_step), call);
}

/// The memory that was left for a `Lead` in front of a closure.
template <object Lead>
EZ_DETAIL_INLINE void* lead_of(closure& made) noexcept {
    return reinterpret_cast<char*>(&made) - sizeof(Lead);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void add_lambda(const handle& h, closure& made, given_time duration) {
    scheduler_state& world = *h.home->world;
    struct unowned_closure {
        closure* made;

        ~unowned_closure() {
            if (made != nullptr) made->destroy();
        }
    } guard{&made};
    const ticks length = checked_duration(h, duration, "tween()");
    auto* drawn = world.memory.make<lambda_step>(made);
    guard.made = nullptr;
    append_to(h, world, *drawn, length, "tween()");
}

EZ_DETAIL_BODY void add_action(const handle& h, closure& made, bool waits, const char* call) {
    const step_kind kind = waits ? step_kind::wait : step_kind::call;
    append_to(h, *h.home->world, *new (lead_of<action_step>(made)) action_step{kind}, 0, call);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY closure* closure_for_hook(const handle& h, const closure_type& type, bool empty,
                                                            const char* call) {
    const located at = locate(h);
    if (at && empty)
        report(at.world, errc::null_argument, call,
               "it was given an empty callable, so it is left out. Check the argument.", at.state);
    if (!at || empty) return nullptr;
    side_of(at.world->memory, *at.state);
    return closure_for(h, type, sizeof(hook), call);
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void attach_hook(const handle& h, closure& action, hook_kind kind) {
    hook& made = *new (lead_of<hook>(action)) hook{nullptr, kind};
    const located at = locate(h);
    if (!at) return action.destroy(), at.world->memory.deallocate(&made, sizeof(hook) + action.type->size);
    side_data& side = *at.state->side;
    made.next = side.last_hook != nullptr ? std::exchange(side.last_hook->next, &made) : &made;
    side.last_hook = &made;
    side.hook_kinds = static_cast<std::uint8_t>(side.hook_kinds | 1U << static_cast<unsigned>(kind));
    if (kind == hook_kind::update) note_change(*at.world, root_of(*at.state));
    if (kind != hook_kind::binding) return;
    mark_bound(*at.world, *at.state);
    if (side.gate != nullptr) side.gate->sequence_changed();
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void unbind(const handle& h) {
    add_hook<hook_kind::binding>(h, "from()", [] { return false; });
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
