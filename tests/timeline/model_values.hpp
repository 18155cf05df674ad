// The model's values: what the starts and ends of steps do to them. Time only goes forwards here.
#pragma once

#include <map>

#include "model_events.hpp"

namespace model {

/// The manual gives no formula for a punch or a shake, so each is whatever it does with nothing else playing.
inline double lone_swing(const node& step, double progress) {
    static ez::scheduler scheduler;
    float value = 0;
    const auto s = scheduler.spawn();
    if (step.what == kind::punch) s.punch(&value, 1.0F, step.length);
    else s.shake(&value, 1.0F, step.length, step.id);
    scheduler.update(progress * step.length);
    const auto shown = static_cast<double>(value);
    s.kill();
    return shown;
}

/// What a step adds to whatever else writes its value.
inline double offset_at(const node& step, double part) {
    const auto size = static_cast<double>(step.amount);
    if (step.what == kind::by) return size * std::pow(part, step.power);
    return leaves_nothing(step) && part < 1 ? size * lone_swing(step, part) : 0;
}

/// A spring step lasts as long as a spring value takes to settle. From rest, that is the same for any distance.
inline double spring_length() {
    static const double length = [] {
        ez::spring value{0.0F, stiff_spring};
        int count = 0;
        for (value.target(1); !value.settled(); ++count) value.step(1.0 / 256);
        return count / 256.0;
    }();
    return length;
}

inline bool is_fling(const node& step) { return step.what == kind::spring && step.settles == settling::fling; }

/// A `from` is a `from_to` that ends on the value that its call found.
inline void make_from_to(node& from, float found) {
    from.what = kind::from_to;
    from.extra = std::exchange(from.amount, found);
}

/// Writes the starts that steps show at once. `written` has the variables of the sequence's steps so far.
inline void show_starts(std::deque<node>& steps, std::vector<float>& values, std::set<std::size_t>& written) {
    for (node& step : steps) {
        if (step.what == kind::from) make_from_to(step, values[step.variable]);
        if (step.what < kind::lambda && written.insert(step.variable).second && step.what == kind::from_to)
            values[step.variable] = step.extra;
        show_starts(step.body, values, written);
    }
}

inline program with_starts_shown(program code) {
    std::set<std::size_t> written;
    show_starts(code.steps, code.first_values, written);
    return code;
}

class value_table {
public:
    std::vector<double> shown;

    explicit value_table(const std::vector<float>& first) : shown(first.begin(), first.end()) {
        for (const double value : shown) variables_.push_back({{value}, {}});
    }

    void apply(const event& e) {
        const node& step = *e.who;
        // A step that is entered from its end has its whole offset still on the value.
        if (e.opens) active_.push_back({e, e.backwards ? offset_at(step, 1) : 0});
        if (step.what != kind::lambda && !leaves_nothing(step)) e.backwards ? undo(e) : change(e);
        if (e.opens) return;
        std::erase_if(active_, [&](const active_step& other) { return other.start.who == e.who; });
        if (step.what == kind::lambda) variables_[step.variable].now.base = e.backwards ? 0 : 1;
        show(step.variable);
    }

    void draw(double time) {
        for (active_step& active : active_) {
            const node& step = *active.start.who;
            state& now = variables_[step.variable].now;
            active.offset = offset_at(step, progress(active.start, time));
            if (step.what == kind::lambda) now.base = progress(active.start, time);
            else now.base = base_at(now, time);
        }
        for (const active_step& active : active_) show(active.start.who->variable);
    }

    void take_swings_off() {
        for (const active_step& active : active_) {
            if (leaves_nothing(*active.start.who)) shown[active.start.who->variable] -= active.offset;
        }
    }

    /// The values, with NaN for those in mid-step, which rule 4 leaves open during an update.
    [[nodiscard]] std::vector<double> seen_by_a_call() const {
        std::vector<double> seen = shown;
        for (const active_step& active : active_) seen[active.start.who->variable] = std::nan("");
        return seen;
    }

private:
    struct active_step {
        event start;
        double offset;  ///< As last drawn.
    };

    struct state {
        double base = 0;  ///< The value under the offsets, as last drawn.
        const node* owner = nullptr;
        double added = 0;  ///< What each `by` that ended has added to what the owner writes.
    };

    struct history {
        state now;
        std::vector<state> before;  ///< One for each event so far, for a backward pass to mirror.
    };

    static double progress(const event& start, double time) {
        const double part = start.span > 0 ? (time - start.time) / start.span : 1;
        return start.backwards ? 1 - part : part;
    }

    [[nodiscard]] double base_at(const state& now, double time) const {
        if (now.owner == nullptr) return now.base;
        const node& step = *now.owner;
        const event& start = std::ranges::find(active_, &step, [](const active_step& a) { return a.start.who; })->start;
        const double part = progress(start, time);
        const auto amount = static_cast<double>(step.amount);
        const auto extra = static_cast<double>(step.extra);
        if (step.what == kind::set) return amount + now.added;
        const double first = step.what == kind::from_to ? extra : found_.at({&step, 0});
        const double from = start.lap == 0 ? first : found_.at({&step, start.lap});
        const bool is_relative = step.what == kind::along || is_fling(step);
        const double way = is_relative ? amount : amount - (step.computed ? from : first);
        const double hop = std::fmod(part * step.count, 1.0);
        const double arc = step.what == kind::jump ? extra * 4 * hop * (1 - hop) : 0;
        return from + way * share_at(step, part) + arc + now.added;
    }

    static double share_at(const node& step, double part) {
        const double swing = 32 * part * step.length;
        // Friction leaves exp(-8) of the way, which a cubic makes up with no velocity at either end.
        if (is_fling(step)) return 1 - std::exp(-8 * part) + std::exp(-8.0) * part * part * (11 - 10 * part);
        if (step.what == kind::spring) return part < 1 ? 1 - (1 + swing) * std::exp(-swing) : 1;
        return step.what == kind::jump || step.what == kind::along ? part : std::pow(part, step.power);
    }

    void change(const event& e) {
        const node& step = *e.who;
        auto& [now, before] = variables_[step.variable];
        const double base = base_at(now, e.time);
        before.push_back({base, now.owner, now.added});
        if (e.opens) {
            // A step keeps what it found first, so that it starts over in a restart loop.
            const double found = found_.try_emplace({&step, e.lap}, base).first->second;
            if (step.what != kind::by) now = {now.base, &step, 0};
            else if (now.owner == nullptr) now.base = found;
        } else if (step.what == kind::by) {
            now.base += static_cast<double>(step.amount);
            now.added += static_cast<double>(step.amount);
        } else if (now.owner == &step) {
            now = {base, nullptr, 0};
        }
    }

    void undo(const event& e) {
        auto& [now, before] = variables_[e.who->variable];
        state old = before.back();
        before.pop_back();
        // An owner in mid-step stays where it was last drawn.
        if (old.owner != nullptr && old.owner == now.owner) old.base = now.base + old.added - now.added;
        now = old;
    }

    void show(std::size_t variable) {
        shown[variable] = variables_[variable].now.base;
        for (const active_step& active : active_) {
            if (active.start.who->variable == variable) shown[variable] += active.offset;
        }
    }

    std::vector<history> variables_;
    std::vector<active_step> active_;
    std::map<std::pair<const node*, int>, double> found_;  ///< By step and lap.
};

}  // namespace model
