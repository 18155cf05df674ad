// The steps of a clip, and adding them to a sequence.
#pragma once

#include <ez/detail/engine/play/lifetime.hpp>
#include <ez/graph/clip.hpp>

EZ_DETAIL_BEGIN_EXACT
namespace ez { inline namespace EZ_DETAIL_VERSION { namespace detail {

/// A "$name" in a step, which is read when the clip starts.
struct given_name {
    enum class use : std::uint8_t { value, second, duration, red, green, blue };

    std::string name;
    use as = use::value;

    /// Gives false if these numbers cannot stand there.
    [[nodiscard]] bool put_in(value_step& action, const quad& part, std::size_t count) const {
        if (as == use::value) action.value = {part, count};
        else if (as == use::second) action.second = {part, count};
        else if (as == use::duration) action.duration = part[0];
        else action.value = {{part[static_cast<std::size_t>(as) - static_cast<std::size_t>(use::red)]}, 1};
        return as == use::duration ? count == 1 : count >= (as >= use::red ? 3 : 1);
    }
};

struct clip_step {
    enum class type : std::uint8_t { value, delay, event, wait, label, steps, stagger };
    enum class placing : std::uint8_t { after_all, with_previous, overlapping, at_time, at_label };

    type kind = type::delay;
    std::string name;
    value_step action;
    std::vector<given_name> given;
    params event_value;
    placing placed = placing::after_all;
    double time = 0;  ///< That of its placing.
    std::string label;
    std::vector<clip_step> steps;
    int count = 1;  ///< -1 for ever.
    loop_mode mode = loop_mode::restart;
    double between = 0;
    std::shared_ptr<const stagger_options> spread;
};

inline void place_step(const sequence& into, const clip_step& next) {
    switch (next.placed) {
        case clip_step::placing::after_all: break;
        case clip_step::placing::with_previous: next.time == 0 ? into.with() : into.with(next.time); break;
        case clip_step::placing::overlapping: into.overlap(next.time); break;
        case clip_step::placing::at_time:
            place_at(detail_handle(into), duration_ticks(next.time), true, "then()");
            break;
        case clip_step::placing::at_label: into.at(next.label, next.time); break;
    }
}

template <class F>
concept gives_names = std::predicate<const F&, const given_name&, value_step&>;

/// Adds `steps` as a loop within the sequence itself, so that it can seek to their labels. `give(name, action)` puts in
/// the numbers of a "$name", and `add(step, action)` adds a step that names a binding. If either gives false, the step
/// only takes its time.
template <gives_names Give, std::predicate<const clip_step&, value_step&> Add>
void add_clip_steps(const sequence& into, const std::vector<clip_step>& steps, const Give& give, const Add& add,
                    const clip_step* loop = nullptr) {
    into.loop(loop != nullptr ? loop->count : 1, loop != nullptr ? loop->mode : loop_mode::restart);
    if (loop != nullptr && loop->between > 0) into.between(loop->between);
    if (steps.empty()) into.delay(0);
    for (const clip_step& next : steps) {
        if (!locate(detail_handle(into))) return;
        place_step(into, next);
        if (next.kind == clip_step::type::label) {
            into.label(next.name);
        } else if (next.kind == clip_step::type::steps) {
            add_clip_steps(into, next.steps, give, add, &next);
        } else {
            value_step action = next.action;
            bool is_whole = true;
            for (const given_name& given : next.given) is_whole = give(given, action) && is_whole;
            if (next.kind == clip_step::type::delay || !is_whole || !add(next, action)) into.delay(action.duration);
        }
    }
    into.end_loop();
}

}}}  // namespace ez::detail
EZ_DETAIL_END_EXACT
