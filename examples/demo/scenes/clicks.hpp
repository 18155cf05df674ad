#pragma once

#include "../scene.hpp"

// Click a tile, and click the tab at the top, as fast as you like.
struct clicks_scene : scene {
    static constexpr int columns = 9;
    struct tile {
        vec2 position;
        float size = 1;
        ez::color color = ink::slate;
    };
    struct money {
        vec2 position;
        bool visible = false;
    };

    std::array<tile, 36> tiles;
    std::array<money, 16> coins;
    vec2 camera, purse{80, 360};
    float menu_y = 0;
    int score = 0, clicks = 0;
    ez::time_group world;
    ez::scope game{world}, ui;
    ez::sequence menu = ui.spawn().id("menu").keep().from_to(&menu_y, -150, 0, 0.35F, ez::ease::out_back).backwards();
    ez::sequence attract = ui.spawn().id("until you click").loop().delay(0.45F).call([this] {
        clicks % 8 > 5 ? toggle_menu() : strike(clicks * 11 % 36);
        ++clicks;
    });

    clicks_scene() {
        for (int i = 0; tile & one : tiles) {
            const std::div_t cell = std::div(i++, columns);
            one.position = {static_cast<float>(80 + 60 * cell.rem), static_cast<float>(100 + 60 * cell.quot)};
        }
        game.spawn().id("purse").to(&purse.x, 560, 3, ez::ease::in_out_sine).repeat(ez::yoyo);
    }

    void toggle_menu() {
        menu.reversed() ? menu.forwards() : menu.backwards();
        menu.reversed() ? world.play() : world.pause();
    }

    void strike(int index) {
        tile& struck = tiles[static_cast<std::size_t>(index)];
        world.freeze(0.06F);
        ui.spawn().id("shake").shake(&camera, 6, 0.2F);
        game.spawn().id("flash").color(struck, ink::coral, 0.5F, ez::ease::beat);
        game.spawn().id("ripple").stagger(
            tiles, {.each = 0.05F, .from = index, .columns = columns},
            [](ez::sequence branch, tile& one) { branch.punch(&one.size, -0.3F, 0.6F, {.swings = 1.5F}); });
        money& coin = coins[static_cast<std::size_t>(clicks) % coins.size()];
        game.spawn()
            .id("coin")
            .replace(&coin)
            .set(&coin, money{struck.position, true})
            .jump(&coin.position, ez::follow(&purse), {0, -80}, 0.9F, 2)
            .set(&coin.visible, false)
            .by(&score, 10, 0.2F);
    }

    void click(vec2 at) {
        attract.kill();
        ++clicks;
        if (world.paused() || at.y < 50) return toggle_menu();
        for (int i = 0; const tile& one : tiles) {
            if (std::abs(at.x - one.position.x) <= 30 && std::abs(at.y - one.position.y) <= 30) return strike(i);
            ++i;
        }
    }

    void draw(canvas& out, float /*dt*/) override {
        if (out.clicked) click(out.cursor);
        for (const tile& one : tiles) {
            const vec2 at = one.position + camera;
            const float half = 25 * std::max(one.size, 0.1F);
            out.box({at.x - half, at.y - half}, {at.x + half, at.y + half}, one.color, 8);
        }
        out.disc(purse + camera, 26, ink::sky);
        out.text(purse + camera, 18, ink::night, std::to_string(score));
        for (const money& coin : coins) {
            if (coin.visible) out.disc(coin.position + camera, 11, ink::gold);
        }
        out.box({200, menu_y - 40}, {440, menu_y + 190}, ink::white, 12);
        out.text({320, menu_y + 80}, 32, ink::night, "Paused");
        out.text({320, menu_y + 170}, 18, ink::coral, "menu");
    }
};
