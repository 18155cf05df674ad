// A step that hands its progress to user code.
#pragma once

#include <ez/easing/named.hpp>
#include <ez/timeline/stage.hpp>

namespace ez::detail {

/// A callable with a curve in front of it.
template <easing_function E, object F>
struct eased_callable {
    [[no_unique_address]] E curve;
    F fn;

    EZ_DETAIL_INLINE void operator()(float progress) { static_cast<void>(fn(eased(curve, progress))); }
};

/// Its closure lies apart, packed with others of that size: an update reads nothing else.
struct lambda_step final : step {
    explicit lambda_step(closure& made) noexcept : step(step_kind::lambda), tween(&made) {}

    void release(stage& world) noexcept override {
        tween->destroy();
        world.memory.deallocate(tween, tween->type->size);
        world.memory.destroy(this);
    }

    EZ_DETAIL_INLINE void apply(float progress) const { tween_type_in(*tween).draw(*tween, progress); }
    void draw(const cue& /*now*/, ticks elapsed) override { apply(progress_of(elapsed, length)); }
    bool heat(stage& /*world*/, const timing& /*when*/) override { return true; }
    closure* as_closure(const stage& /*world*/) override { return tween; }

    closure* tween;
};

/// Has a sequence's one active step drawn in each update before `until`.
inline void run_alone(stage& world, const record& root, ticks until, step& s, const timing& when) {
    if (closure* quick = is_endless(s.length) ? nullptr : s.as_closure(world))
        world.order.run(root, until, *quick, when);
    else world.order.run(root, until, &s);
}

}  // namespace ez::detail
