#include <ez/task.hpp>
#include <support/test.hpp>

GAME_TEST("a task in a time group takes what it spawns along") {
    ez::time_group cutscene{scheduler};
    float given = 0;
    scheduler
        .run([&]() -> ez::task {
            spawn().to(&y, 100, 100);
            co_await spawn().to(&x, 1, 1);
            co_await spawn().to(&x, 9, 8);
            given = co_await ez::next_frame;
        })
        .group(cutscene.speed(4));
    update(0.5F);
    CHECK((x == 2 && y == about(2)));
    cutscene.pause();
    update(9);
    cutscene.play();
    update(2);
    update(0.25F);
    CHECK((x == 9 && given == 1));
}

GAME_TEST("the task of a pause menu plays while the game stands still") {
    ez::time_group menu{scheduler};
    ez::scope scope{menu.unscaled()};
    scheduler.speed(0);
    scheduler.freeze(9);
    scope.run([&]() -> ez::task {
        co_await spawn().to(&x, 1, 1);
        co_await ez::all_of(spawn().to(&x, 2, 1), spawn().call(say("shown")));
    });
    spawn().to(&y, 1, 1);
    update(1.5F);
    CHECK((x == 1.5F && y == 0 && log == "shown"));
}

GAME_TEST("a callback that a task sets off does not spawn into its time group") {
    ez::time_group cutscene{scheduler};
    const auto idle = spawn().delay(9).on_kill([this] { spawn().to(&x, 8, 8); });
    scheduler
        .run([&]() -> ez::task {
            idle.kill();
            co_await spawn().to(&y, 8, 8);
        })
        .group(cutscene);
    update(0);
    cutscene.speed(2);
    update(1);
    CHECK((x == 1 && y == 2));
}

GAME_TEST("the unscaled tweens of a task that stands still lose and gain no time at any frame rate") {
    const int rate = GENERATE(10, 30, 60, 240);
    SECTION("a freeze that ends within an update") { scheduler.freeze(0.08); }
    SECTION("a longer freeze") { scheduler.freeze(1); }
    SECTION("a speed of 0") { scheduler.speed(0); }
    scheduler.run([&]() -> ez::task {
        spawn().unscaled().to(&x, 1, 1);
        co_await spawn().unscaled().delay(0.03);
        co_await spawn().unscaled().delay(0.025);
        spawn().unscaled().to(&y, 1, 1);
    });
    frames(rate / 10, static_cast<float>(rate));
    CHECK(x == about(0.1));
    CHECK(y == about(0.1 - 0.03 - 0.025));
}

GAME_TEST("a call at the start of a frozen sequence spawns at the start of the freeze") {
    const int rate = GENERATE(10, 60);
    scheduler.freeze(0.08);
    spawn().call([this] { spawn().unscaled().to(&x, 1, 1); }).to(&y, 1, 1);
    frames(rate / 10, static_cast<float>(rate));
    CHECK(x == about(0.1));
    CHECK(y == about(0.02));
}
