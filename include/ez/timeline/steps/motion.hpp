// `tween(motion, ...)`: plays a motion into a callback, a pointer or a property.
#pragma once

#include <ez/timeline/steps/writer.hpp>
#include <ez/value/tween.hpp>

namespace ez::detail {

template <motion M>
using value_of_motion = std::remove_cvref_t<decltype(std::declval<const M&>().at(0.0F))>;

/// The end is asked for by the motion's own duration, so that no rounding keeps it from the end value.
template <motion M>
value_of_motion<M> sample_motion(const M& played, ticks elapsed, ticks length) {
    return played.at(elapsed >= length ? static_cast<float>(to_seconds(played.duration()))
                                       : seconds_of(greater(elapsed, 0.0)));
}

template <motion M, place W>
struct motion_step final : writing_step<motion_step<M, W>, W> {
    motion_step(M what, W written) : writing_step<motion_step, W>(std::move(written)), played(std::move(what)) {}

    value_at<W> sample(stage& /*world*/, ticks elapsed) const {
        return static_cast<value_at<W>>(sample_motion(played, elapsed, this->length));
    }

    M played;
};

template <motion M, std::invocable<value_of_motion<M>> F>
struct motion_callback_step final : step {
    motion_callback_step(M what, F callback)
        : step(step_kind::motion), played(std::move(what)), fn(std::move(callback)) {}

    void release(stage& world) noexcept override { world.memory.destroy(this); }
    void draw(const cue& /*now*/, ticks elapsed) override {
        static_cast<void>(fn(sample_motion(played, elapsed, length)));
    }
    bool heat(stage& /*world*/, const timing& /*when*/) override { return true; }

    M played;
    F fn;
};

}  // namespace ez::detail
