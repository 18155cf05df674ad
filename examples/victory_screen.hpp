// A label pops in and counts a score up; then a button pulses until it is clicked.
#pragma once

#include <ez/ez.hpp>

struct victory_screen {
    float scale = 0;
    float height = 0;
    float alpha = 0;
    int score = 0;
    float button = 0;  ///< Its scale; 0 while hidden.
    float curtain = 0;
    ez::sequence show;
    ez::scope scope;

    victory_screen() {
        show = scope.spawn()
                   .tween(2.5F,
                          [this](float t) {
                              scale = ez::ease::out_elastic(t);
                              height = ez::ease::out_cubic(t);
                              alpha = ez::ease::out_quad(t);
                              score = ez::lerp(0, 1500, ez::ease::out_quart(t));
                          })
                   .delay(1)
                   .call([this] { button = 1; })
                   .loop()
                   .tween(0.8F, [this](float t) { button = 1 + 0.25F * ez::ease::beat(t); });
    }

    /// The curtain is persistent, so it carries on when the scene behind it is cleared.
    void click() {
        show.kill();
        scope.spawn(ez::persistent)
            .to(&curtain, 1, 0.5F, ez::ease::in_quad)
            .call([this] {
                ez::clear_scene();
                alpha = button = 0;
            })
            .to(&curtain, 0, 0.5F, ez::ease::out_quad);
    }
};
