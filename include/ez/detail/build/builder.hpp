// Adding to a live sequence: checking and placing steps, loops, labels, nested sequences and hooks.
#pragma once

#include <ez/detail/play/controls.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

void report_dead(scheduler_state* world, const char* call);
/// Reports a step that is left out. Its placing goes with it.
void refuse(const handle& h, errc code, const char* call, std::string_view text);
void refuse_null(const handle& h, const char* call);
void refuse_nan(const handle& h, const char* call);
void report_duration(const handle& h, const char* call);

/// Looks up a sequence to add to, and reports if it is dead.
EZ_DETAIL_INLINE located locate_for(const handle& h, const char* call) {
    const located at = locate(h);
    if (!at) report_dead(at.world, call);
    return at;
}

/// The handler may do anything, so call this before looking the sequence up.
EZ_DETAIL_INLINE ticks checked_duration(const handle& h, given_time time, const char* call) {
    if (!time.valid()) report_duration(h, call);
    return duration_ticks(time);
}

/// Puts a step where the sequence's placing says. If it throws, the step is released.
void append(scheduler_state& world, sequence_state& s, step& made);
/// Wakes a sequence that was added to after it started. Groups that had ended go on.
void note_added(scheduler_state& world, sequence_state& s, const step& made) noexcept;
/// `append` for a step that was made for `h`, whose sequence may have died meanwhile. Gives whether it had not.
bool append_to(const handle& h, scheduler_state& world, step& made, ticks length, const char* call);

template <std::derived_from<step> S, class... Args>
requires std::constructible_from<S, Args...> EZ_DETAIL_INLINE S* add_step(const handle& h, const char* call,
                                                                          ticks length, Args&&... args) {
    scheduler_state* world = h.world();
    if (world == nullptr) return report_dead(nullptr, call), nullptr;
    S* made = world->memory.make<S>(static_cast<Args&&>(args)...);
    return append_to(h, *world, *made, length, call) ? made : nullptr;
}

void place_with(const handle& h);
/// With `in_open_loop`, the time counts from the start of that.
void place_at(const handle& h, ticks time, bool in_open_loop, const char* call);
void place_at_label(const handle& h, std::string_view name);

/// A name that is used again moves to the new place.
void add_label(const handle& h, std::string_view name);
/// Gives null, and reports, if there is no such label.
label_step* require_label(const located& at, std::string call, std::string_view name);
ticks time_of_label(const label_step& label) noexcept;

/// `loop` if `of_earlier_steps` is false, and else `repeat`.
void add_loop(const handle& h, double count, loop_mode mode, bool of_earlier_steps);
void close_loop(const handle& h);

void nest(const handle& outer, const handle& inner);
/// Nests the finished `branches` side by side as one step.
void add_branches(const handle& h, const borrowed<handle>& branches, ticks gap);

/// Calls `fill(next_branch)`, where `next_branch()` spawns a sequence to build a branch in. Branches
/// that could not be nested, because `fill` threw or killed the parent, never play.
template <object F>
void build_branches(handle h, scheduler_state& world, ticks gap, F fill) {
    struct branch_list : borrowed<handle> {
        scheduler_state& world;

        explicit branch_list(scheduler_state& home) noexcept : borrowed<handle>(home.handle_stack), world(home) {}
        ~branch_list() {
            for (std::size_t i = 0; i < size(); ++i) {
                sequence_state* s = world.handles.find((*this)[i]);
                if (s != nullptr && !s->is_nested) end_now(world, *s, ending::destroyed);
            }
        }
    } branches{world};
    fill([&] {
        world.handle_stack.make_room();
        branches.push(spawn_sequence(world, false));
        return branches[branches.size() - 1];
    });
    add_branches(h, branches, gap);
}

/// Gives a sequence an id or a target. One that comes `with_step` goes when a queue drops its latest step.
void add_tag(const handle& h, tag_key key, std::string_view text, bool with_step);

/// Room for a closure with `lead` bytes in front of it. Gives null, and reports, if the scheduler is gone.
closure* closure_for(const handle& h, const closure_type& type, std::size_t lead, const char* call);
void add_lambda(const handle& h, closure& made, given_time duration);
void add_action(const handle& h, closure& made, step_kind kind, const char* call);
/// Room for a hook's closure, or null if there is to be none.
closure* closure_for_hook(const handle& h, const closure_type& type, bool empty, const char* call);
void attach_hook(const handle& h, closure& action, hook_kind kind);

template <hook_kind Kind, object F>
void add_hook(const handle& h, const char* call, F fn) {
    if (closure* made = closure_for_hook(h, action_type_of<F, Kind == hook_kind::binding>, is_empty(fn), call)) {
        ::new (static_cast<void*>(callable_in<F>(*made))) F(static_cast<F&&>(fn));
        attach_hook(h, *made, Kind);
    }
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
