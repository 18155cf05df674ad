// The bodies of selection.hpp.
#pragma once

#include <algorithm>
#include <ez/detail/engine/play/controls.hpp>
#include <ez/sequence/selection.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION {

namespace detail {

inline void each_selected(const scheduler_state& world, tag_key key, function_ref<sequence_state&> fn) {
    const auto if_alive = [&](sequence_state& r) {
        if (!r.is_over()) fn(r);
    };
    if (key.kind == tag_kind::scope) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): that is what the key holds.
        const auto* members = reinterpret_cast<const ring*>(static_cast<std::uintptr_t>(key.value));
        for (const ring* link = members->next; link != members; link = link->next) {
            if (sequence_state& member = *static_cast<const sequence_link*>(link)->member; member.live)
                if_alive(member);
        }
        return;
    }
    if (key.kind != tag_kind::everything) return world.tags.each(key, if_alive);
    for (std::uint32_t position = 0; position < world.order.end(); ++position) {
        if (sequence_state* r = world.order.at(position)) if_alive(*r);
    }
}

/// Goes over a snapshot in spawn order, so that `fn` may run user code.
inline void visit_selected(scheduler_state& world, tag_key key, function_ref<sequence_state&> fn) {
    borrowed<handle> found{world.handle_stack};
    each_selected(world, key, [&](const sequence_state& r) { found.push(world.handles.handle_of(r)); });
    // Those within one root go by their steps, so that every library sorts them alike.
    const auto is_before = [&](const handle& a, const handle& b) {
        sequence_state& first = *world.handles.find(a);
        sequence_state& second = *world.handles.find(b);
        if (&root_of(first) != &root_of(second)) return root_of(first).position < root_of(second).position;
        const step* x = &first;
        const step* y = &second;
        climb_to_siblings(x, y);
        return x != y ? x->added_before(*y) : x != &second;
    };
    std::sort(found.data(), found.data() + found.size(), is_before);
    for (std::size_t i = 0; i < found.size(); ++i) {
        sequence_state* r = world.handles.find(found[i]);
        if (r != nullptr && !r->is_over()) fn(*r);
    }
}

inline std::size_t control_selected(const handle& scheduler, tag_key key,
                                    function_ref<scheduler_state&, sequence_state&> fn) {
    scheduler_state* world = scheduler.world();
    std::size_t touched = 0;
    if (world == nullptr) return 0;
    as_call(*world, [&] {
        visit_selected(*world, key, [&](sequence_state& r) {
            if (r.is_nested()) return;
            ++touched;
            fn(*world, r);
        });
    });
    return touched;
}

}  // namespace detail

EZ_DETAIL_BODY std::size_t selection::count() const {
    const detail::scheduler_state* world = scheduler_.world();
    std::size_t found = 0;
    if (world != nullptr) detail::each_selected(*world, key_, [&](const detail::sequence_state& /*r*/) { ++found; });
    return found;
}

EZ_DETAIL_BODY std::size_t selection::pause() const {
    return detail::control_selected(scheduler_, key_, [](detail::scheduler_state& world, detail::sequence_state& r) {
        detail::set_paused(world, r, true);
    });
}

EZ_DETAIL_BODY std::size_t selection::play() const {
    return detail::control_selected(scheduler_, key_, [](detail::scheduler_state& world, detail::sequence_state& r) {
        detail::set_paused(world, r, false);
    });
}

EZ_DETAIL_BODY std::size_t selection::complete() const {
    return detail::control_selected(scheduler_, key_,
                                    [](auto& world, auto& r) { detail::complete_sequence(world, r, false); });
}

EZ_DETAIL_BODY std::size_t selection::complete(silent_t /*tag*/) const {
    return detail::control_selected(scheduler_, key_,
                                    [](auto& world, auto& r) { detail::complete_sequence(world, r, true); });
}

EZ_DETAIL_BODY std::size_t selection::set_speed(double factor) const {
    if (!detail::accept_speed(scheduler_.world(), factor)) return 0;
    return detail::control_selected(scheduler_, key_,
                                    [factor](auto& world, auto& r) { detail::set_speed(world, r, factor); });
}

EZ_DETAIL_BODY std::size_t selection::restart() const {
    return detail::control_selected(scheduler_, key_, &detail::restart_sequence);
}

EZ_DETAIL_BODY std::size_t selection::kill() const {
    detail::scheduler_state* world = scheduler_.world();
    std::size_t touched = 0;
    if (world == nullptr) return 0;
    detail::end_together(*world, [&] {
        detail::visit_selected(*world, key_, [&](detail::sequence_state& r) {
            touched += detail::stop(*world, r, detail::manner_of_kill(*world, r)) ? 1U : 0U;
        });
    });
    return touched;
}

}}  // namespace ez
EZ_DETAIL_END_EXACT
