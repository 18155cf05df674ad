// Asking what sequences are bound to, and running their hooks only while that lasts.
#pragma once

#include <ez/detail/engine/play/lifetime.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Whether the bindings hold of those that wait for a sequence.
bool shared_bindings_hold(scheduler_state& world, sequence_state& s);

/// Whether what one sequence is bound to still lasts. Once it has not, it is not asked again.
inline bool bindings_hold(scheduler_state& world, sequence_state& s) {
    side_data* side = s.side;
    if (side == nullptr) return s.live;
    if (side->unbound || !s.live) return false;
    hook* one = side->bindings;
    while (one != nullptr && run_action(one->action()) && s.live) one = one->next;
    if (one == nullptr && (side->waiters.alone() || (shared_bindings_hold(world, s) && s.live))) return true;
    side->unbound = true;
    return false;
}

/// The outermost sequence around a group, its own included, whose binding is over; or null.
sequence_state* find_unbound(scheduler_state& world, group& where);
/// Kills that sequence, and gives whether there was one.
bool end_unbound(scheduler_state& world, group& where);
/// Asks the nested sequences that are playing. Gives whether all hold, and with `kill` ends those that do not.
bool nested_bindings_hold(scheduler_state& world, sequence_state& outer, bool kill);
/// Has the bindings of a sequence asked from now on.
void mark_bound(scheduler_state& world, sequence_state& s);
/// How to kill a sequence: an offset must not be taken off an object that a binding says is gone.
ending manner_of_kill(scheduler_state& world, sequence_state& s);
/// Runs the hooks of a sequence until one of them kills it, or its binding is over.
void fire_hooks(scheduler_state& world, sequence_state& s, hook_kind kind);

/// Kills what is no longer bound around a group. Gives whether its steps may still act.
inline bool may_act(scheduler_state& world, const sequence_state& root, group& where) {
    return !root.bound || !end_unbound(world, where);
}

/// Whether a step may go on using its place, after user code has run.
inline bool may_touch(scheduler_state& world, const step& s) {
    return owner_of(*s.parent).live && may_act(world, root_of(*s.parent), *s.parent);
}

inline void fire(scheduler_state& world, sequence_state& s, hook_kind kind) {
    if (s.has(kind)) fire_hooks(world, s, kind);
}

}}}  // namespace ez::detail
