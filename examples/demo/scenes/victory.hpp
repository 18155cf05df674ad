#pragma once

#include "../../victory_screen.hpp"
#include "../scene.hpp"

struct victory_scene : scene {
    std::optional<victory_screen> screen{std::in_place};

    void draw(canvas& out, float /*dt*/) override {
        const bool pressed = out.clicked || screen->show.time() > 7;
        if (pressed && screen->button > 0 && screen->show.alive()) screen->click();
        if (ez::size() == 0) screen.emplace();

        const float y = ez::lerp(230.0F, 130.0F, screen->height);
        for (int ray = 0; ray < 12; ++ray) {
            const float angle = static_cast<float>(ray) * 0.5236F + screen->show.time() * 0.2F;
            out.wedge({320, y}, vec2{320, y} + polar(500, angle + 0.2F), vec2{320, y} + polar(500, angle),
                      ink::faded(ink::gold, 0.08F * screen->alpha));
        }
        out.text({320, y}, 84 * screen->scale, ink::faded(ink::gold, screen->alpha), "VICTORY");
        out.text({320, y + 75}, 44, ink::faded(ink::white, screen->alpha), std::to_string(screen->score));
        const float size = screen->button;
        out.box({320 - 80 * size, 305 - 24 * size}, {320 + 80 * size, 305 + 24 * size}, ink::sky, 24);
        out.text({320, 305}, 24 * size, ink::night, "Continue");
        out.box({0, 0}, {640, 400 * screen->curtain}, ink::slate);
    }
};
