// `damp`, `rubber_band`, `velocity_tracker` and `trauma`.
#include <support/test.hpp>

namespace {

/// These report to the default scheduler.
struct default_game : game {
    default_game() { ez::set_default_scheduler(&scheduler); }
};

}  // namespace

TEST_CASE("damp halves the distance in each half-life, at any frame rate") {
    const int frames = GENERATE(1, 30, 1000);
    vec2 at{0, 16};
    for (int i = 0; i < frames; ++i) at = ez::damp(at, {16, 0}, ez::half_life{0.25F}, 0.5 / frames);
    CHECK(at.x == about(12, 1e-4));
    CHECK(at.y == about(4, 1e-4));
    CHECK(ez::damp(ez::degrees{350}, 10, ez::half_life{1}, 1).value == about(360, 1e-4));
}

TEST_CASE("a rubber band gives ever less past a bound") {
    CHECK(ez::rubber_band(40, 0, 100, 200) == 40);
    CHECK(ez::rubber_band(300.0F, 0, 100, 110) == about(155));
    CHECK(ez::rubber_band(-600.0, 0, 100, 110) == about(-82.5));
    CHECK(ez::rubber_band(infinity, 0, 100, 110) == 210);
    CHECK(ez::rubber_band(300, 0, 100, 0) == 100);
}

TEST_CASE("a velocity tracker fits the last tenth of a second, at any rate of events") {
    const int rate = GENERATE(30, 60, 1000, 8000);
    ez::velocity_tracker<vec2> pointer;
    CHECK(pointer.velocity() == vec2{0, 0});
    for (int i = 0; i <= rate; ++i) {
        const float time = static_cast<float>(i) / static_cast<float>(rate);
        pointer.add(86400.0 + static_cast<double>(time), {std::max(time, 0.85F) * 500, -time * 20});
    }
    CHECK(pointer.velocity().x == about(500, 0.01));
    CHECK(pointer.velocity().y == about(-20, 0.01));
}

TEST_CASE("a velocity tracker is not slowed by a release that repeats the last position") {
    const double rate = GENERATE(8, 20, 60, 144);
    ez::velocity_tracker<double> pointer;
    for (int i = 0; i <= 30; ++i) pointer.add(i / rate, 1000 * std::min(i, 29) / rate);
    CHECK(pointer.velocity() == about(1000));
}

TEST_CASE("a velocity tracker smooths whole pixels") {
    ez::velocity_tracker<float> pointer;
    for (int i = 0; i <= 500; ++i) pointer.add(i / 1000.0, std::floor(static_cast<float>(i) * 0.13F));
    CHECK(pointer.velocity() == about(130, 4));
}

TEST_CASE("a velocity tracker gives zero for a pointer that had come to rest, and starts anew") {
    ez::velocity_tracker<float> pointer;
    for (int i = 0; i <= 10; ++i) pointer.add(i / 100.0, static_cast<float>(i));
    SECTION("with events meanwhile") {
        for (int i = 11; i <= 15; ++i) pointer.add(i / 100.0, 10);
    }
    SECTION("with none") { pointer.add(0.15, 10); }
    SECTION("after clear") { pointer.clear(); }
    SECTION("at an earlier time") { pointer.add(0.05, 90); }
    CHECK(pointer.velocity() == 0);
}

TEST_CASE("trauma adds up to 1, falls evenly, and shows as its square") {
    ez::trauma full{.decay = 0};
    ez::trauma hit{.decay = 2};
    full.add(1);
    hit.add(0.7F);
    hit.add(0.7F);
    full.step(0.25F);
    for (int i = 0; i < 15; ++i) hit.step(1 / 60.0F);
    CHECK(hit.level == about(0.5));
    CHECK(std::abs(full.offset(8)) > 0.01F);
    CHECK(hit.offset(8) == about(full.offset(8) / 4));
    hit.step(1);
    CHECK(hit.offset(vec2{8, 8}) == vec2{0, 0});
}

TEST_CASE("the noise of trauma is smooth, within its size, and differs by component and channel") {
    ez::trauma camera{.decay = 0, .frequency = 10};
    camera.add(1);
    float widest = 0;
    for (int i = 0; i < 2000; ++i) {
        const float before = camera.offset(1.0F);
        camera.step(0.001F);
        // It goes at most 2 between two points, at no more than 1.5 times the even pace.
        CHECK(std::abs(camera.offset(1.0F) - before) <= 0.03F);
        widest = std::max(widest, std::abs(before));
    }
    CHECK(widest == about(0.8, 0.2));
    CHECK(camera.offset(vec2{1, 1}).x != camera.offset(vec2{1, 1}).y);
    CHECK(camera.offset(1.0F) != camera.offset(1.0F, 1));
}

TEST_CASE_METHOD(default_game, "bad input to these helpers is reported") {
    CHECK(ez::damp(1.0F, 5, ez::half_life{0}, 0.1F) == 5);
    CHECK(reported(ez::errc::bad_duration, "damp(): the half-life"));
    CHECK(ez::damp(1.0F, not_a_number, ez::half_life{1}, 0.1F) == 1);
    CHECK(reported(ez::errc::bad_value, "damp()"));
    CHECK(ez::rubber_band(3, 9, 1, 10) == 3);
    CHECK(reported(ez::errc::bad_value, "rubber_band(): min is above max"));
    ez::velocity_tracker<float> pointer;
    pointer.add(0, not_a_number);
    CHECK(reported(ez::errc::bad_value, "velocity_tracker::add()"));
    ez::trauma camera{.decay = -1};
    camera.add(not_a_number);
    CHECK(reported(ez::errc::bad_value, "trauma::add()"));
    camera.step(1);
    CHECK(reported(ez::errc::bad_value, "trauma::step()"));
    CHECK(camera.level == 0);
}
