// Inertial transitions. From a gap of x and a gap in velocity of v, a share u of the way through T seconds, what is
// left is the cubic Hermite curve (1 - u)^2 (x (1 + 2u) + v T u).
#include <support/heap.hpp>

#include "builders.hpp"

namespace characters {

double gap_left(double x, double v, double seconds, double length) {
    const double u = std::min(seconds / length, 1.0);
    return (1 - u) * (1 - u) * (x * (1 + 2 * u) + v * seconds);
}

/// Writes `x` from its state's time, and counts its updates.
struct slider final : ez::controller {
    double from, speed;
    int* updates;

    slider(const params& settings, int* count)
        : from(settings.number("from")), speed(settings.number("speed")), updates(count) {}
    void update(ez::context& state, float /*dt*/, float /*weight*/) override {
        state.write("x", static_cast<float>(from + speed * double{state.time()}));
        ++*updates;
    }
};

GRAPH_TEST("an inertial transition plays only its target, and the gap dies away the same at any frame rate") {
    const int updates = GENERATE(1, 7, 600);
    const int kind = GENERATE(0, 1, 2);
    const auto line = [&](double from, double speed) {
        if (kind == 2) return params{{"type", "slider"}, {"from", from}, {"speed", speed}};
        if (kind == 0) return ramp("x", 4, from, from + 4 * speed);
        return clip_of({{{"event", "begun"}},
                        {{"set", "x"}, {"value", from}},
                        step("by", "x", speed / 4, 0.25),
                        {{"event", "on"}},
                        step("by", "x", speed, 1)});
    };
    int count = 0;
    // The source ends as it is left, so only its past has the velocity.
    play(doc{}
             .state("a", {.length = 1})
             .controller(line(1, 3))
             .state("b")
             .controller(line(10, -2))
             .transition("a", "b", {.duration = 0.5, .window = {1, 1}, .automatic = true, .inertial = true}),
         ez::controllers{}.add("slider", [&](const params& p) { return std::make_unique<slider>(p, &count); }));
    const double after = GENERATE(0.0, 0.01, 0.3, 0.6);
    for (int i = 0; i < updates; ++i) actor.update((1 + after) / updates);
    CHECK(x == about(10 - 2 * after + gap_left(4 - 10, 3 + 2, after, 0.5), 2e-3));
    CHECK(actor.weight("b") == 1);
    CHECK(log == "+a-a+b");
    actor.update(0.01);
    const int before = count;
    actor.update(0.01);
    CHECK(count - before == (kind == 2 ? 1 : 0));
}

GRAPH_TEST("interrupted inertial transitions keep value and velocity, in a layer too, and allocate nothing") {
    const std::string prefix = GENERATE("", "up:");
    doc source =
        doc{}
            .state("base")
            .layer("up", {.mode = GENERATE(ez::layer_mode::override, ez::layer_mode::additive), .weight = 0.75})
            .state("up:none");
    const double tilt = std::sqrt(0.5);
    source.state(prefix + "a", {.length = 1, .loop = true})
        .controller(spin("q", 1, 0, 360))
        .controller(ramp("x", 1, 0, 1));
    source.state(prefix + "b")
        .controller(ramp("q", 9, params::list({tilt, 0, 0, tilt}), yaw(170)))
        .controller(ramp("x", 9, 5, -22));
    source.state(prefix + "c");
    for (const char* name : {"a", "b", "c"}) source.transition("*", prefix + name, {.duration = 0.5, .inertial = true});
    play(source);
    rotation q;
    actor.bind("q", &q).update(0);
    actor.reserve(2);
    log.reserve(1000);
    const auto look = [&] {
        actor.update(0.001);
        const float sign = q.w < 0 ? -1 : 1;
        return std::array{x, sign * q.x, sign * q.y, sign * q.z};
    };
    for (const char* name : {"a", "b", "a", "c", "b", "c"}) {
        CAPTURE(name);
        actor.update(0.2);
        const auto first = look();
        const auto second = look();
        const std::string goal = prefix + name;
        actor.go(goal);
        std::array<float, 4> third{};
        CHECK(heap_calls_in([&] { third = look(); }) == 0);
        // Only the acceleration may jump. For x that is up to 6 * 8 / 0.5^2 a second squared.
        for (std::size_t i = 0; i < 4; ++i) CHECK(third[i] - second[i] == about(second[i] - first[i], 2.5e-4));
    }
    actor.update(0.5);
    CHECK(x == 0);
    x = 7;
    actor.update(0.1);
    CHECK(x == 7);
}

GRAPH_TEST("a jump just before an inertial transition is no velocity, and a fade that follows goes on from its value") {
    // At the end of the lap it goes on from 4. Once the next lap has been shown, it goes on from 0.
    const bool is_shown = GENERATE(false, true);
    play(doc{}
             .state("a", {.length = 1, .loop = true})
             .controller(ramp("x", 1, 0, 4))
             .state("b")
             .controller(pose("x", 0))
             .state("c")
             .controller(pose("x", 9))
             .controller(pose("y", 1))
             .transition("a", "b", {.duration = 1, .window = {1, 1}, .automatic = !is_shown, .inertial = true})
             .transition("b", "c", {.duration = 1}));
    y = 5;
    actor.update(1);
    actor.go("b");
    actor.update(0.5);
    const double half_way = gap_left(is_shown ? 0 : 4, 4, 0.5, 1);
    CHECK(x == about(half_way, 1e-3));
    CHECK(y == 5);
    actor.go("c");
    actor.update(0.5);
    CHECK(x == about((half_way + 9) / 2, 1e-3));
}

GRAPH_TEST("an inertial transition goes on from what was shown, though its variable also drives the source") {
    play(doc{}
             .variable("v", 1)
             .state("run", {.speed_variable = "v"})
             .controller(blend_of(pose("x", 0), ramp("x", 8, 0, 32), false))
             .state("stop")
             .controller(pose("x", 1))
             .transition("run", "stop", {.duration = 1, .when = "v < 0.1", .inertial = true}));
    actor.update(2);
    actor.set("v", 0);
    actor.update(0.25);
    CHECK(x == about(1 + gap_left(8 - 1, 4, 0.25, 1), 1e-3));
}

GRAPH_TEST("the root's velocity dies away in an inertial transition") {
    const int updates = GENERATE(1, 100);
    const bool is_own = GENERATE(false, true);
    doc source = doc{}
                     .state("walk")
                     .controller(is_own ? params{{"type", "slider"}, {"speed", 2}} : ramp("x", 8, 0, 16))
                     .state("idle")
                     .transition("walk", "idle", {.duration = 0.5, .inertial = true});
    source.root_motion = "x";
    int count = 0;
    play(source, ez::controllers{}.add("slider", [&](const params& p) { return std::make_unique<slider>(p, &count); }));
    for (int i = 0; i < 3; ++i) actor.update(0.1);
    actor.go("idle");
    float travelled = 0;
    for (int i = 0; i < updates; ++i) actor.update(1.0 / updates), travelled += actor.moved<float>();
    CHECK(travelled == about(2 * 0.5 / 2, 1e-3));
}

GRAPH_TEST("check finds an inertial transition with no time or with an easing") {
    play(doc{}
             .state("a")
             .state("b")
             .transition("a", "b", {.inertial = true})
             .transition("b", "a", {.duration = 1, .ease = "in_quad", .inertial = true}));
    CHECK(ez::check(actor.graph()).size() == 2);
}

}  // namespace characters
