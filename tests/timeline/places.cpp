// Rules 7 and 8, ownership and offsets, hold for every place and every type that has components.
#include "places.hpp"

using namespace places;

namespace {

struct widget {
    float size = 1;
    vec2 where{};
    ez::color tint{1, 1, 1, 1};
};

/// Counts its assignments, as a type that marks itself dirty would.
struct watched {
    static inline int assignments = 0;
    static inline float last_assigned = 0;

    float x = 0;
    float y = 0;

    watched() = default;
    watched(float first, float second) : x(first), y(second) {}
    watched(const watched&) = default;
    watched& operator=(const watched& other) {
        x = other.x;
        y = other.y;
        if (this == observed) ++assignments, last_assigned = x;
        return *this;
    }
    watched operator+(const watched& other) const { return {x + other.x, y + other.y}; }
    watched operator-(const watched& other) const { return {x - other.x, y - other.y}; }
    watched operator*(float factor) const { return {x * factor, y * factor}; }

    static inline const watched* observed = nullptr;
};

}  // namespace

template <>
struct ez::parts<widget> {
    static auto scale(widget& w) {
        return ez::property([&w] { return w.size; }, [&w](float size) { w.size = size; });
    }
    static auto position(widget& w) { return property_of(&w.where); }
    static auto color(widget& w) { return property_of(&w.tint); }
};

TEST_CASE("a punch that outlasts a to leaves the end of the to") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 100, 0.3F).with().punch(g.where(), 20, 1);
        g.frames(60);
        CHECK(g.value() == 100);
    });
}

TEST_CASE("a by adds to the to that runs beside it") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 100, 1).with().by(g.where(), 20, 0.5F);
        g.frames(15);
        CHECK(g.value() == about(35, 1e-4));
        g.frames(30);
        CHECK(g.value() == about(95, 1e-4));
        g.frames(15);
        CHECK(g.value() == 120);
    });
}

TEST_CASE("a killed by adds what it had reached to the to of another sequence") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 100, 1);
        const auto nudge = g.spawn().by(g.where(), 20, 1);
        g.frames(15);
        nudge.kill();
        CHECK(g.value() == about(30, 1e-4));
        g.frames(45);
        CHECK(g.value() == about(105, 1e-4));
    });
}

TEST_CASE("a to starts from the value under the offsets") {
    in_each_place([](auto& g) {
        g.spawn().by(g.where(), 16, 2);
        g.spawn().delay(0.5F).to(g.where(), 100, 1);
        g.update(1);
        CHECK(g.value() == about(50 + 8, 1e-4));
        g.update(1);
        CHECK(g.value() == 116);
    });
}

TEST_CASE("tweens and offsets of separate sequences show the newest tween plus every offset") {
    in_each_place([](auto& g) {
        dice random{1};
        for (int round = 0; round < 40; ++round) {
            CAPTURE(round);
            const int takeover = 1 + random.below(15);
            const int nudge = takeover + random.below(10);
            const int first = random.below(3);
            g.set(0);
            for (int i = first; i < first + 3; ++i) {
                if (i % 3 == 0) g.spawn().to(g.where(), 32, 32);
                if (i % 3 == 1) g.spawn().delay(takeover).to(g.where(), takeover - 16, 8);
                if (i % 3 == 2) g.spawn().delay(nudge).by(g.where(), 40, 4);
            }
            // Starts the first tween. Within one update, sequences take their turns in spawn order, not in time order.
            g.update(0);
            for (int time = 0; time < 32;) {
                const int dt = 1 + random.below(6);
                g.scheduler.update(dt);
                time += dt;
                const int base = std::min(time, takeover) - 2 * std::clamp(time - takeover, 0, 8);
                REQUIRE(g.value() == about(base + 10 * std::clamp(time - nudge, 0, 4), 1e-4));
            }
        }
    });
}

TEST_CASE("the newest tween owns the value in any place") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 8, 2);
        g.update(0.5F);
        g.spawn().to(g.where(), 0, 0.5F);
        g.update(0.25F);
        CHECK(g.value() == 1);
        g.frames(120);
        CHECK(g.value() == 0);
    });
}

TEST_CASE("a replaced tween in a loop takes its value again in the next pass") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 8, 1).repeat(2);
        g.spawn().delay(0.25F).to(g.where(), -4, 2);
        g.update(0.75F);
        CHECK(g.value() == 0.5);
        g.update(0.75F);
        CHECK(g.value() == 4);
        g.update(2);
        CHECK(g.value() == 8);
    });
}

GAME_TEST("a by adds to the to of an integer, and a punch leaves it whole") {
    int score = 0;
    spawn().to(&score, 100, 0.7F).with().by(&score, 20, 0.5F).with().punch(&score, 9, 1);
    frames(60);
    CHECK(score == 120);
}

GAME_TEST("properties that capture different pointers are different values") {
    spawn().to(property_of(&x), 8, 2);
    spawn().to(property_of(&y), 4, 2);
    update(1);
    CHECK(x == 4);
    CHECK(y == 2);
}

GAME_TEST("properties that capture the same reference and number are one value") {
    std::array<float, 2> values{};
    // The byte leaves padding in the captures, which must not count.
    const auto element = [&values](std::uint8_t i) {
        return ez::property([&values, i] { return values[i]; }, [&values, i](float given) { values[i] = given; });
    };
    spawn().to(element(0), 8, 2).with().to(element(1), 8, 2);
    update(0.5F);
    spawn().to(element(1), 0, 0.5F);
    frames(120);
    CHECK(values[0] == 8);
    CHECK(values[1] == 0);
}

GAME_TEST("a by ends where it should through a setter that rounds") {
    const auto rounded = ez::property([this] { return x; }, [this](float given) { x = std::round(given); });
    SECTION("alone") { spawn().by(rounded, 20, 1); }
    SECTION("under a punch") { spawn().by(rounded, 20, 0.5F).with().punch(rounded, 3, 1); }
    SECTION("beside another") { spawn().by(rounded, 7, 1).with().by(rounded, 13, 0.7F); }
    frames(60);
    CHECK(x == 20);
}

GAME_TEST("a punch leaves nothing behind through a setter that clamps") {
    const auto clamped = ez::property([this] { return x; }, [this](float given) { x = std::min(given, 1.0F); });
    x = 1;
    const auto s = spawn().punch(clamped, 0.5F, 1);
    SECTION("when it ends") { frames(60); }
    SECTION("when it is killed") {
        frames(GENERATE(5, 17));
        s.kill();
    }
    CHECK(x == 1);
}

GAME_TEST("the newest shortcut owns its part of its object") {
    widget button;
    widget other;
    spawn().scale(button, 2, 0.5F).with().move(button, {4, 4}, 0.5F).with().scale(other, 2, 0.5F);
    frames(6);
    spawn().scale(button, 1, 0.1F);
    frames(30);
    CHECK(button.size == 1);
    CHECK(button.where == vec2{4, 4});
    CHECK(other.size == 2);
}

GAME_TEST("the newest fade owns the alpha of a colour property") {
    widget button;
    spawn().fade(button, 0, 0.5F);
    frames(6);
    spawn().fade(button, 1, 0.1F);
    frames(30);
    CHECK(button.tint.a == 1);
}

GAME_TEST("a punch that outlasts the to of a quaternion leaves it on target") {
    quat facing;
    const quat target = turn(90, z_axis);
    SECTION("by pointer") { spawn().to(&facing, target, 0.3F).with().punch(&facing, turn(20, x_axis), 1); }
    SECTION("by property") {
        spawn().to(property_of(&facing), target, 0.3F).with().punch(property_of(&facing), turn(20, x_axis), 1);
    }
    frames(60);
    CHECK(facing == target);
}

GAME_TEST("punches about different axes leave a quaternion at rest, bit for bit") {
    const quat rest = GENERATE(quat{}, turn(37, {0.6F, 0, 0.8F}));
    quat facing = rest;
    spawn().punch(&facing, turn(20, x_axis), 1);
    frames(6);
    const auto second = spawn().punch(&facing, turn(20, y_axis), 1);
    frames(6);
    CHECK(degrees_between(facing, rest) > 5);
    if (GENERATE(false, true)) second.kill();
    frames(60);
    CHECK(facing == rest);
}

GAME_TEST("a by adds to the to of a quaternion") {
    quat facing;
    spawn().to(&facing, turn(90, z_axis), 1).with().by(&facing, turn(20, z_axis), 0.5F);
    frames(45);
    CHECK(degrees_between(facing, turn(67.5F + 20, z_axis)) < 0.01);
    frames(15);
    CHECK(degrees_between(facing, turn(110, z_axis)) < 0.01);
}

GAME_TEST("a by of half a turn goes the way that its axis says") {
    const float sign = GENERATE(1.0F, -1.0F);
    // In floats, the cosine of a right angle is just below zero.
    const float w = GENERATE(0.0F, turn(180, z_axis).w);
    quat facing;
    spawn().by(&facing, quat{w, 0, 0, sign}, 1);
    frames(30);
    CHECK(degrees_between(facing, turn(sign * 90, z_axis)) < 0.01);
}

GAME_TEST("a by may take from an unsigned value") {
    unsigned coins = 100;
    std::uint8_t health = 100;
    spawn().by(&coins, -10, 1).with().by(&health, -10, 1);
    frames(30);
    CHECK(coins == 95);
    CHECK(health == 95);
    frames(30);
    CHECK(coins == 90);
    CHECK(health == 90);
}

GAME_TEST("a punch whose binding has ended is not taken off what the game sets next") {
    bool lives = true;
    spawn().punch(&x, 20, 1).bind([&] { return lives; });
    frames(5);
    lives = false;
    x = 500;
    SECTION("by a from") { spawn().from(&x, 0, 0.2F); }
    SECTION("by another punch") { spawn().punch(&x, 5, 0.2F); }
    frames(60);
    CHECK(x == 500);
}

GAME_TEST("a type with its own assignment is written by it, also while something else shakes") {
    watched value;
    watched::observed = &value;
    if (GENERATE(false, true)) spawn().shake(&x, 1, 2);
    spawn().to(&value, watched{60, 60}, 1);
    for (int i = 1; i <= 60; ++i) {
        watched::assignments = 0;
        frames(1);
        REQUIRE(watched::assignments > 0);
        REQUIRE(watched::last_assigned == about(i, 1e-3));
    }
    watched::observed = nullptr;
}

TEST_CASE("a tween that an older sequence pauses within a long update agrees with its time") {
    in_each_place([](auto& g) {
        ez::sequence newer;
        g.spawn().delay(0.5F).call([&] { newer.pause(); });
        newer = g.spawn().to(g.where(), 100, 1);
        g.frames(2, 16);
        g.update(GENERATE(0.5F, 5.0F));
        REQUIRE(newer.alive());
        CHECK(g.value() == about(100 * static_cast<double>(newer.time()), 1e-4));
    });
}

TEST_CASE("a tween that an older sequence kills within an update stays where it was last drawn") {
    in_each_place([](auto& g) {
        ez::sequence newer;
        g.spawn().delay(0.5F).call([&] { newer.kill(); });
        newer = g.spawn().to(g.where(), 100, 1);
        g.frames(2, 16);
        g.update(GENERATE(0.5F, 5.0F));
        CHECK(g.value() == 12.5);
    });
}

TEST_CASE("a restart loop starts the incremental loop within it over") {
    in_each_place([](auto& g) {
        const auto s = g.spawn().loop(2).loop(3, ez::incremental).to(&g.x, 10, 1).with().by(g.where(), 10, 1);
        const int way = GENERATE(0, 1, 2);
        if (way == 0) g.frames(210);
        if (way == 1) s.seek(3.5F);
        if (way == 2) s.seek(5.5F).seek(3.5F);
        CHECK(g.x == 5);
        CHECK(g.value() == 5);
    });
}

GAME_TEST("going back to before a motion gives back the value that it found") {
    x = 7;
    const auto keys = ez::keyframes{0.0F}.to(10, 1);
    const auto s = spawn().delay(1);
    SECTION("by pointer") { s.tween(keys, &x); }
    SECTION("by property") { s.tween(keys, property_of(&x)); }
    frames(90);
    CHECK(x == 5);
    s.seek(0.5F);
    CHECK(x == 7);
}

GAME_TEST("a property may capture only what is smaller than a pointer") {
    static std::array<float, 2> table{};
    const auto entry = [](std::uint8_t i) {
        return ez::property{[i] { return table[i]; }, [i](float v) { table[i] = v; }};
    };
    spawn().to(entry(0), 8, 1).with().to(entry(1), 4, 1);
    update(0.5F);
    spawn().to(entry(0), 0, 1);
    update(0.25F);
    CHECK(table == std::array<float, 2>{3, 3});
}

GAME_TEST("a property and a curve keep their alignment, and are destroyed once") {
    struct alignas(128) aligned_token {
        std::shared_ptr<int> owners;
        [[nodiscard]] bool is_aligned() const { return reinterpret_cast<std::uintptr_t>(this) % 128 == 0; }
    };
    const aligned_token token{std::make_shared<int>()};
    const auto get = [this, token] { return token.is_aligned() ? x : -1; };
    const auto square = [token](float t) { return token.is_aligned() ? t * t : -1; };
    const long before = token.owners.use_count();
    spawn().to(ez::property{get, [this](float v) { x = v; }}, 8, 1, square).with().by(&y, 4, 1, square);
    update(0.5F);
    CHECK((x == 2 && y == 1));
    CHECK(token.owners.use_count() == before + 3);
    update(0.5F);
    CHECK(token.owners.use_count() == before);
}

GAME_TEST("a curve that throws while it is stored leaves its step out") {
    // It throws at the move that `moves_left` counts down to.
    struct brittle_curve {
        int* moves_left;

        explicit brittle_curve(int* count) : moves_left(count) {}
        // NOLINTNEXTLINE(performance-noexcept-move-constructor): throwing is its purpose.
        brittle_curve(brittle_curve&& other) : moves_left(other.moves_left) {
            if (--*moves_left == 0) throw std::runtime_error{"moved"};
        }
        float operator()(float t) const { return t; }
    };
    int moves_left = 0;
    for (int moves = 1; moves_left <= 0; ++moves) {
        x = 0;
        moves_left = moves;
        const auto s = spawn();
        const bool threw = thrown_by([&] { s.to(&x, 8, 1, brittle_curve{&moves_left}); }) == "moved";
        update(1);
        CHECK(threw == (moves_left == 0));
        CHECK(x == (threw ? 0 : 8));
    }
}
