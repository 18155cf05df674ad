// Properties, shortcuts, address ownership, offsets and springs.
#include <memory>
#include <support/test.hpp>

namespace {

struct actor {
    vec3 position{};
    vec2 scale{1, 1};
    ez::degrees rotation{350};
    ez::color color{1, 1, 1, 1};
};

struct engine_node {
    vec2 where{};
    ez::color tint;
};

struct opaque {
    std::vector<double> value;
    opaque operator+(const opaque& o) const { return {{value[0] + o.value[0]}}; }
    opaque operator-(const opaque& o) const { return {{value[0] - o.value[0]}}; }
    opaque operator*(float k) const { return {{value[0] * k}}; }
};

}  // namespace

template <>
struct ez::parts<engine_node> {
    static vec2& position(engine_node& node) { return node.where; }
    static auto color(engine_node& node) {
        return ez::property([&node] { return node.tint; }, [&node](ez::color c) { node.tint = c; });
    }
};

GAME_TEST("a property works wherever a pointer does") {
    const ez::property value{[&] { return x; }, [&](float v) { x = v; }};
    const auto s = spawn().to(value, 4, 1).by(value, 2, 1).punch(value, 1, 1).spring(value, 9).keep();
    frames(3, 2);
    CHECK(x == 5);
    frames(3, 2);
    CHECK(x == 6);
    update(9);
    CHECK(x == 9);
    s.seek(2.1F);
    CHECK(x > 6.5F);
    s.kill();
    CHECK(x == 6);
}

GAME_TEST("a type that owns memory can be tweened") {
    opaque value{{1}};
    spawn().to(&value, opaque{{3}}, 1).by(&value, opaque{{4}}, 1);
    frames(3, 2);
    CHECK(value.value[0] == 5);
}

GAME_TEST("per_second measures the way when the step starts") {
    vec2 place{};
    const auto s = spawn()
                       .to(&place, {3, 4}, ez::per_second(5))
                       .to(&place, {3, 0}, ez::per_second(2))
                       .with()
                       .to(&y, 1, 1)
                       .by(&x, -6, ez::per_second(3))
                       .call(say("a"));
    update(2);
    CHECK((place == vec2{3, 2} && y == 1 && s.duration() == 5));
    update(2);
    CHECK(x == -3);
    spawn().to(&y, y, ez::per_second(5)).call(say("b"));
    update(0);
    CHECK((y == 1 && log == "b"));
}

GAME_TEST("follow ends exactly on a target that moves") {
    vec2 coin{};
    vec2 hero{10, 0};
    spawn().to(&coin, ez::follow(&hero), 1, ez::ease::in_quad);
    for (int i = 0; i < 60; ++i) {
        hero.y += 0.37F;
        frames(1);
    }
    CHECK(coin == hero);
}

GAME_TEST("the shortcuts run side by side on one object") {
    auto hero = std::make_unique<actor>();
    spawn().move(*hero, {2, 4, 6}, 1).with().scale(hero.get(), {3, 3}, 1).with().rotate(hero, 10, 1);
    spawn().color(*hero, {1, 0, 0, 1}, 1);
    spawn().fade(*hero, 0, 1);
    frames(30);
    CHECK((hero->position == vec3{1, 2, 3} && hero->scale == vec2{2, 2} && hero->rotation.value == 360));
    CHECK(hero->color == ez::color{1, 0.5F, 0.5F, 0.5F});
    CHECK(scheduler.by_target(hero.get()).kill() == 3);

    engine_node node;
    spawn().move(node, {2, 2}, 1).with().fade(node, 0, 1);
    frames(30);
    CHECK((node.where.x == 1 && node.tint.a == 0.5F));
}

GAME_TEST("a shortcut and the property that ez::parts gives for it are one value") {
    engine_node node;
    spawn().color(node, {1, 1, 1, 1}, 0.5F).with().punch(ez::parts<engine_node>::color(node), {1, 0, 0, 0}, 1);
    frames(60);
    CHECK(node.tint == ez::color{1, 1, 1, 1});
}

GAME_TEST("the newest pointer tween owns its address") {
    x = 1;
    spawn().to(&x, 1.2F, 0.3F).call(say("carries on"));
    frames(6);
    const float found = x;
    spawn().to(&x, 1, 0.1F);
    frames(3);
    CHECK(x == about((found + 1) / 2));
    frames(2);
    for (int i = 0; i < 20; ++i) {
        frames(1);
        REQUIRE(x == 1);
    }
    CHECK(log == "carries on");
}

GAME_TEST("a takeover finds the value of its own instant") {
    const int count = GENERATE(1, 3, 60);
    spawn().to(&x, 8, 8);
    spawn().delay(0.4F).to(&x, 0, 1.2F);
    frames(count, static_cast<float>(count));
    CHECK(x == about(0.2));
}

GAME_TEST("the tween that starts later wins, whichever was spawned first") {
    spawn().delay(0.5F).to(&x, 1, 1);
    spawn().delay(0.25F).to(&x, 9, 5);
    frames(9, 1);
    CHECK(x == 1);
}

GAME_TEST("a tween of one component takes just that component") {
    std::array<vec3, 9> many{};
    vec3& place = many[4];
    SECTION("of a vector") { spawn().to(&place, {4, 4, 4}, 1); }
    SECTION("of an array") {
        auto end = many;
        end.fill({4, 4, 4});
        spawn().to(&many, end, 1);
    }
    frames(15);
    spawn().to(&place.y, 0, 0.5F);
    frames(15);
    CHECK(place == vec3{2, 0.5F, 2});
    frames(30);
    CHECK(place == vec3{4, 0, 4});
}

GAME_TEST("a tween of the whole takes every component") {
    vec3 place{};
    spawn().to(&place.z, 8, 2);
    frames(30);
    spawn().to(&place, {1, 1, 1}, 0.5F);
    frames(120);
    CHECK(place == vec3{1, 1, 1});
}

GAME_TEST("going back over a takeover returns the address") {
    spawn().to(&x, 8, 2).at(0.5F).to(&x, 0, 0.5F).repeat(2, ez::yoyo);
    std::vector<float> seen;
    for (int i = 0; i < 16; ++i) {
        update(0.25F);
        seen.push_back(x);
    }
    CHECK(seen == std::vector<float>{1, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 1, 0});
}

GAME_TEST("by stays within its range in a yoyo, and returns exactly") {
    const float start = GENERATE(0.0F, 0.1F, 1e-9F);
    x = start;
    spawn().by(&x, 50, 1).repeat(2, ez::yoyo);
    for (int i = 0; i < 100; ++i) {
        frames(1, 47);
        REQUIRE((x >= start && x <= start + 50));
    }
    CHECK(x == start);
}

GAME_TEST("by starts over in each pass of a restart loop") {
    float z = 0;
    float w = 0;
    spawn().by(&x, 4, 1).by(&x, 4, 1).repeat(2);
    spawn().to(&y, 10, 1).by(&y, 4, 1).repeat(2);
    spawn().by(&z, 4, 1).to(&z, 10, 1).repeat(2);
    spawn().delay(1).by(&w, 4, 1).repeat(2);
    frames(3, 2);
    x += 100;
    frames(2, 2);
    CHECK((x == 102 && y == 5 && z == 2 && w == 4));
    frames(2, 2);
    CHECK((x == 106 && y == 12 && z == 7 && w == 2));
}

GAME_TEST("offsets add up with each other, with a to, and with the game's writes") {
    int score = 0;
    spawn().to(&x, 10, 2);
    spawn().by(&x, 4, 1).with().shake(&x, 3, 0.9F);
    spawn().by(&y, 4, 1).with().by(&y, 2, 2).with().punch(&y, 1, 0.5F);
    spawn().by(&score, 7, 1).with().shake(&score, 5, 0.7F);
    for (int i = 0; i < 60; ++i) {
        frames(1);
        y += 1;
        score += 1;
    }
    CHECK((x == 9 && y == about(65, 1e-3) && score == 67));
    frames(30);
    CHECK(x == 11.5F);
    frames(30);
    CHECK(x == 14);
}

GAME_TEST("overlapping shakes leave nothing behind") {
    const float start = GENERATE(0.0F, 0.0001F, 1000.1F);
    x = start;
    bool moved = false;
    for (int i = 0; i < 120; ++i) {
        if (i % 3 == 0) spawn().shake(&x, 5, 0.5F).id(i % 2);
        if (i % 50 == 0) scheduler.by_id(1).kill();
        frames(1);
        moved = moved || x != start;
    }
    frames(30);
    CHECK((moved && x == start));
}

GAME_TEST("a shake stays around a value that the game sets every frame") {
    spawn().shake(&x, 1, 1, 5);
    spawn().shake(&y, 1, 1, 5);
    for (int i = 0; i < 60; ++i) {
        x = 0;
        frames(1);
        REQUIRE(x == y);
    }
}

GAME_TEST("a shake moves only its own components, and its seed decides how") {
    vec3 a{0, 2, 3};
    vec3 b = a;
    spawn().shake(&a, {1, 0, 0}, 1, 7).with().shake(&b, {1, 0, 0}, 1, 7).with().shake(&x, 1, 1, 8);
    for (int i = 0; i < 59; ++i) {
        frames(1);
        REQUIRE((a == b && a.y == 2 && a.z == 3 && std::abs(a.x) <= 1 && a.x != x));
    }
}

GAME_TEST("a punch starts at 0, rises to its size and ends at 0") {
    spawn().punch(&x, 2, 1);
    update(0);
    CHECK(x == 0);
    float peak = 0;
    for (int i = 0; i < 500; ++i) {
        frames(1, 500);
        if (i < 40) REQUIRE(x > peak);
        peak = std::max(peak, std::abs(x));
    }
    CHECK((peak == about(2, 0.01) && x == 0));
}

GAME_TEST("a killed by stays where it is") {
    const auto s = spawn().by(&x, 4, 1);
    spawn().shake(&x, 1, 1);
    frames(15);
    s.kill();
    frames(60);
    CHECK(x == 1);
}

GAME_TEST("a spring step plays as the spring value does, and lasts until it has settled") {
    const ez::spring_params params{.stiffness = 100, .damping = 10};
    ez::spring value{0.0F, params};
    value.target(5);
    const auto s = spawn().spring(&x, 5, params);
    while (!value.settled()) {
        REQUIRE(s.alive());
        frames(1);
        REQUIRE(x == about(static_cast<double>(value.step(1 / 60.0F)), 1e-5));
    }
    CHECK((x == 5 && !s.alive()));
}

GAME_TEST("a spring aimed anew every frame keeps its velocity") {
    ez::spring value{vec2{0, 0}};
    vec2 place{};
    for (int i = 0; i < 300; ++i) {
        const vec2 cursor{std::sin(static_cast<float>(i) / 20) * 9, static_cast<float>(i) / 30};
        spawn().spring(&place, cursor);
        frames(1);
        const vec2 expected = value.target(cursor).step(1 / 60.0F);
        REQUIRE((place.x == about(expected.x, 1e-4) && place.y == about(expected.y, 1e-4)));
    }
}

GAME_TEST("a spring takes over the velocity of a tween") {
    spawn().to(&x, 10, 1).speed(2);
    frames(15);
    spawn().spring(&x, 5, {.stiffness = 100, .damping = 0});
    update(0.1F);
    CHECK(x == about(5 + 20.0 / 10 * std::sin(1.0), 1e-3));
}

GAME_TEST("batches of every shape give what the blend gives") {
    struct body {
        float f = 1;
        vec2 two{1, 2};
        vec3 three{1, 2, 3};
        float guard = 7;
        std::array<float, 4> four{1, 2, 3, 4};
        ez::color tint{1, 0.5F, 0, 1};
    };
    const body from;
    const body to{9, {8, 7}, {6, 5, 4}, 7, {0, 9, 1, 8}, {0, 0, 1, 0.25F}};
    std::vector<body> bodies(1000);
    const auto curve = [](std::size_t i) { return ez::ease::table[i % 3 * 11].function; };
    const auto length = [](std::size_t i) { return 0.25F + static_cast<float>(i * 7 % 64) / 32; };
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const auto go = [&](auto member) { spawn().to(&(bodies[i].*member), to.*member, length(i), curve(i)); };
        go(&body::f);
        go(&body::two);
        go(&body::three);
        go(&body::four);
        go(&body::tint);
    }
    for (int frame = 1; frame <= 10; ++frame) {
        update(0.25F);
        for (std::size_t i = 0; i < bodies.size(); i += 7) {
            const body& b = bodies[i];
            const body end = to;
            const float t = curve(i)(static_cast<float>(frame) / 4 / length(i));
            const ez::color tint = ez::lerp(from.tint, end.tint, t);
            REQUIRE((b.f == about(1 + 8 * t) && b.two.y == about(2 + 5 * t) && b.three.z == about(3 + t) &&
                     b.four[3] == about(4 + 4 * t)));
            REQUIRE((b.guard == 7 && b.tint.g == about(tint.g) && b.tint.a == about(tint.a)));
        }
    }
}

GAME_TEST("a by on a property goes back through the laps of an incremental loop") {
    const ez::property through{[&] { return x; }, [&](float value) { x = value; }};
    const auto s = spawn().loop(3, ez::incremental).by(through, 4, 1).keep();
    update(3);
    s.reverse();
    for (const float expected : {9.0F, 6.0F, 3.0F, 0.0F}) {
        update(0.75F);
        REQUIRE(x == expected);
    }
}

GAME_TEST("a motion that is reversed puts back the value that it found") {
    x = 7;
    const auto s = spawn().delay(1).tween(ez::tween{2.0F, 6.0F, 1}, &x);
    update(1.5F);
    s.reverse();
    update(1);
    CHECK(x == 7);
}

GAME_TEST("a by moves a looping tween for good, with no jump at its next pass") {
    spawn().to(&x, 4, 1).repeat(ez::yoyo);
    spawn().by(&x, 10, 0.5F);
    frames(9, 4);
    CHECK(x == 11);
}

GAME_TEST("a yoyo takes its value back from a step beside it when it turns") {
    spawn().to(&x, 8, 1).repeat(2, ez::yoyo).with().to(&x, -4, 0.5F);
    frames(6, 4);
    CHECK(x == 4);
}

GAME_TEST("a step that took a value from two others gives it back to one") {
    const auto inner = spawn().to(&x, 2, 0.5F).at(0.25F).to(&x, -1, 0.25F).repeat(2, ez::yoyo);
    spawn().then(inner).with().to(&x, 5, 0.5F).repeat(2, ez::yoyo);
    frames(32, 16);
    CHECK(x == 0);
}
