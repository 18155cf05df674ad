// replace, direction, a silent complete, and control of many at once.
#include <support/test.hpp>

GAME_TEST("replace kills the last user of its key, and none of that runs") {
    bool visible = true;
    x = 1;
    const auto hide = spawn().replace(&x).to(&x, 0, 1).set(&visible, false).call(say("hidden")).on_kill(say("killed"));
    const auto other = spawn().replace("x").delay(9);
    update(0.5F);
    const auto show = spawn().replace(&x).to(&x, 1, 1);
    CHECK((!hide.alive() && other.alive() && log == "killed"));
    show.replace(&x);
    update(0.5F);
    CHECK(x == 0.75F);
    spawn().replace(std::string{"x"});
    update(1);
    CHECK((visible && x == 1 && log == "killed" && !other.alive()));
}

GAME_TEST("replace also kills what the old sequence's on_kill spawns with its key") {
    std::function<void()> idle = [&] { spawn().replace(1).to(&x, -5, 1).on_kill(idle); };
    idle();
    spawn().replace(1).to(&x, 10, 1);
    CHECK(scheduler.size() == 1);
    update(1);
    CHECK(x == 10);
}

GAME_TEST("an effect that replaces itself at any moment leaves no damage") {
    const std::function<void(ez::sequence)> effects[] = {
        [this](ez::sequence s) { s.to(&x, 9, 0.3F, ez::ease::beat); },
        [this](ez::sequence s) { s.to(&x, 9, 0.1F).repeat(4, ez::yoyo); },
        [this](ez::sequence s) { s.delay(0.1F).from(&x, 9, 0.2F); },
        [this](ez::sequence s) { s.delay(0.1F).to(&x, 9, 0.2F, ez::ease::beat); },
        [this](ez::sequence s) { s.then(spawn().delay(0.1F).from(&x, 9, 0.2F)); },
        [this](ez::sequence s) {
            s.stagger(std::array{&y, &x}, 0.1F, [](ez::sequence branch, float* one) { branch.from(one, 9, 0.2F); });
        },
        [this](ez::sequence s) { s.shake(&x, 9, 0.3F); }};
    dice random{5};
    x = 2;
    for (const auto& effect : effects) {
        CAPTURE(&effect - effects);
        for (int i = 0; i < 60; ++i) {
            effect(spawn().replace(1));
            frames(random.below(20));
        }
        update(1);
        CHECK(x == 2);
    }
}

GAME_TEST("a spring that replaces a sequence keeps the velocity that it would have taken over") {
    spawn().replace(1).to(&x, 10, 1).with().to(&y, 0, 1);
    float plain = 0;
    spawn().to(&plain, 10, 1);
    update(0.5F);
    spawn().replace(1).spring(&x, 5);
    spawn().spring(&plain, 5);
    update(0.05F);
    CHECK((x > 5.1F && x == about(plain)));
}

GAME_TEST("forwards and backwards set the direction and play, and are harmless to call twice") {
    const auto s = spawn().keep().to(&x, 4, 4).on_complete(say("end")).pause();
    s.forwards().forwards();
    update(3);
    CHECK((x == 3 && !s.reversed()));
    s.backwards().backwards();
    update(1);
    CHECK((x == 2 && s.reversed()));
    update(5);
    s.backwards();
    update(1);
    CHECK((x == 0 && log == "end"));
    s.forwards();
    update(1);
    CHECK(x == 1);
    CHECK_FALSE(s.backwards().kill().reversed());
}

GAME_TEST("a silent complete writes every value and runs on_complete, but no call") {
    spawn()
        .call(say("a"))
        .to(&x, 1, 1)
        .then(spawn().call(say("b")))
        .loop(1'000'000)
        .call(say("c"))
        .to(&y, 2, 1)
        .on_complete(say("end"))
        .complete(ez::silent);
    CHECK((x == 1 && y == 2 && log == "end"));
}

GAME_TEST("scopes and selections have all the controls") {
    ez::scope scope{scheduler};
    scope.spawn().id("a").keep().to(&x, 8, 8).call(say("call"));
    spawn().to(&y, 8, 8);
    const auto check = [&](auto&& many) {
        CHECK((many.count() == 1 && many.pause() == 1));
        update(1);
        CHECK((x == 0 && many.play() == 1 && many.speed(2) == 1));
        update(1);
        CHECK((x == 2 && many.complete(ez::silent) == 1 && x == 8 && log.empty()));
        CHECK((many.restart() == 1 && x == 0 && many.complete() == 1 && log == "call"));
        CHECK((many.kill() == 1 && many.count() == 0 && y == 2));
    };
    SECTION("a scope") { check(scope); }
    SECTION("a selection") { check(scheduler.by_id("a")); }
}
