// The owners in an endless loop that reduced motion shows at rest.
#pragma once

#include <ez/detail/engine/play/rivals.hpp>

namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// The outermost loop around a step that has no end, or had none until `complete`; or null.
[[nodiscard]] EZ_DETAIL_COLD inline const loop_step* endless_loop_of(const step& s) noexcept {
    const loop_step* found = nullptr;
    for (const compound* g = s.parent; g != nullptr; g = g->parent) {
        if (const loop_step* loop = as_loop(*g); loop != nullptr && (is_endless(loop->count) || loop->cut))
            found = loop;
    }
    return found;
}

/// Lists in order the owners of a step's endless loop that have started on any of its value.
EZ_DETAIL_COLD inline void list_loop_owners(motion_step& s, borrowed<step*>& list) {
    const loop_step* loop = endless_loop_of(s);
    if (loop == nullptr || s.value == nullptr) return;
    s.value->each([&](motion_state& m) {
        motion_step& other = step_of(m);
        if (m.from != nullptr && !m.how->form->is_offset && !other.cancelled && m.overlaps(s) &&
            lies_within(other, loop))
            list.push(&other);
    });
    sort_for_applying(list);
}

/// Puts in a step's `now` cell what its loop found. For a `from`, that is its end.
EZ_DETAIL_COLD inline void sample_loop_rest(scheduler_state& world, motion_step& s) {
    borrowed<step*> owners{world.step_stack};
    list_loop_owners(s, owners);
    for (std::size_t i = owners.size(); i > 0; --i) {
        auto& other = static_cast<motion_step&>(*owners[i - 1]);
        window_of(s, s.now())
            .take(window_of(other, other.how->has_start && !other.yields ? other.goal() : rest_of(other)));
    }
}

/// Has a step that starts for the first time find the ends that those before it did not write, so that the loop takes
/// its own course once it may move.
EZ_DETAIL_COLD inline void find_unwritten_ends(scheduler_state& world, motion_step& s) {
    borrowed<step*> owners{world.step_stack};
    if (owner_at(*s.value, s.address) == nullptr) list_loop_owners(s, owners);
    bool has_rested = false;
    for (std::size_t i = 0; i < owners.size(); ++i)
        has_rested = has_rested || static_cast<motion_step*>(owners[i])->showing == shown_as::at_rest;
    for (std::size_t i = 0; i < owners.size() && has_rested; ++i) {
        auto& other = static_cast<motion_step&>(*owners[i]);
        if (other.state == phase::done) take_sample(world.memory, other, step_end, window_of(s, s.found()), false);
    }
}

}}}  // namespace ez::detail
