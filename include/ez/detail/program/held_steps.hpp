// The steps that hold user code or a motion.
#pragma once

#include <ez/detail/program/step.hpp>
#include <ez/detail/store/closure.hpp>
#include <ez/detail/values/motion.hpp>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// A `call`, or a `wait`. Its closure follows it in memory.
struct action_step final : step {
    using step::step;

    [[nodiscard]] closure& action() noexcept { return *reinterpret_cast<closure*>(this + 1); }
};

/// A step that hands its progress or its value to user code.
struct lambda_step final : step {
    explicit lambda_step(closure& made) noexcept : step(step_kind::lambda), tween(&made) {}

    closure* tween;  ///< It lies apart, packed with others of its size.
};

/// A step that changes a place. The rest of its motion follows it in memory.
struct value_step final : motion_state, step {
    explicit value_step(const recipe& made_by) noexcept : motion_state(made_by), step(step_kind::value) {}

    bool shows_start : 1 = false;  ///< It has written its start early, so its end is the value's rest.
    bool trusted : 1 = false;    ///< It was killed in a way that leaves its object alive.
    bool retired : 1 = false;    ///< A step that comes to rest replaced it, so the later passes of its yoyo write nothing.
    bool answered : 1 = false;   ///< It has asked for its end, and has yet to start with that.
    bool took_over : 1 = false;  ///< From a step of its own sequence.
    bool yields : 1 = false;     ///< A `from_to`, whose start is not shown early if an earlier step writes the value.
    bool is_note : 1 = false;    ///< It only stands for a step of a sequence that was replaced.
};

[[nodiscard]] inline value_step* as_value(step& s) noexcept { return s.kind == step_kind::value ? static_cast<value_step*>(&s) : nullptr; }
[[nodiscard]] inline value_step& step_of(motion_state& m) noexcept { return static_cast<value_step&>(m); }

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
