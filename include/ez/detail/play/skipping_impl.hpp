// Rule 14: the part of the player that goes over whole passes of a loop by arithmetic.
#pragma once

#include <ez/detail/play/player.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// What a loop holds, as far as skipping cares.
struct loop_contents {
    bool runs_code = false;
    bool asks = false;  ///< For a computed end, which a seek must do too.
    bool has_loops = false;
    bool mixes_yoyos = false;  ///< A yoyo and a loop of another mode lie within each other.
    bool takes_over = false;
    std::uint32_t turning = 0;
};

inline loop_contents contents_of(group& loop, bool skips_calls) noexcept {
    bool has_calls = false;
    loop_contents found{owner_of(loop).has(hook_kind::loop)};
    const auto note_loop = [&](const group& g) {
        if (g.count > 1 && (g.mode == loop_mode::yoyo) != (loop.mode == loop_mode::yoyo)) found.mixes_yoyos = true;
    };
    for (const group* g = group_around(loop); g != nullptr; g = group_around(*g)) note_loop(*g);
    each_within(loop, [&](const step& s) {
        if (s.kind == step_kind::value) {
            found.takes_over = found.takes_over || static_cast<const place_step&>(s).took_over != 0;
            found.asks = found.asks || static_cast<const place_step&>(s).asks();
            found.turning += static_cast<const place_step&>(s).turns() ? 1U : 0U;
        } else if (s.is_group()) {
            const auto& g = static_cast<const group&>(s);
            const side_data* side = g.nested != nullptr ? g.nested->side : nullptr;
            constexpr unsigned silent_hooks =
                1U << static_cast<unsigned>(hook_kind::kill) | 1U << static_cast<unsigned>(hook_kind::binding);
            note_loop(g);
            found.has_loops = found.has_loops || g.count > 1;
            if (side != nullptr && (side->hook_kinds & ~silent_hooks) != 0) found.runs_code = true;
        } else if (s.kind == step_kind::call) {
            has_calls = true;
        } else if (s.kind > step_kind::delay && s.kind != step_kind::endless_delay) {
            found.runs_code = true;
        }
    });
    found.runs_code = found.runs_code || found.asks;
    loop.seen = found.runs_code || has_calls;
    found.runs_code = found.runs_code || (has_calls && !skips_calls);
    return found;
}

/// Whether `s`, or a step within it, writes a value that another step within `loop` writes.
inline bool shares_a_value(const step& s, const group& loop) noexcept {
    bool found = false;
    const auto compare = [&](const step& one) {
        if (found || one.kind != step_kind::value) return;
        const byte_range written = static_cast<const place_step&>(one).range();
        each_within(loop, [&](const step& other) {
            found = found || (other.kind == step_kind::value && &other != &one &&
                              static_cast<const place_step&>(other).range().overlaps(written));
        });
    };
    if (s.is_group()) each_within(static_cast<const group&>(s), compare);
    else compare(s);
    return found;
}

/// Whether a pass changes each value by the sum of what its steps would do alone.
inline bool adds_up(const group& loop, const loop_contents& held) noexcept {
    return !held.takes_over && !((held.has_loops || held.turning > 1) && shares_a_value(loop, loop));
}

/// Whether the later passes of a loop neither run user code nor read what others have written.
EZ_DETAIL_BODY bool player::is_periodic(group& loop) const noexcept {
    return loop.played && loop.count > 1 && loop.period() > 0 &&
           (mode_ == play_mode::seek || !((loop.seen && !skips_calls) || contents_of(loop, skips_calls).runs_code));
}

/// The time of the next event in a track that could see a value of `loop`, or an endless one if there is none.
EZ_DETAIL_NOINLINE EZ_DETAIL_BODY ticks player::next_other_event(track& t, const step* except, const group& loop) {
    borrowed<step*> active{world.step_stack};
    list_active(t, active);
    const bool onwards = t.forward;
    // A pass that the loop starts with, and any of an incremental one, goes on from what others have written.
    const bool reads_values = loop.mode == loop_mode::incremental || loop.pass == 0 || loop.pass + 1 == loop.count;
    ticks first = t.waiting != nullptr ? entry_key(*t.waiting, onwards).time : (onwards ? endless : -endless);
    for (std::size_t i = 0; i < active.size(); ++i) {
        step& s = *active[i];
        if (&s == except) continue;
        ticks time = onwards ? s.end() : s.start;
        if (s.is_group()) {
            auto& g = static_cast<group&>(s);
            const bool inner = onwards != g.mirrored;
            if (g.stale || g.forward != inner) rebuild(g, inner);
            if (is_periodic(g) && !shares_a_value(g, loop))
                time = onwards ? g.origin + min_of(g.count - g.pass, 0x1p400) * g.period() - g.gap : g.start;
            else if (g.active != nullptr || g.waiting != nullptr) time = g.to_outer(next_other_event(g, nullptr, loop));
            else time = onwards ? end_of_pass(g) : g.origin;
        } else if (reads_values && shares_a_value(s, loop)) {
            time = onwards ? s.start : s.end();
        }
        first = onwards ? min_of(first, time) : max_of(first, time);
    }
    return first;
}

EZ_DETAIL_NOINLINE EZ_DETAIL_BODY void player::repeat_values(const track& t, double times) {
    for (step* s = t.first(); s != nullptr && !changed; s = changed ? nullptr : t.after(*s)) {
        if (s->kind == step_kind::value) {
            if (may_act(world, root, *s->parent) && !changed) static_cast<place_step*>(s)->repeat(*this, times);
        } else if (s->is_group()) {
            const auto& g = static_cast<const group&>(*s);
            const double passes = g.mode == loop_mode::incremental ? g.count : min_of(g.count, 1.0);
            if (passes > 0 && !(g.mode == loop_mode::yoyo && floor_of(g.count / 2) * 2 == g.count))
                repeat_values(g, times * passes);
        }
    }
}

/// The playhead is at the beginning of a pass. The last whole pass before anything else can look is still
/// played, and that leaves every value as all of them would have.
EZ_DETAIL_NOINLINE EZ_DETAIL_BODY halt player::skip_passes(group& loop, const event& e) {
    const double left = e.forward ? loop.count - loop.pass : loop.pass + 1;
    const bool empty = loop.period() == 0;
    const local_time goal = time_in(*loop.parent, target_);
    ticks room = e.forward ? goal.time - loop.origin : loop.origin + loop.pass_length - goal.time;
    if (left < 2 || !loop.played || (!empty && room < 2 * loop.period())) return halt::none;
    if (is_endless(left) && (empty || mode_ == play_mode::complete)) return halt::none;
    if (empty && !e.retracing && mode_ == play_mode::update) return halt::none;
    const bool silent = mode_ == play_mode::seek || (empty && e.retracing);
    // A product rounds otherwise than a sum, so it takes the place only of a long one.
    const bool incremental = loop.mode == loop_mode::incremental;
    if ((loop.seen && !silent && !skips_calls) || (incremental && events_ < 64)) return halt::none;
    const loop_contents held = contents_of(loop, skips_calls);
    if ((held.runs_code && !silent) || (incremental && (!adds_up(loop, held) || (held.asks && !replaying))))
        return halt::none;
    // A yoyo shows again what each step found: in the first pass, and after the pass before its own.
    if (held.mixes_yoyos && e.what == edge::enter) return halt::none;
    // A pass that runs backwards shows what the one before it did.
    const double kept = (loop.mode == loop_mode::yoyo ? e.forward == loop.mirrored : held.mixes_yoyos) ? 2 : 1;
    for (const step* s = &loop; s != nullptr && !empty; s = group_around(*s)) {
        track& t = *s->parent;
        const local_time now = time_in(t, root.time);
        const auto limit_by = [&](ticks time) {
            room = min_of(room, (t.forward ? time - now.time : now.time - time) * abs_of(goal.rate / now.rate));
        };
        // The waiting are quicker to ask, and often enough.
        if (t.waiting != nullptr) limit_by(entry_key(*t.waiting, t.forward).time);
        if (room < 2 * loop.period()) return halt::none;
        limit_by(next_other_event(t, s, loop));
    }
    double count = (empty ? left : min_of(left, floor_of(room / loop.period()))) - kept;
    if (count > 0x1p50 && mode_ == play_mode::seek) return run_away();
    count = min_of(count, e.forward ? 0x1p51 - loop.pass : count);
    if (loop.mode == loop_mode::yoyo) count = floor_of(count / 2) * 2;
    if (count < 1) return halt::none;
    if (!e.forward) count = -count;
    loop.pass += count;
    loop.origin += count * loop.period();
    if (incremental) repeat_values(loop, count);
    asked_ = nullptr;
    return halt::none;
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
