// The short path through an update, for a plain chain of steps.
#pragma once

#include <ez/timeline/events.hpp>

namespace ez::detail {

/// Whether a sequence is a chain that runs forwards at the pace of its clock, as most are.
EZ_DETAIL_INLINE bool is_plain(const record& root) noexcept {
    if (!root.live || root.paused || root.reversed || root.completed || root.guarded || root.rewound) return false;
    return root.more == nullptr ||
           (root.sides == nullptr && root.more->speed == 1 && root.more->hooks[update_hook] == nullptr);
}

/// The turn of a plain sequence: what `visit` does, without the search for the next event. It gives
/// false at the first thing that it does not know, and `visit` goes on from there.
EZ_DETAIL_INLINE bool play_plain(stage& world, record& root) {
    const ticks now = world.now().at[root.clock()];
    const bool unscaled = root.unscaled;
    for (; is_plain(root) && root.unscaled == unscaled && world.turn.steps_taken < step_limit;
         world.turn.hands_on = false) {
        step* s = root.cursor;
        if (s == nullptr) {
            if (root.time < root.length) return false;
            world.turn.hands_on = true;
            finish(world, root);
            root.rewound = root.rewound || root.length == 0;
            world.turn.hands_on = false;
            return !root.live || root.completed;
        }
        const step_kind kind = s->kind;
        if (!s->inside) {
            if (kind >= step_kind::loop || kind == step_kind::wait || kind == step_kind::gate || s->unmeasured ||
                s->start > root.time)
                return false;
            ++world.turn.steps_taken;
            if (kind < step_kind::delay) {
                leave_chained(root, *s);
                world.turn.hands_on = true;
                s->run({world, root});
                continue;
            }
            s->inside = true;
            if (kind >= step_kind::value) {
                const std::uint16_t version = root.version;
                s->enter({world, root});
                s->touched = true;
                // A property's getter is user code.
                if (kind == step_kind::value && (root.version != version || !is_plain(root))) return false;
            }
            s->touched = true;
        } else if (kind >= step_kind::loop) {
            return false;
        }
        const ticks end = root.synced + (s->start + s->length - root.time);
        if (end - half_tick > now) {
            root.time += now - root.synced;
            root.synced = now;
            if (kind == step_kind::delay) {
                world.order.sleep(root, end - half_tick);
                return true;
            }
            const timing when{end - s->length, static_cast<float>(lesser(s->length, 1e37)), root.clock()};
            if (is_endless(end)) return false;
            const run_kernel kernel = s->batch == 0 ? s->heat(world, when) : nullptr;
            if (kernel != nullptr) world.order.run(root, end - half_tick, {kernel, s, when});
            else world.order.sleep(root, end - half_tick);
            // Last, so that whatever the callback does to the sequence stands.
            s->draw({world, root}, root.time - s->start);
            return true;
        }
        root.time = s->start + s->length;
        root.synced = lesser(end, now);
        leave_chained(root, *s);
        if (kind != step_kind::delay) s->leave({world, root});
    }
    return !root.live;
}

}  // namespace ez::detail
