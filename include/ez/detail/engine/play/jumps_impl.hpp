// The jumps of player.hpp, and what lambdas are told on the way back.
#pragma once

#include <ez/detail/engine/play/passes_impl.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Such a loop takes updates instead of time, so a replay would differ.
[[nodiscard]] inline bool is_empty_loop(step& s) noexcept {
    const loop_step* loop = as_loop(s);
    // One that is past its last pass has no reach.
    return loop != nullptr && loop->count > 1 && s.touched && loop->reach + loop->pass_length + loop->gap == 0;
}

/// Notes a lambda, or a loop for all of its lambdas, that must be told where things stand once the playhead has
/// stopped.
inline void player::owe(step& s) {
    if (world.owed.size() == first_owed_ || world.owed.back() != &s) world.owed.push(&s);
}

/// A seek backwards gives each lambda one call, so those that it may come to again must wait.
EZ_DETAIL_NOINLINE inline void player::leave_lambda(lambda_step& s, bool at_end, ticks time) {
    asked_ = nullptr;
    if (replayed != nullptr) return;
    if (!heading_) {
        const lap where = lap_of(s);
        const bool seeks = mode == play_mode::seek;
        if (where.pass != nullptr || (seeks && where.turned)) owe(*where.outermost);
        if (seeks && where.is_past_first()) return;
        if (seeks && keep_calls_ && time <= target_ + half_tick) return owe(s);
    }
    call_lambda(s, at_end ? step_end : step_start);
}

/// Whether playing to here would last have called a lambda, which the playhead is not in, with its end.
[[nodiscard]] EZ_DETAIL_COLD inline bool was_left_at_end(const step& s) noexcept {
    const bool done = s.state == phase::done;
    bool came_back = false;
    for (const group* g = s.parent; g != nullptr; g = g->parent) {
        const loop_step* loop = as_loop(*g);
        if (loop == nullptr) continue;
        const bool on_return = rate_in(*g->parent) < 0;
        if (loop->is_past_last()) return !came_back;
        const bool is_first_met = on_return ? loop->pass + 1 >= loop->count : loop->pass == 0;
        if (!is_first_met) return loop->mode == loop_mode::yoyo ? done : !on_return && (done || !came_back);
        came_back = came_back || loop->is_even_yoyo();
    }
    return done;
}

/// In a loop, those that have yet to start in this pass come first, since the pass before left them at their ends.
EZ_DETAIL_COLD inline void player::call_owed(bool of_loops) {
    const auto call = [&](step& s, bool at_end) {
        if (!interrupted() && may_touch(world, s))
            call_lambda(static_cast<lambda_step&>(s), at_end ? step_end : step_start);
    };
    for (std::size_t i = first_owed_; i < world.owed.size(); ++i) {
        if (world.owed[i] == nullptr || world.owed[i]->is_group() != of_loops) continue;
        step& s = *world.owed[i];
        for (std::size_t again = i; again < world.owed.size() && of_loops; ++again)
            world.owed[again] = world.owed[again] == &s ? nullptr : world.owed[again];
        if (!of_loops && s.state == phase::pending) call(s, false);
        for (const phase wanted : {phase::pending, phase::done}) {
            if (!of_loops) break;
            each_within(static_cast<group&>(s), [&](step& one) {
                if (one.kind != step_kind::lambda || !one.touched || one.state != wanted) return;
                if (wanted == phase::done || lap_of(one).is_past_first()) call(one, was_left_at_end(one));
            });
        }
    }
    asked_ = nullptr;
}

/// Rule 13: steps in a tangle cannot be undone one by one, so then the whole sequence is rewound and played again.
EZ_DETAIL_COLD inline void player::settle_after_going_back(bool inclusive) {
    const ticks until = std::exchange(undid_until_, 0);
    if (until > 0 && !root.tangles_known) find_tangles(root);
    if (until > 0 && root.tangled && !any_within(root, is_empty_loop)) {
        mark_dirty(world, root);
        player again{world, root, root, play_mode::seek};
        again.replayed = &root;
        again.target_ = root.time - (inclusive ? 1 : 0);
        again.began_ = root.beginning();
        const ticks time = std::exchange(root.time, again.began_);
        again.rewind_group(root, until, false);
        root.stale = true;
        if (!again.interrupted()) again.advance();
        if (!again.interrupted()) root.time = time;
    }
    if (world.owed.size() > first_owed_) call_owed(true);
}

/// With `inclusive`, what happened at that very time is undone too.
EZ_DETAIL_COLD inline void player::go_back_to(ticks time, bool inclusive) {
    heading_ = false;
    target_ = time;
    keep_calls_ = inclusive;
    const halt why = advance();
    if (interrupted()) return;
    if (why != halt::held) root.time = min_of(root.time, max_of(time, root.beginning()));
    settle_after_going_back(inclusive || time <= root.beginning());
    if (time > root.beginning()) return;
    each_within(root, [&](step& s) {
        loop_step* loop = as_loop(s);
        if (loop == nullptr || !loop->cut) return;
        loop->cut = false;
        loop->count = endless;
        root.stale = true;
    });
}

EZ_DETAIL_COLD inline void player::rewind() {
    root.completed = root.held = false;
    if (root.bound && !may_draw(world, root)) return;
    take_values_back(*this);
    go_back_to(-1, false);
}

EZ_DETAIL_COLD inline void player::seek(ticks time, const step* label) {
    const bool at_rest = root.completed && label == nullptr && min_of(time, lay_out_all(root)) == root.time;
    if (!at_rest) {
        root.rewound = root.rewound || time <= root.time;
        root.completed = root.held = false;
        take_values_back(*this);
        const bool from_start = label != nullptr || time <= root.beginning();
        const bool goes_on = from_start || time >= root.time;
        if (time < root.time || (from_start && time == root.time)) go_back_to(time, from_start);
        heading_ = true;
        sought_label_ = label;
        keep_calls_ = from_start && label == nullptr;
        target_ = label != nullptr ? endless : time;
        const halt why = goes_on && !interrupted() ? advance() : halt::held;
        if (!interrupted()) call_owed(false);
        if (interrupted()) return;
        if (why == halt::arrived && !is_endless(target_)) root.time = max_of(target_, root.beginning());
    }
    draw_still(world, root);
}

EZ_DETAIL_COLD inline void player::complete() {
    root.held = false;
    heading_ = !root.reversed;
    target_ = heading_ ? 4 * endless : -endless;
    newest_order_ = root.last != nullptr ? root.last->order : 0;
    const halt why = advance();
    if (!interrupted() && !heading_) settle_after_going_back(true);
    if (interrupted()) return;
    if (why == halt::at_end) finish_with_hooks();
    else draw_still(world, root);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
