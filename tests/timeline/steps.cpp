// The steps of a plain chain, and the rules about time.
#include <chrono>
#include <memory>
#include <support/test.hpp>

using namespace std::chrono_literals;

static_assert(sizeof(ez::sequence) <= 16 && std::is_trivially_copyable_v<ez::sequence>);

GAME_TEST("nothing runs until the next update") {
    spawn().call(say("a")).to(&x, 1, 0);
    CHECK((log.empty() && x == 0));
    update(0);
    CHECK((log == "a" && x == 1 && scheduler.size() == 0));
}

GAME_TEST("time left over from a step goes to the next") {
    spawn().delay(250ms).to(&x, 8.0F, 1);
    scheduler.update(0.5s);
    CHECK(x == 2);
}

GAME_TEST("a lambda gets its progress once an update, and ends on exactly easing(1)") {
    std::vector<float> seen;
    spawn().tween(1, ez::ease::in_quad, [&](float t) { seen.push_back(t); }).tween(0, ez::ease::arc, [&](float t) {
        seen.push_back(t);
    });
    frames(6, 4);
    CHECK(seen == std::vector<float>{0.0625F, 0.25F, 0.5625F, 1, 0});
}

GAME_TEST("durations have defaults") {
    CHECK(spawn().tween([](float) {}).duration() == 0.3F);
    CHECK(spawn().tween(ez::ease::out_quad, [](float) {}).delay().duration() == 0.4F);
}

GAME_TEST("callables may be move-only, large or over-aligned, and are released at the end") {
    struct alignas(128) big {
        float data[3000];
    };
    auto life = std::make_shared<int>();
    spawn()
        .tween(1, [&, owned = std::make_unique<float>(3), life](float t) { x = *owned * t; })
        .call([&, block = big{{5}}] { y = reinterpret_cast<std::uintptr_t>(&block) % 128 == 0 ? block.data[0] : 0; });
    update(1);
    CHECK((x == 3 && y == 5 && life.use_count() == 1));
}

GAME_TEST("a step N frames long ends on update N") {
    for (const float rate : {30.0F, 47.0F, 50.0F, 60.0F, 75.0F, 120.0F, 144.0F, 165.0F, 240.0F}) {
        for (int n = 1; n < 400; n += 1 + n / 20) {
            CAPTURE(rate, n);
            const auto divided = spawn().to(&x, 1, static_cast<float>(n) / rate);
            const auto multiplied = spawn().tween(static_cast<float>(n) * (1 / rate), [](float) {});
            frames(n - 1, rate);
            REQUIRE((divided.alive() && multiplied.alive()));
            frames(1, rate);
            REQUIRE(scheduler.size() == 0);
        }
    }
}

GAME_TEST("no time is lost at the joins") {
    const auto chain = spawn();
    for (int i = 0; i < 100; ++i) chain.to(&x, i, 0.013F);
    frames(77);
    CHECK(chain.alive());
    frames(1);
    CHECK_FALSE(chain.alive());
}

GAME_TEST("calls fire once") {
    spawn().call(say("a")).delay(0.2F).call(say("b"));
    frames(20);
    CHECK(log == "ab");
}

GAME_TEST("a loop does not drift in an hour") {
    int n = 0;
    spawn().loop().delay(1).call([&] { ++n; });
    frames(50 * 3600 - 1, 50);
    CHECK(n == 3599);
    frames(1, 50);
    CHECK(n == 3600);
    update(17);
    CHECK(n == 3617);
}

GAME_TEST("a tween is as smooth after any uptime as the first") {
    const auto uptime = GENERATE(0.0F, 2.6e6F, 3e8F, 3e38F);
    const auto waiting = spawn().to(&y, 60, 1).pause();
    update(uptime);
    spawn().to(&x, 60, 1);
    waiting.play();
    for (int i = 1; i <= 60; ++i) {
        frames(1);
        REQUIRE((x == about(i) && y == x));
    }
    CHECK(scheduler.size() == 0);
}

GAME_TEST("a tween of ten hours is exact") {
    double slow = 0;
    const auto s = spawn().to(&slow, 1, 10h).with().to(&x, 1, 10h);
    update(18000);
    CHECK((slow == 0.5 && x == 0.5F));
    update(17999);
    frames(59);
    CHECK(s.alive());
    frames(1);
    CHECK((slow == 1 && x == 1 && !s.alive()));
}

GAME_TEST("to starts from the value found when it starts, and ends bit for bit") {
    spawn().delay(1).to(&x, 0.1F, 1).call([&] { y = x; }).to(&x, 9, 1);
    x = 1e8F;
    update(1.5F);
    CHECK(x == about(5e7, 8));
    update(50);
    CHECK(y == 0.1F);
}

GAME_TEST("from writes its start at once, so nothing flashes") {
    x = 1;
    spawn().delay(1).from(&x, 0, 1);
    CHECK(x == 0);
    frames(60);
    CHECK(x == 0);
    frames(30);
    CHECK(x == 0.5F);
    frames(30);
    CHECK(x == 1);
}

GAME_TEST("wait holds the playhead, and is asked once an update") {
    int asked = 0;
    spawn().to(&y, 4, 4).at(0.5F).wait([&] { return ++asked == 4; }).at(0.5F).to(&x, 1, 1);
    frames(4, 4);
    CHECK((asked == 3 && x == 0 && y == 0.5F));
    update(0.25F);
    CHECK((asked == 4 && x == 0.25F && y == 0.75F));
}

GAME_TEST("a loop repeats the steps after it") {
    spawn()
        .call(say("<"))
        .loop(2)
        .delay(1)
        .loop(3)
        .delay(1)
        .call(say("i"))
        .end_loop()
        .call(say("o"))
        .end_loop()
        .loop(0)
        .call(say("!"))
        .end_loop()
        .call(say(">"));
    update(8);
    CHECK(log == "<iiioiiio>");
}

GAME_TEST("unloop makes the current pass the last, and later steps follow it") {
    const auto s = spawn().loop().delay(1).loop(2).delay(1).call(say("a"));
    update(4.5F);
    CHECK(s.duration() == infinity);
    s.unloop().call(say("b"));
    CHECK(s.duration() == 6);
    update(9);
    CHECK(log == "aaaab");
    spawn().delay(1).repeat().call(say("c")).unloop();
    update(1);
    CHECK(log == "aaaabc");
}

GAME_TEST("a pass that takes no time runs once an update") {
    spawn().to(&x, 10, 10).with().then(spawn().loop().call(say("a")));
    spawn().loop(3).call(say("b")).end_loop().to(&y, 2, 2);
    frames(3, 1);
    CHECK(log == "ababab");
    CHECK((x == 3 && y == 1));
}

GAME_TEST("a follow-up gets the rest of the update") {
    spawn().delay(0.25F).call([&] { spawn().delay(0.25F).on_complete([&] { spawn().to(&x, 1, 1); }); });
    spawn().call([&] { spawn().to(&y, 1, 2); }).delay(1);
    update(1);
    CHECK((x == 0.5F && y == 0.5F));
}

GAME_TEST("the follow-up of a parent that took no time waits for the next update") {
    std::function<void()> again = [&] {
        log += 'a';
        spawn().call(again);
    };
    spawn().call(again);
    spawn().call([&] { spawn().to(&x, 1, 1); });
    frames(3, 4);
    CHECK((log == "aaa" && x == 0.5F));
}

GAME_TEST("a sequence spawned by a lambda starts with the next update") {
    spawn().tween(0.25F, [&](float) { spawn().to(&x, 1, 1); });
    frames(2, 2);
    CHECK(x == 0.5F);
}

GAME_TEST("user code runs in spawn order, whatever its type and however many die") {
    std::vector<int> order;
    for (int i = 0; i < 1000; ++i) {
        const float length = i % 7 == 0 ? 100 : 0.1F;
        if (i % 3 == 0) spawn().tween(length, [&, i](float) { order.push_back(i); });
        else if (i % 3 == 1) spawn().tween(length, [i, &order](float) { order.push_back(i); });
        else spawn().loop(i % 7 == 0 ? 100 : 1).delay(0.05F).call([&, i] { order.push_back(i); });
    }
    for (int frame = 0; frame < 10; ++frame) {
        order.clear();
        update(0.05F);
        REQUIRE(std::is_sorted(order.begin(), order.end()));
    }
    CHECK(order.size() == 143);
}

GAME_TEST("motions play into callbacks, pointers and properties") {
    vec2 place{};
    int n = 0;
    spawn().tween(ez::keyframes{0.0F}.to(4, 1).to(0.1F, 0.7F), [&](float v) { x = v; });
    spawn().tween(ez::polyline({vec2{0, 0}, vec2{8, 0}}).over(2), &place);
    spawn().tween(ez::tween{0, 10, 1}, ez::property([&] { return n; }, [&](int v) { n = v; }));
    frames(2, 4);
    CHECK((x == 2 && place == vec2{2, 0} && n == 5));
    update(9);
    CHECK((x == 0.1F && place == vec2{8, 0} && n == 10));
}

TEST_CASE("the free functions use the scheduler that the host chose") {
    float x = 0;
    {
        ez::scheduler host;
        ez::set_default_scheduler(&host);
        ez::spawn().to(&x, 1, 1);
        ez::update(0.5F);
        CHECK((x == 0.5F && host.size() == 1 && ez::size() == 1));
    }
    CHECK(ez::size() == 0);
}

GAME_TEST("every free function acts on the default scheduler") {
    ez::set_default_scheduler(&scheduler);
    ez::reserve(4);
    ez::speed(2);
    const auto kept = ez::spawn(ez::persistent).to(&x, 8, 8).id("a").id(7).target(&x);
    ez::spawn().delay(9);
    ez::update(1, [](std::size_t count, const auto& job) {
        while (count > 0) job(--count);
    });
    CHECK((ez::speed() == 2 && x == 2 && ez::all().count() == 2));
    CHECK(ez::by_id("a").count() + ez::by_id(7).count() + ez::by_target(&x).count() == 3);
    ez::clear_scene();
    ez::shrink();
    CHECK((kept.alive() && scheduler.size() == 1));
}

namespace {

/// Falls to 0 with an acceleration of 2, so from 9 it takes 3 seconds.
struct fall {
    int* starts;
    float height = 0;

    void start(float found) { height = found, ++*starts; }
    [[nodiscard]] float duration() const { return std::sqrt(height); }
    [[nodiscard]] float sample(float seconds) const { return height - seconds * seconds; }
    [[nodiscard]] float end() const { return 0; }
};

static_assert(ez::custom_step<fall, float> && !ez::custom_step<ez::tween<float>, float>);

}  // namespace

GAME_TEST("a step of your own starts once, sets its length, and can be looped, sought and added to") {
    int starts = 0;
    const auto s = spawn().to(&x, 9, 1).step(&x, fall{&starts}).repeat(2).keep();
    CHECK(s.duration() == 2);
    update(2);
    CHECK(x == 8);
    CHECK(s.duration() == 8);
    CHECK(s.seek(7).time() == 7);
    CHECK(x == 5);
    spawn().by(&x, 100, 0.5F);
    update(1);
    CHECK(x == 100);
    CHECK(starts == 1);
}

GAME_TEST("a step of your own owns its value as a to does") {
    int starts = 0;
    x = 9;
    const ez::property through{[&] { return x; }, [&](float value) { x = value; }};
    spawn().step(through, fall{&starts});
    spawn().delay(1).to(through, 10, 1);
    update(1.5F);
    CHECK(x == 9);
    update(9);
    CHECK(x == 10);
    spawn().step(static_cast<float*>(nullptr), fall{&starts});
    CHECK(reported(ez::errc::null_argument, "step()"));
}

GAME_TEST("adding a key leaves the copies of keyframes as they were") {
    ez::keyframes keys = ez::keyframes{0.0F}.to(4, 1);
    spawn().tween(keys, &x);
    keys.to(8, 1);
    update(9);
    CHECK(x == 4);
    CHECK(keys.at(2) == 8);
}

GAME_TEST("a nested sequence that waits for a spring counts a step that is added to it") {
    const ez::sequence inner = spawn().delay(1);
    spawn().spring(&x, 1).then(inner);
    inner.delay(2);
    CHECK(inner.duration() == 3);
}

GAME_TEST("a stagger of springs after a spring can be measured before it starts, and then plays to its ends") {
    std::array<float, 2> parts{};
    const auto s = spawn().spring(&x, 1).stagger(parts, 1, [](ez::sequence b, float& part) { b.spring(&part, 2); });
    CHECK(s.duration() >= 1);
    frames(600);
    CHECK(parts == std::array<float, 2>{2, 2});
}
