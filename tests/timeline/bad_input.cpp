#include <memory>
#include <support/test.hpp>

using ez::errc;

GAME_TEST("a negative or NaN duration counts as zero") {
    spawn().to(&x, 1, GENERATE(-1.0F, not_a_number));
    CHECK(reported(errc::bad_duration, "to()"));
    spawn().to(&y, 1, ez::per_second(0));
    CHECK(reported(errc::bad_duration, "per_second"));
    update(0);
    CHECK((x == 1 && y == 1));
}

GAME_TEST("an update with a bad dt does nothing") {
    spawn().call(say("?"));
    update(GENERATE(-1.0F, not_a_number, infinity));
    CHECK(reported(errc::bad_dt));
    CHECK(log.empty());
}

GAME_TEST("a nested update does nothing") {
    spawn().call([&] { update(1); }).to(&x, 1, 1);
    update(0.5F);
    CHECK(reported(errc::nested_update));
    CHECK(x == 0.5F);
}

GAME_TEST("a step on a variable of a stagger's function is left out, and the rest runs") {
    std::array values{0.0F};
    const auto s = spawn();
    SECTION("its copy of the element") {
        s.stagger(values, 0, [](ez::sequence b, float v) { b.to(&v, 1, 1); });
    }
    SECTION("a local variable") {
        s.stagger(values, 0, [](ez::sequence b, const float& v) {
            float local = v;
            b.by(&local, 1, 1);
        });
    }
    CHECK(reported(errc::bad_value, "stagger"));
    s.stagger(values, 0, [](ez::sequence b, float& v) { b.to(&v, 1, 1); });
    update(0.5F);
    CHECK(values[0] == 0.5F);
}

GAME_TEST("a step with a bad argument is left out, and the rest runs") {
    struct body {
        vec2 position;
    };
    float* nowhere = nullptr;
    int n = 0;
    vec2 place{};
    const auto s = spawn();
    const auto refused = [&](const ez::sequence& same, errc code) { return same == s && reported(code); };
    CHECK(refused(s.to(nowhere, 1, 1), errc::null_argument));
    CHECK(refused(s.from(nowhere, 1, 1), errc::null_argument));
    CHECK(refused(s.shake(nowhere, 1, 1), errc::null_argument));
    CHECK(refused(s.spring(nowhere, 1), errc::null_argument));
    CHECK(refused(s.to(&x, ez::follow(nowhere), 1), errc::null_argument));
    CHECK(refused(s.to(&x, 1, 1, std::function<float(float)>{}), errc::null_argument));
    CHECK(refused(s.tween(1, std::function<void(float)>{}), errc::null_argument));
    CHECK(refused(s.tween(ez::tween{0.0F, 1.0F, 1}, nowhere), errc::null_argument));
    CHECK(refused(s.call(static_cast<void (*)()>(nullptr)), errc::null_argument));
    CHECK(refused(s.tween(1, std::function<float(float)>{}, [](float) {}), errc::null_argument));
    CHECK(refused(s.stagger(log, 1, std::function<void(ez::sequence, char)>{}), errc::null_argument));
    CHECK(refused(s.move(static_cast<body*>(nullptr), {1, 1}, 1), errc::null_argument));
    CHECK(refused(s.wait(std::function<bool()>{}), errc::null_argument));
    CHECK(refused(s.on_complete(std::function<void()>{}), errc::null_argument));
    CHECK(refused(s.bind(std::function<bool()>{}), errc::null_argument));
    CHECK(refused(s.target(nullptr), errc::null_argument));
    CHECK(refused(s.to(&x, not_a_number, 1), errc::bad_value));
    CHECK(refused(s.to(&n, not_a_number, 1), errc::bad_value));
    CHECK(refused(s.by(&place, {1, not_a_number}, 1), errc::bad_value));
    CHECK(refused(s.speed(-1), errc::bad_value));
    s.call(say("rest"));
    update(0);
    CHECK((log == "rest" && x == 0));
}

GAME_TEST("an unknown label is named, with the nearest one") {
    const auto s = spawn().delay(1).label("intro").delay(1).label("out");
    s.seek("outro");
    CHECK(reported(errc::unknown_name, "ez: seek(\"outro\"): this sequence has no such label. Did you mean \"out\"?"));
    s.at("intor").delay(1);
    CHECK(reported(errc::unknown_name, "\"intro\""));
    CHECK((s.time() == 0 && s.duration() == 3));
}

GAME_TEST("a step on a dead sequence is reported, and control calls are silent") {
    const auto dead = spawn().kill();
    dead.pause()
        .play()
        .speed(2)
        .reverse()
        .restart()
        .seek(1)
        .seek("x")
        .complete()
        .unloop()
        .kill()
        .keep()
        .unscaled()
        .id(1)
        .on_kill(say("?"));
    CHECK(errors.empty());
    dead.from(&x, 5, 1);
    CHECK((reported(errc::dead_sequence, "from()") && x == 0));
}

GAME_TEST("a loop with no steps is ignored, and the message points to repeat") {
    spawn().to(&x, 1, 1).loop().on_complete(say("done"));
    update(1);
    CHECK(reported(errc::bad_loop, "repeat()"));
    CHECK(log == "done");
    spawn().loop().end_loop();
    CHECK(reported(errc::bad_loop, "repeat()"));
    spawn().repeat();
    CHECK(reported(errc::bad_loop, "loop()"));
    spawn().end_loop();
    CHECK(reported(errc::bad_loop));
}

GAME_TEST("impossible nesting is refused") {
    const auto inner = spawn().delay(1);
    const auto outer = spawn().then(inner);
    outer.then(outer);
    CHECK(reported(errc::bad_nesting, "itself"));
    inner.then(outer);
    CHECK(reported(errc::bad_nesting, "itself"));
    spawn().then(inner);
    CHECK(reported(errc::bad_nesting, "already"));
    inner.pause();
    CHECK(reported(errc::bad_nesting, "parent"));
    ez::scheduler other;
    outer.then(other.spawn());
    CHECK(reported(errc::bad_nesting, "another scheduler"));
    update(0.1F);
    spawn().then(outer);
    CHECK(reported(errc::bad_nesting, "started"));
}

GAME_TEST("sequences nest 256 deep and no deeper") {
    auto s = spawn().to(&x, 1, 1);
    for (int i = 0; i < 256; ++i) s = spawn().then(s);
    CHECK(errors.empty());
    spawn().then(s);
    CHECK(reported(errc::bad_nesting, "256"));
    frames(30);
    CHECK(x == 0.5F);
}

GAME_TEST("more than 100,000 steps in one update drop the rest of its time") {
    int n = 0;
    std::function<void()> split = [&] {
        ++n;
        for (int i = 0; i < 2; ++i) spawn().delay(0.001F).call(split);
    };
    ez::sequence queue;
    std::function<void()> feed = [&] {
        ++n;
        queue.delay(0).call(feed);
    };
    SECTION("a loop") {
        spawn().loop().delay(0.001F).call([&] { ++n; });
    }
    SECTION("follow-ups") { spawn().delay(0.001F).call(split); }
    SECTION("a queue") { queue = spawn().delay(0).call(feed); }
    spawn().to(&x, 1, 2000);
    update(1000);
    CHECK(reported(errc::runaway));
    CHECK((n == 100'000 && x == 0.5F));
}

GAME_TEST("complete does not hang on a sequence that feeds or restarts itself") {
    ez::sequence s = spawn();
    std::function<void()> feed = [&] { s.call(feed); };
    SECTION("feeds") { s.call(feed); }
    SECTION("restarts") {
        s.delay(1).on_complete([&] { s.restart().complete(); });
    }
    s.complete();
    CHECK(!errors.empty());
    CHECK(errors[0].code == errc::runaway);
    errors.clear();
}

GAME_TEST("an error handler may kill the sequence, or replace itself") {
    const auto s = spawn();
    scheduler.on_error([&, text = std::string(50, 'e')](const ez::error&) {
        scheduler.clear_scene();
        scheduler.on_error([&](const ez::error&) { log += 'n'; });
        log += text[0];
    });
    s.to(&x, 1, -1);
    CHECK(log == "en");
}

GAME_TEST("a count of -1 is for ever, and one below that plays once") {
    CHECK(spawn().delay(1).repeat(-1).duration() == infinity);
    CHECK(spawn().delay(1).repeat(-2).duration() == 1);
    CHECK(reported(errc::bad_value, "repeat()"));
}

GAME_TEST("the thirty-third loop within another is ignored") {
    const auto s = spawn().delay(1);
    for (int i = 0; i < 33; ++i) s.repeat(i < 31 ? 1 : 2);
    CHECK((reported(errc::bad_nesting, "32 loops") && s.duration() == 2));
}

GAME_TEST("a spring with impossible parameters plays as the default one") {
    spawn().spring(&x, 1, {.stiffness = -1});
    CHECK(reported(errc::bad_value, "spring()"));
    spawn().spring(&y, 1);
    update(0.1F);
    CHECK((x > 0 && x == y));
}

GAME_TEST("a seek too many passes away stops short") {
    spawn().loop().delay(1e-8).seek(1e9);
    CHECK(reported(errc::runaway, "seek()"));
}

TEST_CASE("a step on the handle of a scheduler that is gone is left out") {
    const ez::sequence orphan = ez::scheduler{}.spawn();
    const auto capture = std::make_shared<int>();
    orphan.delay().call([capture] {});
    CHECK((!orphan.alive() && capture.use_count() == 1));
}

GAME_TEST("a placing that no step follows is reported once, and the rest plays") {
    const auto dangling = [&] { return spawn().to(&x, 1, 1).with(); };
    const char* call = "with()";
    SECTION("at the end") { dangling(); }
    SECTION("while paused") {
        const ez::sequence later = dangling().pause();
        frames(2);
        later.play();
    }
    SECTION("in a nested sequence") { spawn().then(dangling()); }
    SECTION("in a stagger") {
        spawn().stagger(std::array{1, 2}, 0, [&](ez::sequence branch, int) { branch.to(&x, 1, 1).with(); });
    }
    SECTION("an overlap") { call = (spawn().to(&x, 1, 1).overlap(0.5F), "overlap()"); }
    SECTION("a time") { call = (spawn().to(&x, 1, 1).at(0.5F), "at()"); }
    frames(60);
    CHECK(reported(ez::errc::bad_placing, std::string{call} + ": no step follows it"));
    CHECK(x == 1);
}

GAME_TEST("the handler of that report may kill the sequence") {
    const ez::sequence s = spawn().to(&x, 1, 1).with();
    scheduler.on_error([&](const ez::error& /*fault*/) { s.kill(); });
    frames(2);
    CHECK(!s.alive());
    CHECK(x == 0);
}
