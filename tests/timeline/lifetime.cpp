// Kills, scopes, bindings, and callbacks that do anything.
#include <memory>
#include <stdexcept>
#include <support/test.hpp>
#if __has_include(<stop_token>)
#include <stop_token>
#endif

namespace {

struct enemy {
    explicit enemy(ez::scheduler& scheduler) : scope(scheduler) {}
    float x = 0;
    ez::scope scope;
};

}  // namespace

GAME_TEST("kill stops at once, runs on_kill, and releases the captures") {
    auto life = std::make_shared<int>();
    const auto s = spawn().to(&x, 1, 1).call([life] {}).on_kill(say("k")).on_complete(say("!"));
    frames(30);
    s.kill().kill();
    CHECK((log == "k" && life.use_count() == 1 && !s.alive()));
    frames(60);
    CHECK(x == 0.5F);
}

GAME_TEST("a lambda may kill its own sequence and the next") {
    ez::sequence first;
    ez::sequence second;
    const auto make = [&](const char* name) {
        return spawn().tween(1, [&, text = std::string(40, *name)](float t) {
            if (t > 0.4F) first.kill(), second.kill();
            log += text[0];
        });
    };
    first = make("a");
    second = make("b");
    frames(4, 4);
    CHECK(log == "aba");
}

GAME_TEST("an old handle does not touch the sequence that took its slot") {
    const auto old = spawn();
    frames(1);
    spawn().to(&x, 1, 1);
    old.pause().seek(1).complete().kill();
    frames(30);
    CHECK((x == 0.5F && old.duration() == 0));
}

TEST_CASE("handles, scopes and selections outlive their scheduler") {
    bool called = false;
    auto scheduler = std::make_unique<ez::scheduler>();
    ez::scope scope{*scheduler};
    const auto old = scope.spawn().delay(1).on_kill([&] { called = true; });
    const auto selected = scheduler->all();
    scheduler.reset();
    scheduler = std::make_unique<ez::scheduler>();
    const auto fresh = scheduler->spawn().delay(1);
    old.kill();
    CHECK((selected.kill() == 0 && scope.kill() == 0 && !scope.spawn().alive()));
    CHECK((!called && !old.alive() && fresh.alive()));
    const ez::scheduler moved = std::move(*scheduler);
    scheduler.reset();
    CHECK((fresh.alive() && moved.size() == 1));
}

GAME_TEST("clear_scene spares the persistent, also from a callback") {
    scheduler.spawn(ez::persistent).to(&x, 1, 1);
    spawn()
        .delay(0.25F)
        .call([&] {
            scheduler.clear_scene();
            spawn().to(&y, 1, 1);
        })
        .call(say("?"));
    spawn().delay(0.25F).call(say("?")).on_kill(say("k"));
    frames(45);
    CHECK((x == 0.75F && y == 0.5F && log == "k"));
}

GAME_TEST("on_complete is not run again by completing or killing its own target") {
    spawn()
        .delay(1)
        .target(&x)
        .on_kill(say("?"))
        .on_complete([&] {
            log += 'a';
            scheduler.by_target(&x).complete();
            scheduler.by_target(&x).kill();
        })
        .on_complete(say("b"));
    frames(3, 1);
    CHECK(log == "ab");
}

GAME_TEST("on_kill may kill its own target and spawn for it") {
    for (int i = 0; i < 2; ++i) {
        spawn().delay(1).target(&x).on_kill([&] {
            log += 'k';
            scheduler.by_target(&x).kill();
            spawn().to(&x, 1, 1).target(&x);
        });
    }
    scheduler.by_target(&x).kill();
    frames(30);
    CHECK((log == "kk" && x == 0.5F && scheduler.size() == 1));
}

GAME_TEST("a scope's destructor writes nothing and runs no callback") {
    auto e = std::make_unique<enemy>(scheduler);
    e->scope.spawn().to(&e->x, 1, 1).with().shake(&e->x, 1, 1).with().by(&e->x, 1, 1).on_kill(say("?"));
    spawn().then(e->scope.spawn().punch(&e->x, 1, 1).on_kill(say("?"))).call(say("parent"));
    frames(10);
    e.reset();
    frames(60);
    CHECK(log == "parent");
}

GAME_TEST("a callback may destroy its own scope") {
    auto e = std::make_unique<enemy>(scheduler);
    const auto destroy = [&] { e.reset(); };
    const auto s = e->scope.spawn().to(&e->x, 1, 1);
    e->scope.spawn().shake(&e->x, 1, 9);
    SECTION("a call") { s.call(destroy).to(&e->x, 2, 1); }
    SECTION("a lambda") {
        s.tween(1, [&](float) { destroy(); }).with().to(&e->x, 2, 1);
    }
    SECTION("on_complete") { s.on_complete(destroy).on_complete(say("?")); }
    SECTION("on_update") { s.on_update(destroy).on_update(say("?")); }
    SECTION("on_kill") {
        s.on_kill(destroy);
        e->scope.spawn().on_kill(say("?"));
        e->scope.kill();
    }
    frames(90);
    CHECK((!e && log.empty() && scheduler.size() == 0));
}

GAME_TEST("a sequence may own the object whose scope it is in") {
    auto e = std::make_shared<enemy>(scheduler);
    e->scope.spawn().delay(1).call([e] {});
    e->scope.spawn().to(&e->x, 1, 9);
    e.reset();
    frames(2, 1);
    CHECK(scheduler.size() == 0);
}

GAME_TEST("a copied scope starts empty, and a moved one kills its sequences") {
    enemy first{scheduler};
    const auto s = first.scope.spawn().delay(1);
    enemy copy = first;
    CHECK((copy.scope.kill() == 0 && s.alive()));
    enemy moved = std::move(first);
    CHECK_FALSE(s.alive());
    moved.scope.spawn().delay(1).on_kill(say("k"));
    CHECK((moved.scope.kill() == 1 && log == "k"));
}

GAME_TEST("a bound sequence dies before any more of its code or writes") {
    auto value = std::make_shared<float>();
    const auto s = spawn().to(value.get(), 1, 1).with().shake(value.get(), 1, 1).on_kill(say("k"));
    SECTION("between updates") {
        s.bind(value);
        frames(10);
        value.reset();
    }
    SECTION("by an older sequence") {
        spawn().delay(0.1F).call([&] { value.reset(); });
        spawn().to(value.get(), 1, 1).bind(std::weak_ptr{value});
        s.bind(value);
    }
    SECTION("by its own call") {
        s.bind(value).at(0.1F).call([&] { value.reset(); }).at(0.1F).call(say("?"));
    }
    SECTION("while paused") {
        s.bind(value);
        frames(10);
        s.pause();
        value.reset();
    }
    SECTION("before a kill, a seek or complete") {
        s.bind(value);
        frames(10);
        value.reset();
        const int how = GENERATE(0, 1, 2);
        how == 0 ? s.kill() : (how == 1 ? s.seek(0) : s.complete());
    }
    SECTION("nested") {
        spawn().then(s.bind(value));
        frames(10);
        value.reset();
    }
    frames(10);
    CHECK((log == "k" && !s.alive()));
}

GAME_TEST("bind takes a predicate or a stop token") {
    bool wanted = true;
    spawn().to(&x, 1, 1).bind([&] { return wanted; });
#if defined(__cpp_lib_jthread)
    std::stop_source stop;
    spawn().delay(9).bind(stop.get_token());
    stop.request_stop();
#endif
    frames(30);
    wanted = false;
    frames(30);
    CHECK((x == 0.5F && scheduler.size() == 0));
}

GAME_TEST("clear_scene writes nothing") {
    auto value = std::make_unique<float>();
    spawn().shake(value.get(), 1, 1).with().by(value.get(), 1, 1).with().punch(&x, 1, 1);
    frames(5);
    const float punched = x;
    value.reset();
    scheduler.clear_scene();
    frames(5);
    CHECK((x == punched && x != 0));
}

GAME_TEST("a callback that throws kills its own sequence, and the others still get their update") {
    const auto fail = [](const char* text) { return [text] { throw std::runtime_error{text}; }; };
    const auto thrower = spawn().delay(0.25F).on_kill(say("k"));
    SECTION("a call") { thrower.call(fail("first")).call(say("?")); }
    SECTION("a wait") {
        thrower.wait([&] { return fail("first")(), true; });
    }
    SECTION("on_update") {
        thrower.delay(1).on_update([&] {
            if (thrower.time() > 0.3F) fail("first")();
        });
    }
    spawn().tween(1, [&](float t) {
        if (t > 0.3F) fail("second")();
    });
    spawn().tween(1, [&](float t) { x = t; });
    frames(2, 10);
    CHECK_THROWS_WITH_TEXT(update(0.3F), "first");
    CHECK((x == 0.5F && log == "k" && scheduler.size() == 1));
    CHECK_NOTHROW(update(1));
}

GAME_TEST("an exception from a direct call reaches its caller") {
    const auto fail = [] { throw std::runtime_error{"direct"}; };
    CHECK_THROWS_WITH_TEXT(spawn().call(fail).call(say("?")).complete(), "direct");
    CHECK_THROWS_WITH_TEXT(spawn().on_kill(fail).kill(), "direct");
    CHECK_THROWS_WITH_TEXT(
        spawn().stagger(std::array{1, 2}, 1, [&](ez::sequence b, int i) { i == 1 ? void(b.call(say("?"))) : fail(); }),
        "direct");
    spawn().on_complete(fail).on_kill(say("?"));
    CHECK_THROWS_WITH_TEXT(update(1), "direct");
    CHECK((log.empty() && scheduler.size() == 0));
}

GAME_TEST("a sequence that is killed by its on_complete stays dead, though a later one revives it") {
    const auto s = spawn().delay(1);
    s.on_complete([s] { s.kill(); }).on_complete([&, s] { s.to(&x, 1, 1); });
    update(3);
    CHECK((!s.alive() && x == 0));
}

GAME_TEST("assigning to a scope kills what pointed into the old objects") {
    ez::scope target{scheduler};
    ez::scope source{scheduler};
    const auto replaced = target.spawn().delay(9).on_kill(say("?"));
    const auto copied = source.spawn(ez::persistent).delay(9);
    scheduler.clear_scene();
    log.clear();
    const auto own = target.spawn().delay(9).on_kill(say("?"));
    target = source;
    CHECK((!replaced.alive() && !own.alive() && copied.alive()));
    target = std::move(source);
    CHECK((!copied.alive() && log.empty() && target.spawn().alive() && scheduler.size() == 1));
}

GAME_TEST("assigning to a scheduler ends its own sequences and takes over the other's") {
    const auto own = spawn().to(&x, 1, 1).on_kill(say("?"));
    ez::scheduler other;
    const auto taken = other.spawn().to(&y, 1, 1);
    scheduler = std::move(other);
    update(0.5F);
    CHECK((!own.alive() && taken.alive() && x == 0 && y == 0.5F && log.empty()));
}

GAME_TEST("killing a parent takes no offset off the dead object of a bound child") {
    auto object = std::make_shared<float>();
    const auto parent = spawn().then(spawn().shake(&x, 1, 1, 7).bind(object));
    update(0.1F);
    object.reset();
    x = 99;
    parent.kill();
    CHECK(x == 99);
}
