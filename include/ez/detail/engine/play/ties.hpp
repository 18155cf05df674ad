// Asking what sequences are tied to, and running their hooks only while that lasts.
#pragma once

#include <ez/detail/engine/play/lifetime.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Whether the ties hold of those that wait for a sequence.
bool shared_ties_hold(scheduler_state& world, sequence_state& s);

/// Whether what one sequence is tied to still lasts. Once it has not, it is not asked again.
inline bool ties_hold(scheduler_state& world, sequence_state& s) {
    side_data* side = s.side;
    if (side == nullptr) return s.live;
    if (side->untied || !s.live) return false;
    hook* one = side->ties;
    while (one != nullptr && run_action(one->action()) && s.live) one = one->next;
    if (one == nullptr && (side->waiters.alone() || (shared_ties_hold(world, s) && s.live))) return true;
    side->untied = true;
    return false;
}

/// The outermost sequence around a compound, its own included, whose tie is over; or null.
sequence_state* find_untied(scheduler_state& world, compound& where);
/// Kills that sequence, and gives whether there was one.
bool end_untied(scheduler_state& world, compound& where);
/// Asks the nested sequences that are playing. Gives whether all hold, and with `kill` ends those that do not.
bool nested_ties_hold(scheduler_state& world, sequence_state& outer, bool kill);
/// Has the ties of a sequence asked from now on.
void mark_tied(scheduler_state& world, sequence_state& s);
/// How to kill a sequence: an offset must not be taken off an object that a tie says is gone.
ending manner_of_kill(scheduler_state& world, sequence_state& s);
/// Runs the hooks of a sequence until one of them kills it, or its tie is over.
void fire_hooks(scheduler_state& world, sequence_state& s, hook_kind kind);

/// Kills what is no longer tied around a compound. Gives whether its steps may still act.
inline bool may_act(scheduler_state& world, const sequence_state& root, compound& where) {
    return !root.tied || !end_untied(world, where);
}

/// Whether a step may go on using its place, after user code has run.
inline bool may_touch(scheduler_state& world, const step& s) {
    return owner_of(*s.parent).live && may_act(world, root_of(*s.parent), *s.parent);
}

inline void fire(scheduler_state& world, sequence_state& s, hook_kind kind) {
    if (s.has(kind)) fire_hooks(world, s, kind);
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
