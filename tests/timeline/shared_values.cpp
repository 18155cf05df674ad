// Random sequences that all write the same variables, compared with the model of who owns a value.
#include "model_sharing.hpp"
#include "scripted_game.hpp"
#include "seeds.hpp"

namespace {

using namespace programs;

/// Does everything both to a scheduler and to the model.
class rivalry : game {
public:
    rivalry(std::uint64_t seed, std::vector<kind> kinds)
        : random_{seed}, kinds_(std::move(kinds)), by_property_(seed % 2 == 1) {}

    /// Spawns, kills and updates at random until a value differs. If it `scrubs`, the first sequence is a long one
    /// that is sought and reversed among the others.
    std::string play(bool scrubs) {
        for (int round = 0; round < 60; ++round) {
            if (scrubs && round == 0) spawn_timeline();
            else if (scrubs && (round == 1 || random_.one_in(6))) scrub_timeline(round == 1 || random_.one_in(2));
            else if (random_.one_in(5)) spawn_rival();
            else if (random_.one_in(10)) kill_rival();
            else if (!scrubs && random_.one_in(12)) random_.one_in(2) ? chase() : stop();
            const double frame = simple_.certain_part_of(in_ticks(uneven_frame(random_)));
            scheduler.update(frame / ticks_per_second);
            simple_.update(frame);
            check();
            const std::string fault = difference({values_.begin(), values_.end()}, simple_.shown(), 1e-3);
            if (!fault.empty()) return fault + " in round " + std::to_string(round);
        }
        return {};
    }

private:
    template <class Range>
    auto one_of(const Range& choices) {
        return choices[static_cast<std::size_t>(random_.below(static_cast<int>(choices.size())))];
    }

    node any_step() {
        node step;
        step.what = one_of(kinds_);
        step.id = random_.below(100);
        step.placed = static_cast<placing>(random_.below(5));
        step.at = one_of(uneven_times);
        step.length = step.what == kind::set ? 0 : one_of(uneven_times);
        // If it ended just as a step of another sequence starts, rule 1 would leave open whether they overlap.
        if (step.what == kind::by) step.length += (1 + step.id) * off_the_grid;
        step.variable = random_.one_in(3) ? 1 : 0;
        step.amount = static_cast<float>(random_.below(41) - 20);
        step.extra = static_cast<float>(random_.below(41) - 20);
        step.power = 1 + random_.below(3);
        return step;
    }

    void add(const ez::sequence& s, int number, const node& step, double start) {
        float* value = &values_[step.variable];
        place_next(s, step);
        if (by_property_) add_write(s, step, programs::property_of(value));
        else add_write(s, step, value);
        simple_.add(number, step, start);
    }

    void spawn_rival() {
        const int number = static_cast<int>(rivals_.size());
        const ez::sequence s = rivals_.emplace_back(spawn());
        double start = 0;
        double end = 0;
        for (int i = 0, count = 1 + random_.below(4); i < count; ++i) {
            node step = any_step();
            if (i == 0) step.placed = random_.one_in(3) ? placing::at_time : placing::after_all;
            start = model::start_of(step, start, end);
            end = std::max(end, start + in_ticks(step.length));
            if (!simple_.is_spelled_out(number, step, start)) step.what = kind::to;
            add(s, number, step, start);
        }
    }

    void chase() {
        node step = any_step();
        step.what = kind::to;
        simple_.add_chase(static_cast<int>(rivals_.size()), step);
        const ez::follow leader{[at = step.amount] { return at; }};
        float* value = &values_[step.variable];
        const ez::sequence s = rivals_.emplace_back(spawn());
        if (by_property_) s.chase(programs::property_of(value), leader, ez::half_life{0.25});
        else s.chase(value, leader, ez::half_life{0.25});
    }

    void stop() {
        const std::size_t variable = random_.one_in(3) ? 1 : 0;
        simple_.stop(variable);
        if (by_property_) scheduler.stop(programs::property_of(&values_[variable]));
        else scheduler.stop(&values_[variable]);
    }

    void spawn_timeline() {
        const ez::sequence s = rivals_.emplace_back(spawn());
        for (std::size_t variable = 0; variable < values_.size(); ++variable) {
            node step = any_step();
            step.what = kind::to;
            step.placed = placing::at_time;
            step.at = 0;
            step.length = 40;
            step.variable = variable;
            add(s, 0, step, 0);
        }
    }

    /// All the rounds take nine seconds at most, so from where it is sought it reaches neither of its ends.
    void scrub_timeline(bool seeks) {
        if (seeks) {
            const double time = 10 + random_.below(2000) / 100.0;
            rivals_[0].seek(time);
            simple_.seek(0, in_ticks(time));
        } else {
            rivals_[0].reverse();
            simple_.reverse(0);
        }
    }

    void kill_rival() {
        if (rivals_.empty()) return;
        const int count = static_cast<int>(rivals_.size());
        const int number = count - 1 - random_.below(std::min(count, 4));
        rivals_[static_cast<std::size_t>(number)].kill();
        simple_.kill(number);
    }

    dice random_;
    std::vector<kind> kinds_;
    bool by_property_;
    std::vector<float> values_{3, 4};
    model::shared_values simple_{values_};
    std::vector<ez::sequence> rivals_;
};

void check_rivals(const std::vector<kind>& kinds, bool scrubs = false) {
    check_programs(200, [&](std::uint64_t seed) { return rivalry{seed, kinds}.play(scrubs); });
}

}  // namespace

TEST_CASE("random sequences take values from each other as the model does") {
    using enum kind;
    SECTION("with to and set") { check_rivals({to, to, set}); }
    SECTION("with from and from_to") { check_rivals({to, from, from, from_to}); }
    SECTION("under punches and shakes") { check_rivals({to, set, punch, shake}); }
    SECTION("under by") { check_rivals({to, set, by}); }
    SECTION("with all of them") { check_rivals({to, set, from, from_to, by, punch, shake}); }
}

TEST_CASE("a sequence that is sought or reversed among random others takes its values back as the model does") {
    using enum kind;
    SECTION("from offsets alone") { check_rivals({punch, shake}, true); }
    SECTION("from to, from_to and set") { check_rivals({to, to, from_to, set}, true); }
    SECTION("from those, under offsets") { check_rivals({to, set, punch, shake}, true); }
}
