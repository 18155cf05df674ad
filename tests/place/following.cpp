// Ends that are read anew in each update.
#include <support/test.hpp>

namespace {

/// Critically damped at 10 radians a second.
constexpr ez::spring_params smooth{.stiffness = 100, .damping = 20};

/// How far that spring has gone, some time after its end has jumped by 1.
double response(double t) { return t > 0 ? 1 - (1 + 10 * t) * std::exp(-10 * t) : 0; }

}  // namespace

GAME_TEST("to follows any place") {
    ez::animated<float> leader = 4;
    const auto s = spawn();
    SECTION("an animated value") { s.to(&x, ez::follow(&leader), 1); }
    SECTION("a const one") { s.to(&x, ez::follow(&std::as_const(leader)), 1); }
    SECTION("a property") {
        s.to(&x, ez::follow(ez::property([&] { return *leader; }, [](float) {})), 1);
    }
    SECTION("a lookup of a const value") {
        s.to(&x, ez::follow(ez::lookup(ez::key{1}, [&] { return &*std::as_const(leader); })), 1);
    }
    update(0.5F);
    CHECK(x == 2);
    leader = 8;
    update(0.5F);
    CHECK(x == 8);
}

GAME_TEST("to follows a function") {
    spawn().to(&x, ez::follow([this] { return y + 2; }), 1);
    y = 6;
    update(0.5F);
    CHECK(x == 4);
}

GAME_TEST("a follower ends on the value of that instant, at any frame rate and in a seek") {
    const auto leader = ez::property([this] { return y; }, [this](float to) { y = to; });
    const int count = GENERATE(1, 2, 3, 7, 60);
    SECTION("in one sequence") { spawn().to(&y, 100, 2).with().to(&x, ez::follow(&y), 1); }
    SECTION("sought") { spawn().to(&y, 100, 2).with().to(&x, ez::follow(&y), 1).seek(1.5F); }
    SECTION("after an older leader") { spawn().to(&y, 200, 4), spawn().to(&x, ez::follow(&y), 1); }
    SECTION("before a younger property") { spawn().to(&x, ez::follow(leader), 1), spawn().to(leader, 100, 2); }
    update(0);
    frames(count, static_cast<float>(count) / 2);
    CHECK(x == about(50, 1e-4));
}

GAME_TEST("two values may follow each other") {
    y = 8;
    spawn().to(&x, ez::follow(&y), 1).with().to(&y, ez::follow(&x), 1);
    frames(60);
    CHECK(x == about(y, 0.01));
    CHECK(scheduler.size() == 0);
}

GAME_TEST("following an animated value goes on when that moves, and ends as by a binding when it dies") {
    std::vector<ez::animated<float>> leaders{0.0F, 8.0F};
    spawn().to(&x, ez::follow(&leaders[1]), 1).on_kill(say("killed"));
    leaders.erase(leaders.begin());
    update(0.25F);
    CHECK(x == 2);
    leaders.clear();
    update(0.25F);
    CHECK(x == 2);
    CHECK(log == "killed");
}

GAME_TEST("a spring keeps its velocity when what it follows jumps, at any frame rate") {
    const int rate = GENERATE(4, 60, 144);
    y = 4;
    const auto s = spawn().spring(&x, ez::follow(&y), smooth).call(say("settled"));
    const auto quarter_second = [&] { frames(rate / 4, static_cast<float>(rate)); };
    quarter_second();
    y = -2;
    quarter_second();
    CHECK(x == about(4 * response(0.5) - 6 * response(0.25)));
    // The first leg alone would have settled after about 1.45 seconds.
    for (int i = 0; i < 3; ++i) quarter_second();
    y = 10;
    for (int i = 0; i < 2; ++i) quarter_second();
    CHECK(x == about(4 * response(1.75) - 6 * response(1.5) + 12 * response(0.5)));
    CHECK(log.empty());
    update(2);
    CHECK(x == 10);
    CHECK(log == "settled");
    CHECK(!s.alive());
}

GAME_TEST("a spring that follows a still value is the plain spring, through loops and seeks") {
    const float end = 8;
    const ez::loop_mode mode = GENERATE(ez::restart, ez::yoyo);
    const auto plain = spawn().keep().loop(3, mode).spring(&x, end, smooth);
    const auto chasing = spawn().keep().loop(3, mode).spring(&y, ez::follow(&end), smooth);
    for (int i = 0; i < 40; ++i) {
        update(0.125F);
        if (i == 20) plain.seek(0.3F), chasing.seek(0.3F);
        if (i == 32) plain.reverse(), chasing.reverse();
        REQUIRE(x == y);
    }
}

GAME_TEST("a spring that follows ends on where that is, when it is completed or played again") {
    y = 4;
    const auto s = spawn().keep().spring(&x, ez::follow(&y), {.stiffness = 100, .damping = GENERATE(20.0F, 0.0F)});
    update(0.25F);
    y = 6;
    s.complete();
    CHECK(x == 6);
    y = -1;
    s.restart();
    CHECK(x == 0);
    s.complete();
    CHECK(x == -1);
}

GAME_TEST("a spring that replaces one that follows takes its velocity") {
    y = 4;
    spawn().spring(&x, ez::follow(&y), smooth);
    update(0.25F);
    y = 6;
    update(0.25F);
    spawn().spring(&x, 1, smooth);
    update(0.25F);
    CHECK(x == about(4 * response(0.75) + 2 * response(0.5) - 5 * response(0.25)));
}
