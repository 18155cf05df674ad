// Random timelines as plain data. Times are seconds, and always whole numbers of ticks.
#pragma once

#include <deque>
#include <set>
#include <support/test.hpp>

namespace programs {

enum class kind {
    to,
    from,
    from_to,
    set,
    jump,
    along,
    spring,
    by,
    punch,
    shake,
    lambda,
    delay,
    call,
    wait,
    nested,
    loop
};
enum class placing { after_all, with_previous, at_time, after_previous_start, overlapping };
enum class verb {
    none,
    spawn,
    append,
    kill,
    seek,
    complete,
    pause,
    play,
    reverse,
    restart,
    speed,
    forwards,
    backwards,
    skip,
    clear
};

/// A scheduler's clock counts these. So do the models, in whose sums 0.11 s and 1/60 s are then exact.
inline constexpr double ticks_per_second = 737'280'000;

inline double in_ticks(double seconds) { return std::round(seconds * ticks_per_second); }

/// Times of which few are multiples of each other, or of a frame.
inline constexpr std::array uneven_times{0.0, 0.11, 0.2, 1.0 / 3, 0.37, 0.55};

/// Mostly a common frame time, and otherwise any whole number of milliseconds up to 150.
inline double uneven_frame(dice& random) {
    constexpr std::array rates{60, 60, 30, 144};
    return random.one_in(3) ? random.below(151) / 1000.0 : 1.0 / rates[static_cast<std::size_t>(random.below(4))];
}

/// Critically damped, at 32 radians a second.
inline constexpr ez::spring_params stiff_spring{.stiffness = 1024, .damping = 64};
/// Added to a whole number of 64ths of a second, this gives a time at which no step starts or ends.
inline constexpr double off_the_grid = 1.0 / 8192;
inline constexpr double appended_delay = 0.125;

/// What a call step, or the game between updates, does to a sequence.
struct action {
    verb what = verb::none;
    int whom = 0;  ///< Which sequence, modulo their number; negative for its own.
    double amount = 0;
};

/// What stands in for a spring. The model does not know the last two.
enum class settling { spring, fling, bouncing_fling, launched_and_clamped };

/// A fling with this friction takes half a second.
inline constexpr float high_friction = 16;

struct node {
    kind what = kind::delay;
    int id = 0;
    placing placed = placing::after_all;
    double at = 0;
    double length = 0;  ///< A spring's is 0 until it starts.
    std::size_t variable = 0;
    float amount = 0;       ///< The end, or the size of an offset.
    float extra = 0;        ///< The start of a `from_to`, or the rise of a jump.
    bool computed = false;  ///< `amount` is given by a function.
    double rest = 0;        ///< Between the passes of a loop.
    int power = 1;          ///< The easing is progress to this power; 0 stands for `ease::beat`.
    int count = 1;          ///< The passes of a loop, or hops. A wait ends each `count`-th time that it is asked.
    ez::loop_mode mode = ez::restart;
    double speed = 1;
    settling settles = settling::spring;
    action act;
    std::deque<node> body;
};

struct program {
    std::deque<node> steps;
    std::vector<float> first_values;
};

/// What programs may contain.
struct style {
    /// Any step may overlap any other. Otherwise only the overlaps whose result the rules spell out are made.
    bool any_overlap = false;
    /// All sequences write the same variables, also with `from` and with easings that come back.
    bool shared_variables = false;
    /// No step but `to` writes a place.
    bool only_to = false;
    /// Times are `uneven_times`. Otherwise they are eighths of a second, so that much happens at one instant.
    bool uneven = false;
    /// Flings and springs with a velocity stand in for some of the springs.
    bool flings = false;
};

inline constexpr std::size_t common_variables = 2;

inline bool leaves_nothing(const node& step) { return step.what == kind::punch || step.what == kind::shake; }

inline bool has(const node& step, kind wanted) {
    return step.what == wanted || std::ranges::any_of(step.body, [&](const node& n) { return has(n, wanted); });
}

inline action any_action(dice& random) {
    action made{static_cast<verb>(1 + random.below(random.one_in(4) ? 14 : 13)), random.below(16) - 4};
    if (made.what == verb::seek && !random.one_in(6)) made.amount = random.below(200) / 64.0 + off_the_grid;
    if (made.what == verb::speed) made.amount = std::ldexp(1.0, random.below(3) - 1);
    return made;
}

class author {
public:
    author(std::uint64_t seed, style allowed) : random_{seed}, allowed_(allowed) {}

    program write() {
        program made{track(0, false), {}};
        // Rule 14 lets a spring end early if nothing follows it.
        if (std::ranges::any_of(made.steps, [](const node& step) { return has(step, kind::spring); }))
            made.steps.emplace_back().length = appended_delay;
        assign_variables(made.steps, new_variables(), false, false);
        std::set<std::size_t> written;
        if (!allowed_.shared_variables) keep_first_froms(made.steps, written);
        made.first_values = first_values_;
        return made;
    }

private:
    kind any_kind(int depth, bool must_take_time) {
        using enum kind;
        constexpr std::array choices{to,    to,   to,   by,   by,     punch,  shake,  from, lambda,
                                     delay, call, call, wait, spring, nested, nested, loop, loop};
        const kind chosen = choices[static_cast<std::size_t>(random_.below(must_take_time ? 10 : depth < 3 ? 18 : 14))];
        if (chosen < lambda && allowed_.only_to) return to;
        constexpr std::array other_writers{from_to, jump, along, set};
        if (chosen == to && random_.one_in(2))
            return other_writers[static_cast<std::size_t>(random_.below(must_take_time ? 3 : 4))];
        return chosen;
    }

    [[nodiscard]] double seconds(int size) const {
        return allowed_.uneven ? uneven_times[static_cast<std::size_t>(size)] : size / 8.0;
    }

    /// The rules leave open where a `from` ends if an earlier step has yet to write its value.
    static void keep_first_froms(std::deque<node>& steps, std::set<std::size_t>& written) {
        for (node& step : steps) {
            const bool first = step.what < kind::lambda && written.insert(step.variable).second;
            if (step.what == kind::from && !first) step.what = kind::to;
            keep_first_froms(step.body, written);
        }
    }

    std::deque<node> track(int depth, bool looped) {
        std::deque<node> steps;
        for (int i = 1 + random_.below(5 - depth); i > 0; --i) {
            node& step = steps.emplace_back();
            const bool leads_loop = looped && steps.size() == 1;
            step.what = any_kind(depth, leads_loop);
            step.id = ++ids_;
            if (step.what != kind::spring && step.what != kind::set)
                step.length = seconds(leads_loop ? 1 + random_.below(4) : random_.below(5));
            if (steps.size() > 1 && random_.one_in(2))
                step.placed = looped || random_.one_in(2) ? placing::with_previous : placing::at_time;
            // The model cannot move a step into the past, as an overlap does when a spring finds its length.
            const bool lengths_known = std::ranges::none_of(steps, [](const node& n) { return has(n, kind::spring); });
            if (steps.size() > 1 && random_.one_in(6))
                step.placed = lengths_known && random_.one_in(2) ? placing::overlapping : placing::after_previous_start;
            step.extra = static_cast<float>(random_.below(41) - 20);
            step.computed = random_.one_in(4) && step.what != kind::from && step.what != kind::along;
            step.rest = step.what == kind::loop && random_.one_in(3) ? seconds(random_.below(3)) : 0;
            step.at = seconds(random_.below(6));
            step.amount = static_cast<float>(random_.below(41) - 20);
            // An offset of zero need not touch its value, so it might not start over in a loop.
            if (step.what == kind::by && step.amount == 0) step.amount = 1;
            // A spring that starts on its end would take no time.
            if (step.what == kind::spring) step.amount += random_.between(0.1F, 0.9F);
            if (allowed_.flings) step.settles = static_cast<settling>(random_.below(allowed_.any_overlap ? 4 : 2));
            step.power = allowed_.shared_variables ? random_.below(4) : 1 + random_.below(3);
            step.count =
                step.what == kind::nested ? 1 : 1 + random_.below(step.what == kind::loop && random_.one_in(3) ? 7 : 3);
            if (step.what == kind::call && random_.one_in(2)) step.act = any_action(random_);
            // In mid-update it leaves values that rule 4 leaves open, and only the model knows which.
            if (step.act.what == verb::clear && allowed_.any_overlap) step.act.what = verb::kill;
            if (step.what == kind::loop) step.mode = static_cast<ez::loop_mode>(random_.below(3));
            if (step.what == kind::nested) step.speed = std::ldexp(1.0, random_.below(3) - 1);
            if (step.what >= kind::nested) step.body = track(depth + 1, step.what == kind::loop);
        }
        return steps;
    }

    /// Whether the rules leave open what happens when another step, other than a punch or a shake, writes its values.
    static bool plays_alone(const node& step) {
        return step.mode != ez::restart || step.what == kind::spring || std::ranges::any_of(step.body, plays_alone);
    }

    std::size_t new_variable(float value) {
        first_values_.push_back(value);
        return first_values_.size() - 1;
    }

    std::size_t new_variables() {
        for (std::size_t i = 0; i < common_variables; ++i) new_variable(static_cast<float>(i) + 3);
        return first_values_.size() - common_variables;
    }

    void assign_variables(std::deque<node>& steps, std::size_t first, bool incremental, bool in_yoyo) {
        bool alone = false;
        bool any_loop = false;
        bool any_by = false;
        for (node& step : steps) {
            alone = alone || plays_alone(step);
            any_loop = any_loop || has(step, kind::loop);
            any_by = any_by || has(step, kind::by);
            // Nor do they say what a later pass keeps of a `by` that crossed the edge of its loop.
            // Or, on a yoyo's way back, who has a value that a loop and a step beside it took from each other.
            const bool may_overlap = allowed_.any_overlap || !(alone || (any_loop && (any_by || in_yoyo)));
            const bool shares = may_overlap || step.placed == placing::after_all || leaves_nothing(step);
            const std::size_t own = shares ? first : new_variables();
            step.variable = own + (random_.one_in(4) ? 1 : 0);
            if (step.what == kind::lambda) step.variable = new_variable(0);
            if (incremental && !allowed_.any_overlap) {
                // The rules say how a lone step goes on in the next pass.
                if (step.what == kind::spring) step.what = kind::to, step.length = 0.25;
                if (step.what <= kind::by) step.variable = new_variable(1);
                if (step.what == kind::from_to) step.computed = false;
            }
            assign_variables(step.body, own, incremental || step.mode == ez::incremental,
                             in_yoyo || step.mode == ez::yoyo);
        }
    }

    dice random_;
    style allowed_;
    int ids_ = 0;
    std::vector<float> first_values_;
};

}  // namespace programs
