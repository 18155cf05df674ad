// The score, and the coins that jump to it.
#pragma once

#include <algorithm>
#include <array>

#include "art.hpp"
#include "motion.hpp"

struct score_counter {
    struct coin {
        sprite look = sprite_of(art::coin);
        ez::sequence flight;
    };

    int points = 0;
    int shown = 0;
    sf::Transformable label;
    std::array<coin, 32> coins;
    ez::scope scope;

    score_counter(sf::Vector2f place, const ez::time_group& clock) : scope(clock) { label.setPosition(place); }

    /// The points count once the coin has arrived.
    void send_coin(sf::Vector2f from, int worth) {
        const auto free = std::ranges::find_if(coins, [](const coin& one) { return !one.flight.alive(); });
        if (free == coins.end()) return add(worth);
        free->look.setPosition(from);
        free->look.setScale({0, 0});
        free->flight = scope.spawn()
                           .scale(free->look, 1, 0.2F, ez::ease::out_back)
                           .with()
                           .jump(ez::position_of(free->look), label.getPosition(), {0, -130}, 0.7F)
                           .call([this, worth] { add(worth); });
    }

    void add(int worth) {
        points += worth;
        scope.spawn().to(&shown, points, motion().feel("count", {0.5F, ez::ease::out_cubic}));
        scope.spawn().replace(&label).then(motion().clip("score"), label);
    }

    void draw(const canvas& onto) const {
        onto.draw_number(shown, label);
        for (const coin& one : coins) {
            if (one.flight.alive()) onto.draw(one.look);
        }
    }
};
