// Rule 8: shakes and punches leave nothing behind, and mix with what the game writes.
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
