// A menu that stops the level, and closes as it opened.
#pragma once

#include "button.hpp"

struct pause_menu {
    static inline const sf::Vector2f closed_at{640, -240};
    static inline const sf::Vector2f open_at{640, 400};

    sprite shade = clear_shade();
    sprite panel = sprite_of(art::panel, closed_at);
    /// These two are placed on the panel.
    button resume{art::resume, {270, 220}};
    button quit{art::quit, {270, 340}};
    bool is_open = false;
    ez::scope scope;
    ez::sequence slide =
        scope.spawn().keep().pause().move(panel, open_at, 0.35F, ez::ease::out_back).with().fade(shade, 0.6F, 0.35F);

    void open(bool wanted) {
        is_open = wanted;
        wanted ? slide.forwards() : slide.backwards();
    }

    [[nodiscard]] bool is_on(const button& which, sf::Vector2f mouse) const {
        return is_open && which.contains(panel.getInverseTransform().transformPoint(mouse));
    }

    void point_at(sf::Vector2f mouse) {
        resume.hover(is_on(resume, mouse));
        quit.hover(is_on(quit, mouse));
    }

    void draw(const canvas& onto) const {
        onto.draw(shade);
        onto.draw(panel);
        for (const sprite& part : {sprite_of(art::paused, {270, 90}), resume.look, quit.look})
            onto.within(panel).draw(part);
    }
};
