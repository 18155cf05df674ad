// `animate`, `towards` and `presence`.
#include <ez/immediate.hpp>
#include <support/heap.hpp>

#include "places.hpp"

namespace {

using places::in_each_place;

/// Critically damped, at 10 radians a second.
constexpr ez::spring_params ten_radians{.stiffness = 100, .damping = 20};
constexpr ez::key glow{1, "glow"};

/// Each row as its key, a minus if it is leaving, and a space.
std::string keys_of(std::span<const ez::presence<int>::row> rows) {
    std::string text;
    for (const auto& row : rows) text += std::to_string(row.key) + (row.leaving ? "- " : " ");
    return text;
}

}  // namespace

GAME_TEST("animate first gives its goal, and goes to a new one the same at any frame rate") {
    const float rate = GENERATE(4.0F, 60.0F, 144.0F);
    CHECK(scheduler.animate(glow, 2.0F, 1) == 2);
    for (int frame = 0; frame < static_cast<int>(rate / 2); ++frame) {
        x = scheduler.animate(glow, 10.0F, 1, ez::ease::in_quad);
        frames(1, rate);
    }
    CHECK(scheduler.animate(glow, 10.0F, 9) == 4);
    CHECK(scheduler.animate(glow, 0.1F, 1) == 4);
    update(1);
    CHECK(scheduler.animate(glow, 0.1F, 1) == 0.1F);
    CHECK(scheduler.size() == 0);
}

GAME_TEST("animate_from starts at its first value, and takes a speed") {
    const auto ask = [&] { return scheduler.animate_from(glow, {0, 0}, vec2{30, 40}, ez::per_second(10)); };
    CHECK(ask() == vec2{0, 0});
    update(2.5F);
    CHECK(ask() == vec2{15, 20});
}

GAME_TEST("a spring of animate goes on with its velocity") {
    double first = 0;
    double speed = 0;
    SECTION("from a tween") {
        x = scheduler.animate_from(glow, 0, 10.0F, 1);
        first = 1, speed = 10;
    }
    SECTION("from a spring") {
        x = scheduler.animate_from(glow, 0, 10.0F, ten_radians);
        first = 10 - 20 * std::exp(-1.0), speed = 100 * std::exp(-1.0);
    }
    update(0.1F);
    CHECK(scheduler.animate(glow, 0.0F, ten_radians) == about(first));
    update(0.1F);
    CHECK(scheduler.animate(glow, 0.0F, ten_radians) ==
          about((first + (speed + 10 * first) * 0.1) * std::exp(-1.0), 1e-4));
}

GAME_TEST("animate and towards take a half-life, and animate what a key is made of") {
    const ez::half_life time{0.5F};
    y = scheduler.animate_from({1, "glow"}, 0, 8.0F, time) + scheduler.animate("other", 0.0F, 1);
    scheduler.towards(&x, 8, time);
    update(1);
    CHECK(scheduler.animate(glow, 8.0F, time) == about(6));
    CHECK(x == about(6));
}

GAME_TEST("towards plays an easing that comes back only once") {
    for (int frame = 0; frame < 6; ++frame) {
        scheduler.towards(&x, 8, 1, ez::ease::beat);
        update(0.3F);
    }
    CHECK(x == 0);
}

GAME_TEST("a key that is not asked for in 120 updates is forgotten") {
    x = scheduler.animate(glow, 1.0F, 1);
    frames(119);
    CHECK(scheduler.animate(glow, 2.0F, 1) == 1);
    frames(120);
    CHECK(scheduler.animate(glow, 7, 1) == 7);
}

GAME_TEST("animate obeys the scheduler's speed and reduced motion, and outlasts a very long uptime") {
    scheduler.speed(0.5F);
    update(4e6F);
    x = scheduler.animate_from(glow, 0, 8.0F, 1);
    CHECK(scheduler.animate_from(ez::key{2}, {0, 0}, vec2{8, 8}, 1) == vec2{0, 0});
    scheduler.reduce_motion(true);
    update(0.5F);
    CHECK(scheduler.animate(glow, 8.0F, 1) == 2);
    CHECK(scheduler.animate(ez::key{2}, vec2{8, 8}, 1) == vec2{8, 8});
    CHECK(scheduler.animate(glow, 5.0F, ten_radians) == 5);
}

GAME_TEST("bad input to animate is reported, and the value is kept") {
    x = scheduler.animate(glow, 1.0F, 1);
    CHECK(scheduler.animate(glow, vec2{3, 4}, 1) == vec2{3, 4});
    CHECK(reported(ez::errc::bad_value, "animate(): this key is already used for a value of another type"));
    CHECK(scheduler.animate(glow, not_a_number, 1) == 1);
    CHECK(reported(ez::errc::bad_value, "NaN"));
    CHECK(scheduler.animate(glow, 2.0F, -1) == 2);
    CHECK(reported(ez::errc::bad_duration, "animate()"));
    CHECK(scheduler.animate(glow, 3.0F, {.stiffness = -1}) == 2);
    CHECK(reported(ez::errc::bad_value, "out of range"));
}

TEST_CASE("towards in each frame plays one tween, at any frame rate") {
    const float rate = GENERATE(4.0F, 60.0F);
    in_each_place([rate](auto& g) {
        const auto play = [&](int goal, float seconds) {
            for (int frame = 0; frame < static_cast<int>(rate * seconds); ++frame) {
                g.scheduler.towards(g.where(), goal, 1, ez::ease::in_quad);
                g.frames(1, rate);
                CHECK(g.scheduler.size() <= 1);
            }
        };
        play(16, 0.5F);
        CHECK(g.value() == 4);
        play(0, 0.5F);
        CHECK(g.value() == 3);
        play(0, 1);
        CHECK(g.value() == 0);
        g.scheduler.towards(g.where(), 0, 1);
        CHECK(g.scheduler.size() == 0);
    });
}

GAME_TEST("a new goal of towards takes over with the velocity, and an old one lets other steps play") {
    spawn().to(&x, 10, 1);
    update(0.1F);
    scheduler.towards(&x, 1, ten_radians);
    update(0.1F);
    CHECK(x == about(1 + std::exp(-1.0), 1e-4));
    update(5);
    spawn().to(&x, 9, 1);
    for (int frame = 0; frame < 4; ++frame) {
        scheduler.towards(&x, 1, 1);
        update(0.25F);
    }
    CHECK(x == 9);
    scheduler.towards(&x, 1, 1);
    update(0.5F);
    CHECK(x == 5);
}

GAME_TEST("towards follows animated values that move, and starts anew on one that takes an address over") {
    std::vector<ez::animated<float>> rows(3);
    const auto play = [&] {
        for (auto& row : rows) scheduler.towards(&row, 8, 1);
        update(0.25F);
    };
    play();
    rows.erase(rows.begin());
    rows.emplace_back();
    play();
    CHECK(*rows[0] == 4);
    CHECK(*rows[2] == 2);
    CHECK(scheduler.size() == 3);
}

GAME_TEST("towards comes to rest behind a setter that rounds") {
    const ez::property whole{[&] { return x; }, [&](float to) { x = std::round(to); }};
    for (int frame = 0; frame < 5; ++frame) {
        scheduler.towards(whole, 2.4F, 1);
        update(0.4F);
    }
    CHECK(x == 2);
    CHECK(scheduler.size() == 0);
}

GAME_TEST("a NaN goal of towards is reported, and the old one plays on") {
    scheduler.towards(&x, 8, 1);
    scheduler.towards(&x, not_a_number, 1);
    CHECK(reported(ez::errc::bad_value, "towards(): the value is NaN"));
    update(1);
    CHECK(x == 8);
}

GAME_TEST("a row of a presence comes, stays until it has left, and may return meanwhile") {
    ez::presence<int> rows{scheduler, {.enter = 1, .exit = 2}};
    CHECK(rows.sync({7})[0].shown == 0);
    update(0.75F);
    CHECK(rows.sync({7})[0].shown == 0.75F);
    CHECK(keys_of(rows.sync({})) == "7- ");
    update(1);
    CHECK(rows.sync({})[0].shown == 0.25F);
    SECTION("it leaves") {
        update(0.5F);
        CHECK(rows.sync({}).empty());
    }
    SECTION("it returns") {
        CHECK(keys_of(rows.sync({7})) == "7 ");
        update(0.5F);
        CHECK(rows.sync({7})[0].shown == 0.75F);
    }
}

GAME_TEST("the rows of a presence glide to their places, and one that leaves stays where it was") {
    ez::presence<int> rows{scheduler, {.exit = 2, .move = 1}};
    rows.sync({1, 2, 3});
    update(1);
    const std::vector<int> next{3, 1, 4};
    CHECK(keys_of(rows.sync(next)) == "3 1 2- 4 ");
    update(0.5F);
    // Half way, out_cubic has gone seven eighths.
    CHECK(rows.sync(next)[0].index == 0.25F);
    CHECK(rows.sync(next)[1].index == 0.875F);
    CHECK(rows.sync(next)[2].index == 1);
    CHECK(rows.sync(next)[3].index == 2);
    scheduler.reduce_motion(true);
    CHECK(rows.sync(next)[0].index == 0);
    CHECK(rows.sync(next)[2].shown == 0.75F);
}

GAME_TEST("a presence reports a key that comes twice and a negative time") {
    ez::presence<std::string> rows{scheduler};
    CHECK(rows.sync(std::array{"a", "b", "a"}).size() == 2);
    CHECK(reported(ez::errc::bad_value, "sync(): a key comes twice"));
    ez::presence<int> hasty{scheduler, {.enter = -1}};
    CHECK(hasty.sync({1})[0].shown == 1);
    CHECK(reported(ez::errc::bad_duration, "presence"));
}

TEST_CASE("a presence outlives its scheduler") {
    std::optional<ez::scheduler> owner{std::in_place};
    ez::presence<int> rows{*owner};
    rows.sync({1, 2});
    owner.reset();
    CHECK(keys_of(rows.sync({2, 3})) == "2 3 ");
    CHECK(rows.sync({2, 3})[1].shown == 1);
}

GAME_TEST("immediate mode makes no heap call in a steady frame, though keys come and go") {
    ez::presence<int> rows{scheduler};
    std::array<int, 20> ids{};
    int frame = 0;
    const auto play = [&] {
        for (const int last = frame + 600; frame < last; ++frame) {
            for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = frame / 5 + static_cast<int>(i);
            for (const auto& row : rows.sync(ids)) y = scheduler.animate(ez::key{row.key, "y"}, row.index, ten_radians);
            scheduler.towards(&x, frame / 7, 0.3F);
            scheduler.update(1 / 60.0F);
        }
    };
    play();
    CHECK(heap_calls_in(play) == 0);
}
