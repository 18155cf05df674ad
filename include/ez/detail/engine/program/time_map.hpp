// How the time within a compound maps to that of its parent. Whole ticks stay whole, so events never change their
// order.
#pragma once

#include <ez/detail/engine/program/step.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

[[nodiscard]] inline bool is_mirrored(const compound& g) noexcept {
    return g.kind == step_kind::loop && static_cast<const loop_step&>(g).mirrored;
}

[[nodiscard]] EZ_DETAIL_COLD inline ticks divided(ticks time, double speed) noexcept {
    return is_endless(time) ? time : floor_of(time / speed + 1e-3);
}

/// How long some of a compound's time takes in its parent.
[[nodiscard]] inline ticks at_speed(const compound& g, ticks time) noexcept {
    return EZ_DETAIL_LIKELY(g.speed == 1) ? time : divided(time, g.speed);
}

[[nodiscard]] inline ticks to_outer(const compound& g, ticks time) noexcept {
    const loop_step* loop = as_loop(g);
    if (loop == nullptr) return g.start + at_speed(g, time);
    if (loop->mirrored) time = loop->pass_length - min_of(loop->pass_length, time);
    return max_of(g.start, g.start + loop->offset + time);
}

[[nodiscard]] inline ticks to_inner(const compound& g, ticks time) noexcept {
    const loop_step* loop = as_loop(g);
    if (loop == nullptr) return (time - g.start) * g.speed;
    const ticks into = time - g.start - loop->offset;
    return loop->mirrored ? loop->pass_length - into : into;
}

/// The time of the root at a time within a compound.
[[nodiscard]] EZ_DETAIL_COLD inline ticks to_root(const compound& inner, ticks time) noexcept {
    for (const compound* g = &inner; g->parent != nullptr; g = g->parent) time = to_outer(*g, time);
    return time;
}

/// The same for a compound that is laid out.
[[nodiscard]] inline ticks placed_in_root(const compound& g, ticks time) noexcept {
    return EZ_DETAIL_LIKELY(g.pace != 0) ? g.origin + time * g.pace : to_root(g, time);
}

/// Works out the `origin` and `pace` of a compound from those of its parent. With `may_grow`, its `reach` is not known
/// yet.
inline void map_to_root(compound& g, bool may_grow) noexcept {
    const compound& outer = *g.parent;
    const loop_step* loop = as_loop(g);
    const ticks zero = loop == nullptr ? g.start : g.start + loop->offset + (loop->mirrored ? loop->pass_length : 0);
    g.origin = outer.origin + zero * outer.pace;
    g.pace = loop != nullptr && loop->mirrored ? -outer.pace : outer.pace;
    // The events of a pass that has grown must be kept within it.
    const bool has_grown =
        loop != nullptr && (loop->offset < 0 || (loop->mirrored && (may_grow || g.reach > loop->pass_length)));
    if (has_grown || (loop == nullptr && g.speed != 1)) g.pace = 0;
}

/// The time within a compound at a time of the root.
[[nodiscard]] EZ_DETAIL_NOINLINE inline ticks time_in(const compound& g, ticks root_time) noexcept {
    if (g.parent == nullptr) return root_time;
    return to_inner(g, g.parent->parent == nullptr ? root_time : time_in(*g.parent, root_time));
}

/// Ticks within a compound for each of the root.
[[nodiscard]] EZ_DETAIL_COLD inline double rate_in(const compound& inner) noexcept {
    double rate = 1;
    for (const compound* g = &inner; g->parent != nullptr; g = g->parent) rate *= is_mirrored(*g) ? -1 : g->speed;
    return rate;
}

/// Whether all of a compound's steps are placed, so that its length is known.
[[nodiscard]] inline bool is_laid_out(const compound& g) noexcept {
    return (g.cursor == nullptr && g.blocking == 0) || is_mirrored(g);
}

/// Whether the cursors have come to a step. Until then, what a compound knows of its own steps may be out of date.
[[nodiscard]] EZ_DETAIL_COLD inline bool is_reached(const step& inner) noexcept {
    for (const step* s = &inner; s->parent != nullptr; s = s->parent) {
        const compound& g = *s->parent;
        if (g.cursor != nullptr && !s->added_before(*g.cursor)) return false;
        if (as_loop(g) != nullptr && as_loop(g)->is_past_last()) return false;
    }
    return true;
}

/// The length of a compound whose steps reach so far.
[[nodiscard]] inline ticks length_with(const compound& g, ticks reach) noexcept {
    const loop_step* loop = as_loop(g);
    if (loop == nullptr) return at_speed(g, reach);
    if (g.last == nullptr) return 0;
    if (loop->is_past_last()) return max_of(loop->offset - loop->gap, 0.0);
    // An endless loop that takes no time still takes an update for each pass.
    if (is_endless(loop->count)) return endless;
    // What follows a pass that waits for the next update must wait too.
    const ticks present =
        (loop->mirrored ? loop->pass_length : reach) + (loop->idle && loop->pass + 1 < loop->count ? 1 : 0);
    return capped(
        max_of(loop->offset + present + (reach + loop->gap) * max_of(loop->count - loop->pass - 1, 0.0), 0.0));
}

/// The start of a step that counts from `base`. An offset puts none before `floor`.
[[nodiscard]] inline ticks start_from(const step& s, ticks base, ticks floor) noexcept {
    if (s.kind != step_kind::marker || is_endless(base)) return base;
    return capped(max_of(base + static_cast<const marker_step&>(s).offset, min_of(floor, base)));
}

/// Gives the length of a compound's pass, and a start to each step that has yet to begin, taking guesses for lengths.
EZ_DETAIL_COLD inline ticks plan(compound& g) noexcept {
    ticks reach = g.least;
    ticks previous = 0;
    ticks floor = 0;
    g.each([&](step& s) {
        const bool begun = s.is_gap() || (s.is_compound() && !s.watched) ? s.keeps_start : s.state != phase::pending;
        if (!begun && s.placed != placement::fixed) {
            const step* label = s.placed == placement::at_label ? static_cast<marker_step&>(s).label : nullptr;
            s.start = start_from(s, label != nullptr ? label->start : (s.placed == placement::with ? previous : reach),
                                 floor);
        }
        if (s.is_compound()) s.length = length_with(static_cast<compound&>(s), plan(static_cast<compound&>(s)));
        if (s.guessed) floor = max_of(floor, s.start);
        if (s.kind != step_kind::label) previous = s.start;
        reach = capped(max_of(reach, s.end()));
    });
    return reach;
}

/// Where a compound begins in its own sequence, on the first pass.
[[nodiscard]] inline ticks origin_of(const compound& inner) noexcept {
    ticks origin = 0;
    for (const compound* g = &inner; g->kind == step_kind::loop; g = g->parent) origin += g->start;
    return capped(origin);
}

/// Where the playhead is from a compound, by its time alone.
[[nodiscard]] EZ_DETAIL_COLD inline phase phase_at(const compound& g, ticks root_time) noexcept {
    if (g.parent == nullptr) return phase::active;
    if (const phase outer = phase_at(*g.parent, root_time); outer != phase::active) return outer;
    if (g.watched) return g.state;
    const ticks now = time_in(*g.parent, root_time);
    const loop_step* loop = as_loop(g);
    if (now < g.start) return phase::pending;
    return now < g.end() || !is_laid_out(g) || (loop != nullptr && loop->pass + 1 < loop->count) ? phase::active
                                                                                                 : phase::done;
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
