// A deliberately simple model of the rules. Each sequence walks its unrolled list of events, on variables of its own.
// Its values never go backwards: it starts again from the first values and replays in silence, as rule 13 allows.
#pragma once

#include "model_values.hpp"
#include "scripted_game.hpp"

namespace model {

/// The playhead and the values of one sequence. It runs no callbacks.
struct sequence {
    int number;
    program code;
    unrolled line = unroll(code.steps);
    value_table values{code.first_values};
    std::size_t next = 0;     ///< The playhead lies before this event.
    std::size_t applied = 0;  ///< The values have seen this many events.
    double time = 0;          ///< In ticks.
    double speed = 1;
    int jumps = 0;
    int completions = 0;  ///< Calls of complete() that are under way. A pause does not stop them.
    bool alive = true;
    bool paused = false;
    bool reversed = false;
    bool completed = false;
    bool went_back = false;

    [[nodiscard]] bool playing() const { return alive && !completed && !paused; }
    [[nodiscard]] bool at_end() const { return next == (reversed ? 0 : line.events.size()); }
    [[nodiscard]] double next_time() const { return at_end() ? time : line.events[reversed ? next - 1 : next].time; }
    [[nodiscard]] bool next_is(kind what) const {
        const event& e = line.events[next];
        return e.who != nullptr && e.who->what == what && !e.retraced;
    }

    void catch_up() {
        if (applied > next) values = value_table{code.first_values}, applied = 0;
        for (; applied < next; ++applied) {
            const event& e = line.events[applied];
            if (e.who != nullptr && e.who->what <= kind::lambda) values.apply(e);
        }
    }

    void draw() {
        catch_up();
        values.draw(time);
    }

    void step_forwards() {
        if (next_is(kind::spring) && line.events[next].who->length == 0) {
            node& step = *line.events[next].who;
            step.length = step.settles == settling::fling ? 8 / high_friction : spring_length();
            line = unroll(code.steps);
        }
        time = line.events[next++].time;
        catch_up();
    }

    void step_backwards() { time = line.events[--next].time; }

    void rewind() {
        ++jumps;
        next = 0;
        time = 0;
        completed = false;
        catch_up();
    }

    void seek(double target) {
        if (completed && std::min(target, line.length) == time) return;
        went_back = went_back || target <= time;
        rewind();
        while (next < line.events.size() && line.events[next].time <= target) {
            if (target == 0 && (next_is(kind::call) || next_is(kind::wait))) break;
            step_forwards();
        }
        time = std::min(target, line.length);
        draw();
    }

    void append_delay() {
        code.steps.emplace_back().length = appended_delay;
        line = unroll(code.steps);
        completed = completed && reversed;
    }
};

/// Gives the sequences their turns, and does what their calls say.
class scheduler : public script {
public:
    using script::script;

    std::deque<sequence> all;

    void perform(action a) { act(a, 0); }

    void update(double dt) {
        updating_ = true;
        for (turn& t : turns_) t.time_left = in_ticks(dt), t.born_at_once = false;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (turns_[i].time_left < 0 || !all[i].playing()) continue;
            play(all[i], turns_[i]);
            turns_[i].first = false;
        }
        follow_up_ = [] { return turn{}; };
        updating_ = false;
    }

private:
    struct turn {
        double time_left = -1;  ///< Negative for one that waits for the next update.
        bool first = true;
        bool born_at_once = false;
    };

    void play(sequence& s, turn own) {
        double left = own.time_left;
        double lap_began = left;
        s.went_back = false;
        while (s.playing()) {
            const double gap = std::abs(s.next_time() - s.time) / s.speed;
            // Going back to an instant leaves what has happened at it, unless it is the start.
            if (gap > left || (s.reversed && gap == left && s.next_time() > 0)) {
                s.time += (s.reversed ? -left : left) * s.speed;
                break;
            }
            left -= gap;
            s.time = s.next_time();
            const bool at_once = own.first && left == own.time_left;
            // Asked at the spawn, since the callback may first add to its own sequence.
            follow_up_ = [&s, own, left, at_once] {
                return turn{at_once && (own.born_at_once || s.line.length == 0) ? -1 : left, true, at_once};
            };
            if (s.at_end()) finish(s);
            else if (is_held(s)) break;
            else take_event(s);
            if (std::exchange(s.went_back, false) && std::exchange(lap_began, left) == left) break;
        }
        if (s.alive) s.draw();
    }

    bool is_held(const sequence& s) {
        if (s.reversed || !s.next_is(kind::wait)) return false;
        const node& step = *s.line.events[s.next].who;
        return !ask(s.number, step.id, step.count);
    }

    void take_event(sequence& s, bool silently = false) {
        if (s.reversed) return s.step_backwards();
        const event e = s.line.events[s.next];
        s.step_forwards();
        if (e.who == nullptr || e.retraced) return;
        if (e.who->what == kind::nested && !e.opens && logs_completion(e.who->id)) log.push_back(e.who->id);
        if (e.who->what != kind::call || silently) return;
        log.push_back(e.who->id);
        for (const double value : s.values.seen_by_a_call()) seen_by_calls.push_back(value);
        if (may_do(e.who->act)) act(e.who->act, s.number);
    }

    void finish(sequence& s) {
        s.draw();
        s.completed = true;
        s.alive = is_kept(s.number);
        if (logs_completion(s.number)) log.push_back(completed + s.number);
    }

    void complete(sequence& s, bool silently) {
        const int own_jump = ++s.jumps;
        const bool backwards = s.reversed;
        const auto undisturbed = [&] { return s.alive && s.jumps == own_jump && s.reversed == backwards; };
        ++s.completions;
        while (undisturbed() && !s.at_end()) take_event(s, silently);
        --s.completions;
        if (undisturbed()) finish(s);
        else if (s.alive) s.draw();
    }

    void kill(sequence& s) {
        s.alive = false;
        if (!s.completed && logs_kill(s.number)) log.push_back(killed + s.number);
    }

    void act(action a, int own) {
        const int number = static_cast<int>(all.size());
        if (a.what == verb::spawn) {
            if (number == most_sequences) return;
            all.push_back({number, with_starts_shown(program_for(number))});
            turns_.push_back(follow_up_());
            return;
        }
        for (int i = 0; i < number; ++i) {
            const bool chosen = a.what == verb::clear ? !is_persistent(i) : i == (a.whom < 0 ? own : a.whom % number);
            if (sequence& s = all[static_cast<std::size_t>(i)]; chosen && s.alive) act_on(s, a);
        }
    }

    void act_on(sequence& s, action a) {
        if (a.what == verb::kill) s.values.take_swings_off();
        // clear_scene may not write, so it cannot take back what rule 4 lets an update write before any user code.
        if (a.what == verb::clear && updating_) s.values.shown = s.values.seen_by_a_call();
        if (a.what == verb::kill || a.what == verb::clear) kill(s);
        if (a.what == verb::pause) s.paused = true;
        if (a.what == verb::pause && s.completions == 0) s.draw();
        if (a.what == verb::play) s.paused = false;
        if (a.what == verb::speed) s.speed = a.amount;
        if (a.what == verb::seek) s.seek(in_ticks(a.amount));
        if ((a.what == verb::complete || a.what == verb::skip) && !s.completed) complete(s, a.what == verb::skip);
        if (a.what == verb::forwards || a.what == verb::backwards) {
            if (s.reversed != (a.what == verb::backwards)) act_on(s, {verb::reverse});
            s.paused = false;
        }
        if (a.what == verb::reverse) s.reversed = !s.reversed, s.completed = false;
        if (a.what == verb::restart) s.reversed = s.paused = false, s.went_back = true, s.rewind();
        if (a.what == verb::append) s.append_delay();
    }

    bool updating_ = false;
    std::vector<turn> turns_;
    std::function<turn()> follow_up_ = [] { return turn{}; };
};

}  // namespace model
