#pragma once

#include <deque>

#include "../../coins.hpp"
#include "../scene.hpp"

struct coins_scene : scene {
    hero runner{{560, 300}};
    std::deque<coin> coins;
    ez::scope scope;

    coins_scene() {
        scope.spawn().id("hero").to(&runner.pocket.x, 300, 1.6F, ez::ease::in_out_sine).repeat(ez::yoyo);
        scope.spawn().id("chest").loop().delay(0.08F).call([this] {
            coin& fresh = coins.emplace_back();
            fresh.position = {80, 300};
            fresh.fly_to(runner, -190 - 60 * std::sin(static_cast<float>(runner.coins) * 0.4F)).id("coin");
            if (coins.size() > 20) coins.pop_front();
        });
    }

    void draw(canvas& out, float /*dt*/) override {
        const vec2 at = runner.pocket;
        const float size = 26 * runner.size;
        out.box({0, 336}, {640, 400}, ink::slate);
        out.box({at.x - size, 336 - 2.6F * size}, {at.x + size, 336}, ink::sky, 16);
        for (const float eye : {-14.0F, 2.0F}) out.disc({at.x + eye, 336 - 1.9F * size}, 4, ink::night);
        out.text({at.x, 366}, 28, ink::gold, std::to_string(runner.coins));
        for (const coin& gold : coins) {
            if (gold.collected) continue;
            out.disc(gold.position, 11, ink::gold);
            out.disc(gold.position, 6, ink::faded(ink::coral, 0.4F));
        }
        out.box({45, 288}, {115, 336}, ink::coral, 8);
        out.box({74, 300}, {86, 316}, ink::gold, 3);
    }
};
