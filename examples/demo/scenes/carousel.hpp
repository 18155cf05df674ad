#pragma once

#include <optional>

#include "../scene.hpp"

// Drag the cards and let go. Catch them as they coast, pull them past an end, or throw them into it.
struct carousel_scene : scene {
    static constexpr int cards = 7;
    static constexpr float pitch = 200;
    static constexpr float last_stop = (cards - 1) * pitch;

    float scroll = 0;
    std::optional<float> grip;  // The scroll plus the mouse, while the cards are held.
    float caught = 0;           // If that was past an end, the rubber band starts there.
    double time = 0;
    bool was_outside = false;
    ez::velocity_tracker<float> tracker;
    ez::trauma camera{.decay = 1.6F, .frequency = 18};
    ez::scope scope;
    ez::sequence attract = scope.spawn()
                               .id("until you drag")
                               .loop()
                               .call([this] { release(scroll < last_stop ? 3400 : -7000); })
                               .delay(1.4F);

    void release(float velocity) {
        scope.spawn().id("coasting").fling(&scroll, velocity, {.min = 0, .max = last_stop, .snap = pitch});
    }

    void drag(float mouse) {
        if (!grip) {
            attract.kill();
            ez::stop(&scroll);
            grip = scroll + mouse;
            caught = scroll;
            tracker.clear();
        }
        scroll = ez::rubber_band(*grip - mouse, std::min(caught, 0.0F), std::max(caught, last_stop), canvas::width);
        tracker.add(time, scroll);
    }

    void draw(canvas& out, float dt) override {
        time += static_cast<double>(dt);
        if (out.held) drag(out.cursor.x);
        else if (std::exchange(grip, std::nullopt)) release(tracker.velocity());

        // The harder the cards hit an end, the more the camera shakes.
        const bool is_outside = scroll < 0 || scroll > last_stop;
        if (!std::exchange(was_outside, is_outside) && is_outside)
            camera.add(std::abs(ez::velocity_of(&scroll)) / 1200);
        camera.step(dt);
        const vec2 middle = vec2{320, 190} + camera.offset(vec2{14, 22});

        for (int i = 0; i < cards; ++i) {
            const float away = static_cast<float>(i) * pitch - scroll;
            const float focus = std::max(0.0F, 1 - std::abs(away) / pitch);
            const vec2 at = middle + vec2{away, 0};
            const vec2 half = ez::lerp(vec2{74, 100}, vec2{92, 130}, focus);
            const ez::color paint = ink::rainbow(static_cast<float>(i) / (cards - 1));
            out.box(at + vec2{-half.x, -half.y}, at + half, ink::faded(paint, 0.45F + 0.55F * focus), 16);
            out.text(at, 40 + 16 * focus, ink::night, std::to_string(i + 1));
            out.disc({260 + 20 * static_cast<float>(i), 360}, 4 + 3 * focus, ez::lerp(ink::slate, ink::white, focus));
        }
    }
};
