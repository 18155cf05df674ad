#include <support/heap.hpp>
#include <support/test.hpp>

GAME_TEST("the speeds of time groups multiply, also for sequences that join later") {
    ez::time_group world{scheduler};
    ez::time_group enemies = world.child();
    world.speed(2);
    enemies.speed(0.25);
    scheduler.speed(3);
    spawn().group(world).to(&x, 100, 100);
    ez::scope scope{enemies};
    scope.spawn().speed(2).to(&y, 100, 100);
    update(1);
    CHECK((x == about(6) && y == about(3)));
    world.pause();
    update(1);
    CHECK((x == about(6) && y == about(3) && world.paused() && !enemies.paused()));
    world.play().unscaled();
    update(1);
    CHECK((x == about(8) && y == about(4)));
}

GAME_TEST("a paused time group runs nothing, and sequences keep their time when they change group") {
    ez::time_group slow{scheduler};
    const auto s = spawn().tween(8, [this](float t) { x = 8 * t, log += "."; });
    update(1);
    s.group(slow.speed(0.5).pause());
    spawn().group(slow).call(say("call"));
    update(1);
    CHECK((x == 1 && log == "."));
    slow.play();
    update(1);
    CHECK((x == 1.5F && log == "..call"));
}

GAME_TEST("the sequences, scopes and children of a destroyed time group go on in its parent") {
    ez::time_group world{scheduler};
    std::optional<ez::time_group> enemies = world.speed(2).child();
    ez::time_group bosses = enemies->child();
    ez::scope scope{*enemies};
    enemies->pause();
    spawn().group(bosses.speed(2)).to(&x, 8, 8);
    update(1);
    enemies.reset();
    scope.spawn().to(&y, 8, 8);
    update(1);
    CHECK((x == 4 && y == 2));
}

GAME_TEST("a freeze counts in real time, ends at the exact instant, and takes the later end") {
    const int steps = GENERATE(1, 7, 60);
    ez::time_group world{scheduler};
    float menu = 0;
    spawn().group(world.speed(2)).to(&x, 8, 8);
    spawn().to(&y, 8, 8);
    spawn().unscaled().to(&menu, 8, 8);
    world.freeze(0.3).freeze(0.1);
    scheduler.freeze(0.05);
    scheduler.freeze(0.2);
    frames(steps, static_cast<float>(steps));
    CHECK((x == about(1.4) && y == about(0.8) && menu == about(1)));
    CHECK((world.speed() == 2 && scheduler.speed() == 1));
}

GAME_TEST("a freeze outlasts no pause and needs no sequence to end it") {
    ez::time_group world{scheduler};
    world.pause().freeze(0.5);
    scheduler.freeze(0.5);
    scheduler.clear_scene();
    update(1);
    spawn().group(world.play()).to(&x, 8, 8);
    update(1);
    CHECK(x == 1);
}

GAME_TEST("a follow-up in another time group gets the rest of the update by its own clock") {
    ez::time_group fast{scheduler};
    ez::time_group slow{scheduler};
    slow.speed(0.5);
    fast.speed(2).freeze(0.25);
    spawn().group(fast).delay(0.5).call([&] { spawn().group(slow).to(&x, 8, 8); });
    update(1);
    CHECK(x == 0.25F);
}

GAME_TEST("time groups share the ownership of values") {
    ez::time_group slow{scheduler};
    spawn().group(slow.speed(0.5)).to(&x, 8, 8);
    spawn().delay(1).by(&y, 1, 1).with().to(&x, 2.5F, 1);
    update(1.5F);
    CHECK(x == 1.5F);
}

GAME_TEST("max_dt caps an update") {
    spawn().unscaled().to(&x, 8, 8);
    scheduler.max_dt(0.25);
    update(3);
    CHECK(x == 0.25F);
    scheduler.max_dt(-1);
    CHECK(reported(ez::errc::bad_duration, "max_dt()"));
    scheduler.max_dt(infinity);
    update(3);
    CHECK(x == 3.25F);
}

GAME_TEST("a dead time group, or one of another scheduler, is reported, and the sequence plays") {
    ez::scheduler other;
    ez::time_group foreign{other};
    spawn().group(foreign).to(&x, 1, 1);
    CHECK(reported(ez::errc::bad_group, "another scheduler"));
    ez::time_group moved{scheduler};
    ez::time_group taken = std::move(moved);
    spawn().group(moved).to(&y, 1, 1);  // NOLINT(bugprone-use-after-move)
    CHECK(reported(ez::errc::bad_group, "group()"));
    taken.speed(-1);
    CHECK(reported(ez::errc::bad_value, "speed()"));
    taken.freeze(not_a_number);
    CHECK(reported(ez::errc::bad_duration, "freeze()"));
    update(1);
    CHECK((x == 1 && y == 1));
}

GAME_TEST("time groups that come and go do not allocate") {
    const auto play = [this] {
        ez::time_group own{scheduler};
        spawn().group(own.child()).replace(1).to(&x, 1, 1);
        scheduler.update(0.5F);
    };
    for (int i = 0; i < 4; ++i) play();
    CHECK(heap_calls_in([&] {
              for (int i = 0; i < 100; ++i) play();
          }) == 0);
}

GAME_TEST("time groups that are made anew in each frame do not grow") {
    ez::time_group world{scheduler};
    ez::time_group first = world.speed(2).child();
    ez::time_group second = world.child();
    const bool in_callback = GENERATE(false, true);
    std::function<void()> renew;
    SECTION("two side by side") {
        renew = [&] { first = world.child(), second = world.child(); };
    }
    SECTION("each within the last") {
        renew = [&] { first = first.child(); };
    }
    SECTION("each within the last, twice") {
        renew = [&] { first = first.child().child(); };
    }
    if (in_callback) spawn().tween(1000, [&](float) { renew(); });
    const auto play = [&](int count) {
        for (int i = 0; i < count; ++i) {
            if (!in_callback) renew();
            spawn().group(first).replace(1).by(&x, 1, 1);
            scheduler.update(1 / 64.0F);
        }
    };
    play(64);
    CHECK(heap_calls_in([&] { play(64 * 80); }) == 0);
    CHECK(x == 2 * 81);
}

GAME_TEST("a time group that replaces itself by its child does not grow between updates") {
    ez::time_group group{scheduler};
    const auto descend = [&](int count) {
        for (int i = 0; i < count; ++i) group = group.child();
    };
    descend(8);
    CHECK(heap_calls_in([&] { descend(10'000); }) == 0);
}
