// The whole game: one scene at a time, and the fade from one to the next.
#pragma once

#include <variant>

#include "level.hpp"
#include "title_screen.hpp"

struct game {
    std::mt19937 random;
    int best = 0;
    /// Each scene has scopes, so its sequences end with it.
    std::variant<title_screen, level> scene{std::in_place_type<title_screen>, best};
    sprite curtain = clear_shade();
    ez::scope scope;
    ez::sequence change;

    explicit game(unsigned seed) : random(seed) {
        load_motion();
        ez::reserve(512);
        ez::reserve_tasks(4);
    }

    void point_at(sf::Vector2f mouse) {
        std::visit([&](auto& now) { now.point_at(mouse); }, scene);
    }

    void click(sf::Vector2f mouse) {
        std::visit([&](auto& now) { now.click(mouse); }, scene);
    }

    void escape() {
        std::visit([](auto& now) { now.escape(); }, scene);
    }

    void update(float dt) {
        motion().poll();
        const bool is_over = std::visit([&](auto& now) { return now.update(dt), now.is_over; }, scene);
        if (is_over && !change.alive())
            change = scope.spawn().fade(curtain, 1, 0.3F).call([this] { next_scene(); }).fade(curtain, 0, 0.3F);
    }

    void draw(const canvas& onto) const {
        std::visit([&](const auto& now) { now.draw(onto); }, scene);
        onto.draw(curtain);
    }

private:
    void next_scene() {
        const level* played = std::get_if<level>(&scene);
        if (played == nullptr) return void(scene.emplace<level>(random));
        best = std::max(best, played->earned);
        scene.emplace<title_screen>(best);
    }
};
