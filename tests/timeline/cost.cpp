// Rule 14: cost follows what can be seen. Nothing is timed: the tests count calls, or use sizes at which a
// slower algorithm would take hours.
#include <ez/graph.hpp>
#include <support/heap.hpp>

#include "places.hpp"

using namespace places;

namespace {

/// A linear easing that counts its calls.
struct counted_easing {
    long* calls;

    float operator()(float t) const {
        ++*calls;
        return t;
    }
};

struct counting_game : game {
    long calls = 0;
    counted_easing counted{&calls};
};

struct sprite {
    vec2 position{};
};

constexpr int billion = 1'000'000'000;
/// The pairs among so many are two billion.
constexpr int crowd = 1 << 16;

/// Twelve loops of five passes within each other: 244,140,625 passes of `innermost`.
ez::sequence nest_repeats(game& g, ez::sequence innermost) {
    for (int i = 0; i < 12; ++i) innermost = g.spawn().then(innermost).repeat(5);
    return innermost;
}

}  // namespace

TEST_CASE_METHOD(counting_game, "an update of eight hours costs endless yoyos no more than a few frames") {
    std::vector<float> values(1000);
    for (float& value : values) spawn().to(&value, 8, 1, counted).repeat(ez::yoyo);
    update(8 * 3600 + 1.25F);
    CHECK(calls <= 20 * std::ssize(values));
    CHECK(std::ranges::count(values, 6.0F) == 1000);
}

GAME_TEST("a long update or a seek skips the passes of a loop, in every mode and place") {
    const auto mode = GENERATE(ez::restart, ez::yoyo, ez::incremental);
    double wide = 0;
    long writes = 0;
    const auto property = ez::property([this] { return x; }, [this, &writes](float given) { x = given, ++writes; });
    const auto s = spawn().loop(mode).to(property, 4, 1).with().by(&wide, 4, 1).with().punch(&y, 1, 0.125F).id("a");
    s.on_update([] {}).on_complete([] {}).bind([] { return true; });
    SECTION("an update") { scheduler.update(100'001.25); }
    SECTION("a seek") { s.seek(100'001.25); }
    SECTION("a seek backwards") { s.seek(200'000.5).seek(100'001.25); }
    SECTION("an update backwards") {
        s.seek(200'000.5).reverse();
        scheduler.update(99'999.25);
    }
    const double expected = mode == ez::restart ? 1 : (mode == ez::yoyo ? 3 : 400'005);
    CHECK(writes <= 50);
    CHECK(x == expected);
    CHECK(wide == expected);
    CHECK(y == 0);
}

GAME_TEST("passes with something to run are not skipped") {
    int runs = 0;
    const auto s = spawn().loop(100).to(&x, 1, 1);
    SECTION("a call") {
        s.call([&] { ++runs; });
    }
    SECTION("a lambda") {
        s.with().tween(1, [&](float t) { runs += t == 1 ? 1 : 0; });
    }
    SECTION("a wait") {
        s.wait([&] { return ++runs > 0; });
    }
    SECTION("on_loop, which runs between passes") {
        runs = 1;
        s.on_loop([&] { ++runs; });
    }
    update(100);
    CHECK(runs == 100);
}

TEST_CASE_METHOD(counting_game, "complete skips a billion passes") {
    double steps = 0;
    spawn().to(&x, 1, 1, counted).repeat(billion).call(say("a")).on_complete(say("!")).complete();
    spawn().to(&y, 1, 1, counted).repeat(billion, ez::yoyo).complete();
    spawn().by(&steps, 2, 1).repeat(billion, ez::incremental).complete();
    CHECK(calls <= 50);
    CHECK(x == 1);
    CHECK(y == 0);
    CHECK(steps == 2.0 * billion);
    CHECK(log == "a!");
}

GAME_TEST("complete skips a billion passes of a clip") {
    const ez::params step{{"to", "x"}, {"value", 3}, {"duration", 1}};
    const ez::params loop{{"steps", ez::params::list({step})}, {"count", billion}};
    const auto clip = ez::clip::from_steps(ez::params::list({loop}));
    REQUIRE(clip);
    ez::bindings names;
    names.bind("x", &x);
    spawn().then(*clip, names).complete();
    CHECK(x == 3);
    CHECK(scheduler.size() == 0);
}

GAME_TEST("complete reports a billion passes with a call as a runaway") {
    int calls = 0;
    spawn().to(&x, 1, 1).call([&] { ++calls; }).repeat(billion).complete();
    CHECK(reported(ez::errc::runaway));
    CHECK(calls <= 100'000);
}

TEST_CASE_METHOD(counting_game, "jumps skip the passes of loops within loops") {
    const auto s = nest_repeats(*this, spawn().to(&x, 8, 1.0 / 64, counted)).keep();
    s.seek(3'000'000 + 1.0 / 256);
    CHECK(x == 2);
    s.seek(1'000'000 + 1.0 / 128);
    CHECK(x == 4);
    s.complete();
    CHECK(x == 8);
    CHECK(calls <= 10'000);
}

GAME_TEST("loops within loops with a call inside never hang") {
    int calls = 0;
    const auto s = nest_repeats(*this, spawn().to(&x, 8, 1.0 / 64).call([&] { ++calls; }));
    SECTION("complete is a runaway") {
        s.complete();
        CHECK(reported(ez::errc::runaway));
    }
    SECTION("a seek, which fires no call, arrives or is a runaway") {
        s.seek(3'000'000 + 1.0 / 256);
        if (!reported(ez::errc::runaway)) CHECK(x == 2);
        CHECK(calls == 0);
    }
}

TEST_CASE_METHOD(counting_game, "a tween that has lost its value is not evaluated") {
    const bool by_property = GENERATE(false, true);
    for (int i = 0; i < 100; ++i) {
        if (by_property) spawn().to(property_of(&x), i, 10, counted).call(say("."));
        else spawn().to(&x, i, 10, counted).call(say("."));
    }
    frames(1);
    calls = 0;
    frames(60);
    CHECK(calls <= 120);
    update(10);
    CHECK(log.size() == 100);
    CHECK(x == 99);
}

GAME_TEST("a binding is asked once an update while its tweens are in mid-step") {
    int asked = 0;
    spawn().to(&x, 1, 10).with().to(&y, 1, 10).bind([&] { return ++asked > 0; });
    frames(1);
    asked = 0;
    frames(60);
    CHECK(asked == 60);
}

TEST_CASE_METHOD(counting_game, "work on the branches of a stagger is linear") {
    constexpr long count = 4000;
    std::vector<float> values(count);
    std::vector<ez::sequence> branches;
    long asked = 0;
    const auto s = spawn().stagger(values, 1.0 / 4096, [&](ez::sequence branch, float& value) {
        branches.push_back(branch.to(&value, 8, 2, counted).bind([&asked] { return ++asked > 0; }));
    });
    s.keep();
    update(1);
    calls = asked = 0;
    float last = 8;
    SECTION("killing each") {
        last = values.back();
        for (const ez::sequence& branch : branches) branch.kill();
    }
    SECTION("completing them") { s.complete(); }
    SECTION("reversing them") {
        last = 0;
        s.reverse();
    }
    SECTION("appending to each") {
        last = 9;
        for (std::size_t i = 0; i < branches.size(); ++i) branches[i].to(&values[i], 9, 1, counted);
    }
    frames(4, 1);
    CHECK(calls <= 20 * count);
    CHECK(asked <= 40 * count);
    CHECK(values.back() == last);
    CHECK_FALSE(s.playing());
}

TEST_CASE_METHOD(counting_game, "many offsets on one value cost each the same") {
    constexpr long count = 30'000;
    long accesses = 0;
    double sum = 0;
    const auto property = ez::property([&] { return ++accesses, sum; }, [&](double given) { ++accesses, sum = given; });
    const bool by_property = GENERATE(false, true);
    for (long i = 0; i < count; ++i) {
        if (by_property) spawn().by(property, 1, 1, counted);
        else spawn().by(&sum, 1, 1, counted);
    }
    update(0.5F);
    CHECK(sum == count / 2.0);
    update(0.5F);
    CHECK(sum == count);
    CHECK(calls <= 10 * count);
    CHECK(accesses <= 20 * count);
}

GAME_TEST("replacing a stagger costs each branch the same") {
    std::vector<float> values(crowd, 1);
    for (int i = 0; i < 2; ++i) {
        spawn().replace(1).stagger(values, 1.0 / crowd,
                                   [](ez::sequence branch, float& value) { branch.from(&value, 0, 1); });
        update(0.25F);
    }
    frames(16, 8);
    CHECK(std::ranges::count(values, 1.0F) == crowd);
}

GAME_TEST("each from_to of a long sequence costs the same") {
    std::vector<float> values(crowd);
    const auto s = spawn();
    for (float& value : values) s.from_to(&value, 1, 2, 1.0 / crowd);
    CHECK(std::ranges::count(values, 1.0F) == crowd);
    frames(9, 8);
    CHECK(std::ranges::count(values, 2.0F) == crowd);
}

GAME_TEST("each from that waits on one value costs the same") {
    x = 1;
    for (int i = 0; i < crowd; ++i) spawn().delay(1).from(&x, 0, 1);
    frames(2, 1);
    CHECK(x == 1);
}

GAME_TEST("each spring that starts a while after the last costs the same") {
    std::vector<float> values(crowd);
    const auto s = spawn();
    for (float& value : values) s.spring(&value, 1).with(1.0 / crowd);
    s.delay(0);
    frames(9, 8);
    update(60);
    CHECK(std::ranges::count(values, 1.0F) == crowd);
}

TEST_CASE_METHOD(counting_game, "scrubbing back costs only the steps that it passes") {
    const auto s = spawn().keep().pause();
    if (GENERATE(false, true)) s.loop(2, ez::yoyo).to(&y, 1, 0.5).end_loop();
    else s.delay(1);
    for (int i = 1; i <= crowd; ++i) s.to(&x, i + 1, 1, counted);
    x = 1;
    s.seek(crowd + 1);
    calls = 0;
    int wrong = 0;
    for (int i = crowd; i > 0; --i) {
        s.seek(i + 0.5);
        wrong += x == static_cast<float>(i) + 0.5F ? 0 : 1;
        REQUIRE(calls <= 20L * crowd);
    }
    CHECK(wrong == 0);
}

GAME_TEST("complete on incremental loops within each other arrives or is a runaway") {
    constexpr int depth = 30;
    double sum = 0;
    const auto s = spawn();
    for (int i = 0; i < depth; ++i) s.loop(2, ez::incremental);
    SECTION("round a by") { s.by(&sum, 1, 1.0 / 1024); }
    SECTION("round a to") { s.to(&sum, 1, 1.0 / 1024); }
    s.complete();
    CHECK((reported(ez::errc::runaway) || sum == 1 << depth));
}

GAME_TEST("playing the same keyframes every frame makes no heap call") {
    const auto keys = ez::keyframes{0.0F}.to(4, 0.1F).to(1, 0.1F);
    const auto play = [&] {
        for (int i = 0; i < 200; ++i) {
            spawn().tween(keys, &x);
            frames(1);
        }
    };
    play();
    CHECK(heap_calls_in(play) == 0);
}

GAME_TEST("a queue does not grow, whatever it is fed") {
    constexpr int warm_up = 500;
    constexpr int count = 5000;
    std::vector<sprite> sprites(warm_up + count);
    const auto queue = spawn().delay(0.25F);
    std::function<void(int)> add;
    SECTION("loops") {
        add = [&](int i) { queue.loop(2, ez::yoyo).to(&x, i, 0.125F).end_loop(); };
    }
    SECTION("steps placed with at") {
        add = [&](int i) { queue.at((i + 1) * 0.25).to(&x, i, 0.25F); };
    }
    SECTION("nested sequences") {
        add = [&](int i) { queue.then(spawn().to(&x, i, 0.25F).on_complete([] {})); };
    }
    SECTION("moves of new objects") {
        add = [&](int i) { queue.move(sprites[static_cast<std::size_t>(i)], {1, 1}, 0.25F); };
    }
    const auto feed = [&](int first, int last) {
        for (int i = first; i < last; ++i) {
            add(i);
            update(0.25F);
        }
    };
    feed(0, warm_up);
    CHECK(heap_calls_in([&] { feed(warm_up, warm_up + count); }) == 0);
    CHECK(queue.alive());
}
