// `stop`, and `on_interrupted`.
#include "places.hpp"

using places::in_each_place;

TEST_CASE("stop ends the steps that play and those that wait, and their sequences go on") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 8, 1).call(g.say("a")).to(g.where(), 20, 1).with().to(&g.y, 4, 1).call(g.say("b"));
        g.spawn().delay(1).by(g.where(), 5, 1).shake(g.where(), 3, 1).set(g.where(), 50);
        g.spawn().delay(1).loop(3, ez::incremental).to(g.where(), 5, 0.25F);
        g.update(0.5F);
        g.scheduler.stop(g.where());
        for (int frame = 0; frame < 16; ++frame) {
            g.update(0.25F);
            CHECK(g.value() == 4);
        }
        CHECK(g.log == "ab");
        CHECK(g.y == 4);
        CHECK(g.scheduler.size() == 0);
    });
}

TEST_CASE("stop keeps what a by has added, and takes a shake off") {
    in_each_place([](auto& g) {
        g.spawn().by(g.where(), 8, 1).with().shake(g.where(), 3, 1);
        g.update(0.25F);
        g.scheduler.stop(g.where());
        CHECK(g.value() == 2);
        g.set(7);
        g.update(1);
        CHECK(g.value() == 7);
    });
}

GAME_TEST("after stop, no step touches the value") {
    int touches = 0;
    const ez::property counted{[&] { return ++touches, x; }, [&](float to) { x = to, ++touches; }};
    spawn().loop(3, ez::yoyo).to(counted, 1, 1).punch(counted, 1, 1).spring(counted, 4).by(counted, 1, 1);
    spawn().delay(1).chase(counted, ez::follow(&y)).call(say("past the chase"));
    update(0.5F);
    scheduler.stop(counted);
    touches = 0;
    frames(40, 2);
    CHECK(touches == 0);
    CHECK(log == "past the chase");
}

GAME_TEST("stop of a component leaves the others moving, also in later passes") {
    vec2 at{0, 0};
    spawn().loop(2).to(&at, {8, 8}, 1);
    update(0.25F);
    scheduler.stop(&at.y);
    update(1.25F);
    CHECK(at == vec2{4, 2});
    scheduler.stop(&at.x);
    update(1);
    CHECK(at == vec2{4, 2});
}

GAME_TEST("stop of a whole object ends the steps on its members") {
    struct {
        std::string name;
        float height = 0;
        vec2 at{0, 0};
    } hero;
    spawn().to(&hero.height, 8, 1).with().to(&hero.at, {8, 8}, 1);
    update(0.25F);
    scheduler.stop(&hero);
    update(1);
    CHECK(hero.height == 2);
    CHECK(hero.at == vec2{2, 2});
}

GAME_TEST("endless loops that were stopped are no pile-up") {
    for (int i = 0; i < 20; ++i) {
        spawn().loop(ez::yoyo).to(&x, 1, 1);
        update(0.1F);
        scheduler.stop(&x);
    }
    CHECK(errors.empty());
}

GAME_TEST("stop of a vector ends the steps on its components") {
    vec2 at{0, 0};
    spawn().to(&at.x, 8, 1).with().by(&at.y, 8, 1);
    update(0.25F);
    scheduler.stop(&at);
    update(1);
    CHECK(at == vec2{2, 2});
}

TEST_CASE("stop from a call leaves the value where it is at that instant, at any frame rate") {
    const float rate = GENERATE(1.0F, 7.0F, 60.0F);
    const bool stopper_is_first = GENERATE(false, true);
    in_each_place([&](auto& g) {
        const auto stopper = stopper_is_first ? g.spawn() : ez::sequence{};
        g.spawn().to(g.where(), 20, 2);
        (stopper_is_first ? stopper : g.spawn()).delay(0.3F).call([&g] { g.scheduler.stop(g.where()); });
        // Rule 1 leaves open what a sequence does to a step that another starts within the same update.
        g.update(0);
        g.frames(static_cast<int>(3 * rate), rate);
        CHECK(g.value() == about(3));
    });
}

GAME_TEST("a restart or a change of direction lets stopped steps play again") {
    const auto s = spawn().keep().to(&x, 8, 1).punch(&x, 1, 1).to(&x, 0, 1);
    update(GENERATE(0.0F, 0.5F, 1.5F));
    scheduler.stop(&x);
    update(GENERATE(0.0F, 1.0F, 5.0F));
    SECTION("restart") { s.restart(); }
    SECTION("backwards") {
        s.backwards();
        update(5);
        s.forwards();
    }
    CHECK(x == 0);
    update(2.25F);
    CHECK(x == 6);
}

GAME_TEST("a spring after stop starts from rest, even after replace") {
    spawn().replace(1).to(&x, 100, 1);
    update(0.5F);
    const auto next = spawn().replace(1);
    scheduler.stop(&x);
    next.spring(&x, 50);
    update(0.1F);
    CHECK(x == 50);
}

GAME_TEST("stop and velocity_of report a null pointer") {
    scheduler.stop(static_cast<float*>(nullptr));
    CHECK(reported(ez::errc::null_argument, "stop()"));
    CHECK(scheduler.velocity_of(static_cast<float*>(nullptr)) == 0);
    CHECK(reported(ez::errc::null_argument, "velocity_of()"));
}

TEST_CASE("on_interrupted runs once, when a playing step first loses its value") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 8, 1).with().to(&g.y, 8, 1).on_interrupted(g.say("lost ")).on_complete(g.say("done"));
        g.update(0.25F);
        SECTION("to a tween") {
            g.spawn().to(g.where(), 0, 1);
            CHECK(g.log.empty());
            g.update(0.25F);
        }
        SECTION("to stop") { g.scheduler.stop(g.where()); }
        CHECK(g.log == "lost ");
        g.scheduler.stop(&g.y);
        g.update(1);
        CHECK(g.log == "lost done");
    });
}

GAME_TEST("on_interrupted does not run for what takes no value from a playing step") {
    const auto s = spawn().replace(1).to(&x, 8, 1).with(0.25F).to(&x, 4, 1).to(&y, 1, 1).on_interrupted(say("lost"));
    update(0.5F);
    SECTION("an offset") { spawn().by(&x, 1, 0.25F).shake(&x, 1, 0.25F); }
    SECTION("a tween before its step starts") { spawn().to(&y, 5, 0.25F); }
    SECTION("stop before its step starts") { scheduler.stop(&y); }
    SECTION("a tween after its step has ended") { spawn().delay(0.75F).to(&x, 5, 1); }
    SECTION("replace") { spawn().replace(1).to(&x, 5, 1); }
    frames(12, 4);
    CHECK(log.empty());
}

GAME_TEST("on_interrupted runs for a nested sequence and those around it, and before a replaced spring completes") {
    spawn()
        .then(spawn().spring(&x, 8).on_interrupted(say("inner ")))
        .on_interrupted(say("outer "))
        .on_complete(say("done"));
    update(0.1F);
    spawn().to(&x, 0, 1);
    frames(200);
    CHECK(log == "inner outer done");
}

GAME_TEST("on_interrupted runs when a seek takes the value back, and again after its own sequence has") {
    const auto first = spawn().to(&x, 8, 10).on_interrupted(say("a"));
    const auto second = spawn().to(&x, 4, 10).on_interrupted(say("b"));
    update(1);
    first.seek(2);
    second.reverse();
    CHECK(log == "aba");
}

GAME_TEST("on_interrupted may kill the sequence that took its value, or throw") {
    ez::sequence taker;
    const auto loser = spawn().to(&x, 8, 1);
    update(0.25F);
    taker = spawn().to(&x, 0, 1);
    SECTION("kill") {
        loser.on_interrupted([&] { taker.kill(); });
        update(0.25F);
        CHECK_FALSE(taker.alive());
    }
    SECTION("throw") {
        loser.on_interrupted([] { throw std::runtime_error{"thrown"}; });
        CHECK_THROWS_WITH_TEXT(update(0.25F), "thrown");
        CHECK_FALSE(loser.alive());
        CHECK(x == 1.5F);
    }
}
