// `reduce_motion`, `intensity` and `essential`.
#include "places.hpp"
#include "seeds.hpp"

namespace {

using places::in_each_place;

struct reduced_sprite {
    vec2 position{0, 0};
    float scale = 1;
    float rotation = 0;
    vec3 color{0, 0, 0};
    float alpha = 0;
};

/// A random sequence on one vector, whose calls are logged.
struct twin : game {
    vec2 at{3, 4};
    int kinds;
    bool mixes;  ///< Of `by` and `to` on the one value.
    int passes = 0;

    twin(std::uint64_t seed, bool endless, bool adds) : kinds(adds ? 3 : 9), mixes(seed % 16 > 11) {
        dice random{seed};
        const auto s = spawn().keep();
        if (endless) s.loop(static_cast<ez::loop_mode>(random.below(mixes ? 2 : 3)));
        add_steps(s.call([this] { ++passes; }).delay(0.05F), random, 0);
    }

    void add_steps(const ez::sequence& s, dice& random, int depth) {
        for (int left = 1 + random.below(4); left > 0; --left) {
            const vec2 end{random.between(-20, 20), random.between(-20, 20)};
            const float time = static_cast<float>(1 + random.below(4)) / 8;
            const int kind = random.below(kinds);
            if (kind == 0) s.delay(time);
            if (kind == 1) s.shake(&at, 3, time, 7).with();
            if (kind == 1 || kind == 2)
                (mixes ? random.one_in(2) : kinds == 3) ? s.by(&at, end, time) : s.to(&at, end, time);
            if (kind == 3) s.to(places::property_of(&y), 1, time);
            if (kind == 4) s.to(&at, end, ez::per_second(100), ez::ease::out_back);
            if (kind == 5) s.spring(&at, end, {.stiffness = 2000, .damping = 70});
            if (kind == 6) s.fling(&at, end, {.friction = 20, .snap = 2});
            if (kind == 7) s.jump(&at, end, {0, 3}, time);
            if (kind == 8)
                s.to(&at, end, time).overlap(time / 2).spring(&at, {1, 1}, {.stiffness = 2000, .damping = 70});
            if (depth < 2 && random.one_in(5)) {
                add_steps(s.loop(2, random.one_in(2) ? ez::yoyo : ez::restart), random, depth + 1);
                s.end_loop();
            }
            s.call(say("."));
        }
    }
};

/// Flips the switch of one twin at random. It must make the same calls, and once the switch is off, move the same.
std::string flip_at_random(std::uint64_t seed) {
    const bool endless = seed % 2 == 1;
    twin plain{seed, endless, seed % 4 > 1};
    twin flipped{seed, endless, seed % 4 > 1};
    dice random{~seed};
    const auto play = [&](int count) {
        plain.frames(count, 20);
        flipped.frames(count, 20);
    };
    for (int round = 0; round < 12; ++round) {
        flipped.scheduler.reduce_motion(round % 2 == 0);
        play(round == 0 ? 0 : random.below(12));
        if (flipped.log != plain.log) return "the calls differ in round " + std::to_string(round);
    }
    // Where a `by` and an owner share a value, the pass in which the switch went off may differ.
    for (const int last = plain.passes + 1; endless && plain.mixes && plain.passes <= last;) play(4);
    for (int frame = 0; frame < 20; ++frame) {
        play(3);
        std::string fault = programs::difference({flipped.at.x, flipped.at.y}, {plain.at.x, plain.at.y}, 1e-3);
        if (!fault.empty()) return fault;
    }
    flipped.scheduler.reduce_motion(true);
    for (const int last = plain.passes + 1; endless && plain.mixes && plain.passes <= last;) play(4);
    for (int frame = 0; frame < 20 && endless; ++frame) {
        play(3);
        const std::string fault = programs::difference({flipped.at.x, flipped.at.y}, {3, 4}, 1e-3);
        if (!fault.empty()) return "at rest, " + fault;
    }
    return {};
}

}  // namespace

GAME_TEST("under reduced motion, what moves shows its end at once") {
    reduced_sprite hero;
    vec2 added{0, 0};
    places::quat turned;
    ez::degrees angle;
    std::array<float, 4> numbers{};
    scheduler.reduce_motion(true);
    spawn().move(hero, {8, 8}, 1).with().scale(hero, 2, 1).with().rotate(hero, 90, 1);
    spawn().by(&added, {1, 2}, 1).with().to(&turned, places::turn(90, places::z_axis), 1).with().to(&angle, 30, 1);
    spawn().jump(numbers.data(), 5, 3, 1).with().along(&numbers[1], ez::polyline({0.0F, 6.0F}));
    spawn().spring(&numbers[2], 7).with().fling(&numbers[3], 32, {.friction = 4});
    y = 9;
    spawn().chase(&x, ez::follow(&y));
    frames(1);
    CHECK(hero.position == vec2{8, 8});
    CHECK(hero.scale == 2);
    CHECK(hero.rotation == 90);
    CHECK(added == vec2{1, 2});
    CHECK(turned == places::turn(90, places::z_axis));
    CHECK(angle.value == 30);
    CHECK(numbers == std::array<float, 4>{5, 6, 7, 8});
    CHECK(x == 9);
    CHECK(scheduler.velocity_of(&hero.position) == vec2{0, 0});
}

GAME_TEST("under reduced motion, fades, colours, plain numbers and lambdas play") {
    reduced_sprite hero;
    ez::color paint{0, 0, 0};
    scheduler.reduce_motion(true);
    spawn().fade(hero, 1, 1).with().color(hero, {1, 1, 1}, 1).with().to(&paint, {1, 1, 1}, 1);
    spawn().loop(ez::yoyo).to(&x, 8, 1).with().tween(1, [&](float t) { y = t; });
    update(0.25F);
    CHECK(hero.alpha == 0.25F);
    CHECK(hero.color.x == 0.25F);
    CHECK(paint.r == 0.25F);
    CHECK(x == 2);
    CHECK(y == 0.25F);
}

TEST_CASE("a reduced step keeps its length, and goes on from its time when the switch is off") {
    in_each_place([](auto& g) {
        g.spawn().jump(g.where(), 8, 0, 1).call(g.say("end"));
        g.update(0.25F);
        g.scheduler.reduce_motion(true);
        g.update(0.25F);
        CHECK(g.value() == 8);
        g.scheduler.reduce_motion(false);
        g.update(0.25F);
        CHECK(g.value() == 6);
        CHECK(g.log.empty());
        g.update(0.25F);
        CHECK(g.log == "end");
    });
}

GAME_TEST("a reduced step that plays backwards shows its start at once") {
    vec2 at{0, 0};
    scheduler.reduce_motion(true);
    const auto s = spawn().keep().to(&at, {8, 8}, 1);
    update(2);
    s.backwards();
    frames(1);
    CHECK(at == vec2{0, 0});
    s.forwards();
    frames(1);
    CHECK(at == vec2{8, 8});
}

GAME_TEST("a step that moves starts from what a reduced one shows") {
    vec2 at{0, 0};
    scheduler.reduce_motion(true);
    spawn().to(&at, {8, 8}, 1);
    update(0.25F);
    spawn().essential().to(&at, {0, 0}, 1);
    update(0.25F);
    CHECK(at == vec2{6, 6});
}

GAME_TEST("an endless loop goes back to its rest, and a spinner stands still") {
    vec2 bob{1, 1};
    reduced_sprite coin;
    spawn().loop(ez::yoyo).by(&bob, {0, 4}, 0.5F).by(&bob, {4, 0}, 0.5F);
    spawn().loop(ez::incremental).rotate(coin, 360, 1);
    update(0.75F);
    scheduler.reduce_motion(true);
    for (const float dt : {0.01F, 0.4F, 0.4F, 100.0F, 0.4F}) {
        update(dt);
        CHECK(bob == vec2{1, 1});
        CHECK(coin.rotation == 0);
    }
}

TEST_CASE("intensity scales shakes and punches, also while they play") {
    in_each_place([](auto& g) {
        game full;
        ez::time_group group{g.scheduler};
        group.intensity(0.5F);
        full.spawn().shake(&full.x, 8, 1, 3).with().punch(&full.x, 4, 1);
        g.spawn().group(group).shake(g.where(), 8, 1, 3).with().punch(g.where(), ez::computed([] { return 4; }), 1);
        for (const double factor : {1.0, 4.0, 0.0, 0.5}) {
            g.scheduler.intensity(factor);
            g.update(0.11F);
            full.update(0.11F);
            CHECK(g.value() == about(static_cast<double>(full.x) * factor / 2));
        }
        g.scheduler.reduce_motion(true);
        g.update(0.11F);
        CHECK(g.value() == 0);
    });
}

GAME_TEST("reduced motion holds for a group and its children, until it is left or gone") {
    std::array<vec2, 3> at{};
    ez::time_group calm{scheduler};
    ez::time_group child = calm.child();
    calm.reduce_motion(true);
    spawn().group(child).unscaled().to(at.data(), {8, 8}, 1);
    const auto outside = spawn().to(&at[1], {8, 8}, 1);
    spawn().group(calm).then(spawn().essential().then(spawn().to(&at[2], {8, 8}, 1)));
    update(0.25F);
    CHECK(at == std::array{vec2{8, 8}, vec2{2, 2}, vec2{2, 2}});
    outside.group(child);
    update(0.25F);
    CHECK(at[1] == vec2{8, 8});
    CHECK(calm.reduce_motion());
    CHECK_FALSE(child.reduce_motion());
    calm = ez::time_group{scheduler};
    update(0.25F);
    CHECK(at == std::array{vec2{6, 6}, vec2{6, 6}, vec2{6, 6}});
}

GAME_TEST("an intensity that is negative or NaN is reported and ignored") {
    scheduler.intensity(GENERATE(-1.0F, not_a_number, infinity));
    CHECK(reported(ez::errc::bad_value, "intensity()"));
    CHECK(scheduler.intensity() == 1);
}

TEST_CASE("flipping reduced motion at random changes no call, and leaves no trace") {
    programs::check_programs(120, flip_at_random);
}
