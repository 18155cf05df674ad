// Asking how fast a value moves, starting a spring at a velocity, and chasing.
#include "places.hpp"

namespace {

using places::in_each_place;

/// Critically damped, at 10 radians a second: the distance is (x + (v + 10 x) t) exp(-10 t).
constexpr ez::spring_params critical{.stiffness = 100, .damping = 20};

/// Undamped, with a period of a second.
constexpr ez::spring_params clamped_swing{.stiffness = 39.4784176F, .damping = 0, .clamp = true};

}  // namespace

TEST_CASE("velocity_of gives the slope of the owner, and zero with none") {
    in_each_place([](auto& g) {
        CHECK(g.scheduler.velocity_of(g.where()) == 0);
        g.spawn().to(g.where(), 100, 2, ez::ease::in_quad).delay(5);
        g.update(0.5F);
        CHECK(g.scheduler.velocity_of(g.where()) == about(25, 0.01));
        g.update(2);
        CHECK(g.scheduler.velocity_of(g.where()) == 0);
    });
}

GAME_TEST("velocity_of counts speeds, the direction and pauses") {
    ez::time_group group{scheduler};
    const auto s = spawn().group(group).to(&x, 100, 10).speed(2);
    update(1);
    CHECK(scheduler.velocity_of(&x) == about(20));
    group.speed(0.5F);
    scheduler.speed(0.5F);
    CHECK(scheduler.velocity_of(&std::as_const(x)) == about(5));
    s.unscaled().reverse();
    CHECK(scheduler.velocity_of(&x) == about(-10));
    SECTION("paused") { s.pause(); }
    SECTION("in a paused group") { group.pause(); }
    SECTION("in a hit-stop") { group.freeze(1); }
    CHECK(scheduler.velocity_of(&x) == 0);
}

GAME_TEST("velocity_of asks the owner of each component, and no offset") {
    vec3 at{1e5F, 0, 0};
    int count = 0;
    places::quat turned;
    spawn().to(&at, {1e5F + 3, 6, 0}, 1).with().shake(&at, 5, 1).with().to(&count, 7, 1);
    spawn().to(&at.y, -4, 1).with().to(&turned, places::turn(90, places::z_axis), 1);
    update(0.5F);
    CHECK(scheduler.velocity_of(&at).x == about(3));
    CHECK(scheduler.velocity_of(&at).y == about(-4));
    CHECK(scheduler.velocity_of(&at.x) == about(3));
    CHECK(scheduler.velocity_of(&count) == 7);
    CHECK(scheduler.velocity_of(&turned).z == about(std::numbers::pi / 2, 1e-3));
}

TEST_CASE("a spring starts with the velocity that it is given, and not with that of the tween before it") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), -100, 1);
        g.update(0);
        g.spawn().spring(g.where(), 0, critical, ez::velocity{50});
        g.update(0.2F);
        CHECK(g.value() == about(50 * 0.2 * std::exp(-2.0)));
        g.update(5);
        CHECK(g.value() == 0);
    });
}

GAME_TEST("a velocity is a vector or its numbers, and a bad one is reported") {
    vec2 a{0, 0};
    vec2 b{0, 0};
    spawn()
        .spring(&a, {0, 0}, critical, ez::velocity{vec2{10, -20}})
        .with()
        .spring(&b, {0, 0}, critical, ez::velocity{10, -20});
    spawn().spring(&y, 0, ez::velocity{1});
    spawn().spring(&x, 1, critical, ez::velocity{not_a_number});
    CHECK(reported(ez::errc::bad_value, "spring(): the velocity is NaN"));
    update(0.1F);
    CHECK(a == b);
    CHECK(y > 0);
    CHECK(a.y == about(-2 * std::exp(-1.0)));
    CHECK(x == about(1 - 2 * std::exp(-1.0)));
}

TEST_CASE("a clamped spring stops when it first comes to its end") {
    in_each_place([](auto& g) {
        const auto s = g.spawn().keep().spring(g.where(), 8, clamped_swing);
        g.update(1 / 6.0F);
        CHECK(g.value() == about(4));
        CHECK(s.duration() == about(0.25));
        g.update(0.1F);
        CHECK(g.value() == 8);
    });
}

GAME_TEST("each component of a clamped spring stops by itself") {
    vec2 at{-1, -1};
    // The first is -cos + sin, which is zero after an eighth of a period.
    spawn().spring(&at, {0, 0}, clamped_swing, ez::velocity{2 * std::numbers::pi, 0});
    update(1 / 6.0F);
    CHECK(at.x == 0);
    CHECK(at.y == about(-0.5));
}

TEST_CASE("a clamped spring value never passes its target, even if it creeps") {
    ez::spring value{0.0F, {.stiffness = 100, .damping = GENERATE(2.0F, 20.0F, 40.0F), .clamp = true}};
    value.target(1).velocity(100);
    for (int frame = 0; frame < 20; ++frame) CHECK(value.step(0.005F) <= 1);
    CHECK(value.settled());
}

TEST_CASE("a spring value is given a velocity, or has one added") {
    ez::spring value{0.0F, critical};
    value.velocity(10).velocity(30).impulse(20).impulse(not_a_number);
    CHECK(value.velocity() == 50);
    CHECK(value.step(0.2F) == about(50 * 0.2 * std::exp(-2.0)));
    CHECK(value.step(5) == 0);
}

TEST_CASE("a chase goes on after it has started at rest on its leader") {
    const float rate = GENERATE(10.0F, 60.0F);
    in_each_place([rate](auto& g) {
        const auto s =
            g.spawn().chase(g.where(), ez::follow([&g] { return ez::value_at<decltype(g.where())>{g.y}; }), critical);
        g.update(5);
        g.y = 10;
        g.frames(static_cast<int>(rate / 5), rate);
        CHECK(g.value() == about(10 - 30 * std::exp(-2.0)));
        g.update(5);
        CHECK(g.value() == 10);
        CHECK(s.duration() == infinity);
    });
}

GAME_TEST("a chase by half-life halves its distance, and turns round at once") {
    y = 16;
    spawn().chase(&x, ez::follow(&y), ez::half_life{0.25F});
    frames(30);
    CHECK(x == about(12));
    y = 4;
    update(0.25F);
    CHECK(x == about(8));
    CHECK(scheduler.velocity_of(&x) == about(-4 * std::numbers::ln2 / 0.25, 1e-4));
}

GAME_TEST("a chase writes nothing while all is still") {
    int writes = 0;
    y = 5;
    spawn().chase(ez::property([&] { return x; }, [&](float to) { x = to, ++writes; }), ez::follow(&y));
    frames(200);
    CHECK(x == 5);
    writes = 0;
    frames(50);
    CHECK(writes == 0);
    CHECK(scheduler.size() == 1);
    y = 6;
    frames(1);
    CHECK(x > 5);
}

GAME_TEST("a shake shows on a chase that sleeps, and comes off") {
    y = 5;
    spawn().chase(&x, ez::follow(&y));
    update(5);
    spawn().punch(&x, 2, 1, {.swings = 0.5F});
    frames(20);
    CHECK(x > 6);
    update(1);
    CHECK(x == 5);
}

GAME_TEST("a chase ends when it loses its value, and its sequence goes on") {
    for (int i = 0; i < 10; ++i) {
        spawn().chase(&x, ez::follow(&y)).call(say("."));
        frames(2);
    }
    CHECK(scheduler.size() == 1);
    SECTION("to a tween") { spawn().set(&x, 3); }
    SECTION("to stop") { scheduler.stop(&x); }
    frames(2);
    CHECK(log == "..........");
    CHECK(scheduler.size() == 0);
}

GAME_TEST("a leader that is NaN or infinite is reported once, and the step heads for its last end meanwhile") {
    y = 16;
    spawn().chase(&x, ez::follow(&y), ez::half_life{1});
    update(1);
    y = GENERATE(not_a_number, infinity);
    frames(2, 2);
    CHECK(reported(ez::errc::bad_value, "follow(): what it follows is NaN"));
    CHECK(x == about(12));
    y = 4;
    update(1);
    CHECK(x == about(8));
}

GAME_TEST("a tween whose leader is NaN from the start stays where it is") {
    x = 3;
    y = not_a_number;
    spawn().to(&x, ez::follow(&y), 1);
    update(0.5F);
    CHECK(x == 3);
    CHECK(reported(ez::errc::bad_value, "follow()"));
}

GAME_TEST("a chase can be sought, reversed and completed") {
    y = 16;
    const auto s = spawn().keep().chase(&x, ez::follow(&y), ez::half_life{1});
    update(100);
    s.seek(2);
    CHECK(x == about(12));
    s.backwards();
    update(1);
    CHECK(x == about(8));
    s.forwards().complete();
    CHECK(x == 16);
    s.restart();
    CHECK(x == 0);
    update(3);
    CHECK(x == about(14));
}

GAME_TEST("a half-life that is not positive is reported, and the chase follows at once") {
    y = 3;
    spawn().chase(&x, ez::follow(&y), ez::half_life{GENERATE(0.0F, -1.0F, not_a_number)});
    CHECK(reported(ez::errc::bad_duration, "chase(): the half-life"));
    frames(1);
    CHECK(x == 3);
}
