// What the bodies of builder.hpp share.
#pragma once

#include <ez/detail/engine/build/builder.hpp>
#include <ez/detail/engine/play/controls.hpp>
#include <string>

namespace ez::inline EZ_DETAIL_VERSION::detail {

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

/// Has a sequence play on that was added to after it started.
void note_added(scheduler_state& world, sequence_state& root) noexcept;

/// Gives null, and reports, if there is no such label.
label_step* require_label(const located& at, std::string call, std::string_view name);
ticks time_of_label(const label_step& label) noexcept;

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
