// A coin arcs into the pocket of a hero who is moving.
#pragma once

#include <ez/ez.hpp>

#include "stagecraft.hpp"

struct hero {
    vec2 pocket;
    float size = 1;
    int coins = 0;
};

struct coin {
    vec2 position;
    bool collected = false;
    ez::scope scope;

    /// The arc is an offset, so it adds to the flight and leaves nothing behind.
    ez::sequence fly_to(hero& owner, float height) {
        return scope.spawn()
            .to(&position, ez::follow(&owner.pocket), 0.9F, ez::ease::in_quad)
            .with()
            .by(&position.y, height, 0.9F, ez::ease::arc)
            .call([this, &owner] {
                collected = true;
                ++owner.coins;
            })
            .punch(&owner.size, 0.15F, 0.3F);
    }
};
