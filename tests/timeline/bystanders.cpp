// What a sequence must leave alone, and what must leave it alone: ids, other schedulers, and its own user code.
#include <memory>
#include <optional>
#include <support/test.hpp>
#include <thread>

#include "places.hpp"

GAME_TEST("an id does not change the calls of a seek that follows two reversals") {
    const auto calls_with = [&](bool named, bool reversals) {
        std::vector<float> calls;
        const auto note = [&calls](float t) { calls.push_back(t); };
        const auto s = spawn().tween(1, note).tween(1, note).tween(1, note);
        if (named) s.id("named");
        update(1.5F);
        if (reversals) s.reverse().reverse();
        s.seek(2.25F).kill();
        return calls;
    };
    const std::vector<float> expected{1, 0.5F, 1, 0.25F};
    CHECK(calls_with(false, false) == expected);
    CHECK(calls_with(false, true) == expected);
    CHECK(calls_with(true, true) == expected);
}

GAME_TEST("a seek backwards gives each lambda one call, with the progress that playing left it") {
    std::array<std::vector<float>, 3> calls;
    const auto s = spawn().keep();
    for (auto& own : calls) s.tween(1, [&own](float t) { own.push_back(t); });
    s.repeat(GENERATE(1, 50));
    update(150);
    calls = {};
    s.seek(1.25F);
    CHECK(calls[0].size() <= 1);
    CHECK(calls[1] == std::vector<float>{0.25F});
    CHECK(calls[2] == std::vector<float>{0});
}

GAME_TEST("reversing through a restart loop leaves a lambda where the pass before left it") {
    const auto s = spawn().delay(1).tween(1, [this](float t) { x = t; }).repeat(2);
    update(3.5F);
    s.reverse();
    update(1);
    CHECK(x == 1);
}

GAME_TEST("a paused or reversed child is reported, and plays as its parent does") {
    const auto child = spawn().to(&x, 8, 1);
    SECTION("paused") { child.pause(); }
    SECTION("reversed") { child.reverse(); }
    spawn().delay(1).then(child).call(say("after"));
    CHECK(reported(ez::errc::bad_nesting, "then("));
    CHECK(scheduler.size() == 1);
    update(1.25F);
    CHECK(x == 2);
    update(0.75F);
    CHECK(log == "after");
}

TEST_CASE("the handle of a scheduler that is gone does not touch one made later on another thread") {
    struct meter {
        int calls = 0;

        void* allocate(std::size_t size, std::size_t /*align*/) { return ++calls, ::operator new(size); }
        void deallocate(void* block, std::size_t /*size*/, std::size_t /*align*/) { ++calls, ::operator delete(block); }
    };
    meter memory;
    int reports = 0;
    float x = 0;
    std::optional<ez::scheduler> later;
    ez::sequence own;
    const ez::sequence old = ez::scheduler{}.spawn().delay(5);
    std::thread{[&] {
        later.emplace(&memory);
        later->on_error([&](const ez::error& /*fault*/) { ++reports; });
        own = later->spawn().delay(2);
    }}.join();
    memory.calls = 0;

    // The capture is too large for any block that the pool has ready.
    old.delay(1).to(&x, 1, 1).call([large = std::array<char, 100'000>{}] { static_cast<void>(large); });
    old.pause().kill();

    CHECK(reports == 0);
    CHECK(memory.calls == 0);
    CHECK(own.playing());
    CHECK(own.duration() == 2);
}

GAME_TEST("an easing may destroy the object that it animates, with its scope") {
    struct enemy {
        float narrow = 0;
        double wide = 0;
        ez::scope scope;

        explicit enemy(ez::scheduler& owner) : scope(owner) {}
    };
    // The storage outlives the object, so that a late write shows without a sanitizer too.
    alignas(enemy) std::array<unsigned char, sizeof(enemy)> storage{};
    enemy* victim = std::construct_at(reinterpret_cast<enemy*>(storage.data()), scheduler);
    const int fatal_frame = GENERATE(1, 3, 6);
    int frame = 0;
    const auto fatal = [&](float t) {
        if (frame == fatal_frame && victim != nullptr) {
            std::destroy_at(std::exchange(victim, nullptr));
            storage.fill(0xAB);
        }
        return t;
    };
    const auto s = victim->scope.spawn();
    SECTION("a to of a float") { s.to(&victim->narrow, 1, 0.1F, fatal); }
    SECTION("a to of a double") { s.to(&victim->wide, 1, 0.1F, fatal); }
    SECTION("a by") { s.by(&victim->narrow, 1, 0.1F, fatal); }
    SECTION("a to under a punch") { s.punch(&victim->narrow, 1, 1).with().to(&victim->narrow, 1, 0.1F, fatal); }
    SECTION("a to beside another") { s.to(&victim->narrow, 1, 0.1F, fatal).with().to(&victim->wide, 1, 1); }
    s.call(say("too late"));
    spawn().to(&x, 1, 0.2F);
    for (frame = 1; frame <= 12; ++frame) frames(1);
    REQUIRE(victim == nullptr);
    CHECK(static_cast<std::size_t>(std::ranges::count(storage, 0xAB)) == storage.size());
    CHECK(log.empty());
    CHECK(x == 1);
}

TEST_CASE("an empty on_complete changes no step that overlaps a spring which loses its value") {
    const auto play = [](bool with_callback) {
        game g;
        const auto s = g.spawn().spring(&g.x, 9).overlap(0.2).to(&g.y, 1, 0.2);
        if (with_callback) s.on_complete([] {});
        g.frames(18);
        g.spawn().to(&g.x, 0, 0.1);
        std::vector<float> shown;
        for (int i = 0; i < 300; ++i) {
            g.frames(1);
            shown.push_back(g.y);
        }
        CHECK(g.y == 1);
        return shown;
    };
    CHECK(play(false) == play(true));
}

TEST_CASE("a tween that ends in the update in which the next starts gives that its end, whatever follows it") {
    places::in_each_place([](auto& g) {
        g.spawn().to(g.where(), 8, 1).delay(GENERATE(0, 4));
        g.update(0.5F);
        g.spawn().to(g.where(), 0, 4);
        g.update(1);
        CHECK(g.value() == 6);
    });
}

TEST_CASE("a by that ends in the update in which a yoyo on its value turns stays in the value") {
    places::in_each_place([](auto& g) {
        g.spawn().by(g.where(), 100, 1.25F);
        g.spawn().loop(3, ez::yoyo).to(g.where(), 8, 1);
        g.update(0.75F);
        g.update(0.75F);
        CHECK(g.value() == 104);
    });
}

GAME_TEST("a step that is undone gives an earlier one back only the components that no newer tween has") {
    vec2 place{};
    const auto s = spawn().to(&place, {8, 8}, 1).with().to(&place, {4, 4}, 1);
    update(0.25F);
    s.reverse();
    spawn().from_to(&place.y, 0, 16, 2);
    update(0.125F);
    update(0.375F);
    CHECK(place.x == 0);
    CHECK(place.y == 4);
}
