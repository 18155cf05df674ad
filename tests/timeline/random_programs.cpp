// Runs random programs on the scheduler and on the model, and compares values and event order.
// EZ_PROGRAMS in the environment sets how many.
#include <cstdlib>
#include <memory>

#include "model.hpp"

namespace {

using model::action;
using model::kind;
using model::node;
using model::verb;

constexpr std::size_t variable_count = 256;
constexpr std::size_t most_sequences = 12;

float seconds(int ticks) { return static_cast<float>(ticks) / 64; }

/// Makes timelines in which no two steps write one variable at a time. Odd variables are for lambdas.
struct author {
    dice random;
    int ids = 0;
    std::size_t variables = 0;

    action any_action() {
        // Seeks go to odd times, where no event lies, or to the start.
        return {static_cast<verb>(1 + random.below(random.one_in(4) ? 10 : 9)), random.below(16) - 4,
                random.one_in(6) ? 0 : 2 * random.below(100) + 1};
    }

    std::size_t fresh() { return variables = std::min(variables + 2, variable_count - 2); }

    std::deque<node> track(int depth, std::size_t variable, bool looped) {
        std::deque<node> steps;
        for (int i = 1 + random.below(4 - depth / 2); i > 0; --i) {
            node& step = steps.emplace_back();
            const bool leads_loop = looped && steps.size() == 1;
            step.what = static_cast<kind>(random.below(leads_loop ? 3 : (depth < 3 ? 6 : 4)));
            step.length = 8 * (leads_loop ? 1 + random.below(4) : random.below(5));
            step.id = ++ids;
            if (steps.size() > 1 && random.one_in(3)) step.at = looped || random.one_in(2) ? -2 : 8 * random.below(6);
            step.variable = step.what == kind::lambda ? fresh() + 1 : (step.at == -1 ? variable : fresh());
            step.end = static_cast<float>(random.below(41) - 20);
            if (step.what == kind::call && random.one_in(2)) step.act = any_action();
            if (step.what == kind::loop) step.count = 1 + random.below(3), step.yoyo = random.one_in(2);
            if (step.what >= kind::nested) step.body = track(depth + 1, step.variable, step.what == kind::loop);
        }
        return steps;
    }
};

std::deque<node> program_for(std::uint64_t seed, std::size_t number) {
    return author{{seed * 64 + number}}.track(0, 0, false);
}

/// What both sides share: a log, and a cap on what callbacks do, so that programs end.
struct side {
    std::uint64_t seed = 0;
    std::vector<int> log;
    int actions_left = 12;

    void say(int what) { log.push_back(what); }

    /// Lambdas write in timeline order, so a call must see the same of them on both sides.
    void say_call(int id, const std::vector<float>& values) {
        float sum = 0;
        for (std::size_t i = 1; i < values.size(); i += 2) sum += values[i];
        say(id);
        say(-static_cast<int>(std::lround(sum * 96)));
    }
};

struct real_side : side {
    std::deque<std::vector<float>> values;
    std::vector<ez::sequence> all;
    ez::scheduler scheduler;

    void build(const ez::sequence& s, const std::deque<node>& steps, int number) {
        std::vector<float>& own = values[static_cast<std::size_t>(number)];
        for (const node& step : steps) {
            if (step.at == -2) s.with();
            if (step.at >= 0) s.at(seconds(step.at));
            float* variable = &own[step.variable];
            if (step.what == kind::to) s.to(variable, step.end, seconds(step.length));
            if (step.what == kind::lambda) s.tween(seconds(step.length), [variable](float t) { *variable = t; });
            if (step.what == kind::delay) s.delay(seconds(step.length));
            if (step.what == kind::call) {
                s.call([this, &own, number, id = step.id, what = step.act] {
                    say_call(id, own);
                    if (what.what != verb::none && actions_left-- > 0) act(what, number);
                });
            }
            if (step.what == kind::loop) {
                build(s.loop(step.count, step.yoyo ? ez::yoyo : ez::restart), step.body, number);
                s.end_loop();
            }
            if (step.what == kind::nested) {
                const auto inner = scheduler.spawn().on_complete([this, id = step.id] { say(id); });
                build(inner, step.body, number);
                s.then(inner);
            }
        }
    }

    void act(action a, int own) {
        const int number = static_cast<int>(all.size());
        if (a.what == verb::clear) return scheduler.clear_scene();
        if (a.what == verb::spawn) {
            if (all.size() == most_sequences) return;
            const auto s = number % 3 == 0 ? scheduler.spawn(ez::persistent) : scheduler.spawn();
            if (number % 2 == 0) s.keep();
            if (number % 4 != 1) s.on_kill([this, number] { say(2000 + number); });
            s.on_complete([this, number] { say(1000 + number); });
            values.emplace_back(variable_count);
            build(s, program_for(seed, all.size()), number);
            all.push_back(s);
            return;
        }
        const ez::sequence s = all[static_cast<std::size_t>(a.whom < 0 ? own : a.whom % number)];
        if (a.what == verb::append && s.alive()) s.delay(seconds(8));
        if (a.what == verb::kill) s.kill();
        if (a.what == verb::seek) s.seek(seconds(a.amount));
        if (a.what == verb::complete) s.complete();
        if (a.what == verb::pause) s.pause();
        if (a.what == verb::play) s.play();
        if (a.what == verb::reverse) s.reverse();
        if (a.what == verb::restart) s.restart();
    }
};

struct model_side : side {
    using sequence = model::sequence<model_side>;

    struct turn {
        int time_left = -1;  ///< -1 for one that waits for the next update.
        bool first = true;
        bool born_at_once = false;
    };

    std::deque<sequence> all;
    std::vector<turn> turns;
    std::function<turn()> follow_up = [] { return turn{}; };
    bool updating = false;

    void called(sequence& s, const node& step) {
        say_call(step.id, s.values);
        if (step.act.what != verb::none && actions_left-- > 0) act(step.act, s.number);
    }

    void kill(sequence& s) {
        if (std::exchange(s.alive, false) && !s.completed && s.number % 4 != 1) say(2000 + s.number);
    }

    void act(action a, int own) {
        const int number = static_cast<int>(all.size());
        if (a.what == verb::spawn) {
            if (all.size() == most_sequences) return;
            all.emplace_back(sequence{this, number, program_for(seed, all.size()), std::vector<float>(variable_count),
                                      number % 2 == 0, number % 3 == 0});
            turns.push_back(follow_up());
            return;
        }
        for (int i = 0; i < number; ++i) {
            sequence& s = all[static_cast<std::size_t>(i)];
            const bool chosen =
                a.what == verb::clear ? !s.persistent : s.number == (a.whom < 0 ? own : a.whom % number);
            if (chosen && s.alive) act_on(s, a);
        }
    }

    void act_on(sequence& s, action a) {
        // Rule 4 lets pointer tweens be written before any user code, so a stop in mid-update may leave them ahead.
        if (a.what == verb::kill || a.what == verb::clear) s.values_unknown = s.values_unknown || updating, kill(s);
        if (a.what == verb::pause) s.values_unknown = s.values_unknown || updating, s.paused = true;
        if (a.what == verb::play) s.paused = false;
        if (a.what == verb::seek) s.seek(a.amount);
        if (a.what == verb::complete && !s.completed) s.complete();
        if (a.what == verb::reverse) s.reversed = !s.reversed, s.completed = false;
        if (a.what == verb::restart) s.reversed = s.paused = false, s.rewind();
        if (a.what == verb::append) {
            s.steps.emplace_back().length = 8;
            s.line = unroll(s.steps);
            s.completed = s.completed && s.reversed;
        }
    }

    void play(sequence& s, turn own) {
        int left = own.time_left;
        int lap_began = left;
        s.went_back = false;
        while (s.alive && !s.completed && !s.paused) {
            const int gap = std::abs(s.next_time() - s.time);
            if (gap > left) {
                s.time += s.reversed ? -left : left;
                break;
            }
            left -= gap;
            const bool at_once = own.first && left == own.time_left;
            // Asked at the spawn, since the callback may first add to its own sequence.
            follow_up = [&s, own, left, at_once] {
                return turn{at_once && (own.born_at_once || s.line.length == 0) ? -1 : left, true, at_once};
            };
            if (s.at_end()) s.finish();
            else s.take_event(s.reversed, true);
            if (std::exchange(s.went_back, false) && std::exchange(lap_began, left) == left) break;
        }
        if (s.alive && !s.completed) s.draw();
    }

    void update(int dt) {
        updating = true;
        for (turn& t : turns) t.time_left = dt, t.born_at_once = false;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (turns[i].time_left < 0 || !all[i].alive || all[i].completed || all[i].paused) continue;
            play(all[i], turns[i]);
            turns[i].first = false;
        }
        updating = false;
    }
};

/// The first difference, or nothing.
std::string compare(const real_side& real, const model_side& simple) {
    if (real.log != simple.log) return "the events differ";
    for (std::size_t i = 0; i < real.all.size(); ++i) {
        const auto& s = simple.all[i];
        const std::string name = "sequence " + std::to_string(i);
        if (real.all[i].alive() != s.alive) return name + ": alive";
        if (s.alive && (real.all[i].time() != seconds(s.time) || real.all[i].duration() != seconds(s.line.length)))
            return name + ": time";
        for (std::size_t v = 0; v < variable_count; ++v) {
            if ((v % 2 == 1 || !s.values_unknown) && std::abs(real.values[i][v] - s.values[v]) > 1e-4F)
                return name + ": variable " + std::to_string(v);
        }
    }
    return {};
}

std::string run_program(std::uint64_t seed, std::size_t& events) {
    real_side real;
    model_side simple;
    real.seed = simple.seed = seed;
    author script{{~seed}};
    for (int round = 0; round < 30; ++round) {
        if (round < 2 || script.random.one_in(3)) {
            const action a = round < 2 ? action{verb::spawn} : script.any_action();
            real.act(a, 0);
            simple.act(a, 0);
        } else {
            const int dt = script.random.one_in(4) ? 8 * script.random.below(12) : script.random.below(20);
            real.scheduler.update(seconds(dt));
            simple.update(dt);
        }
        if (std::string fault = compare(real, simple); !fault.empty())
            return fault + " in round " + std::to_string(round);
    }
    events += real.log.size();
    return {};
}

}  // namespace

TEST_CASE("random programs do what the model does") {
    const char* asked = std::getenv("EZ_PROGRAMS");
    const std::uint64_t count = asked != nullptr ? std::strtoull(asked, nullptr, 10) : 1500;
    std::size_t events = 0;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        const std::string fault = run_program(seed, events);
        if (!fault.empty()) FAIL_CHECK("seed " << seed << ": " << fault);
    }
    CHECK(events > 5 * count);
}
