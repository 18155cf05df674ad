// Random programs, compared with the model, with themselves among bystanders, when sought and when restored.
#include <span>

#include "model.hpp"
#include "seeds.hpp"

namespace {

using namespace programs;

double any_frame(dice& random, style contents) {
    if (contents.uneven) return random.one_in(3) ? random.below(12) * 0.11 : uneven_frame(random);
    return random.one_in(4) ? random.below(12) / 8.0 : random.below(20) / 64.0;
}

float as_reported(double ticks) { return static_cast<float>(ticks / ticks_per_second); }

/// Gives both the same actions and updates, until `compare` finds a difference.
template <class Other>
std::string play_both(scripted_game& real, Other& other, std::string (*compare)(const scripted_game&, const Other&)) {
    dice random{~real.seed};
    for (int round = 0; round < 30; ++round) {
        if (round < 2 || random.one_in(3)) {
            const action a = round < 2 ? action{verb::spawn} : any_action(random);
            real.perform(a);
            other.perform(a);
        } else {
            const double dt = any_frame(random, real.allowed);
            real.update(dt);
            other.update(dt);
        }
        if (const std::string fault = compare(real, other); !fault.empty())
            return fault + " in round " + std::to_string(round);
    }
    return {};
}

std::string compare_with_model(const scripted_game& real, const model::scheduler& simple) {
    if (real.log != simple.log) return "the events differ";
    for (std::size_t i = 0; i < real.all.size(); ++i) {
        const model::sequence& s = simple.all[i];
        std::string fault = difference(real.values_of(i), s.values.shown, 1e-3);
        if (s.alive && real.all[i].time() != as_reported(s.time)) fault = "time() differs";
        if (s.alive && real.all[i].duration() != as_reported(s.line.length)) fault = "duration() differs";
        if (real.all[i].alive() != s.alive) fault = "alive() differs";
        if (!fault.empty()) return "sequence " + std::to_string(i) + ": " + fault;
    }
    const std::string fault = difference(real.seen_by_calls, simple.seen_by_calls, 1e-3);
    return fault.empty() ? fault : "as a call saw it, " + fault;
}

template <bool Exactly>
std::string compare_games(const scripted_game& real, const scripted_game& plain) {
    if (real.log != plain.log) return "the events differ";
    if (real.lambda_calls != plain.lambda_calls) return "the calls of lambdas differ";
    for (std::size_t i = 0; i < real.all.size(); ++i) {
        const std::string fault = difference(real.values_of(i), plain.values_of(i), Exactly ? 0 : 1e-3);
        if (!fault.empty()) return "sequence " + std::to_string(i) + ": " + fault;
    }
    return {};
}

/// Odd seeds have all their sequences write the same variables.
void check_bystanders(const bystanders& present) {
    check_programs(40, [&](std::uint64_t seed) {
        const style contents{true, seed % 2 == 1, present.written == place::shortcut, seed % 4 > 1, seed % 3 == 1};
        scripted_game real{seed, contents, present};
        scripted_game plain{seed, contents};
        return play_both(real, plain,
                         present.written == place::double_pointer ? compare_games<false> : compare_games<true>);
    });
}

/// One kept sequence, whose calls do nothing and whose waits end at once.
struct lone_sequence : scripted_game {
    lone_sequence(std::uint64_t first, place written, bool flings = false)
        : scripted_game(first, {.any_overlap = true, .uneven = first % 4 > 1, .flings = flings}, {written}) {
        actions_left = 0;
        waits_hold = false;
        perform({verb::spawn});
    }
};

/// Stops lie this far apart, from `off_the_grid` on.
constexpr double stop_gap = 3.0 / 64;

std::vector<std::vector<double>> values_at_each_stop(std::uint64_t seed, bool flings) {
    lone_sequence played{seed, place::float_pointer, flings};
    std::vector<std::vector<double>> stops;
    for (played.update(off_the_grid); played.all[0].playing(); played.update(stop_gap))
        stops.push_back(played.values_of(0));
    return stops;
}

/// Goes from stop to stop at random, by seeking or by playing in either direction.
std::string wander(std::uint64_t seed, bool flings) {
    const auto stops = values_at_each_stop(seed, flings);
    lone_sequence real{seed, seed % 2 == 0 ? place::float_pointer : place::property, flings};
    dice random{~seed};
    double time = 0;
    bool reversed = false;
    for (int round = 0; round < 12 && !stops.empty(); ++round) {
        const int stop = random.below(static_cast<int>(stops.size()));
        const double target = stop * stop_gap + off_the_grid;
        const bool seeks = random.one_in(2);
        if (seeks) {
            real.perform({verb::seek, 0, target});
        } else {
            if (std::exchange(reversed, target < time) != (target < time)) real.perform({verb::reverse});
            const double first_part = random.below(static_cast<int>(std::abs(target - time) / stop_gap) + 1) * stop_gap;
            real.update(first_part);
            real.update(std::abs(target - time) - first_part);
        }
        const std::string fault = difference(real.values_of(0), stops[static_cast<std::size_t>(stop)], 1e-3);
        if (!fault.empty())
            return fault + (seeks ? " after seeking from " : " after playing from ") + std::to_string(time) + " to " +
                   std::to_string(target);
        time = target;
    }
    return {};
}

/// Plays some rounds, and gives all that a user could have seen.
std::vector<double> play_rounds(scripted_game& real, dice random, int rounds) {
    std::vector<double> seen;
    for (int round = 0; round < rounds; ++round) {
        if (real.all.size() < 2) real.perform({verb::spawn});
        else if (random.one_in(3)) real.perform(any_action(random));
        else real.update(any_frame(random, real.allowed));
        for (std::size_t i = 0; i < real.all.size(); ++i) {
            std::ranges::copy(real.values_of(i), std::back_inserter(seen));
            seen.insert(seen.end(), {real.all[i].time(), real.all[i].duration(), real.all[i].alive() ? 1.0 : 0.0});
        }
    }
    seen.insert(seen.end(), real.log.begin(), real.log.end());
    seen.insert(seen.end(), real.seen_by_calls.begin(), real.seen_by_calls.end());
    for (const auto& [id, progress] : real.lambda_calls) seen.insert(seen.end(), {1.0 * id, progress});
    return seen;
}

/// One game plays straight on. The other takes a snapshot before each stretch, and strays and comes back twice.
std::string roll_back(std::uint64_t seed) {
    dice random{~seed};
    const auto coin = [&] { return random.one_in(2); };
    const style contents{true, coin(), false, coin(), coin()};
    const bystanders present{
        static_cast<place>(random.below(3)), coin(), coin(), coin(), coin(), coin(), coin(), coin(), coin(), coin()};
    scripted_game straight{seed, contents, present};
    scripted_game straying{seed, contents, present};
    std::array<scripted_game::saved_game, 2> saves;
    for (std::size_t stretch = 0; stretch < 4; ++stretch) {
        straying.save(saves[stretch % 2]);
        for (int detour = 0; detour < 2; ++detour) {
            play_rounds(straying, dice{~random.state}, random.below(12));
            straying.restore(saves[stretch % 2]);
        }
        const int rounds = 1 + random.below(10);
        const std::vector<double> expected = play_rounds(straight, random, rounds);
        const std::vector<double> found = play_rounds(straying, random, rounds);
        if (!std::ranges::equal(std::as_bytes(std::span{found}), std::as_bytes(std::span{expected})))
            return "stretch " + std::to_string(stretch) + " differs: " + difference(found, expected, 0);
    }
    return {};
}

/// Adds the number of its calls to `events`.
std::string play_against_model(std::uint64_t seed, std::size_t& events) {
    const bool hooks = seed % 4 > 1;
    const place written = seed % 2 == 0 ? place::float_pointer : place::property;
    const style contents{.uneven = seed % 8 > 3, .flings = seed % 3 == 1};
    scripted_game real{seed, contents, {.written = written, .on_update = hooks, .on_loop = hooks, .on_end = hooks}};
    model::scheduler simple{seed, contents};
    std::string fault = play_both(real, simple, compare_with_model);
    events += real.log.size();
    return fault;
}

}  // namespace

TEST_CASE("random programs do what the model does") {
    std::size_t events = 0;
    std::size_t count = 0;
    check_programs(1000, [&](std::uint64_t seed) {
        ++count;
        return play_against_model(seed, events);
    });
    if (count > 100) CHECK(events > 5 * count);
}

TEST_CASE("a rare program with a yoyo by and a set in a restart loop does what the model does") {
    std::size_t events = 0;
    const std::string fault = play_against_model(12063, events);
    INFO(fault);
    CHECK(fault.empty());
}

TEST_CASE("the kind of place changes no value and no call of a random program") {
    SECTION("a double") { check_bystanders({.written = place::double_pointer}); }
    SECTION("a property") { check_bystanders({.written = place::property}); }
    SECTION("a shortcut") { check_bystanders({.written = place::shortcut}); }
}

TEST_CASE("bystanders change no value and no call of a random program") {
    SECTION("an id") { check_bystanders({.id = true}); }
    SECTION("a scope") { check_bystanders({.scope = true}); }
    SECTION("a true binding") { check_bystanders({.binding = true}); }
    SECTION("an empty on_update") { check_bystanders({.on_update = true}); }
    SECTION("an empty on_loop") { check_bystanders({.on_loop = true}); }
    SECTION("an empty on_complete, on_kill and on_interrupted") { check_bystanders({.on_end = true}); }
    SECTION("sequences on other values") { check_bystanders({.crowd = true}); }
    SECTION("a time group, and a key that replaces nothing") { check_bystanders({.group = true}); }
    SECTION("reduced motion, for sequences that are essential") { check_bystanders({.essential = true}); }
    SECTION("all at once") { check_bystanders({place::property, true, true, true, true, true, true, true, true}); }
}

TEST_CASE("playing, seeking either way and reversing a random program to a time give the same values") {
    check_programs(600, [](std::uint64_t seed) { return wander(seed, seed % 3 == 1); });
}

TEST_CASE("playing, seeking and reversing give the same values in rare programs, most with springs in loops") {
    const std::uint64_t seed = GENERATE(as<std::uint64_t>{}, 2044, 4615, 20391, 24414, 24512, 25087, 32115, 33398,
                                        38137, 47454, 48480, 51621, 51985, 56183, 57743);
    CAPTURE(seed);
    const std::string fault = wander(seed, false);
    INFO(fault);
    CHECK(fault.empty());
}

TEST_CASE("a random program that strays and is restored goes on bit for bit as one that never strayed") {
    check_programs(400, roll_back);
}

TEST_CASE("a seek backwards calls each lambda of a random program once at most") {
    check_programs(300, [](std::uint64_t seed) -> std::string {
        lone_sequence real{seed, place::float_pointer};
        dice random{~seed};
        real.update(random.below(400) / 64.0);
        const int reached = static_cast<int>(real.all[0].time() * 64);
        if (reached == 0) return {};
        real.lambda_calls.clear();
        real.perform({verb::seek, 0, random.below(reached) / 64.0 + off_the_grid});
        std::map<int, int> calls;
        for (const auto& call : real.lambda_calls) {
            if (++calls[call.first] > 1) return "lambda " + std::to_string(call.first) + " is called again";
        }
        return {};
    });
}
