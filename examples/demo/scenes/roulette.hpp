#pragma once

#include "../../roulette.hpp"
#include "../scene.hpp"

struct roulette_scene : scene {
    roulette wheel;
    ez::sequence spin;
    ez::scope scope;

    roulette_scene() {
        scope.run([this]() -> ez::task {
            for (int round = 0;; ++round) {
                spin = wheel.spin().id("spin");
                co_await ez::spawn().id("server").delay(1.5F);
                wheel.result = (7 + round * 5) % roulette::pockets;
                co_await spin;
                co_await ez::spawn().delay(0.5F);
            }
        });
    }

    void draw(canvas& out, float /*dt*/) override {
        if (out.clicked) wheel.cancel();
        const vec2 hub{320, 205};
        out.disc(hub, 160 + 14 * wheel.glow, ez::lerp(ink::slate, ink::gold, wheel.glow));
        for (int pocket = 0; pocket < roulette::pockets; ++pocket) {
            const float middle = (180 + static_cast<float>(pocket) * 30 - wheel.angle) * 0.017453F;
            const ez::color tint = ink::rainbow(std::abs(static_cast<float>(pocket) - 6) / 6);
            out.wedge(hub, hub + polar(152, middle + 0.25F), hub + polar(152, middle - 0.25F), tint);
            out.text(hub + polar(118, middle), 26, ink::night, std::to_string(pocket));
        }
        out.disc(hub, 34, ink::night);
        out.wedge({304, 28}, {336, 28}, {320, 66}, ink::white);
        out.text({320, 386}, 14, ink::mist, "Click to cancel.");
    }
};
