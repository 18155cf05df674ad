#pragma once

#include <chrono>
#include <ez/imgui.hpp>

#include "../scene.hpp"

struct particles_scene : scene {
    std::vector<vec2> particles{100'000, vec2{320, 200}};
    ez::scheduler scheduler;
    float milliseconds = 0;

    particles_scene() {
        for (std::size_t i = 0; i < particles.size(); ++i) fly(i, 0);
    }

    /// To its place on a flower with another number of petals each round.
    void fly(std::size_t i, int round) {
        const float t = static_cast<float>(i) / static_cast<float>(particles.size());
        const float angle = ez::ease::random(1)(t) * 6.2832F;
        const float reach = 190 * std::sqrt(t) * (0.65F + 0.35F * std::cos(angle * static_cast<float>(5 + round % 4)));
        scheduler.spawn()
            .to(&particles[i], vec2{320, 200} + polar(reach, angle + static_cast<float>(round) + t), 1 + t,
                ez::ease::in_out_back)
            .delay(1.2F - t)
            .call([this, i, round] { fly(i, round + 1); });
    }

    void draw(canvas& out, float dt) override {
        const auto before = std::chrono::steady_clock::now();
        scheduler.update(dt);
        const std::chrono::duration<float, std::milli> taken = std::chrono::steady_clock::now() - before;
        milliseconds = ez::lerp(milliseconds, taken.count(), 0.2F);

        out.pixels_used = true;
        for (std::size_t i = 0; i < particles.size(); ++i) {
            const auto x = ez::remap(particles[i].x, 0, canvas::width, 0U, canvas::width - 1U);
            const auto y = ez::remap(particles[i].y, 0, canvas::height, 0U, canvas::height - 1U);
            out.pixels[y * canvas::width + x] =
                canvas::packed(ez::lerp(ink::sky, ink::coral, static_cast<float>(i) / 1e5F));
        }
        out.text({90, 372}, 14, ink::white,
                 "100,000 tweens\nupdate: " + std::to_string(milliseconds).substr(0, 4) + " ms");
    }

    bool tools() override {
        ez::inspect(scheduler);
        return true;
    }
};
