// Rule 8: shakes and punches leave nothing behind, and mix with what the game writes.
#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "places.hpp"

using namespace places;

namespace {

/// Punches a value, and ends that in mid-swing in each way that is not a kill.
template <class Game>
void cut_punch_short(Game& g) {
    std::optional<ez::scope> scope{std::in_place, g.scheduler};
    auto life = std::make_shared<int>();
    const ez::sequence s = scope->spawn().bind(life).punch(g.where(), 8, 0.5);
    g.frames(3);
    REQUIRE(g.value() > 1);
    SECTION("by the end of its scope") { scope.reset(); }
    SECTION("by its binding") { life.reset(); }
    SECTION("by clear_scene") { g.scheduler.clear_scene(); }
    g.frames(1);
    CHECK_FALSE(s.alive());
}

/// How far a shake takes a camera from its path, along which `move(camera, place, way)` takes it in each frame.
float peak_of_shake(int rate, float speed, const std::function<void(float&, float, float)>& move) {
    game g;
    g.spawn().shake(&g.x, 8, 0.5, 7);
    const float way = speed / static_cast<float>(rate);
    float peak = 0;
    float place = 0;
    for (int frame = 1; frame <= rate; ++frame) {
        place = way * static_cast<float>(frame);
        move(g.x, place, way);
        g.frames(1, static_cast<float>(rate));
        peak = std::max(peak, std::abs(g.x - place));
    }
    CHECK(g.x == about(static_cast<double>(place), 1e-2));
    return peak;
}

}  // namespace

TEST_CASE("a punch comes off a value that is known to be alive, however its sequence ends") {
    SECTION("an animated value") {
        animated_game g;
        cut_punch_short(g);
        CHECK(g.value() == 0);
    }
    SECTION("a lookup that answers") {
        lookup_game g;
        cut_punch_short(g);
        CHECK(g.value() == 0);
    }
    SECTION("a value that another sequence is writing") {
        pointer_game<float> g;
        g.scheduler.spawn(ez::persistent).by(g.where(), 1, 1);
        cut_punch_short(g);
        g.frames(60);
        CHECK(g.value() == about(1));
    }
}

TEST_CASE("a shake shows at full size on a camera that the game moves, at any frame rate") {
    const int rate = GENERATE(30, 60, 240);
    const float speed = GENERATE(12.0F, 300.0F);
    CAPTURE(rate, speed);
    const auto still = static_cast<double>(peak_of_shake(rate, 0, [](float&, float, float) {}));
    CHECK(still == about(4.55, 0.3));
    SECTION("by setting it") {
        CHECK(peak_of_shake(rate, speed, [](float& camera, float place, float) { camera = place; }) ==
              about(4.55, 0.3));
    }
    SECTION("by adding to it") {
        CHECK(peak_of_shake(rate, speed, [](float& camera, float, float way) { camera += way; }) == about(still, 0.1));
    }
}

TEST_CASE("a shake stays within its size on a camera that the game moves in uneven frames") {
    const bool sets = GENERATE(false, true);
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        CAPTURE(sets, seed);
        game g;
        dice random{seed};
        g.spawn().shake(&g.x, 8, 0.5, {.seed = seed});
        float hero = 0;
        for (int frame = 0; frame < 40; ++frame) {
            const float dt = static_cast<float>(15 + random.below(5)) / 1000;
            hero += 120 * dt;
            g.x = sets ? hero : g.x + 120 * dt;
            g.update(dt);
            // The first writes cannot tell the two apart, so they may show two offsets at once.
            REQUIRE(std::abs(g.x - hero) <= (frame < 6 ? 16 : 8));
        }
        CHECK(g.x == about(static_cast<double>(hero), 1e-3));
    }
}

namespace {

template <class S>
struct triple {
    S x{}, y{}, z{};
};

/// Starts one of three swings on a vector or on a part of it, a frame after the last.
template <class S>
void add_swing(game& g, triple<S>& value, int which) {
    if (which == 0) g.spawn().shake(&value.y, 40, 0.5, 1);
    else if (which == 1) g.spawn().punch(&value, {80, 20, 0}, 0.4);
    else g.spawn().shake(&value.z, 30, 0.3, 2);
}

}  // namespace

TEMPLATE_TEST_CASE("swings on a vector and on its components add up in any order, and leave it as it was", "", float,
                   double, int) {
    std::array order{0, 1, 2};
    do {
        game g;
        const triple<TestType> rest{static_cast<TestType>(100.1), static_cast<TestType>(-7.3), 0};
        triple<TestType> all = rest;
        std::array<triple<TestType>, 3> alone{};
        for (std::size_t frame = 0; frame < 40; ++frame) {
            if (frame < 3) add_swing(g, all, order[frame]);
            if (frame < 3) add_swing(g, alone[frame], order[frame]);
            g.frames(1);
            // Each integer is rounded by itself.
            const double error = std::integral<TestType> ? 1 : 1e-4;
            for (const auto part : {&triple<TestType>::x, &triple<TestType>::y, &triple<TestType>::z}) {
                const auto sum = static_cast<double>(rest.*part + alone[0].*part + alone[1].*part + alone[2].*part);
                REQUIRE(std::abs(static_cast<double>(all.*part) - sum) <= error);
            }
        }
        CHECK(all.x == rest.x);
        CHECK(all.y == rest.y);
        CHECK(all.z == rest.z);
    } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE_METHOD(game, "an offset on one component leaves the others to the tween that is writing them") {
    triple<float> value;
    // The long delay keeps what ez knows of the value.
    spawn().by(&value, {0, 0, 0}, 0.125).delay(10);
    update(0.25F);
    spawn().to(&value, {8, 16, 32}, 1);
    update(0.25F);

    spawn().by(&value.x, 4, 0.5).with().by(&value, {0, 0, 4}, 0.5);
    update(0.25F);

    CHECK(value.x == 4 + 2);
    CHECK(value.y == 8);
    CHECK(value.z == 16 + 2);
}

TEST_CASE("what the game adds under a tween counts only while the tween's time group is paused") {
    game g;
    ez::time_group menu{g.scheduler};
    g.spawn().group(menu).to(&g.x, 8, 1);
    g.spawn().by(&g.x, 64, 1);
    g.update(0.25F);

    g.x += 100;
    g.update(0.25F);
    CHECK(g.x == 4 + 32);

    menu.pause();
    g.update(0.125F);
    g.x += 100;
    g.update(0.125F);
    CHECK(g.x == 4 + 48 + 100);
}

TEST_CASE("a tween ends at its end plus all of a by, whatever the game wrote just before") {
    in_each_place([](auto& g) {
        g.spawn().to(g.where(), 8, 1).with().by(g.where(), 64, 0.25);
        g.update(0.75F);

        g.set(1000);
        g.update(0.25F);

        CHECK(g.value() == 8 + 64);
    });
}

TEST_CASE("an offset shows the same bits whether it is played or sought") {
    const auto add = [](game& g, triple<float>& value, int which) {
        if (which == 0) return g.spawn().keep().shake(&value, {3, 5, 7}, 1, {.fade = 0.5F, .seed = 9});
        if (which == 1) return g.spawn().keep().punch(&value, {3, 5, 7}, 1, {.swings = 3.25F, .rebound = 0.5F});
        return g.spawn().keep().by(&value, {3.3F, 5.5F, 7.7F}, 1, ez::ease::in_out_sine);
    };
    for (int which = 0; which < 3; ++which) {
        game g;
        triple<float> played{0.1F, 0.2F, 0.3F};
        triple<float> sought = played;
        add(g, played, which);
        const ez::sequence still = add(g, sought, which).pause();
        // Some frames pass no knot of the shake, some one, and some several.
        float time = 0;
        for (const float dt : {1.0F, 1.0F, 1.0F, 2.0F, 9.0F, 3.0F, 1.0F, 17.0F, 1.0F, 20.0F}) {
            g.update(dt / 64);
            time += dt / 64;
            still.seek(time);
            CHECK(played.x == sought.x);
            CHECK(played.z == sought.z);
        }
    }
}
