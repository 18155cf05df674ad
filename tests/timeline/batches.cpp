// The batches and the loops over lambdas give what the rules say, and let go when they no longer apply.
#include <memory>

#include "support/test.hpp"

GAME_TEST("the floats of an array are written in a row, and none that is not being tweened") {
    std::vector<float> values(300, -1);
    std::vector<ez::sequence> all;
    for (std::size_t i = 0; i < 290; ++i) all.push_back(spawn().to(&values[i], static_cast<float>(4 * i) - 1, 4));
    frames(2, 1);
    const std::size_t killed = GENERATE(0U, 63U, 100U, 289U);
    all[killed].kill();
    update(1);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t seconds = i >= 290 ? 0 : (i == killed ? 2 : 3);
        REQUIRE(values[i] == static_cast<float>(seconds * i) - 1);
    }
}

GAME_TEST("a tween of a double notices what happens to its value") {
    double value = 0;
    spawn().to(&value, 16, 16);
    frames(2, 1);
    SECTION("a takeover") {
        spawn().to(&value, 0, 1);
        frames(4, 1);
        CHECK(value == 0);
    }
    SECTION("an offset") {
        spawn().by(&value, 100, 2);
        update(1);
        CHECK(value == 53);
        frames(3, 1);
        CHECK(value == 106);
    }
}

GAME_TEST("a later lap of a tween of an integer goes on from the last") {
    int value = 0;
    spawn().loop(ez::incremental).to(&value, 40, 4);
    for (int second = 1; second < 12; ++second) {
        update(1);
        REQUIRE(value == 10 * second);
    }
}

GAME_TEST("integers and doubles that share a batch each keep their type, while others leave it") {
    std::vector<std::uint8_t> bytes(100, 200);
    std::vector<std::int64_t> wide(100, 1LL << 60);
    std::vector<double> reals(100, 1e-30);
    std::vector<ez::sequence> all;
    for (std::size_t i = 0; i < 100; ++i) {
        all.push_back(spawn().to(&bytes[i], 40, 4));
        spawn().to(&wide[i], (1LL << 60) + 16, 4);
        spawn().to(&reals[i], 17e-30, 4);
    }
    update(1);
    for (std::size_t i = 0; i < 100; i += 3) all[i].kill();
    frames(2, 1);
    for (std::size_t i = 0; i < 100; ++i) {
        REQUIRE(bytes[i] == (i % 3 == 0 ? 160 : 80));
        REQUIRE(wide[i] == (1LL << 60) + 12);
        REQUIRE(std::abs(reals[i] - 13e-30) < 1e-44);
    }
}

GAME_TEST("between events, bindings are asked, all lambdas run and on_update sees their values") {
    auto life = std::make_shared<int>();
    const auto s = spawn().tween(8, [&](float t) { x = 8 * t; }).with().to(&y, 16, 8).on_update([&] {
        log += std::to_string(static_cast<int>(x + y)) + " ";
    });
    if (GENERATE(false, true)) s.bind(life);
    const auto asleep = spawn().delay(100).bind(life).on_kill(say("gone "));
    frames(3, 1);
    CHECK((log == "3 6 9 " && s.time() == 3));
    s.pause();
    life.reset();
    update(1);
    CHECK((log == "3 6 9 gone " && !asleep.alive()));
}

GAME_TEST("thousands of sequences of every sort keep their times and order while others die around them") {
    constexpr std::size_t count = 6000;
    scheduler.speed(2);
    std::vector<double> shown(count);
    std::vector<float> floats(count);
    std::vector<ez::sequence> all;
    std::vector<std::size_t> order;
    const auto note = [&](std::size_t i, float t) {
        shown[i] = 32 * t;
        order.push_back(i);
    };
    for (std::size_t i = 0; i < count; ++i) {
        const auto s = all.emplace_back(spawn());
        if (i % 7 == 0) s.unscaled();
        s.delay(i % 3);
        if (i % 5 == 0) s.to(&floats[i], 32, 32);
        else if (i % 5 == 1) s.to(&shown[i], 32, 32);
        else if (i % 5 == 2 || i > count / 2) s.tween(32, [&note, i](float t) { note(i, t); });
        else s.tween(32, [&, i](float t) { note(i, t); }).on_update([] {});
    }
    dice roll{3};
    spawn()
        .loop()
        .call([&] {
            for (int i = 0; i < 400; ++i) all[static_cast<std::size_t>(roll.below(count))].kill();
        })
        .delay(1);
    for (int frame = 1; frame <= 12; ++frame) {
        order.clear();
        update(1);
        REQUIRE(std::is_sorted(order.begin(), order.end()));
        for (std::size_t i = 0; i < count; ++i) {
            const int elapsed = (i % 7 == 0 ? 1 : 2) * frame - static_cast<int>(i % 3);
            if (all[i].alive() && shown[i] + floats[i] != std::max(elapsed, 0)) FAIL("sequence " << i);
        }
    }
    CHECK(scheduler.size() < count / 3);
}

GAME_TEST("the jobs of a parallel update write every tween once, in any order, and shrink frees their batches") {
    std::vector<float> floats(70'000);
    std::vector<vec3> places(3000);
    for (float& value : floats) spawn().to(&value, 4, 4);
    for (vec3& place : places) spawn().to(&place, {16, 32, 48}, 4, ez::ease::in_quad);
    spawn().tween(4, [&](float t) { y = 4 * t; });
    update(1);
    scheduler.update(1, [](std::size_t count, const auto& job) {
        CHECK(count > 2);
        while (count > 0) job(--count);
    });
    CHECK(std::count(floats.begin(), floats.end(), 2.0F) == std::ssize(floats));
    CHECK(std::count(places.begin(), places.end(), vec3{4, 8, 12}) == std::ssize(places));
    update(2);
    scheduler.shrink();
    spawn().to(&x, 4, 4);
    frames(2, 1);
    CHECK((x == 2 && y == 4));
}
