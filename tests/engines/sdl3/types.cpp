// The types of SDL3, and the manual's loop.
#include <SDL3/SDL.h>

#include "../table.hpp"

/// It is never called, since only SDL3's headers are installed.
inline void play(bool (&run_game)(), void (&draw)()){
#include <sdl_loop.inc>
}

TEST_CASE("SDL3's types take every step") {
    CHECK_NUMBERS(SDL_FRect, float, 4, {}, v.x, v.y, v.w, v.h);
    CHECK_COLOR(SDL_FColor, float, table::fractions, v.r, v.g, v.b, v.a);
}

GAME_TEST("the shortcuts work on SDL3's vertices") {
    SDL_Vertex corner{{0, 0}, {1, 1, 1, 1}, {}};
    spawn().move(corner, {8, 4}, 1).with().fade(corner, 0, 1).with().color(corner, {1, 0, 0}, 1);
    update(0.25F);
    CHECK(corner.position.x == 2);
    CHECK(corner.color.g == 0.75F);
    CHECK(corner.color.a == 0.75F);
}
