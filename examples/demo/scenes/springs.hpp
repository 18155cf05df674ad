#pragma once

#include "../scene.hpp"

struct springs_scene : scene {
    std::array<vec2, 14> beads;
    ez::scope scope;

    springs_scene() { beads.fill({320, 200}); }

    void draw(canvas& out, float /*dt*/) override {
        for (std::size_t i = beads.size(); i > 0; --i) {
            const float t = static_cast<float>(i) / static_cast<float>(beads.size());
            // A new spring every frame: each takes over the velocity of the last.
            scope.spawn().spring(&beads[i - 1], out.cursor, ez::spring_params::from(0.2F + 1.1F * t, 0.45F));
            out.disc(beads[i - 1], ez::lerp(10.0F, 34.0F, t), ink::faded(ink::rainbow(t), 0.85F));
        }
        out.disc(out.cursor, 4, ink::white);
    }
};
