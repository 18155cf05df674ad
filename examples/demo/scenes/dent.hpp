#pragma once

#include "../../dent.hpp"
#include "../scene.hpp"

struct dent_scene : scene {
    car victim;
    vec2 ball{320, -40};
    vec2 jolt;
    int hits = 0;
    ez::scope scope;

    dent_scene() {
        scope.spawn().id("ball").loop().call([this] { throw_ball(); }).delay(1.2F);
    }

    static vec2 on_screen(vec2 vertex) { return {320 + vertex.x * 110, 310 - vertex.y * 110}; }

    void throw_ball() {
        if (hits % 6 == 0) victim.body = car{}.body;
        const vec2 spot = victim.body[static_cast<std::size_t>(12 + (10 + hits++ * 11) % 28)];
        ball = {on_screen(spot).x, -40};
        scope.spawn()
            .to(&ball.y, on_screen(spot).y - 20, 0.4F, ez::ease::in_quad)
            .call([this, spot] {
                victim.dent(spot, {0, -0.25F}, 0.6F);
            })
            .shake(&jolt, {5, 8}, 0.4F)
            .with()
            .by(&ball, {120, -360}, 0.6F, ez::ease::out_quad);
    }

    void draw(canvas& out, float /*dt*/) override {
        out.box({0, 340}, {640, 400}, ink::slate);
        std::vector<vec2> outline;
        for (const vec2 vertex : victim.body) outline.push_back(on_screen(vertex) + jolt);
        outline.push_back(outline.front());
        for (std::size_t i = 1; i < outline.size(); ++i) out.limb(outline[i - 1], outline[i], 6, ink::coral);
        for (const vec2 vertex : outline) out.disc(vertex, 2, ink::white);
        for (const float x : {180.0F, 460.0F}) out.disc({x, 308}, 32, ink::mist), out.disc({x, 308}, 16, ink::night);
        out.disc(ball, 20, ink::sky);
    }
};
