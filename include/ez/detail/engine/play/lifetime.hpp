// The birth and death of sequences. Death has three stages, so that callbacks may do anything: `stop` runs
// no user code, `tell_stopped` runs `on_kill`, and `settle` frees what no call on the stack can be using.
// None of them allocates.
#pragma once

#include <ez/detail/engine/play/scheduler_state.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// Makes the state of a scheduler in memory from `source`. Its pool starts with `first_slab` bytes.
scheduler_state& make_world(upstream source, std::size_t first_slab = pool::usual_first_slab);
/// Ends its sequences with no callback, and frees it.
void destroy_world(scheduler_state& world) noexcept;

/// Runs `fn` as one public call.
void as_call(scheduler_state& world, function_ref<> fn);

/// Rule 6: how much of this update a sequence that is spawned now gets.
birth birth_now(scheduler_state& world);
handle spawn_sequence(scheduler_state& world, bool persistent, spawn_site site = {});
/// Has a polled sequence follow another clock from its present time on.
void change_clock(scheduler_state& world, sequence_state& root, std::uint32_t time_group, bool unscaled);

/// Frees what is dead, and plays the extra visits. Only when no callback is on the stack.
void settle(scheduler_state& world) noexcept;

/// Tells the user about bad input. Errors made by the handler itself are printed, so it cannot recurse.
/// It ends with the id and the site of the sequence that it is `about`.
void report(scheduler_state* world, errc code, std::string_view call, std::string_view text,
            const sequence_state* about = nullptr);
/// A handler that replaces itself is released when it returns.
void replace_handler(scheduler_state& world, error_handler* handler) noexcept;

/// Has the player look at a sequence again.
void wake(scheduler_state& world, sequence_state& root) noexcept;

/// The same for one whose steps or lengths have changed, so that they must be placed anew.
void note_change(scheduler_state& world, sequence_state& root) noexcept;

/// The same before a change of its time or pace, which also takes its steps out of their lanes.
void mark_dirty(scheduler_state& world, sequence_state& root);

/// Makes the start and the end of a nested sequence events, for a callback or a waiter that it has been given.
void watch_edges(scheduler_state& world, sequence_state& s);

/// Whether a sequence has played to its end. A nested one that is not watched knows that only by its time.
bool has_completed(const scheduler_state& world, sequence_state& s) noexcept;

/// Frees a step that is in no list.
void release_step(scheduler_state& world, step& s) noexcept;

/// Gives whether the sequence was stopped by this call. Only within `stop_together`.
bool stop(scheduler_state& world, sequence_state& s, ending how) noexcept;
/// Makes the handles of the sequences that are nested in a step dead.
void stop_nested(scheduler_state& world, step& s, ending how) noexcept;
/// Takes the offsets of what has been stopped off their values, and runs `on_kill` and the waiters.
void tell_stopped(scheduler_state& world, stopped_list all) noexcept;
void tell_waiters(scheduler_state& world, sequence_state& s, outcome how) noexcept;

/// Ends every sequence that `stop_all` stops. All have stopped before any `on_kill` runs. For use in a call.
void stop_together(scheduler_state& world, function_ref<> stop_all) noexcept;
/// The same as a public call.
void end_together(scheduler_state& world, function_ref<> stop_all);
/// For use within a call.
void end_now(scheduler_state& world, sequence_state& s, ending how) noexcept;
/// The same for a root that has played to its end and run its callbacks.
void end_completed(scheduler_state& world, sequence_state& root) noexcept;
/// Ends the sequences that are not nested, writing nothing.
void end_all(scheduler_state& world, ending how, bool persistent_too);

/// Has the players that are moving a root look at it again.
inline void tell_players(const scheduler_state& world, const sequence_state& root) noexcept {
    for (step_context* at = root.driven ? world.player : nullptr; at != nullptr; at = at->outer)
        at->changed = at->changed || &at->root == &root;
}

/// Puts a sequence that is stopped and told among those to free. One that has died with its parent is freed with that.
inline void queue_free(scheduler_state& world, sequence_state& s) noexcept {
    if (s.is_nested() && !s.is_gap()) return;
    s.next_in_line = std::exchange(s.is_nested() ? world.pending_empty : world.pending_free, &s);
}

/// Runs the hooks of one kind that a sequence has now, while `proceed` holds and they give true.
template <callable F>
bool run_hooks(sequence_state& s, hook_kind kind, F proceed) {
    if (!s.has(kind)) return true;
    const hook* last = s.side->last_hook;
    for (hook* h = last->next;; h = h->next) {
        if (h->kind == kind && !(proceed() && run_action(h->action()))) return false;
        if (h == last) return true;
    }
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
