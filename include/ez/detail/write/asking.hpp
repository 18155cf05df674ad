// The end or the size of a step that is `computed`.
#pragma once

#include <ez/detail/write/ends.hpp>
#include <ez/detail/write/shapes.hpp>
#include <optional>

namespace ez::inline EZ_DETAIL_VERSION::detail {

/// When a function is to be asked. Only its latest answer is kept.
template <object F>
struct question {
    F fn;
    bool asked = false;
    bool fresh = false;  ///< The step has yet to start with the answer. User code may make it try more than once.

    [[nodiscard]] bool is_due(const step_context& at) const noexcept {
        return !fresh && (!asked || (at.forward && at.heading && !at.replaying));
    }

    /// Hands the answer to `take`, which gives whether it can be used. Gives whether the step may go on to start.
    template <object Take>
    bool ask(step_context& at, const step& s, Take take) {
        if (!is_due(at)) return true;
        const bool usable = take(fn());
        asked = fresh = true;
        if (!usable) report_computed_nan(at.world, s);
        return !at.changed && may_touch(at.world, s) && !at.changed;
    }
};

/// To its step it is a followed value that changes only between passes. `V` is the type that is kept as a `T`.
template <object T, object V, object F>
struct asked_end {
    question<F> source;
    std::optional<T> seen{};
    std::optional<T> lap_start{};    ///< Where the present pass began, if that is a later one of an incremental loop.
    std::optional<T> asked_start{};  ///< The same for the pass that asked last.
    std::uint64_t asked_lap = 0;
    bool failed = false;

    bool look(scheduler_state* /*world*/ = nullptr, const place_step* /*reader*/ = nullptr) const noexcept {
        return source.asked;
    }

    bool ask(step_context& at, const step& s) {
        return source.ask(at, s, [this](auto given) {
            failed = is_nan_as_integer<V>(given);
            if (failed) return false;
            V end = as_end<V>(std::move(given));
            failed = has_nan(end);
            if (!failed) seen.emplace(as_type<T>(std::move(end)));
            return !failed;
        });
    }

    /// The playhead enters the step in a lap, and finds this value. Gives whether its start or its end is new.
    bool begin(const T& found, std::uint64_t lap) {
        const bool is_new = source.fresh || lap != 0 || lap_start;
        if (source.fresh && failed) seen.emplace(found);
        if (source.fresh && std::exchange(asked_lap, lap) != lap) asked_start.emplace(found);
        if (lap == 0) lap_start.reset();
        else lap_start.emplace(lap == asked_lap ? *asked_start : found);
        return is_new;
    }
};

template <class S>
concept asking = requires(S& shape) {
    shape.last.lap_start;
};

}  // namespace ez::inline EZ_DETAIL_VERSION::detail
