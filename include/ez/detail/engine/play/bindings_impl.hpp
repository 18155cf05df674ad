// The bodies of bindings.hpp.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/engine/play/bindings.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_COLD EZ_DETAIL_BODY bool shared_bindings_hold(scheduler_state& world, sequence_state& s) {
    if (s.side->asking_bindings) return true;
    const raised mark{s.side->asking_bindings};
    borrowed<handle> others{world.handle_stack};
    for (ring* link = s.side->waiters.next; link != &s.side->waiters; link = link->next)
        others.push(static_cast<waiter*>(link)->shares_bindings_of());
    for (std::size_t i = 0; i < others.size(); ++i) {
        const located other = locate(others[i]);
        if (!other || !other.state->bound) continue;
        bool holds = true;
        const auto ask = [&] { holds = bindings_hold(*other.world, *other.state); };
        if (other.world == &world) ask();
        else as_call(*other.world, ask);
        if (!holds) return false;
    }
    return true;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY sequence_state* find_unbound(scheduler_state& world, group& where) {
    sequence_state& s = owner_of(where);
    sequence_state* outer = s.is_nested() ? find_unbound(world, *s.parent) : nullptr;
    if (outer != nullptr) return outer;
    return bindings_hold(world, s) ? nullptr : &s;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool end_unbound(scheduler_state& world, group& where) {
    sequence_state* broken = find_unbound(world, where);
    if (broken != nullptr) end_now(world, *broken, ending::unbound);
    return broken != nullptr;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY bool nested_bindings_hold(scheduler_state& world, sequence_state& outer, bool kill) {
    const side_data* side = root_of(outer).side;
    borrowed<step*> inside{world.step_stack};
    for (const ring* link = side != nullptr ? side->inside.next : nullptr; link != nullptr && link != &side->inside;
         link = link->next)
        inside.push(static_cast<const sequence_link*>(link)->member);
    bool all = true;
    for (std::size_t i = 0; i < inside.size(); ++i) {
        auto& child = static_cast<sequence_state&>(*inside[i]);
        if (!child.live || !lies_within(child, &outer) || bindings_hold(world, child)) continue;
        all = false;
        if (kill) end_now(world, child, ending::unbound);
    }
    return all;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void mark_bound(scheduler_state& world, sequence_state& s) {
    sequence_state& root = root_of(s);
    s.bound = root.bound = true;
    world.order.set_bound(root, true);
    world.has_bindings = true;
    if (root.started) wake(world, root);
}

EZ_DETAIL_BODY ending manner_of_kill(scheduler_state& world, sequence_state& s) {
    if (!s.live || !root_of(s).bound || s.is_over()) return ending::killed;
    if (find_unbound(world, s) != nullptr) return ending::unbound;
    return s.height == 0 || nested_bindings_hold(world, s, false) ? ending::killed : ending::unbound;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void fire_hooks(scheduler_state& world, sequence_state& s, hook_kind kind) {
    run_hooks(s, kind, [&] { return s.live && may_act(world, root_of(s), s); });
}

}}}  // namespace ez::detail
