// Placing steps, and moving the playhead by hand.
#include <support/test.hpp>

GAME_TEST("with, at and labels place the next step") {
    const auto s = spawn()
                       .delay(1)
                       .label("mid")
                       .to(&x, 4, 4)
                       .with()
                       .to(&y, 1, 1)
                       .call(say("c"))
                       .at(0.5F)
                       .call(say("a"))
                       .at("mid")
                       .call(say("b"));
    CHECK(s.duration() == 5);
    update(1.5F);
    CHECK((x == 0.5F && y == 0.5F && log == "ab"));
    update(3.5F);
    CHECK(log == "abc");
}

GAME_TEST("a nested sequence completes before its parent") {
    spawn().delay(0.001F).then(spawn().to(&x, 1, 0.0010001F).on_complete(say("inner "))).on_complete(say("outer"));
    CHECK(scheduler.size() == 1);
    frames(1);
    CHECK(log == "inner outer");
}

GAME_TEST("a nested sequence keeps its speed, callbacks and handle") {
    const auto inner = spawn().to(&x, 1, 4).speed(2).on_update([&] { y = x; }).on_kill(say("killed "));
    const auto outer = spawn().delay(1).then(inner).call(say("after"));
    CHECK(outer.duration() == 3);
    frames(4, 2);
    CHECK((x == 0.5F && y == 0.5F && inner.time() == 2 && inner.playing()));
    inner.kill();
    update(0.5F);
    CHECK((x == 0.5F && log == "killed " && outer.alive()));
    update(0.5F);
    CHECK(log == "killed after");
}

GAME_TEST("killing an endless nested sequence lets its parent go on") {
    const auto inner = spawn().loop().delay(1);
    spawn().then(inner).to(&x, 1, 1);
    update(2.5F);
    inner.kill();
    update(0.5F);
    CHECK(x == 0.5F);
}

GAME_TEST("stagger starts a branch for each element, a gap apart") {
    std::vector<float> items(3);
    const auto s = spawn()
                       .delay(1)
                       .stagger(items, 0.25F, [](ez::sequence branch, float& item) { branch.to(&item, 1, 1); })
                       .call(say("done"));
    CHECK(s.duration() == 2.5F);
    update(1.5F);
    CHECK(items == std::vector<float>{0.5F, 0.25F, 0});
    update(1);
    CHECK(log == "done");
}

GAME_TEST("an endless yoyo never jumps") {
    const float rate = GENERATE(60.0F, 47.0F);
    spawn().to(&x, 1, 0.5F).repeat(ez::yoyo);
    for (int i = 1; i < 400; ++i) {
        frames(1, rate);
        REQUIRE(x == about(1 - std::abs(1 - std::fmod(2.0 * i / rate, 2.0)), 1e-4));
    }
}

GAME_TEST("restart mode rewinds nothing, played or sought") {
    const auto s = spawn().to(&x, 1, 1).to(&y, 1, 1).repeat(2);
    SECTION("played") { frames(150); }
    SECTION("sought") { s.seek(2.5F); }
    SECTION("sought back") { s.seek(4).seek(2.5F); }
    SECTION("reversed") {
        s.seek(4).reverse();
        frames(90);
    }
    CHECK((x == 0.5F && y == 1));
}

GAME_TEST("incremental mode goes on from where the last pass ended") {
    const auto s = spawn().to(&x, 1, 1).to(&x, 3, 1).with().by(&y, 10, 1).repeat(3, ez::incremental).keep();
    frames(210);
    CHECK((x == 5 && y == 15));
    update(9);
    CHECK((x == 9 && y == 30));
    s.seek(2.5F);
    CHECK((x == 3.5F && y == 10));
    s.seek(6).reverse();
    update(2.5F);
    CHECK((x == 5 && y == 15));
    update(9);
    CHECK((x == 0 && y == 0));
}

GAME_TEST("seek goes either way and fires nothing") {
    const auto s = spawn()
                       .to(&x, 1, 1)
                       .call(say("a"))
                       .wait([] { return false; })
                       .to(&x, 5, 1)
                       .on_complete(say("!"))
                       .on_update([&] { y = x; })
                       .keep();
    for (const auto& [time, value] : {std::pair{1.5F, 3.0F}, {0.5F, 0.5F}, {0.0F, 0.0F}, {9.0F, 5.0F}}) {
        s.seek(time);
        CHECK((x == value && y == value));
    }
    CHECK((log.empty() && s.time() == 2));
    update(0);
    CHECK(log == "!");
}

GAME_TEST("a seek after reversing through a loop leaves what playing would") {
    const auto s = spawn().delay(1).tween(1, [&](float t) { x = t; }).repeat(2).seek(4).reverse();
    update(1.75F);
    s.seek(2.5F);
    CHECK(x == 1);
}

GAME_TEST("calls right after the start or a sought label are still to come") {
    const auto s = spawn().call(say("0")).delay(1).call(say("a")).label("cut").call(say("b")).delay(1);
    s.seek("cut");
    update(0.1F);
    CHECK(log == "b");
    s.seek(0);
    update(0.1F);
    CHECK(log == "b0");
}

GAME_TEST("seek jumps over the passes of a long loop") {
    const auto s = spawn().to(&x, 1, 0.25F).repeat(ez::yoyo).seek(1e9 + 0.3125);
    CHECK(x == about(0.75, 1e-3));
    s.seek(0.125F);
    CHECK(x == 0.5F);
}

GAME_TEST("reversing twice makes no jump") {
    const auto s = spawn().to(&x, 1, 1).call(say("a")).to(&x, 5, 1).keep().on_complete(say("!"));
    update(2);
    CHECK((s.alive() && !s.playing() && s.progress() == 1));
    update(7);
    s.reverse();
    frames(30);
    CHECK(x == 3);
    s.reverse();
    frames(15);
    CHECK(x == 4);
    frames(15);
    CHECK((x == 5 && log == "a!!"));
    s.reverse();
    frames(120);
    CHECK((x == 0 && log == "a!!!" && s.time() == 0));
}

GAME_TEST("going backwards fires no call and passes over wait") {
    int asked = 0;
    spawn().delay(1).call(say("a")).wait([&] { return ++asked > 0; }).delay(1).repeat(3, ez::yoyo).on_loop(say("|"));
    update(6);
    CHECK((log == "a||a" && asked == 2));
}

GAME_TEST("complete runs all that is left, also when paused") {
    const auto s = spawn()
                       .call(say("a"))
                       .wait([] { return false; })
                       .to(&x, 3, 1)
                       .call(say("b"))
                       .delay(infinity)
                       .call(say("c"))
                       .on_complete(say("!"))
                       .on_kill(say("?"))
                       .pause();
    s.complete();
    CHECK((log == "abc!" && x == 3 && !s.alive()));
}

GAME_TEST("complete ends an endless loop with its current pass, and restart makes it endless again") {
    const auto s = spawn().loop().to(&x, 1, 1).call(say("a")).end_loop().call(say("b")).keep();
    update(1.5F);
    s.complete();
    CHECK((log == "aab" && x == 1));
    s.restart();
    CHECK((x == 0 && s.duration() == infinity && s.playing()));
}

GAME_TEST("a callback may complete an older or a newer sequence") {
    const auto older = spawn().delay(5).call(say("a")).on_complete(say("A"));
    ez::sequence newer;
    spawn().delay(1).call([&] {
        older.complete();
        newer.complete();
        log += '.';
    });
    newer = spawn().delay(1).call(say("b")).on_complete(say("B"));
    frames(10, 1);
    CHECK(log == "aAbB.");
}

GAME_TEST("pause, play and speed change only the pace") {
    const auto s = spawn().to(&x, 8, 8).with().tween(8, [&](float t) { y = 8 * t; });
    frames(2, 2);
    s.pause();
    frames(5, 1);
    CHECK((x == 1 && y == 1 && !s.playing()));
    s.play().speed(2);
    frames(2, 2);
    CHECK((x == 3 && y == 3 && s.time() == 3 && s.progress() == 0.375F));
    s.speed(0);
    frames(2, 2);
    s.speed(0.7F);
    frames(428);
    CHECK(s.alive());
    frames(1);
    CHECK_FALSE(s.alive());
}

GAME_TEST("an unscaled sequence ignores the scheduler's speed, and so do its follow-ups") {
    float z = 0;
    spawn().to(&x, 1, 1);
    spawn().unscaled().to(&y, 1, 1).at(0.625F).call([&] { spawn().unscaled().to(&z, 1, 1); });
    scheduler.speed(0.5F);
    frames(2, 4);
    scheduler.speed(0);
    frames(1, 4);
    CHECK((x == 0.25F && y == 0.75F && z == 0.125F));
}

GAME_TEST("a kept sequence can be fed like a queue") {
    const auto queue = spawn().keep().on_complete(say("!"));
    update(5);
    queue.to(&x, 1, 1);
    update(0.5F);
    CHECK(x == 0.5F);
    queue.to(&x, 3, 1);
    update(1);
    CHECK((x == 2 && log == "!"));
}

GAME_TEST("a sequence that restarts itself loses no time and cannot spin") {
    ez::sequence timed = spawn().to(&x, 1, 1);
    timed.on_complete([&] { timed.restart(); });
    ez::sequence instant = spawn().call(say("a"));
    instant.on_complete([&] { instant.restart(); });
    frames(2, 1 / 1.625F);
    CHECK((x == 0.25F && log == "aa"));
}

GAME_TEST("repeat can be added while playing") {
    const auto s = spawn().to(&x, 1, 1).with().to(&y, 2, 1);
    frames(2, 4);
    s.repeat(2, ez::yoyo);
    frames(5, 4);
    CHECK((x == 0.25F && y == 0.5F));
}

GAME_TEST("callbacks of one kind run in the order added") {
    spawn()
        .to(&x, 1, 1)
        .on_complete(say("1"))
        .on_update([&] { log += std::to_string(static_cast<int>(x * 8)); })
        .on_complete(say("2"))
        .on_kill(say("?"));
    frames(2, 2);
    CHECK(log == "4812");
}

GAME_TEST("selections act by id and by target, and say how many they touched") {
    enum class group { menu = 7 };
    spawn().to(&x, 1, 1).id(std::string{"ui"}).target(&x).target(&x).on_complete(say("a"));
    spawn().to(&y, 1, 1).id("ui").id(group::menu).keep();
    spawn().then(spawn().delay(1).target(&x).on_kill(say("k")));
    CHECK(scheduler.all().count() == 3);
    CHECK(scheduler.by_id("ui").pause() == 2);
    CHECK(scheduler.by_id(7).play() == 1);
    update(0.5F);
    CHECK((x == 0 && y == 0.5F));
    CHECK(scheduler.by_id("ui").complete() == 2);
    CHECK(scheduler.by_target(&x).kill() == 1);
    CHECK(scheduler.by_id(group::menu).restart() == 1);
    CHECK(scheduler.by_id("other").kill() == 0);
    CHECK((x == 1 && y == 0 && log == "ak"));
}

GAME_TEST("a wait within a nested sequence is asked once an update") {
    int asked = 0;
    spawn().then(spawn().wait([&] { return ++asked == 3; })).call(say("go"));
    frames(2);
    CHECK((asked == 2 && log.empty()));
    frames(1);
    CHECK((asked == 3 && log == "go"));
}

GAME_TEST("a step that is placed in the past happens now, and so does its follow-up") {
    const auto s = spawn().to(&x, 8, 8);
    frames(4, 1);
    s.at(1).call([&] { spawn().to(&y, 8, 8); });
    update(1);
    CHECK((x == 5 && y == 1));
}

GAME_TEST("a loop that grew while it played is as long as its steps when it starts again") {
    const auto s = spawn().loop().delay(1);
    update(5.5F);
    s.delay(2).restart().unloop();
    CHECK(s.duration() == 3);
}

GAME_TEST("complete ends an endless loop that was added in a later pass of another") {
    const auto s = spawn().loop(3, GENERATE(ez::restart, ez::yoyo)).delay(1);
    update(1.5F);
    s.loop().to(&x, 1, 0.25F);
    const bool backwards = GENERATE(false, true);
    if (backwards) s.reverse();
    s.complete();
    CHECK(!s.alive());
}

GAME_TEST("with looks past a label to the step before it") {
    CHECK(spawn().delay(1).delay(2).label("a").label("b").with().delay(3).duration() == 4);
    CHECK(spawn().delay(1).at(5).delay(1).label("a").with().delay(3).duration() == 8);
    CHECK(spawn().label("a").with().delay(3).duration() == 3);
}

GAME_TEST("steps that are placed while it plays start in timeline order") {
    const auto s = spawn().delay(1).at(9).call(say("c")).at(10).call(say("d"));
    update(0.5F);
    s.at(7).call(say("b")).at(3).call(say("a"));
    update(10);
    CHECK(log == "abcd");
}

GAME_TEST("unloop reaches into nested sequences, and ends the endless loops within the one that it ends") {
    const auto inner = spawn().loop().delay(1).loop().delay(2);
    const auto outer = spawn().then(inner).delay(4).keep();
    update(0.5F);
    CHECK(outer.unloop().duration() == 7);
    CHECK(inner.time() == 0.5F);
    update(4);
    CHECK(inner.time() == 3);
}

GAME_TEST("a seek passes an endless loop of calls without firing it") {
    const auto s = spawn().to(&x, 4, 4).with().loop().call(say("."));
    s.seek(1).seek(3);
    CHECK((x == 3 && log.empty()));
}

GAME_TEST("on_update may take back the last frame, and then nothing completes") {
    bool once = true;
    const auto s = spawn().to(&x, 4, 4).on_complete(say("done"));
    s.on_update([&] {
        if (x == 4 && std::exchange(once, false)) s.seek(1);
    });
    update(4);
    CHECK((x == 1 && log.empty()));
    update(3);
    CHECK(log == "done");
}

GAME_TEST("a delay with a longer step beside it can be reversed twice") {
    const auto s = spawn().delay(0.25F).with().to(&x, 4, 1);
    update(0.5F);
    s.reverse();
    update(0.375F);
    s.reverse();
    update(0.625F);
    CHECK(x == 3);
}

GAME_TEST("an endless loop that is added within a playing yoyo hangs no update") {
    const auto inner = spawn().to(&x, 2, 0.25F);
    const auto outer = spawn().keep().then(inner).repeat(3, ez::yoyo).at(0.5F).to(&x, 3, 0.5F);
    frames(8, 10);
    outer.repeat(5, ez::yoyo);
    frames(2, 10);
    inner.repeat(ez::yoyo);
    frames(20, 10);
    CHECK(outer.time() == about(3));
}

GAME_TEST("a yoyo beside another step on its value ends the same in one update as in many") {
    x = y = 1;
    spawn().to(&x, 5, 1).repeat(4, ez::yoyo).with().to(&x, 3, 0.5F);
    spawn().by(&y, 6, 0.25F).repeat(4, ez::yoyo).with().by(&y, 5, 1).repeat(4);
    const int count = GENERATE(1, 240);
    frames(count, static_cast<float>(count) / 4);
    CHECK(x == 1);
    CHECK(y == 6);
}

GAME_TEST("a nested sequence with a by and a to on one value leaves a gap when it is killed") {
    const auto inner = spawn().by(&x, 1, 1).with().to(&x, 5, 1);
    spawn().then(inner).call(say("after"));
    frames(5);
    inner.kill();
    const float left = x;
    CHECK(left > 0);
    frames(50);
    CHECK((x == left && log.empty()));
    frames(10);
    CHECK((x == left && log == "after"));
    CHECK(scheduler.size() == 0);
}

GAME_TEST("a kept sequence that completes itself from on_update rests at its end") {
    const int completing_call = GENERATE(1, 3);
    int calls = 0;
    const auto s = spawn().keep().to(&x, 1, 1).with().tween(1, [this](float t) { y = t; });
    s.on_complete(say("done")).on_update([&] {
        if (++calls == completing_call) s.complete();
    });
    frames(completing_call);
    const int calls_at_end = calls;
    frames(5);
    CHECK((x == 1 && y == 1 && log == "done"));
    CHECK(calls == calls_at_end);
}

GAME_TEST("a nested sequence in a loop has one on_update in each update") {
    const auto mode = GENERATE(ez::restart, ez::yoyo, ez::incremental);
    const double length = GENERATE(0.1, 0.11, 0.005);
    CAPTURE(mode, length);
    int calls = 0;
    spawn().loop(mode).then(spawn().to(&x, 1, length).on_update([&] { ++calls; }));
    for (int frame = 1; frame <= 30; ++frame) {
        frames(1);
        REQUIRE(calls == frame);
    }
}
