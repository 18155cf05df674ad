// What a task awaits: frames that are skipped, sequences that it has moved on from, and races within races.
#include <ez/task.hpp>
#include <support/test.hpp>

namespace {

ez::task sleep_for(game& g, float seconds) { co_await g.spawn().delay(seconds); }

ez::task race(game& g, float first, float second) { co_await ez::any_of(sleep_for(g, first), sleep_for(g, second)); }

}  // namespace

GAME_TEST("complete simulates the frames that a task awaits, and runs the rest") {
    std::vector<float> given;
    const auto s = scheduler.run([&]() -> ez::task {
        while (x < 3) x += given.emplace_back(co_await ez::next_frame);
        co_await spawn().to(&y, 1, 1);
        log += "rest";
    });
    s.on_complete(say("!"));
    float dt = 1 / 60.0F;
    SECTION("each a sixtieth of a second, before any update") {}
    SECTION("each as long as the last update") {
        update(0.5F);
        update(dt = 0.125F);
    }
    given.clear();
    s.complete();
    REQUIRE_FALSE(given.empty());
    CHECK(given.front() == about(dt));
    CHECK(given.back() == about(dt));
    CHECK(x >= 3);
    CHECK(y == 1);
    CHECK(log == "rest!");
    CHECK(scheduler.size() == 0);
}

GAME_TEST("complete reports a task that awaits frames for ever as a runaway") {
    const auto s = scheduler.run([]() -> ez::task {
        for (;;) co_await ez::next_frame;
    });
    frames(2);
    s.complete();
    CHECK(reported(ez::errc::runaway));
}

GAME_TEST("a kept sequence outlives the binding of a task that once awaited it") {
    bool lives = true;
    const auto door = spawn().to(&x, 1, 0.5F).keep();
    const auto visitor = scheduler.run([&]() -> ez::task {
        co_await door;
        co_await spawn().delay(100);
    });
    visitor.bind([&] { return lives; });
    frames(60);
    if (GENERATE(false, true)) door.reverse();
    lives = false;
    frames(1);
    CHECK_FALSE(visitor.alive());
    REQUIRE(door.alive());
    door.restart();
    frames(15);
    CHECK(x == 0.5F);
}

GAME_TEST("awaiting one kept sequence again and again costs a bound task no more over time") {
    int asked = 0;
    const auto door = spawn().to(&x, 1, 0.5F).keep();
    const auto visitor = scheduler.run([&]() -> ez::task {
        for (;;) co_await door.restart();
    });
    visitor.bind([&] { return ++asked > 0; });
    const auto asked_in_ten_seconds = [&] {
        asked = 0;
        frames(40, 4);
        return asked;
    };
    asked_in_ten_seconds();
    const int early = asked_in_ten_seconds();
    frames(400, 4);
    CHECK(asked_in_ten_seconds() <= early);
}

GAME_TEST("a race within a race is won by the same task at any frame rate") {
    const float dt = GENERATE(0.007F, 0.016F, 1 / 60.0F, 0.1F, 1.0F);
    const bool inner_race_first = GENERATE(true, false);
    CAPTURE(dt, inner_race_first);
    std::size_t winner = 2;
    scheduler.run([&]() -> ez::task {
        co_await spawn().delay(0.364F);
        if (inner_race_first) winner = co_await ez::any_of(race(*this, 0.182F, 0.273F), sleep_for(*this, 0.195F));
        else winner = co_await ez::any_of(sleep_for(*this, 0.195F), race(*this, 0.273F, 0.182F));
    });
    for (int i = 0; i < 100; ++i) update(dt);
    CHECK(winner == (inner_race_first ? 0 : 1));
}

GAME_TEST("a replaced spring that a task awaits takes as long as it would have") {
    scheduler.run([&]() -> ez::task {
        co_await spawn().spring(&x, 1);
        log += "replaced";
    });
    frames(6);
    spawn().to(&x, 5, 0.1F);
    frames(12);
    CHECK(log.empty());
    update(10);
    CHECK(log == "replaced");
}

GAME_TEST("a task that only awaits what has ended is reported, and hangs no update") {
    const auto s = scheduler.run([]() -> ez::task {
        for (;;) co_await ez::sequence{};
    });
    update(1);
    CHECK(reported(ez::errc::runaway, "co_await"));
    CHECK(s.alive());
}
