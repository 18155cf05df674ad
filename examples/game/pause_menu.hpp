// A menu that stops the level, and closes as it opened.
#pragma once

#include <ez/immediate.hpp>

#include "button.hpp"

struct pause_menu {
    static inline const sf::Vector2f closed_at{640, -240};
    static inline const sf::Vector2f open_at{640, 400};

    sprite shade = clear_shade();
    sprite panel = sprite_of(art::panel, closed_at);
    /// These three are placed on the panel.
    button resume{art::resume, {270, 190}};
    button quit{art::quit, {270, 295}};
    button motion_switch{art::motion_switch, {270, 388}};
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
        motion_switch.hover(is_on(motion_switch, mouse));
    }

    void draw(const canvas& onto) const {
        onto.draw(shade);
        onto.draw(panel);
        for (const sprite& part : {sprite_of(art::paused, {270, 80}), resume.look, quit.look, motion_switch.look})
            onto.within(panel).draw(part);
        const float on = ez::animate(ez::key{"motion switch"}, ez::reduce_motion() ? 1.0F : 0.0F, 0.1F);
        sprite knob = sprite_of(art::coin, {ez::lerp(238.0F, 274.0F, on), 30});
        knob.setScale({0.7F, 0.7F});
        knob.color = ez::lerp(sf::Color{120, 110, 190}, sf::Color::White, on);
        onto.within(panel).within(motion_switch.look).draw(knob);
    }
};
