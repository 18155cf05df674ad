// Adding the steps and hooks that hold user code. Only two short calls are compiled for each lambda.
#pragma once

#include <ez/timeline/builder.hpp>
#include <ez/timeline/steps/lambda.hpp>

namespace ez::detail {

/// Room for a closure with `lead` bytes in front of it. Gives null, and reports, if the scheduler is gone.
EZ_DETAIL_NOINLINE inline closure* closure_for(const handle& h, const closure_type& type, std::size_t lead,
                                               const char* call) {
    stage* world = h.home != nullptr ? h.home->world : nullptr;
    if (world == nullptr) return report_dead(nullptr, call), nullptr;
    return new (static_cast<char*>(world->memory.allocate(lead + type.size)) + lead) closure{&type};
}

/// The memory that was left for a `Lead` in front of a closure.
template <object Lead>
EZ_DETAIL_INLINE void* lead_of(closure& made) noexcept {
    return reinterpret_cast<char*>(&made) - sizeof(Lead);
}

EZ_DETAIL_NOINLINE inline void add_lambda(const handle& h, closure& made, given_time duration) {
    stage& world = *h.home->world;
    const ticks length = checked_duration(h, duration, "tween()");
    append_inline(h, world, *world.memory.make<lambda_step>(made), length, "tween()");
}

EZ_DETAIL_NOINLINE inline void add_action(const handle& h, closure& made, step_kind kind, const char* call) {
    append_inline(h, *h.home->world, *new (lead_of<action_step>(made)) action_step{kind}, 0, call);
}

/// Room for a hook's closure, or null if there is to be none.
EZ_DETAIL_NOINLINE inline closure* closure_for_hook(const handle& h, const closure_type& type, bool empty,
                                                    const char* call) {
    const located at = locate(h);
    if (at && empty)
        report(at.world, errc::null_argument, call,
               "it was given an empty callable, so it is left out. Check the argument.");
    return at && !empty ? closure_for(h, type, sizeof(hook), call) : nullptr;
}

EZ_DETAIL_NOINLINE inline void attach_hook(const handle& h, closure& action, hook_kind kind) {
    hook& made = *new (lead_of<hook>(action)) hook;
    const located at = locate(h);
    if (!at) return made.release(at.world->memory);
    record& r = *at.r;
    hook*& last = extras_of(at.world->memory, r).hooks[kind];
    made.next = last != nullptr ? std::exchange(last->next, &made) : &made;
    last = &made;
    record& root = root_of(r);
    if (kind == guard_hook) r.guarded = root.guarded = true;
    if (kind == update_hook) r.intricate = true;
    if (kind >= update_hook) stir(*at.world, root);
    if (kind == guard_hook && r.more()->stands_for != nullptr) r.more()->stands_for->changed(*at.world);
}

template <hook_kind Kind, object F>
void add_hook(const handle& h, const char* call, F fn) {
    if (closure* made = closure_for_hook(h, action_type_of<F, Kind == guard_hook>, is_empty(fn), call)) {
        ::new (static_cast<void*>(callable_in<F>(*made))) F(static_cast<F&&>(fn));
        attach_hook(h, *made, Kind);
    }
}

}  // namespace ez::detail
