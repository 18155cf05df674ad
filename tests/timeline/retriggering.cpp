// Rule 11: an effect that is triggered again leaves no damage. Springs that are aimed anew are here too.
#include "places.hpp"

using namespace places;

TEST_CASE("a flash that is triggered again makes no jump, and ends at rest") {
    in_each_place([](auto& g) {
        const int rest = GENERATE(0, -3);
        const int times = GENERATE(2, 5);
        g.set(rest);
        for (int i = 0; i < times; ++i) {
            const double before = g.value();
            g.spawn().to(g.where(), 1, 0.2F, ez::ease::beat);
            g.update(0.0001F);
            CHECK(g.value() == about(before, 0.02));
            g.frames(6);
        }
        // The last one comes to rest smoothly, not with a jump at its end.
        g.update(0.099F);
        CHECK(g.value() == about(rest, 0.1));
        g.frames(1);
        CHECK(g.value() == rest);
    });
}

TEST_CASE("a pulse of an even yoyo that is triggered again ends at rest") {
    in_each_place([](auto& g) {
        const int count = GENERATE(2, 4);
        const int frames_apart = GENERATE(3, 9);
        g.set(1);
        for (int i = 0; i < 3; ++i) {
            const double before = g.value();
            g.spawn().to(g.where(), 2, 0.1F).repeat(count, ez::yoyo);
            g.update(0);
            CHECK(g.value() == about(before));
            g.frames(frames_apart);
        }
        g.frames(30);
        CHECK(g.value() == 1);
    });
}

TEST_CASE("a tween that comes back ends where the plain tween that it replaces would have") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 10, 1);
        g.frames(15);
        if (GENERATE(false, true)) g.spawn().to(g.where(), 50, 0.2F, ez::ease::beat);
        else g.spawn().to(g.where(), 50, 0.1F).repeat(2, ez::yoyo);
        g.frames(12);
        CHECK(g.value() == 10);
        g.frames(60);
        CHECK(g.value() == 10);
    });
}

TEST_CASE("a tween that comes back and replaces nothing ends on the value that it found") {
    in_each_place([](auto& g) {
        const auto earlier = g.spawn().to(g.where(), 8, 1);
        g.frames(15);
        earlier.kill();
        g.spawn().to(g.where(), 50, 0.2F, ez::ease::beat);
        g.frames(12);
        CHECK(g.value() == 2);
    });
}

TEST_CASE("a tween that does not come back ends on its own end, whatever it replaces") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 1, 0.2F, ez::ease::beat);
        g.frames(6);
        g.spawn().to(g.where(), 5, 0.1F).repeat(GENERATE(1, 3), ez::yoyo);
        g.frames(30);
        CHECK(g.value() == 5);
    });
}

TEST_CASE("a from that is triggered again ends where the first would have") {
    in_each_place([](auto& g) {
        g.set(1);
        for (int i = GENERATE(2, 4); i > 0; --i) {
            g.spawn().from(g.where(), 0, 1);
            CHECK(g.value() == 0);
            g.frames(15);
            CHECK(g.value() == about(0.25));
        }
        g.frames(45);
        CHECK(g.value() == 1);
    });
}

TEST_CASE("a from that replaces one that is still waiting ends where that would have") {
    in_each_place([](auto& g) {
        g.set(1);
        const float delay = GENERATE(0.0F, 0.5F);
        g.spawn().delay(delay).from(g.where(), 0, 1);
        g.frames(GENERATE(0, 6));
        g.spawn().delay(delay).from(g.where(), 0, 1);
        g.frames(120);
        CHECK(g.value() == 1);
    });
}

TEST_CASE("a from that replaces a tween that comes back ends at rest") {
    in_each_place([](auto& g) {
        g.set(1);
        if (GENERATE(false, true)) g.spawn().to(g.where(), 5, 0.2F, ez::ease::beat);
        else g.spawn().to(g.where(), 5, 0.2F).repeat(2, ez::yoyo);
        g.frames(6);
        g.spawn().from(g.where(), 0, 0.5F);
        g.frames(60);
        CHECK(g.value() == 1);
    });
}

TEST_CASE("a from that replaces a plain tween ends on the value that it found") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 8, 1);
        g.frames(15);
        g.spawn().from(g.where(), -1, 0.5F);
        g.frames(60);
        CHECK(g.value() == 2);
    });
}

GAME_TEST("flashes of an integer, a vector and a quaternion that are triggered again end at rest") {
    int level = 10;
    vec2 size{1, 2};
    const quat rest = turn(30, y_axis);
    quat facing = rest;
    for (int i = 0; i < 3; ++i) {
        spawn().to(&level, 200, 0.2F, ez::ease::beat);
        spawn().to(&size, {3, 3}, 0.2F, ez::ease::beat);
        spawn().to(&facing, turn(40, x_axis), 0.2F, ez::ease::beat);
        frames(6);
    }
    frames(6);
    CHECK(level == 10);
    CHECK(size == vec2{1, 2});
    CHECK(facing == rest);
}

GAME_TEST("a spring on an integer that is spawned anew every frame arrives") {
    int count = 0;
    const int end = GENERATE(3, -3);
    const bool by_property = GENERATE(false, true);
    for (int i = 0; i < 120; ++i) {
        if (by_property) spawn().spring(property_of(&count), end);
        else spawn().spring(&count, end);
        frames(1);
    }
    CHECK(count == end);
}

TEST_CASE("a spring that is spawned anew every frame moves as one spring, in any place") {
    in_each_place([](auto& g) {
        // Critically damped, at 10 radians a second.
        const ez::spring_params params{.stiffness = 100, .damping = 20};
        for (int i = 1; i <= 60; ++i) {
            g.spawn().spring(g.where(), 8, params);
            g.frames(1);
            const double swing = 10 * i / 60.0;
            REQUIRE(g.value() == about(8 - 8 * (1 + swing) * std::exp(-swing), 1e-3));
        }
    });
}

GAME_TEST("springs that are spawned anew every frame do not pile up") {
    std::vector<float> values(100);
    const bool by_property = GENERATE(false, true);
    for (int i = 1; i <= 60; ++i) {
        for (float& value : values) {
            if (by_property) spawn().spring(property_of(&value), i);
            else spawn().spring(&value, i);
        }
        frames(1);
        REQUIRE(scheduler.size() <= 2 * values.size());
    }
    frames(1);
    CHECK(scheduler.size() == values.size());
}

GAME_TEST("a replaced spring with something after it takes as long as it would have") {
    const bool by_hook = GENERATE(false, true);
    const auto then_say = [&](const ez::sequence& s, const char* text) {
        if (by_hook) s.on_complete(say(text));
        else s.call(say(text));
    };
    then_say(spawn().spring(&x, 1), "replaced ");
    then_say(spawn().spring(&y, 1), "left alone");
    frames(6);
    spawn().to(&x, 5, 0.1F);
    for (int i = 0; i < 600 && log.empty(); ++i) frames(1);
    CHECK(log == "replaced left alone");
    CHECK(x == 5);
}

TEST_CASE("a pulse whose passes are no whole number of frames ends at rest, whenever it is triggered again") {
    in_each_place([](auto& g) {
        for (int frames_apart = 0; frames_apart < 15; ++frames_apart) {
            CAPTURE(frames_apart);
            g.set(1);
            g.spawn().loop(2, ez::yoyo).to(g.where(), 2, 0.11);
            g.frames(frames_apart);
            g.spawn().loop(2, ez::yoyo).to(g.where(), 2, 0.11);
            g.frames(15);
            CHECK(g.value() == 1);
        }
    });
}

TEST_CASE("a flash that replaces a from before any update ends where the from would have") {
    in_each_place([](auto& g) {
        g.set(1);
        g.spawn().replace(1).from(g.where(), 0, 0.2);
        g.spawn().replace(1).to(g.where(), 2, 0.2, ez::ease::beat);
        g.frames(12);
        CHECK(g.value() == 1);
    });
}

GAME_TEST("an endless yoyo that is triggered again in mid-swing swings between the rest and its end") {
    struct {
        vec2 scale{1, 1};
    } button;
    for (int i = 0; i < 4; ++i) {
        spawn().replace(&button).loop(ez::yoyo).scale(button, 1.2, 0.5);
        frames(20);
    }
    frames(60);
    std::vector<float> swing;
    for (int i = 0; i < 60; ++i) {
        frames(1);
        swing.push_back(button.scale.x);
    }
    CHECK(std::ranges::min(swing) == about(1));
    CHECK(std::ranges::max(swing) == about(1.2));
}

TEST_CASE("a spring that is spawned anew every frame ends exactly on its end") {
    in_each_place([](auto& g) {
        for (int i = 0; i < 10 * 144; ++i) {
            g.spawn().spring(g.where(), 1000);
            g.frames(1, 144);
        }
        CHECK(g.value() == 1000);
    });
}

TEST_CASE("a by that comes back and replaces itself at uneven moments ends at rest") {
    in_each_place([](auto& g) {
        const bool in_yoyo = GENERATE(false, true);
        g.set(1);
        for (const int frames_apart : {3, 0, 9, 6, 7, 1, 30}) {
            const ez::sequence s = g.spawn().replace("bob");
            if (in_yoyo) s.loop(2, ez::yoyo).by(g.where(), 2, 0.04F).by(g.where(), 3, 0.06F);
            else s.by(g.where(), 2, 0.2F, ez::ease::beat);
            g.frames(frames_apart);
        }
        CHECK(g.value() == about(1));
    });
}

GAME_TEST("a yoyo of a by that is replaced swings from the rest, on top of what the game adds") {
    for (int i = 0; i < 5; ++i) {
        spawn().replace(&x).loop(ez::yoyo).by(&x, 2, 0.5F);
        x += 10;
        frames(20);
    }
    frames(10);
    CHECK(x == about(52));
    SECTION("and a flash comes back there too") {
        frames(10);
        spawn().replace(&x).to(&x, 0, 0.2F, ez::ease::beat);
        frames(20);
        CHECK(x == about(50));
    }
}

GAME_TEST("an easing that misses 0 by a float's rounding comes back") {
    x = 1;
    for (int i = 0; i < 2; ++i) {
        spawn().to(&x, 2, 0.2F, [](float t) { return std::sin(t * std::numbers::pi_v<float>); });
        frames(6);
    }
    frames(20);
    CHECK(x == about(1));
}
