// The bodies of ties.hpp.
#pragma once

#include <ez/detail/core/callable.hpp>
#include <ez/detail/engine/play/ties.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

EZ_DETAIL_COLD EZ_DETAIL_BODY bool shared_ties_hold(scheduler_state& world, sequence_state& s) {
    if (s.side->asking_ties) return true;
    const raised mark{s.side->asking_ties};
    borrowed<handle> others{world.handle_stack};
    for (ring* link = s.side->waiters.next; link != &s.side->waiters; link = link->next)
        others.push(static_cast<waiter*>(link)->shares_ties_of());
    for (std::size_t i = 0; i < others.size(); ++i) {
        const located other = locate(others[i]);
        if (!other || !other.state->tied) continue;
        bool holds = true;
        const auto ask = [&] { holds = ties_hold(*other.world, *other.state); };
        if (other.world == &world) ask();
        else as_call(*other.world, ask);
        if (!holds) return false;
    }
    return true;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY sequence_state* find_untied(scheduler_state& world, compound& where) {
    sequence_state& s = owner_of(where);
    sequence_state* outer = s.is_nested() ? find_untied(world, *s.parent) : nullptr;
    if (outer != nullptr) return outer;
    return ties_hold(world, s) ? nullptr : &s;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY bool end_untied(scheduler_state& world, compound& where) {
    sequence_state* broken = find_untied(world, where);
    if (broken != nullptr) end_now(world, *broken, ending::untied);
    return broken != nullptr;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY bool nested_ties_hold(scheduler_state& world, sequence_state& outer, bool kill) {
    const side_data* side = root_of(outer).side;
    borrowed<step*> inside{world.step_stack};
    for (const ring* link = side != nullptr ? side->inside.next : nullptr; link != nullptr && link != &side->inside;
         link = link->next)
        inside.push(static_cast<const sequence_link*>(link)->member);
    bool all = true;
    for (std::size_t i = 0; i < inside.size(); ++i) {
        auto& child = static_cast<sequence_state&>(*inside[i]);
        if (!child.live || !lies_within(child, &outer) || ties_hold(world, child)) continue;
        all = false;
        if (kill) end_now(world, child, ending::untied);
    }
    return all;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void mark_tied(scheduler_state& world, sequence_state& s) {
    sequence_state& root = root_of(s);
    s.tied = root.tied = true;
    world.order.set_tied(root, true);
    world.has_ties = true;
    if (root.started) wake(world, root);
}

EZ_DETAIL_BODY ending manner_of_kill(scheduler_state& world, sequence_state& s) {
    if (!s.live || !root_of(s).tied || s.is_over()) return ending::killed;
    if (find_untied(world, s) != nullptr) return ending::untied;
    return s.height == 0 || nested_ties_hold(world, s, false) ? ending::killed : ending::untied;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void fire_hooks(scheduler_state& world, sequence_state& s, hook_kind kind) {
    run_hooks(s, kind, [&] { return s.live && may_act(world, root_of(s), s); });
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
