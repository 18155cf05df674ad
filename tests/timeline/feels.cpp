// A feel stands for a duration and an easing, wherever those are taken together.
#include <ez/immediate.hpp>
#include <support/test.hpp>

namespace feels {

/// Half way through, it has covered a quarter.
constexpr ez::feel slow_start{2, ez::ease::in_quad};

GAME_TEST("every step that takes a duration and an easing takes a feel") {
    struct {
        vec2 position{0, 0}, scale{0, 0};
        float rotation = 0;
        ez::color color{0, 0, 0, 0};
    } card;
    float values[5] = {};
    spawn().to(&values[0], 8, slow_start);
    spawn().from(&values[1], 8, slow_start);
    spawn().by(&values[2], 8, slow_start);
    spawn().from_to(&values[3], 4, 12, slow_start);
    spawn().tween(slow_start, [&](float t) { values[4] = t; });
    spawn().move(card, {8, 4}, slow_start).with().scale(card, 4, slow_start).with().rotate(card, 80, slow_start);
    spawn().fade(card, 1, slow_start).with().tint(card, {1, 1, 1}, slow_start);
    update(1);
    CHECK(std::to_array(values) == std::array<float, 5>{2, 6, 2, 6, 0.25F});
    CHECK(card.position == vec2{2, 1});
    CHECK(card.scale == vec2{1, 1});
    CHECK(card.rotation == 20);
    CHECK(card.color == ez::color{0.25F, 0.25F, 0.25F, 0.25F});
}

GAME_TEST("immediate mode takes a feel") {
    CHECK(scheduler.animate_from("glow", 0.0F, 8.0F, slow_start) == 0);
    scheduler.towards(&x, 8, slow_start);
    update(1);
    CHECK(scheduler.animate("glow", 8.0F, slow_start) == 2);
    CHECK(x == 2);
}

TEST_CASE("tweens, keyframes and paths take a feel") {
    CHECK(ez::tween{0.0F, 8.0F, slow_start}.at(1) == 2);
    CHECK(ez::keyframes{0.0F}.to(8, slow_start).at(1) == 2);
    CHECK(ez::polyline({0.0F, 8.0F}).over(slow_start).at(1) == about(2));
}

GAME_TEST("a feel means the time that was written, and a bad one is reported") {
    CHECK(ez::feel{100.1F, {}}.duration == 100.1);
    spawn().to(&x, 8, ez::feel{-1, {}});
    CHECK(reported(ez::errc::bad_duration, "to()"));
}

}  // namespace feels
