// A new kind of motion keeps the rules with no change to the player.
#include "stairs.hpp"

#include <timeline/places.hpp>

namespace {

template <class Place>
ez::sequence with_stairs(ez::sequence s, Place where, int end, float duration, int count) {
    ez::detail::add_stairs(detail_handle(s), where, end, duration, count);
    return s;
}

}  // namespace

TEST_CASE("a new kind of motion plays, seeks and goes on in an incremental loop") {
    places::in_each_place([](auto& g) {
        const ez::sequence s = with_stairs(g.spawn().keep().loop(2, ez::incremental), g.where(), 100, 1, 4);
        g.update(0.6F);
        CHECK(g.value() == 50);
        g.update(0.7F);
        CHECK(g.value() == 125);
        g.update(1);
        CHECK(g.value() == 200);
        s.seek(0.3F);
        CHECK(g.value() == 25);
    });
}

GAME_TEST("a spring takes no velocity from a jump") {
    if (GENERATE(false, true)) with_stairs(spawn(), &x, 100, 1, 4);
    else spawn().to(&x, 100, 1, ez::ease::steps(4));
    frames(30);
    // Critically damped from rest at 50, it is at 100 - 50 (1 + 10 t) exp(-10 t).
    spawn().spring(&x, 100, {.stiffness = 100, .damping = 20});
    frames(6);
    CHECK(x == about(100 - 100 / std::exp(1.0), 1e-3));
}
