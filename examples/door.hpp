// A door whose angle and lamp follow a distance sensor. Nothing here depends on time.
#pragma once

#include <ez/ez.hpp>

struct door {
    float angle = 0;
    ez::color lamp;

    void sense(float distance) {
        constexpr ez::color red{0.95F, 0.25F, 0.3F};
        constexpr ez::color green{0.3F, 0.85F, 0.45F};
        angle = ez::remap(distance, 4, 1, 0.0F, 90.0F, ez::ease::in_out_cubic);
        lamp = ez::mix(red, green, ez::remap(distance, 4, 1, 0.0F, 1.0F), ez::space::oklch);
    }
};
