// Which pass of the loops around it a step is in, and when it lies on a clock.
#pragma once

#include <ez/detail/program/sequence_state.hpp>
#include <ez/detail/values/chunk.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A step keeps what it found under the loop that `pass` names, so going back can put that back.
struct lap {
    const loop_step* pass = nullptr;    ///< The innermost loop that is past its first pass and is no yoyo.
    const loop_step* origin = nullptr;  ///< The innermost such loop that is incremental.
    loop_step* innermost = nullptr;     ///< Of those with more than one pass.
    loop_step* outermost = nullptr;
    const loop_step* returning = nullptr;  ///< The outermost yoyo that is even or endless.
    bool turned = false;                   ///< A yoyo within `pass` is past its first pass.

    [[nodiscard]] bool is_past_first() const noexcept { return turned || pass != nullptr; }
};

[[nodiscard]] inline lap lap_of(const step& s) noexcept {
    lap found;
    for (group* g = s.parent; g != nullptr; g = g->parent) {
        loop_step* loop = as_loop(*g);
        if (loop == nullptr || (loop->count <= 1 && loop->pass == 0)) continue;
        const bool is_yoyo = loop->mode == loop_mode::yoyo;
        found.outermost = loop;
        if (found.innermost == nullptr) found.innermost = loop;
        if (loop->is_even_yoyo() || (is_yoyo && is_endless(loop->count))) found.returning = loop;
        if (loop->pass == 0) continue;
        if (found.pass == nullptr && is_yoyo) found.turned = true;
        if (found.pass == nullptr && !is_yoyo) found.pass = loop;
        if (found.origin == nullptr && loop->mode == loop_mode::incremental) found.origin = loop;
    }
    return found;
}

/// The same for a step of a group that is laid out, which mostly lies in no loop.
[[nodiscard]] EZ_DETAIL_INLINE lap present_lap(const step& s) noexcept { return s.parent->in_loop ? lap_of(s) : lap{}; }

/// Whether a loop around a step has another pass to come, in the direction of play.
[[nodiscard]] inline bool comes_again(const step& s) noexcept {
    for (const group* g = s.parent; g != nullptr; g = g->parent) {
        const loop_step* loop = as_loop(*g);
        if (loop != nullptr && (goes_forward_over(*g) ? loop->pass + 1 < loop->count : loop->pass > 0)) return true;
    }
    return false;
}

/// For a root that goes at `velocity`, and is at its `time` when the clock shows `synced`.
[[nodiscard]] inline timing timing_of(const sequence_state& root, const step& s, double velocity,
                                      ticks synced) noexcept {
    const ticks ahead = to_root(*s.parent, s.start) - root.time;
    const double rate = velocity * rate_in(*s.parent);
    const ticks span = clamped(s.length / rate, -1e37, 1e37);
    return {synced + ahead / velocity, rate, s.length, static_cast<float>(span), root.clock};
}

[[nodiscard]] EZ_DETAIL_INLINE moment moment_in(const step& s, ticks elapsed) noexcept {
    return timing{-elapsed, 1, s.length, static_cast<float>(min_of(s.length, 1e37)), 0}.at(0);
}

/// Whether another step of the same root writes any of a step's value.
[[nodiscard]] inline bool is_beside(const motion_step& s, const motion_step& other) noexcept {
    return &other != &s && other.parent != nullptr && !other.is_note && !other.cancelled &&
           other.range().overlaps(s.range()) && &root_of(*other.parent) == &root_of(*s.parent);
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
