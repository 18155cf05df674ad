// The example that docs/sequences.md gives for each rule, with its numbers.
#include <support/heap.hpp>
#include <support/test.hpp>

TEST_CASE("rule 1: time left over from a step goes to the next") {
    const int updates = GENERATE(1, 30);
    ez::scheduler scheduler;
    float x = 0;
    scheduler.spawn().delay(0.25F).to(&x, 8, 1);
    for (int i = 0; i < updates; ++i) scheduler.update(0.5 / updates);
    CHECK(x == 2);
}

TEST_CASE("rule 2: a tween from far away ends on its very value") {
    ez::scheduler scheduler;
    float x = 1000;
    scheduler.spawn().to(&x, 0.1F, 1, ez::ease::out_elastic);
    scheduler.update(1);
    CHECK(x == 0.1F);
}

TEST_CASE("rule 3: half a second ends in update 30") {
    ez::scheduler scheduler;
    const ez::sequence half = scheduler.spawn().delay(0.5F);
    int updates = 0;
    for (; half.alive(); ++updates) scheduler.update(1 / 60.0F);
    CHECK(updates == 30);
}

TEST_CASE("rule 4: between sequences, calls run in spawn order") {
    ez::scheduler scheduler;
    std::string order;
    scheduler.spawn().delay(0.3F).call([&] { order += 'a'; });
    scheduler.spawn().delay(0.1F).call([&] { order += 'b'; });
    scheduler.update(0.5F);
    CHECK(order == "ab");
}

TEST_CASE("rule 5: a call may kill its own sequence") {
    ez::scheduler scheduler;
    float x = 0;
    const ez::sequence s = scheduler.spawn();
    s.to(&x, 4, 1).call([s] { s.kill(); }).to(&x, 8, 1);
    scheduler.update(2);
    CHECK(x == 4);
}

TEST_CASE("rule 6: a follow-up gets the rest of the update") {
    ez::scheduler scheduler;
    float x = 0;
    scheduler.spawn().delay(0.25F).call([&] { scheduler.spawn().to(&x, 8, 1); });
    scheduler.update(0.5F);
    CHECK(x == 2);
}

TEST_CASE("rule 7: an older tween writes no more, but its later steps and calls run") {
    const bool replaces = GENERATE(false, true);
    ez::scheduler scheduler;
    float x = 0;
    bool called = false;
    scheduler.spawn().replace(&x).to(&x, 100, 1).call([&] { called = true; });
    scheduler.update(0.5F);
    CHECK(x == 50);
    (replaces ? scheduler.spawn().replace(&x) : scheduler.spawn()).to(&x, 0, 0.25F);
    scheduler.update(0.25F);
    scheduler.update(0.25F);
    CHECK(x == 0);
    CHECK(called == !replaces);
}

TEST_CASE("rule 8: a by adds to a to") {
    ez::scheduler scheduler;
    float x = 0;
    scheduler.spawn().to(&x, 100, 1).with().by(&x, 10, 1);
    scheduler.update(1);
    CHECK(x == 110);
}

TEST_CASE("rule 8: a set keeps the whole of a by that it overlaps") {
    ez::scheduler scheduler;
    float x = 0;
    scheduler.spawn().by(&x, 10, 1).at(0.5F).set(&x, 100);
    scheduler.update(1);
    CHECK(x == 110);
}

TEST_CASE("rule 8: the game may add to a value during a by") {
    ez::scheduler scheduler;
    float x = 0;
    scheduler.spawn().by(&x, 10, 1);
    scheduler.update(0.5F);
    x += 5;
    scheduler.update(0.5F);
    CHECK(x == 15);
}

TEST_CASE("rule 9: a call runs on the way there, and not on the way back") {
    ez::scheduler scheduler;
    float x = 0;
    int calls = 0;
    const ez::sequence s = scheduler.spawn().keep().to(&x, 8, 1).call([&] { ++calls; }).delay(1);
    scheduler.update(2);
    s.backwards();
    scheduler.update(2);
    CHECK(x == 0);
    CHECK(calls == 1);
}

TEST_CASE("rule 10: after reserve(100), a hundred tweens make no heap call") {
    ez::scheduler scheduler;
    float values[100] = {};
    scheduler.reserve(100);
    const auto play = [&] {
        for (float& value : values) scheduler.spawn().to(&value, 1, 1);
        for (int i = 0; i < 60; ++i) scheduler.update(1 / 60.0F);
    };
    CHECK(heap_calls_in(play) == 0);
    CHECK(values[99] == 1);
}

TEST_CASE("rule 11: a flash at the peak of another returns to the rest") {
    ez::scheduler scheduler;
    float glow = 1;
    scheduler.spawn().to(&glow, 5, 0.2F, ez::ease::beat);
    scheduler.update(0.1F);
    CHECK(glow == about(5));
    scheduler.spawn().to(&glow, 5, 0.2F, ez::ease::beat);
    scheduler.update(0.2F);
    CHECK(glow == 1);
}

TEST_CASE("rule 12: the kind of place changes no value") {
    ez::scheduler scheduler;
    float plain = 0;
    float hidden = 0;
    ez::animated<float> moving{0};
    scheduler.spawn().to(&plain, 8, 1);
    scheduler.spawn().to(ez::property{[&] { return hidden; }, [&](float to) { hidden = to; }}, 8, 1);
    scheduler.spawn().to(&moving, 8, 1);
    scheduler.update(0.25F);
    CHECK(plain == 2);
    CHECK(hidden == 2);
    CHECK(*moving == 2);
}

TEST_CASE("rule 13: playing, seeking and reversing to a time give one value") {
    ez::scheduler scheduler;
    float x = 0;
    const ez::sequence s = scheduler.spawn().keep().to(&x, 8, 1).to(&x, 0, 1);
    scheduler.update(1.5F);
    CHECK(x == 4);
    s.seek(0).seek(1.5F);
    CHECK(x == 4);
    s.seek(2).backwards();
    scheduler.update(0.5F);
    CHECK(x == 4);
}

TEST_CASE("rule 14: a seek skips five million passes") {
    ez::scheduler scheduler;
    float x = 0;
    scheduler.spawn().loop(ez::incremental).by(&x, 1, 1).seek(5'000'000);
    CHECK(x == 5'000'000);
}
