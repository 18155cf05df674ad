// A model of rules 7 and 8 between sequences, which all write the same variables. It has no loops and no callbacks,
// so it needs no playheads: each step keeps its own time, in ticks.
#pragma once

#include <list>

#include "model_values.hpp"

namespace model {

class shared_values {
public:
    explicit shared_values(const std::vector<float>& first) {
        for (const float value : first) variables_.push_back({static_cast<double>(value)});
    }

    /// Whether the rules spell out what this step does, if it is added now.
    [[nodiscard]] bool is_spelled_out(int sequence, const node& step, double start) const {
        const auto all_writers = [&](auto holds) {
            return std::ranges::all_of(
                steps_, [&](const live_step& other) { return other.code.variable != step.variable || holds(other); });
        };
        // It writes at once, and the rules do not say how that mixes with other steps until it starts.
        if (step.what == kind::from_to) {
            return start == 0 || all_writers([](const live_step&) { return false; }) ||
                   !all_writers([&](const live_step& s) { return s.sequence != sequence || !owns(s.code); });
        }
        // Rule 11 says where it ends if it replaces its like, to which no `by` has added.
        if (step.what == kind::from) {
            const variable_state& v = variables_[step.variable];
            return all_writers([&](const live_step& s) {
                return leaves_nothing(s.code) ||
                       (s.is_from && s.sequence != sequence && start == 0 && v.owner == &s && v.added == 0);
            });
        }
        return true;
    }

    void add(int sequence, node step, double start) {
        variable_state& v = variables_[step.variable];
        const bool is_from = step.what == kind::from;
        const bool alone =
            std::ranges::none_of(steps_, [&](const live_step& other) { return other.code.variable == step.variable; });
        if (is_from) make_from_to(step, v.owner != nullptr ? v.owner->code.amount : static_cast<float>(v.base));
        if (is_from || (step.what == kind::from_to && alone)) v.base = static_cast<double>(step.extra);
        steps_.push_back({step, sequence, is_from, -start, in_ticks(step.length)});
    }

    /// Rule 1 leaves open how sequences interleave within an update. This is the most of `frame` in which no two
    /// start or end a step on one variable at different instants.
    [[nodiscard]] double certain_part_of(double frame) const {
        for (const live_step& a : steps_) {
            for (const live_step& b : steps_) {
                if (a.sequence == b.sequence || a.code.variable != b.code.variable) continue;
                const double later = b.until_event() > a.until_event() ? b.until_event() : b.until_end();
                if (later > a.until_event() && later <= frame) frame = a.until_event();
            }
        }
        return frame;
    }

    void update(double frame) {
        while (!steps_.empty()) {
            // At one instant, ends come first, and then starts in the order of adding.
            const auto next = std::ranges::min_element(steps_, {}, [](const live_step& s) {
                return std::pair{s.until_event(), !s.started};
            });
            const double gap = next->until_event();
            if (gap > frame) break;
            advance(gap);
            frame -= gap;
            if (next->started) remove(next);
            else start(*next);
        }
        advance(frame);
    }

    /// A chase with a half-life of a quarter of a second, whose leader stands at `amount`.
    void add_chase(int sequence, const node& step) { steps_.push_back({step, sequence, false, 0, for_ever}); }

    void stop(std::size_t variable) {
        for (auto s = steps_.begin(); s != steps_.end();) s = s->code.variable == variable ? remove(s) : std::next(s);
    }

    void kill(int sequence) {
        for (auto s = steps_.begin(); s != steps_.end();) s = s->sequence == sequence ? remove(s) : std::next(s);
    }

    /// For a sequence whose steps all start with it, and a time before their ends.
    void seek(int sequence, double time) {
        for (live_step& s : steps_) {
            if (s.sequence != sequence) continue;
            s.time = time;
            take(s);
        }
    }

    /// For such a sequence too, which must not then get back to its start.
    void reverse(int sequence) {
        for (live_step& s : steps_) {
            if (s.sequence != sequence) continue;
            s.direction = -s.direction;
            take(s);
        }
    }

    [[nodiscard]] std::vector<double> shown() const {
        std::vector<double> values;
        values.reserve(variables_.size());
        for (const variable_state& v : variables_) values.push_back(v.base);
        for (const live_step& s : steps_) {
            if (s.started) values[s.code.variable] += offset_at(s.code, s.progress());
        }
        return values;
    }

private:
    static constexpr double for_ever = 1e30;

    struct live_step {
        node code;
        int sequence;
        bool is_from;
        double time;  ///< Negative while it waits.
        double length;
        double direction = 1;
        bool started = false;
        double first = 0;  ///< The value that it goes from.

        [[nodiscard]] double until_end() const { return length - time; }
        [[nodiscard]] double until_event() const { return started ? until_end() : -time; }
        [[nodiscard]] double progress() const { return length > 0 ? time / length : 1; }
    };

    struct variable_state {
        double base;  ///< The value under the offsets.
        const live_step* owner = nullptr;
        double added = 0;  ///< What each `by` that ended has added to what the owner writes.
    };

    static bool owns(const node& step) { return step.what < kind::by; }

    static void write(variable_state& v) {
        if (v.owner == nullptr) return;
        const live_step& s = *v.owner;
        const double way = static_cast<double>(s.code.amount) - s.first;
        const double share =
            s.length == for_ever ? 1 - std::exp2(-4 * s.time / ticks_per_second) : std::pow(s.progress(), s.code.power);
        v.base = s.first + way * share + v.added;
    }

    void advance(double gap) {
        for (live_step& s : steps_) s.time += gap * s.direction;
        for (variable_state& v : variables_) write(v);
    }

    void take(const live_step& s) {
        variable_state& v = variables_[s.code.variable];
        v.owner = &s;
        v.added = 0;
        write(v);
    }

    void start(live_step& s) {
        s.started = true;
        s.first = s.code.what == kind::from_to ? static_cast<double>(s.code.extra) : variables_[s.code.variable].base;
        if (owns(s.code)) take(s);
    }

    /// What a `by` has added so far stays, and a punch or a shake leaves nothing.
    std::list<live_step>::iterator remove(std::list<live_step>::iterator s) {
        variable_state& v = variables_[s->code.variable];
        if (v.owner == &*s) v.owner = nullptr;
        if (s->started && s->code.what == kind::by) {
            v.base += offset_at(s->code, s->progress());
            v.added += offset_at(s->code, s->progress());
        }
        return steps_.erase(s);
    }

    std::vector<variable_state> variables_;
    std::list<live_step> steps_;
};

}  // namespace model
