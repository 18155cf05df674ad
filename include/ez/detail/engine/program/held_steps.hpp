// The steps that hold user code or a motion.
#pragma once

#include <ez/detail/engine/program/step.hpp>
#include <ez/detail/engine/store/closure.hpp>
#include <ez/detail/engine/values/motion.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A `call`, or a `wait`. Its closure follows it in memory.
struct action_step final : step {
    using step::step;

    [[nodiscard]] closure& action() noexcept { return *reinterpret_cast<closure*>(this + 1); }
};

/// A step that hands its progress or its value to user code.
struct lambda_step final : step {
    explicit lambda_step(closure& made) noexcept : step(step_kind::lambda), tween(&made) {}

    closure* tween;   ///< It lies apart, packed with others of its size.
    ticks began = 0;  ///< With `span`, where it lies on the clock while it is `direct`.
    float span = 1;
    bool direct = false;  ///< Applying it is no more than a call with its progress.
};

/// What reduced motion makes of a step. It changes only what is written: the step still runs its course unseen.
enum class shown_as : std::uint8_t { moving, at_end, at_rest };

/// What a sequence notes of a motion. It fits in the padding at the end of that.
struct motion_marks {
    bool shows_start = false;  ///< It has written its start early, so its end is the value's rest.
    bool trusted = false;      ///< It was killed in a way that leaves its object alive.
    bool retired = false;      ///< It leaves its place alone, since it was stopped, or its yoyo was replaced.
    bool answered =
        false;  ///< It has asked for its end, and has yet to start with that; or has reported a followed one.
    bool took_over = false;  ///< From a step of its own sequence.
    bool yields = false;     ///< A `from_to`, whose start is not shown early if an earlier step writes the value.
    bool is_note = false;    ///< It only stands for a step of a sequence that was replaced.
    shown_as showing = shown_as::moving;
};

/// A step that changes a place. The rest of its motion follows it in memory.
struct motion_step final : motion_state, motion_marks, step {
    explicit motion_step(const recipe& made_by) noexcept : motion_state(made_by), step(step_kind::value) {}
};

[[nodiscard]] inline motion_step* as_value(step& s) noexcept {
    return s.kind == step_kind::value ? static_cast<motion_step*>(&s) : nullptr;
}
[[nodiscard]] inline motion_step& step_of(motion_state& m) noexcept { return static_cast<motion_step&>(m); }

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
