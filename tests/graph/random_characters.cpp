// Random graphs with every key of characters. EZ_GRAPHS in the environment sets how many.
#include <cstdlib>
#include <support/heap.hpp>

#include "builders.hpp"

namespace random_characters {

using characters::rotation;
using ez::params;

class author {
public:
    /// With `smooth`, every change is a fade and every controller ends where it starts, so that no value need jump.
    author(std::uint64_t seed, bool smooth) : random_{seed}, smooth_(smooth) {}

    ez::graph_document write() {
        source_.variable("v", 0.5)
            .variable("speed", 1)
            .variable("on", false)
            .trigger("t", {.expires = random_.below(3) * 0.15})
            .trigger("u");
        add_states("");
        if (random_.one_in(2)) {
            const auto mode = random_.one_in(2) ? ez::layer_mode::additive : ez::layer_mode::override;
            source_.layer(
                "up", {.mask = {random_.one_in(2) ? "x" : "*"}, .mode = mode, .weight_variable = smooth_ ? "" : "v"});
            add_states("up:");
        }
        return source_;
    }

private:
    double seconds() { return (2 + random_.below(8)) / 10.0; }
    double part() { return random_.below(11) / 10.0; }
    const char* value_name() { return random_.one_in(2) ? "x" : "y"; }
    params list_within(int depth) {
        return random_.one_in(3) ? params::list({controller(depth + 1), controller(depth + 1)})
                                 : list_of(controller(depth + 1));
    }

    params keys() {
        const double length = smooth_ ? 1 : seconds();
        const int first = random_.below(9);
        return params::list({{{"time", 0}, {"value", first}},
                             {{"time", length / 2}, {"value", random_.below(9)}},
                             {{"time", length}, {"value", first}}});
    }

    /// A pose anywhere round the circle, about y or any axis; or in a smooth graph, a whole turn in each second.
    params turning() {
        const double degrees = random_.below(360);
        if (smooth_ && random_.one_in(4)) {
            const bool as_angle = random_.one_in(2);
            return characters::spin(as_angle ? "angle" : "q", 1, degrees, 360, as_angle);
        }
        const double tilt = random_.one_in(3) ? random_.below(628) / 100.0 : 0;
        const double heading = random_.below(628) / 100.0;
        const double sine = std::sin(degrees / characters::radian / 2);
        const params q =
            params::list({sine * std::sin(tilt) * std::cos(heading), sine * std::cos(tilt),
                          sine * std::sin(tilt) * std::sin(heading), std::cos(degrees / characters::radian / 2)});
        return {{"type", "pose"}, {"values", {{"q", q}, {"angle", degrees}}}};
    }

    params clip() {
        std::vector<params> steps;
        for (int i = 1 + random_.below(4); i > 0; --i) {
            const char* verbs[] = {"to", "by", "shake", "punch", "spring"};
            const int choice = random_.below(smooth_ ? 1 : 7);
            if (random_.one_in(3)) steps.push_back({{"event", "clip" + std::to_string(++events_)}});
            else if (choice == 6) steps.push_back({{"keys", value_name()}, {"value", keys()}});
            else if (choice == 5) steps.push_back({{"to", value_name()}, {"value", "$v"}, {"duration", seconds()}});
            else if (choice == 4) steps.push_back({{"spring", value_name()}, {"value", random_.below(9)}});
            else
                steps.push_back({{verbs[choice], value_name()},
                                 {"value", random_.below(9)},
                                 {"duration", seconds()},
                                 {"with", !smooth_ && random_.one_in(4)}});
        }
        return {{"type", "clip"}, {"steps", params::list(steps)}, {"loop", !smooth_ && random_.one_in(2)}};
    }

    params controller(int depth) {
        const auto branch = [&](const char* key, int value) {
            return params{{key, value}, {"controllers", list_within(depth)}};
        };
        if (random_.one_in(4)) return turning();
        switch (random_.below(depth < 2 ? 7 : 4)) {
            case 0: return pose(value_name(), random_.below(9));
            case 1: return {{"type", "keyframes"}, {"values", {{value_name(), keys()}}}};
            case 2:
            case 3: return clip();
            case 4: return {{"type", "random"}, {"choices", params::list({branch("weight", 1), branch("weight", 2)})}};
            case 5:
                return {{"type", "switch"},
                        {"variable", "on"},
                        {"duration", smooth_ || random_.one_in(2) ? 0.3 : 0},
                        {"cases", {{"true", list_within(depth)}, {"false", list_within(depth)}}}};
            default:
                return {{"type", "blend"},
                        {"variables", list_of("v")},
                        {"sync", !smooth_ && random_.one_in(2)},
                        {"damping", smooth_ || random_.one_in(2) ? 0.3 : 0},
                        {"points", params::list({branch("at", 0), branch("at", 1)})}};
        }
    }

    void add_state(const std::string& name) {
        ez::state_options options{.loop = random_.one_in(2), .auto_length = !smooth_ && random_.one_in(3)};
        if (!options.auto_length) options.length = smooth_ ? 1 : seconds();
        if (random_.one_in(3)) options.speed_variable = "speed";
        else if (random_.one_in(4)) options.speed = random_.one_in(2) ? 1.7 : -1.3;
        for (int i = random_.below(3); i > 0; --i) {
            options.events.push_back({random_.below(6) / 10.0, "state" + std::to_string(++events_)});
            if (random_.one_in(2)) options.events.back().min_weight = part();
        }
        source_.state(name, options);
        for (int i = random_.below(3); i > 0; --i) source_.controller(controller(0));
    }

    void add_states(const std::string& prefix) {
        std::vector<std::string> names{prefix + "a", prefix + "b", prefix + "c"};
        if (random_.one_in(2)) names.insert(names.end(), {prefix + "c/d", prefix + "c/e"});
        for (const std::string& name : names) add_state(name);
        const auto any = [&] { return names[static_cast<std::size_t>(random_.below(static_cast<int>(names.size())))]; };
        for (int i = 4 + random_.below(6); i > 0; --i) {
            ez::transition_options options{.duration = smooth_ || !random_.one_in(4) ? seconds() : 0,
                                           .priority = random_.one_in(3) ? random_.below(3) : 0,
                                           .sync = random_.one_in(5),
                                           .strict = random_.one_in(5),
                                           .interruptible = !random_.one_in(4),
                                           .inertial = random_.one_in(4)};
            const std::string from = random_.one_in(5) ? "*" : any();
            if (random_.one_in(2)) options.window = {part(), part()};
            if (options.window[0] > options.window[1] && from != "*") std::swap(options.window[0], options.window[1]);
            if (random_.one_in(5)) options.offset = part();
            if (random_.one_in(4) && options.window[0] <= options.window[1]) options.also_from = {any()};
            if (random_.one_in(4)) options.except = {any()};
            if (random_.one_in(3)) options.ease = "in_out_quad";
            // A cycle of conditions with no fade would take no time, and run once an update.
            const char* conditions[] = {"", "t", "u", "on", "v > 0.6", "true"};
            options.when = conditions[random_.below(options.duration > 0 ? 6 : 3)];
            source_.transition(from, any(), options);
        }
    }

    dice random_;
    bool smooth_;
    int events_ = 0;
    ez::graph_document source_;
};

struct run {
    std::array<float, 2> values{1, 2};
    rotation q;
    ez::degrees angle;
    std::string log;
    ez::animator actor;

    explicit run(const ez::graph& played) : actor(played, {.seed = 5}) {
        actor.bind("x", values.data()).bind("y", &values[1]).bind("q", &q).bind("angle", &angle);
        actor.on_error([](const ez::error& fault) { FAIL_CHECK(fault.message); });
        actor.on_enter([this](std::string_view name) { log.append("+").append(name); });
        actor.on_exit([this](std::string_view name) { log.append("-").append(name); });
        actor.on_event([this](std::string_view name, const params&) { log.append("!").append(name); });
    }

    [[nodiscard]] std::array<float, 7> all() const { return {values[0], values[1], q.x, q.y, q.z, q.w, angle.value}; }

    void command(dice random) {
        const auto& states = actor.graph().document().states;
        const std::string& state = states[static_cast<std::size_t>(random.below(static_cast<int>(states.size())))].name;
        switch (random.below(9)) {
            case 0: actor.set("v", random.below(5) / 4.0); break;
            case 1: actor.set("speed", static_cast<float>(random.below(10) - 3) * 0.3F); break;
            case 2: actor.set("on", !actor.flag("on")); break;
            case 3: actor.fire("t"); break;
            case 4: actor.fire("u"); break;
            case 5: actor.play(state, {.at = random.below(4) / 4.0, .fade = 0.3}); break;
            default: actor.go(state);
        }
    }
};

template <class F>
void for_each_graph(bool smooth, F check, std::vector<std::uint64_t> seeds = {}) {
    const char* wanted = std::getenv("EZ_GRAPHS");
    for (std::uint64_t seed = 0; seed < (wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 80); ++seed)
        seeds.push_back(seed);
    for (const std::uint64_t seed : seeds) {
        CAPTURE(seed);
        dice random{~seed};
        check(ez::make_graph(author{seed, smooth}.write()).value(), random);
    }
}

dice fork(dice& random) { return {static_cast<std::uint64_t>(random.below(1 << 30))}; }

TEST_CASE("the entries, events and values of random characters do not depend on the frame rate") {
    std::size_t events = 0;
    for_each_graph(false, [&](const ez::graph& played, dice& random) {
        run whole{played};
        run split{played};
        for (int round = 0; round < 25; ++round) {
            const dice order = fork(random);
            whole.command(order);
            split.command(order);
            const int milliseconds = random.below(900);
            whole.actor.update(milliseconds / 1000.0);
            for (int left = milliseconds, next = 0; left >= 0; left -= std::max(next, 1 - left))
                split.actor.update((next = std::min(left, 1 + random.below(90))) / 1000.0);
            CAPTURE(round);
            REQUIRE(whole.log == split.log);
            for (std::size_t i = 0; i < 2; ++i) REQUIRE(whole.values[i] == about(split.values[i], 1e-3));
        }
        events += static_cast<std::size_t>(std::ranges::count(whole.log, '!'));
    });
    CHECK(events > 1000);
}

TEST_CASE("a restored snapshot of a random character continues bit for bit") {
    for_each_graph(false, [](const ez::graph& played, dice& random) {
        run first{played};
        run second{played};
        for (int round = 0; round < 60; ++round) {
            if (round % 6 == 0) {
                second.command(fork(random));
                second.actor.update(0.37);
                REQUIRE(second.actor.restore(first.actor.snapshot()));
                first.log = second.log = "";
            }
            const dice order = fork(random);
            const float dt = random.between(0, 0.4F);
            for (run* one : {&first, &second}) one->command(order), one->actor.update(dt);
            CAPTURE(round);
            REQUIRE(first.log == second.log);
            REQUIRE(first.all() == second.all());
        }
    });
}

TEST_CASE("a reload of the same graph changes nothing in a random character that is not fading") {
    std::size_t reloads = 0;
    for_each_graph(false, [&](const ez::graph& played, dice& random) {
        run kept{played};
        run reloaded{played};
        for (int round = 0; round < 40; ++round) {
            const dice order = fork(random);
            const float dt = random.between(0, 0.6F);
            for (run* one : {&kept, &reloaded}) one->command(order), one->actor.update(dt);
            CAPTURE(round);
            REQUIRE(kept.log == reloaded.log);
            REQUIRE(kept.values == reloaded.values);
            const ez::detail::animator_core& core = detail_core(kept.actor);
            if (core.base.fade_length + core.layer(core.layer_count() - 1).fade_length > 0) continue;
            reloaded.actor.reload(played);
            ++reloads;
        }
    });
    CHECK(reloads > 1000);
}

TEST_CASE("no value of a random character jumps during a fade") {
    const auto check = [](const ez::graph& played, dice& random) {
        run one{played};
        one.actor.update(0);
        for (int frame = 0; frame < 600; ++frame) {
            if (random.one_in(25)) one.command(fork(random));
            const std::array<float, 2> before = one.values;
            const rotation faced = one.q;
            const float angle = one.angle.value;
            one.actor.update(0.002);
            CAPTURE(frame);
            // The quickest clip goes 8 in 0.2 s, at up to 3.3 times its speed, in each of two layers.
            for (std::size_t i = 0; i < 2; ++i) REQUIRE(one.values[i] == about(before[i], 0.6));
            // The quickest fade goes up to a whole turn in 0.2 s, at twice its mean speed, in each of two layers.
            REQUIRE(characters::degrees_between(faced, one.q) < 15);
            REQUIRE(std::remainder(one.angle.value - angle, 360) == about(0, 15));
        }
    };
    // These have pairs that cross, two copies of a state from one instant, and angles just half a circle apart.
    for_each_graph(true, check, {8894, 17887, 28646});
}

TEST_CASE("the memory of a random character stays bounded") {
    for_each_graph(false, [](const ez::graph& played, dice& random) {
        run one{played};
        const ez::animator_snapshot start = one.actor.snapshot();
        const dice orders = fork(random);
        const auto wander = [&] {
            dice own = orders;
            one.actor.restore(start);
            one.log.clear();
            for (int frame = 0; frame < 150; ++frame) one.command(fork(own)), one.actor.update(0.05);
        };
        for (int round = 0; round < 3; ++round) wander();
        CHECK(heap_calls_in(wander) == 0);
    });
}

}  // namespace random_characters
