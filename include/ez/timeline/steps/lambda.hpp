// A step that hands its progress to user code.
#pragma once

#include <ez/easing/named.hpp>
#include <ez/timeline/stage.hpp>

namespace ez::detail {

/// The kernel of steps that need no loop of their own.
inline run_rest run_drawn(walk& at, std::uint64_t rest) {
    return at.play_run(&run_drawn, rest, [&](step& s, float /*progress*/) {
        record& root = *at.page->owner[at.lane];
        const ticks time = time_in(*s.parent, root.time_at(at.now.at[root.clock()]));
        s.draw({*at.world, root}, clamped(time - s.start, 0.0, s.length));
    });
}

template <easing_function E, std::invocable<float> F>
struct lambda_step final : step {
    template <std::convertible_to<F> G>
    lambda_step(E shape, G&& made) : step(step_kind::lambda), curve(std::move(shape)), fn(static_cast<G&&>(made)) {}

    void release(stage& world) noexcept override { world.memory.destroy(this); }
    void draw(const cue& /*now*/, ticks elapsed) override { apply(progress_of(elapsed, length)); }
    run_kernel heat(stage& /*world*/, const timing& /*when*/) override {
        return is_endless(length) ? &run_drawn : &run_all;
    }

    /// Plays neighbours of this type in one loop, with the lambda inlined.
    static run_rest run_all(walk& at, std::uint64_t rest) { return at.play_run(&run_all, rest, player{}); }

    struct player {
        EZ_DETAIL_INLINE void operator()(step& s, float progress) const {
            static_cast<lambda_step&>(s).apply(progress);
        }
    };

    EZ_DETAIL_INLINE void apply(float progress) {
        if constexpr (std::same_as<E, linear_curve>) static_cast<void>(fn(progress));
        else static_cast<void>(fn(eased(curve, progress)));
    }

    [[no_unique_address]] E curve;
    F fn;
};

}  // namespace ez::detail
