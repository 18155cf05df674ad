// What the bodies of builder.hpp share.
#pragma once

#include <ez/detail/engine/build/builder.hpp>
#include <ez/detail/engine/play/controls.hpp>
#include <ez/detail/engine/play/withdrawal.hpp>
#include <string>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Looks up a sequence to add to, and reports if it is dead.
inline located locate_for(const handle& h, const char* call) {
    const located at = locate(h);
    if (!at) report_dead(at.world, call);
    return at;
}

/// Puts a step where the sequence's placing says. If it throws, the step is released.
void append(scheduler_state& world, sequence_state& s, step& made);
/// Frees a step unless it has been placed. That waits until no callback is on the stack.
struct unplaced_step {
    ~unplaced_step() {
        if (made != nullptr) made->sibling = std::exchange(world.dropped_steps, made);
    }

    scheduler_state& world;
    step* made;
};

/// Most steps follow or accompany one of a new chain whose lengths are all known, which leaves nothing to check.
/// Links and places such a step, and gives false for any other.
inline bool place_plainly(sequence_state& s, step& made) noexcept {
    if (s.started || s.stale || s.blocking > 0 || (s.side != nullptr && s.side->open_loop != nullptr)) return false;
    ticks start = s.reach;
    if (s.next_placed != placement::after) {
        if (s.next_placed != placement::with || s.last == nullptr || s.last->kind == step_kind::label ||
            (s.side != nullptr && s.side->next_time != 0))
            return false;
        start = s.last->start;
        made.placed = placement::with;
        s.next_placed = placement::after;
        s.has_overlaps = true;
    }
    place_last(s, made, start);
    return true;
}

/// Adds a step that was made for `h`, whose sequence may have died meanwhile. Gives whether it had not.
inline bool append_to(const handle& h, scheduler_state& world, step& made, const char* call) {
    sequence_state* s = world.handles.find(h);
    if (s == nullptr) {
        release_step(world, made);
        report_dead(&world, call);
        return false;
    }
    if (made.guessed || !place_plainly(*s, made)) append(world, *s, made);
    else if (!made.is_gap()) queue_last(*s, made, made);
    return true;
}

/// Kills `old`, and lets its successor know where its values were going. Without `may_call`, it does neither that nor
/// run `on_kill`.
void replace_sequence(scheduler_state& world, sequence_state& old, sequence_state& successor, bool may_call);

/// Has a sequence play on that was added to after it started.
void note_added(scheduler_state& world, sequence_state& root) noexcept;

/// Gives null, and reports, if there is no such label.
label_step* require_label(const located& at, std::string call, std::string_view name);
ticks time_of_label(const label_step& label) noexcept;

// A sequence that is not kept and is fed while it plays keeps only its last finished steps.

inline constexpr int steps_a_queue_keeps = 16;

/// Makes a step start where it does now, whatever becomes of those before it.
inline void fix_start(step& s) noexcept {
    s.placed = placement::fixed;
    s.parent->has_pins = true;
    if (s.kind == step_kind::marker) static_cast<marker_step&>(s).offset = 0;
}

EZ_DETAIL_COLD inline void drop_first_step(scheduler_state& world, sequence_state& root, side_data& side) noexcept {
    step& old = *root.first();
    step& next = *old.next;
    root.last->next = &next;
    root.least = max_of(root.least, old.end());
    step* follower = &next;
    while (follower != nullptr && follower->kind == step_kind::label) follower = root.after(*follower);
    if (follower != nullptr && follower->placed == placement::with) fix_start(*follower);
    if (old.kind == step_kind::label) {
        auto& label = static_cast<label_step&>(old);
        for (marker_step* marker = label.markers; marker != nullptr; marker = marker->next_of_label) fix_start(*marker);
        if (label.filed_as != 0) world.labels.erase(label);
        label.filed_as = 0;
    }
    if (side.gate != nullptr &&
        (side.gate == &old || (old.is_compound() && lies_within(*side.gate, static_cast<compound*>(&old)))))
        side.gate = nullptr;
    if (old.is_compound()) stop_together(world, [&] { stop_nested(world, old, ending::completed); });
    old.sibling = std::exchange(world.dropped_steps, &old);
    if (side.drops_to_sweep-- > 0) return;
    side.drops_to_sweep = world.tags.remove_if(side.tags, [&](const tag& own) {
        return !own.permanent && static_cast<std::int32_t>(own.step_order - next.order) < 0;
    });
}

EZ_DETAIL_COLD inline void drop_finished_steps(scheduler_state& world, sequence_state& root) {
    if (root.stale || !root.heading || root.last == nullptr) return;
    pass_finished_steps(world, root);
    const step* next = next_event(root);
    const auto is_finished = [&](const step& s) {
        if (&s == root.cursor || (!s.is_gap() && !s.is_compound())) return s.state == phase::done && &s != root.cursor;
        return has_length(s) && s.end() <= root.time && (next == nullptr || next->due > s.end());
    };
    int finished = 0;
    for (const step* old = root.first(); old != nullptr && is_finished(*old); old = root.after(*old)) ++finished;
    for (; finished > steps_a_queue_keeps; --finished) drop_first_step(world, root, side_of(world.memory, root));
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
