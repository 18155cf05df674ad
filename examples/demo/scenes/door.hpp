#pragma once

#include "../../door.hpp"
#include "../scene.hpp"

struct door_scene : scene {
    door entrance;

    void draw(canvas& out, float /*dt*/) override {
        const vec2 sensor{320, 130};
        entrance.sense(std::hypot(out.cursor.x - sensor.x, out.cursor.y - sensor.y) / 60);

        for (const float reach : {240.0F, 150.0F, 60.0F}) out.disc(sensor, reach, ink::faded(entrance.lamp, 0.07F));
        out.box({0, 120}, {240, 140}, ink::mist);
        out.box({400, 120}, {640, 140}, ink::mist);
        const float swing = (90 + entrance.angle) * 0.017453F;
        out.limb({240, 130}, vec2{240, 130} + polar(76, swing), 10, ink::white);
        out.limb({400, 130}, vec2{400, 130} + polar(76, -swing), 10, ink::white);
        out.disc({440, 100}, 12, entrance.lamp);
        out.disc(out.cursor, 16, ink::sky);
        out.text({320, 380}, 14, ink::mist, "Move the mouse: distance drives the door, not time.");
    }
};
