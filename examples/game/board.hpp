// The tiles, and all the ways in which they move.
#pragma once

#include <algorithm>
#include <cmath>
#include <ez/task.hpp>
#include <vector>

#include "art.hpp"
#include "motion.hpp"
#include "rules.hpp"

/// Tiles lie in a vector that is erased from while they move, so what is tweened is `ez::animated`.
struct tile {
    int kind = 0;
    cell at;
    ez::animated<sf::Vector2f> position;
    ez::animated<sf::Vector2f> scale{1.0F, 1.0F};
    ez::animated<float> rotation{0.0F};
    bool is_hovered = false;
    bool is_leaving = false;
};

struct board {
    static constexpr float cell_size = 84;
    static constexpr float hovered_scale = 1.15F;
    static inline const sf::Vector2f middle{860, 400};

    std::mt19937& random;
    std::vector<tile> tiles;
    std::optional<cell> chosen;
    sprite ring = sprite_of(art::ring);
    ez::scope scope;

    board(std::mt19937& dice, const ez::time_group& clock) : random(dice), scope(clock) {
        tiles.reserve(grid::cells);
        scope.spawn().loop(ez::yoyo).fade(ring, 0.4F, 0.35F, ez::ease::in_out_sine);
    }

    static sf::Vector2f middle_of(cell at) {
        return middle + (sf::Vector2f{at} - sf::Vector2f{3.5F, 3.5F}) * cell_size;
    }

    static cell cell_under(sf::Vector2f mouse) {
        const sf::Vector2f from_middle = (mouse - middle) / cell_size;
        return {static_cast<int>(std::floor(from_middle.x)) + 4, static_cast<int>(std::floor(from_middle.y)) + 4};
    }

    [[nodiscard]] grid gems() const {
        grid made;
        for (const tile& one : tiles) made[one.at] = one.kind;
        return made;
    }

    void point_at(sf::Vector2f mouse) {
        for (tile& one : tiles) {
            const bool is_under = one.at == cell_under(mouse);
            if (one.is_leaving || std::exchange(one.is_hovered, is_under) == is_under) continue;
            scope.spawn().scale(one, is_under ? hovered_scale : 1, motion().feel("hover", {0.12F, ez::ease::out_quad}));
        }
    }

    void choose(std::optional<cell> at) {
        chosen = at;
        if (at) ring.setPosition(middle_of(*at));
    }

    /// Drops a new board in from above, the bottom row first.
    ez::sequence deal() {
        const grid dealt = grid::dealt(random);
        tiles.clear();
        for (int i = grid::cells - 1; i >= 0; --i) add_tile(dealt[grid::cell_number(i)], grid::cell_number(i), -2);
        return scope.spawn().stagger(tiles, 0.008F, fall_into_place);
    }

    ez::sequence swap(cell a, cell b) {
        tile& first = tile_at(a);
        tile& second = tile_at(b);
        std::swap(first.at, second.at);
        const ez::feel how = motion().feel("swap", {0.16F, ez::ease::in_out_quad});
        return scope.spawn().move(first, middle_of(b), how).with().move(second, middle_of(a), how);
    }

    /// The two shake their heads.
    ez::sequence refuse(cell a, cell b) {
        const ez::clip shake = motion().clip("refuse");
        return scope.spawn().then(shake, tile_at(a)).with().then(shake, tile_at(b));
    }

    /// Marks the tiles that lie in lines, and gives how many they are.
    int mark_matches() {
        const grid now = gems();
        for (tile& one : tiles) one.is_leaving = now.is_matched(one.at);
        return static_cast<int>(std::ranges::count_if(tiles, &tile::is_leaving));
    }

    /// The marked tiles swell and vanish. `on_pop` is given the place of each.
    template <std::invocable<sf::Vector2f> F>
    ez::sequence pop(F on_pop) {
        int count = 0;
        return scope.spawn().stagger(tiles, 0, [&](ez::sequence branch, tile& one) {
            if (!one.is_leaving) return;
            branch.delay(0.03F * static_cast<float>(count++))
                .scale(one, 1.35F, motion().feel("swell", {0.08F, ez::ease::out_quad}))
                .call([on_pop, where = middle_of(one.at)] { on_pop(where); })
                .then(motion().clip("vanish"), one);
        });
    }

    /// Takes the marked tiles away. The others fall, and new ones after them.
    ez::sequence refill() {
        std::erase_if(tiles, [](const tile& one) { return one.is_leaving; });
        std::ranges::sort(tiles, std::greater{}, [](const tile& one) { return one.at.y; });
        for (int column = 0; column < grid::side; ++column) {
            int row = grid::side - 1;
            for (tile& one : tiles) {
                if (one.at.x == column) one.at.y = row--;
            }
            for (int above = -2; row >= 0; --row, --above) add_tile(grid::random_kind(random), {column, row}, above);
        }
        return scope.spawn().stagger(tiles, 0, fall_into_place);
    }

    /// All tiles shrink away, in random order.
    ez::sequence clear() {
        for (tile& one : tiles) one.is_leaving = true;
        return scope.spawn().stagger(
            tiles, {.total = 0.4F, .from = ez::origin::random},
            [](ez::sequence branch, tile& one) { branch.scale(one, 0, 0.3F, ez::ease::in_back); });
    }

    void draw(const canvas& onto) const {
        onto.draw(sprite_of(art::board, middle));
        if (chosen) onto.draw(ring);
        for (const tile& one : tiles) {
            sprite gem = sprite_of(art::gem(one.kind), one.position);
            gem.setScale(one.scale);
            gem.setRotation(in_degrees(one.rotation));
            onto.draw(gem);
        }
    }

private:
    tile& tile_at(cell at) { return *std::ranges::find(tiles, at, &tile::at); }

    void add_tile(int kind, cell at, int start_row) {
        tiles.push_back({.kind = kind, .at = at, .position = middle_of({at.x, start_row})});
    }

    /// As under gravity, with a squash on landing.
    static void fall_into_place(ez::sequence branch, tile& one) {
        const float height = middle_of(one.at).y - one.position->y;
        if (height == 0) return;
        branch.move(one, middle_of(one.at), std::sqrt(height / 3500), ez::ease::in_quad)
            .then(motion().clip("land"), one);
    }
};
