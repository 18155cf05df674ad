// `fling`, against its closed form: x0 + v * (1 - exp(-friction * t)) / friction, and then a spring.
#include "places.hpp"

namespace {

using places::in_each_place;

double coasted(double velocity, double seconds, double friction = 4.2) {
    return velocity * (1 - std::exp(-friction * seconds)) / friction;
}

/// Critically damped, at 10 radians a second.
constexpr ez::spring_params soft_bounce{.stiffness = 100, .damping = 20};

/// A fling from 0 at 1000 with a friction of 4 meets 100 after ln(1 / 0.6) / 4 seconds, at a speed of 600.
double bounced(double seconds) {
    const double since = seconds - std::log(1 / 0.6) / 4;
    return since < 0 ? coasted(1000, seconds, 4) : 100 + 600 * since * std::exp(-10 * since);
}

}  // namespace

TEST_CASE("a fling coasts by its closed form, and ends on its rest") {
    in_each_place([](auto& g) {
        g.set(10);
        const auto s = g.spawn().fling(g.where(), 840);
        for (int frame = 1; frame <= 100; ++frame) {
            g.frames(1);
            CHECK(g.value() - 10 == Approx(coasted(840, frame / 60.0)).epsilon(0.002));
        }
        g.frames(20);
        CHECK(g.value() == about(210, 2e-5));
        CHECK_FALSE(s.alive());
    });
}

GAME_TEST("a fling never goes back, and comes to a stop with no jolt") {
    spawn().fling(&x, 20000);
    float step = 0;
    for (float last = 0; scheduler.size() > 0; last = x) {
        frames(1);
        step = x - last;
        CHECK(step >= 0);
    }
    CHECK(step < 0.01F);
}

TEST_CASE("a fling bounces from the instant that it crosses its bound, at any frame rate") {
    const float rate = GENERATE(4.0F, 20.0F, 60.0F, 144.0F);
    in_each_place([rate](auto& g) {
        g.spawn().fling(g.where(), 1000, {.friction = 4, .max = 100, .bounce = soft_bounce});
        for (int quarter = 1; quarter <= 4; ++quarter) {
            g.frames(static_cast<int>(rate / 4), rate);
            CHECK(g.value() == about(bounced(quarter / 4.0), 1e-4));
        }
        g.update(5);
        CHECK(g.value() == 100);
    });
}

GAME_TEST("a fling that snaps keeps its first velocity, and rests on the nearest multiple") {
    const auto [first, rest] = GENERATE(std::pair{588.0F, 100.0F}, std::pair{700.0F, 200.0F},
                                        std::pair{-300.0F, -100.0F}, std::pair{100.0F, 0.0F});
    spawn().fling(&x, first, {.snap = 100});
    update(0);
    CHECK(scheduler.velocity_of(&x) == about(first, 1e-3));
    update(1e-4F);
    CHECK(x == about(first * 1e-4, 1e-4));
    update(5);
    CHECK(x == rest);
}

GAME_TEST("a fling to a nearer stop does not go past it") {
    spawn().fling(&x, 588, {.snap = 100});
    for (int frame = 0; frame < 150; ++frame) {
        frames(1);
        CHECK(x <= 100);
    }
}

GAME_TEST("a fling with no velocity goes to the nearest stop, or takes no time") {
    x = 70;
    spawn().fling(&x, 0, {.snap = 100});
    spawn().fling(&y, 0).call(say("done"));
    update(0);
    CHECK(log == "done");
    update(5);
    CHECK(x == 100);
}

GAME_TEST("a fling that starts past its bound springs back, unless it is thrown back in") {
    x = y = -30;
    spawn().fling(&x, 0, {.min = 0, .bounce = soft_bounce});
    spawn().fling(&y, 420, {.min = 0});
    update(0.1F);
    CHECK(x == about(-30 * 2 * std::exp(-1.0), 1e-4));
    update(5);
    CHECK(x == 0);
    CHECK(y == about(70, 1e-4));
}

GAME_TEST("each component of a fling has its own bounds") {
    vec2 at{0, 0};
    spawn().fling(&at, {1000, 1000}, {.friction = 4, .min = 0, .max = {100, 500}, .bounce = soft_bounce});
    update(0.25F);
    CHECK(at.x == about(bounced(0.25), 1e-4));
    CHECK(at.y == Approx(coasted(1000, 0.25, 4)).epsilon(0.002));
    update(5);
    CHECK(at == vec2{100, 250});
}

GAME_TEST("a fling moves integers, and turns a quaternion") {
    int row = 0;
    places::quat globe;
    spawn().fling(&row, 400, {.friction = 4, .snap = 30});
    spawn().fling(&globe, vec3{0, 2 * std::numbers::pi_v<float>, 0}, {.friction = 4});
    update(5);
    CHECK(row == 90);
    CHECK(places::degrees_between(globe, places::turn(90, places::y_axis)) < 1e-3);
}

GAME_TEST("a fling can be sought and reversed through its bounce") {
    const auto s = spawn().keep().fling(&x, 1000, {.friction = 4, .max = 100, .bounce = soft_bounce});
    s.seek(0.5F);
    CHECK(x == about(bounced(0.5), 1e-4));
    s.backwards();
    update(0.45F);
    CHECK(x == about(bounced(0.05), 1e-4));
    update(1);
    CHECK(x == 0);
}

GAME_TEST("a spring takes over the velocity of a fling, which then ends") {
    const auto flung = spawn().fling(&x, 1000, {.friction = 4, .max = 100});
    update(0.1F);
    spawn().spring(&x, 0);
    update(0);
    CHECK(scheduler.velocity_of(&x) == about(1000 * std::exp(-0.4), 1e-3));
    update(0.01F);
    CHECK_FALSE(flung.alive());
}

GAME_TEST("a bad argument of a fling is reported, and the rest runs") {
    float rest = 100;
    std::string_view cause;
    const auto s = spawn();
    SECTION("no friction") { s.fling(&x, 420, {.friction = 0}), cause = "fling(): the friction is zero"; }
    SECTION("NaN as the friction") { s.fling(&x, 420, {.friction = not_a_number}), cause = "Pass one above 0"; }
    SECTION("bounds the wrong way round") { s.fling(&x, 420, {.min = 5, .max = 1}), cause = "min is above max"; }
    SECTION("NaN as a bound") { s.fling(&x, 420, {.max = not_a_number}), cause = "is NaN"; }
    SECTION("too many bounds") { s.fling(&x, 420, {.max = {1, 2}}), cause = "another count"; }
    SECTION("a negative snap") { s.fling(&x, 420, {.snap = -1}), cause = "snap is negative"; }
    SECTION("a bad bounce") { s.fling(&x, 420, {.bounce = {.stiffness = 0}}), cause = "out of range"; }
    SECTION("NaN as the velocity") { s.fling(&x, not_a_number), cause = "the velocity is NaN", rest = 0; }
    SECTION("an infinite velocity") { s.fling(&x, infinity), cause = "infinite", rest = 0; }
    CHECK(reported(ez::errc::bad_value, cause));
    s.call(say("next"));
    update(5);
    CHECK(x == about(rest, 1e-4));
    CHECK(log == "next");
}
