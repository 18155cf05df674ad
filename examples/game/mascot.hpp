// The mascot. The game only says what has happened, and motion/mascot.json says how that looks.
#pragma once

#include "art.hpp"
#include "motion.hpp"

struct mascot {
    sf::Transformable feet;
    sf::Vector2f hop;
    sf::Vector2f squash{1, 1};
    float lean = 0;
    int face = 0;
    ez::animator animator;

    explicit mascot(sf::Vector2f place) : animator(motion().graph("mascot")) {
        motion().attach(animator, "mascot");
        feet.setPosition(place);
        animator.bind("position", &hop)
            .bind("scale", &squash)
            .bind("rotation", &lean)
            .bind("face", ez::discrete(&face));
        animator.reserve(8);
    }

    // The animator points into it.
    mascot(const mascot&) = delete;
    mascot& operator=(const mascot&) = delete;

    void draw(const canvas& onto) const {
        sf::Transformable pose;
        pose.setPosition(hop);
        pose.setScale(squash);
        pose.setRotation(in_degrees(lean));
        const canvas body = onto.within(feet).within(pose);
        body.draw(sprite_of(art::mascot, {0, -94}));
        body.draw(sprite_of(art::face(face), {0, -72}));
    }
};
