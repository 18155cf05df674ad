// Which pass of the loops around it a step is in, and when it lies on a clock.
#pragma once

#include <ez/detail/engine/program/sequence_state.hpp>
#include <ez/detail/engine/values/chunk.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// For any step. One that is being played has it in the `laps` of its parent.
[[nodiscard]] EZ_DETAIL_COLD inline lap lap_of(const step& s) noexcept {
    if (s.parent == nullptr) return {};
    loop_step* loop = as_loop(*s.parent);
    return loop != nullptr && loop->repeats() ? lap_within(*loop, lap_of(*loop)) : lap_of(*s.parent);
}

/// Whether a loop around a step has another pass to come, in the direction of play.
[[nodiscard]] EZ_DETAIL_COLD inline bool comes_again(const step& s) noexcept {
    for (const group* g = s.parent; g != nullptr; g = g->parent) {
        const loop_step* loop = as_loop(*g);
        if (loop != nullptr && (goes_forward_over(*g) ? loop->pass + 1 < loop->count : loop->pass > 0)) return true;
    }
    return false;
}

/// For a root that goes at `velocity`, and is at its `time` when the clock shows `synced`.
[[nodiscard]] inline timing timing_of(const sequence_state& root, const step& s, double velocity,
                                      ticks synced) noexcept {
    const group& g = *s.parent;
    const ticks start = placed_in_root(g, s.start);
    const double rate = velocity * (EZ_DETAIL_LIKELY(g.pace != 0) ? g.pace : rate_in(g));
    const ticks span = min_of(1e37, max_of(-1e37, s.length / rate));
    return {synced + (start - root.time) / velocity, rate, s.length, static_cast<float>(span), root.clock};
}

[[nodiscard]] inline moment moment_in(const step& s, ticks elapsed) noexcept {
    if (!(elapsed < s.length && elapsed > 0)) return elapsed >= s.length ? step_end : step_start;
    return {elapsed, progress_of(elapsed, s.length)};
}

/// Whether another step of the same root writes any of a step's value.
[[nodiscard]] EZ_DETAIL_COLD inline bool is_beside(const motion_step& s, const motion_step& other) noexcept {
    return &other != &s && other.parent != nullptr && !other.is_note && !other.cancelled && other.overlaps(s) &&
           &root_of(*other.parent) == &root_of(*s.parent);
}

/// The order in which steps are drawn: by their starts, and a nested sequence after its steps.
[[nodiscard]] inline bool is_drawn_before(const step* a, const step* b) noexcept {
    const step* x = a;
    const step* y = b;
    if (a->parent != b->parent) climb_to_siblings(x, y);
    if (x == y) return x != a;
    return x->start != y->start ? x->start < y->start : x->added_before(*y);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
