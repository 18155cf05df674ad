// The jumps of player.hpp, and what lambdas are told on the way back.
#pragma once

#include <ez/detail/play/player.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// Notes a lambda, or a loop for all of its lambdas, that must be told where things stand once the playhead has stopped.
inline void player::owe(step& s) {
    if (world.owed.size() == first_owed_ || world.owed.back() != &s) world.owed.push(&s);
}

/// A seek backwards gives each lambda one call, so those that it may come to again must wait.
inline void player::leave_lambda(lambda_step& s, bool at_end, ticks time) {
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

/// In a loop, those that have yet to start in this pass come first, since the pass before left them at their ends.
EZ_DETAIL_COLD inline void player::call_owed(bool of_loops) {
    const auto call = [&](step& s, bool at_end) {
        if (!interrupted() && may_touch(world, s)) call_lambda(static_cast<lambda_step&>(s), at_end ? step_end : step_start);
    };
    for (std::size_t i = first_owed_; i < world.owed.size(); ++i) {
        if (world.owed[i] == nullptr || world.owed[i]->is_group() != of_loops) continue;
        step& s = *world.owed[i];
        for (std::size_t again = i; again < world.owed.size() && of_loops; ++again) world.owed[again] = world.owed[again] == &s ? nullptr : world.owed[again];
        if (!of_loops && s.state == phase::pending) call(s, false);
        for (const phase wanted : {phase::pending, phase::done}) {
            if (!of_loops) break;
            each_within(static_cast<group&>(s), [&](step& one) {
                if (one.kind != step_kind::lambda || !one.touched || one.state != wanted) return;
                const lap where = lap_of(one);
                const bool came_back = where.turned || (where.returning != nullptr && lies_within(*where.returning, where.pass));
                if (wanted == phase::done || where.is_past_first()) call(one, wanted == phase::done || !came_back);
            });
        }
    }
    asked_ = nullptr;
}

/// With `inclusive`, what happened at that very time is undone too.
inline void player::go_back_to(ticks time, bool inclusive) {
    heading_ = false;
    target_ = time;
    keep_calls_ = inclusive;
    const halt why = advance();
    if (interrupted()) return;
    if (why != halt::held) root.time = min_of(root.time, max_of(time, root.beginning()));
    call_owed(true);
    if (time > root.beginning()) return;
    each_within(root, [&](step& s) {
        if (loop_step* loop = as_loop(s); loop != nullptr && std::exchange(loop->cut, false)) loop->count = endless, root.stale = true;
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
    if (!interrupted()) call_owed(true);
    if (interrupted()) return;
    if (why == halt::at_end) finish_with_hooks();
    else draw_still(world, root);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
