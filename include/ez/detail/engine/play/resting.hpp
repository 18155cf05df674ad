// An endless loop that reduced motion shows at rest. Each of its steps keeps a copy of what the place would hold, so
// the loop takes its own course unseen, and can go on from there.
#pragma once

#include <ez/detail/engine/play/rivals.hpp>

EZ_DETAIL_BEGIN_EXACT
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

/// Calls `fn` for the steps of a step's endless loop that have started on any of its value, the latest first.
EZ_DETAIL_COLD inline void each_in_loop(scheduler_state& world, motion_step& s, function_ref<motion_step&> fn) {
    const loop_step* loop = endless_loop_of(s);
    if (loop == nullptr || s.value == nullptr) return;
    borrowed<step*> found{world.step_stack};
    s.value->each([&](motion_state& m) {
        motion_step& other = step_of(m);
        if (m.from != nullptr && !other.cancelled && m.overlaps(s) && lies_within(other, loop)) found.push(&other);
    });
    sort_for_applying(found);
    for (std::size_t i = found.size(); i > 0; --i) fn(static_cast<motion_step&>(*found[i - 1]));
}

[[nodiscard]] inline bool is_unowned(const motion_step& s) noexcept {
    return s.value != nullptr && owner_at(*s.value, s.address) == nullptr;
}

/// Null if it has none.
[[nodiscard]] inline void* unwritten_of(const motion_step& s) noexcept {
    const kept_cell* kept = find_kept(s, slot::unwritten);
    return kept != nullptr && kept->stamp != 0 ? kept->cell : nullptr;
}

/// Makes a copy of a step's place what that would hold.
EZ_DETAIL_COLD inline void read_unwritten(scheduler_state& world, motion_step& s, void* cell) {
    each_in_loop(world, s, [&](motion_step& other) {
        if (void* value = unwritten_of(other)) window_of(s, cell).take(window_of(other, value));
    });
}

EZ_DETAIL_COLD inline void note_unwritten(scheduler_state& world, motion_step& s, void* value) {
    kept_cell& own = keep(world.memory, s, slot::unwritten, nullptr, s.type());
    put(s.type(), own.cell, value);
    own.stamp = 1;
    each_in_loop(world, s, [&](motion_step& other) {
        if (void* cell = unwritten_of(other)) window_of(other, cell).take(window_of(s, value));
    });
}

/// Puts in an owner's `now` cell what its loop found. For a `from`, that is its end.
EZ_DETAIL_COLD inline void sample_loop_rest(scheduler_state& world, motion_step& s) {
    each_in_loop(world, s, [&](motion_step& other) {
        if (other.how->form->is_offset && !other.how->form->lasts) return;
        void* rest = other.how->has_start && !other.yields ? other.goal() : rest_of(other);
        window_of(s, s.now()).take(window_of(other, rest));
    });
}

/// Notes what an owner was about to leave behind, and has it leave the rest instead.
EZ_DETAIL_COLD inline void hold_back(scheduler_state& world, motion_step& s) {
    note_unwritten(world, s, s.now());
    sample_loop_rest(world, s);
}

/// Takes the total of a playing `by` out of its value, or puts it back. An owner in the loop sees to that by itself.
EZ_DETAIL_COLD inline void withhold_total(scheduler_state& world, motion_step& s, bool withheld) {
    loop_total* total = s.settings<by_settings>().total;
    if (total == nullptr || total->withheld == withheld) return;
    bool has_owner = false;
    each_in_loop(world, s, [&](const motion_step& other) { has_owner = has_owner || !other.how->form->is_offset; });
    total->withheld = false;
    if (!has_owner) add_for_good(world.memory, s, total->sum, withheld ? -1 : 1);
    total->withheld = withheld;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
