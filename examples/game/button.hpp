// A button that grows under the mouse.
#pragma once

#include "art.hpp"
#include "motion.hpp"

struct button {
    static constexpr float hovered_scale = 1.1F;

    sprite look;
    bool is_hovered = false;
    ez::scope scope;

    button(art::picture picture, sf::Vector2f middle) : look(sprite_of(picture, middle)) {}

    [[nodiscard]] bool contains(sf::Vector2f mouse) const { return look.contains(mouse); }

    void hover(bool wanted) {
        if (std::exchange(is_hovered, wanted) != wanted)
            scope.spawn().scale(look, wanted ? hovered_scale : 1, motion().feel("button", {0.2F, ez::ease::out_back}));
    }
};
