// The jumps of player.hpp. Rule 13 holds because the way back over an edge is to rewind and play forwards.
#pragma once

#include <ez/detail/play/controls.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

struct first_start {
    ticks time;
    std::size_t index;
    step* who;
};

/// Lists the steps that have shown something, with the time at which each first did.
EZ_DETAIL_NOINLINE inline void list_touched(const track& t, ticks origin, double speed, buffer<first_start>& found) {
    t.each([&](step& s) {
        if (!s.is.touched) return;
        const ticks start = origin + s.start / speed;
        if (s.is_drawn()) found.push({start, found.size(), &s});
        if (s.is_group()) list_touched(static_cast<group&>(s), start, speed * static_cast<group&>(s).speed, found);
    });
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void player::rewind() {
    root.completed = root.held = false;
    if (root.bound && !may_draw(world, root)) return;
    buffer<first_start> touched{world.memory};
    list_touched(root, 0, 1, touched);
    sort_items(touched.begin(), touched.size(), [](const first_start& a, const first_start& b) {
        return a.time != b.time ? a.time < b.time : a.index < b.index;
    });
    each_within(root, [&](step& s) {
        // An offset stays on its value until it is undone.
        if (s.kind == step_kind::value && s.is.touched && s.is.filed) static_cast<place_step&>(s).withdraw(world, true);
        s.state = phase::pending;
        if (!s.is_group()) return;
        auto& g = static_cast<group&>(s);
        g.stale = true;
        g.played = false;
        if (g.nested != nullptr) g.nested->completed = false;
        if (!restoring && std::exchange(g.cut, false)) g.count = endless;
    });
    root.stale = true;
    root.time = root.beginning();
    note_change(world, root);
    while (!touched.empty() && !interrupted()) {
        const first_start next = touched.pop();
        step& s = *next.who;
        // A queue may have dropped it meanwhile.
        if (s.state != phase::pending || !may_touch(world, s) || interrupted()) continue;
        s.is.touched = false;
        if (s.kind == step_kind::value) {
            static_cast<place_step&>(s).undo(*this);
        } else if (put_off_ != nullptr && (restoring || next.time <= target_ + half_tick)) {
            if (!restoring) put_off(static_cast<callback_step&>(s), false);
        } else {
            static_cast<callback_step&>(s).last_call = phase::pending;
            static_cast<callback_step&>(s).draw(world, step_start);
        }
    }
}

EZ_DETAIL_BODY void player::put_off(callback_step& s, bool at_end) {
    put_off_->calls.push({&s, at_end});
    s.put_off = static_cast<std::uint32_t>(put_off_->calls.size());
}

/// Makes the calls of the steps of one loop that has ended for good, or with null all that are left.
EZ_DETAIL_COLD EZ_DETAIL_BODY void player::make_put_off_calls(const group* within) {
    if (within != nullptr && loop_around(*within) != nullptr) return;
    buffer<put_off_calls::call>& calls = put_off_->calls;
    for (std::size_t i = within != nullptr ? put_off_->from_rewind : 0; i < calls.size() && !interrupted(); ++i) {
        callback_step* s = calls[i].who;
        if (s == nullptr || (within != nullptr && !lies_within(*s, within))) continue;
        calls[i].who = nullptr;
        s->put_off = 0;
        const phase side = calls[i].at_end ? phase::done : phase::pending;
        if ((restoring && s->last_call == side) || !may_touch(world, *s)) continue;
        s->last_call = side;
        s->draw(world, calls[i].at_end ? step_end : step_start);
    }
    while (calls.size() > put_off_->from_rewind && calls.back().who == nullptr) calls.pop();
    asked_ = nullptr;
}

/// Rewinds and plays forwards again, with one call for each lambda.
EZ_DETAIL_COLD EZ_DETAIL_BODY void player::replay(ticks time, const step* label) {
    put_off_calls later{world.memory};
    each_within(root, [](step& s) {
        if (s.kind == step_kind::lambda) static_cast<callback_step&>(s).put_off = 0;
    });
    put_off_ = &later;
    replaying = true;
    target_ = time;
    rewind();
    later.from_rewind = later.calls.size();
    if (label != nullptr) target_ = endless;
    if (!interrupted() && advance() == halt::held) target_ = root.time;
    if (!interrupted()) make_put_off_calls(nullptr);
    put_off_ = nullptr;
    replaying = false;
}

/// After going backwards in a sequence with loops, leaves every value as playing to there did. A step alone
/// cannot, since what lay under it differs from pass to pass.
EZ_DETAIL_COLD EZ_DETAIL_BODY void player::restore_values() {
    if (root.side != nullptr && root.side->has_idled) return;
    mark_dirty(world, root);
    const ticks time = root.time;
    const bool held = root.held;
    player again{world, root, play_mode::seek};
    again.restoring = true;
    // The events of this very instant have been gone back over.
    again.replay(time - 2 * half_tick - 0.25, nullptr);
    if (again.interrupted()) return;
    root.time = time;
    root.held = held;
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void player::seek(ticks time, const step* label) {
    const bool at_rest = root.completed && label == nullptr && min_of(time, length_of(root)) == root.time;
    if (!at_rest) {
        root.rewound = root.rewound || time <= root.time;
        sought_label_ = label;
        keep_calls_ = label == nullptr && time == 0;
        event behind;
        // A label that the playhead stands before may lie at this very time.
        const bool goes_back =
            time <= root.time && find_event(root, false, behind) &&
            (label != nullptr || behind.time > time || (behind.time == time && time < root.time) || time == 0);
        root.completed = root.held = false;
        if (goes_back) {
            replay(time, label);
        } else {
            target_ = label != nullptr ? endless : time;
            if (advance() == halt::held) target_ = root.time;
        }
        if (interrupted()) return;
        event next;
        if (!find_event(root, true, next)) target_ = min_of(target_, root.reach);
        if (!is_endless(target_)) root.time = max_of(target_, root.beginning());
    }
    draw_still(world, root);
}

EZ_DETAIL_COLD EZ_DETAIL_BODY void player::complete() {
    root.held = false;
    heading = !root.reversed;
    target_ = heading ? 4 * endless : -endless;
    newest_order_ = root.last != nullptr ? root.last->order : 0;
    const halt why = advance();
    if (!heading && root.has_loops && events_ > 1 && !interrupted()) restore_values();
    if (interrupted()) return;
    if (why == halt::at_end) finish_with_hooks();
    else draw_still(world, root);
}

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
