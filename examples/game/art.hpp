// Where each picture is in atlas.png, and how sprites of them are drawn.
#pragma once

#include "sfml.hpp"

/// The game's own units, whatever the size of the window.
inline const sf::Vector2f screen_size{1280, 800};

namespace art {

struct picture {
    int left, top, width, height;
};

inline picture gem(int kind) { return {96 * kind, 0, 96, 96}; }
inline picture digit(int number) { return {48 * number, 100, 48, 72}; }
inline picture face(int mood) { return {240 + 160 * mood, 180, 160, 80}; }

inline constexpr picture coin{576, 0, 96, 96};
inline constexpr picture ring{672, 0, 96, 96};
inline constexpr picture white{776, 8, 80, 80};
inline constexpr picture star{872, 4, 144, 144};
inline constexpr picture mascot{0, 180, 240, 196};
inline constexpr picture pause{900, 180, 80, 80};
inline constexpr picture motion_switch{982, 190, 298, 60};
inline constexpr picture play{240, 270, 300, 100};
inline constexpr picture resume{540, 270, 300, 100};
inline constexpr picture quit{840, 270, 300, 100};
inline constexpr picture title{0, 380, 720, 180};
inline constexpr picture paused{740, 380, 440, 80};
inline constexpr picture well_done{740, 470, 440, 80};
inline constexpr picture best{1100, 1140, 160, 40};
inline constexpr picture board{2, 570, 704, 704};
inline constexpr picture panel{720, 560, 540, 450};
inline constexpr picture scores{720, 1020, 360, 250};
inline constexpr picture sky{1104, 1024, 160, 100};

}  // namespace art

/// An `sf::Sprite` of SFML 3 cannot be made without a texture. This can, so the game runs with no display.
struct sprite : sf::Transformable {
    art::picture shown{};
    sf::Color color = sf::Color::White;

    [[nodiscard]] sf::Vector2f size() const { return sf::Vector2f{sf::Vector2i{shown.width, shown.height}}; }
    [[nodiscard]] bool contains(sf::Vector2f point) const {
        return getTransform().transformRect({{0, 0}, size()}).contains(point);
    }
};

inline sprite sprite_of(art::picture shown, sf::Vector2f middle = {}) {
    sprite made;
    made.shown = shown;
    made.setOrigin(made.size() / 2.0F);
    made.setPosition(middle);
    return made;
}

inline sprite full_screen(art::picture shown, sf::Color tint = sf::Color::White) {
    sprite made = sprite_of(shown, screen_size / 2.0F);
    made.setScale({screen_size.x / made.size().x, screen_size.y / made.size().y});
    made.color = tint;
    return made;
}

/// A dark cover for the whole screen, to fade in.
inline sprite clear_shade() { return full_screen(art::white, {12, 9, 34, 0}); }

struct canvas {
    sf::RenderTarget& target;
    const sf::Texture& atlas;
    sf::Transform transform{};

    void draw(const sprite& one) const {
        sf::Sprite textured{atlas, {{one.shown.left, one.shown.top}, {one.shown.width, one.shown.height}}};
        textured.setColor(one.color);
        target.draw(textured, transform * one.getTransform());
    }

    /// For what is placed relative to `parent`.
    [[nodiscard]] canvas within(const sf::Transformable& parent) const {
        return {target, atlas, transform * parent.getTransform()};
    }

    /// Centred on `place`.
    void draw_number(int number, const sf::Transformable& place) const {
        const std::string digits = std::to_string(number);
        float x = -21 * static_cast<float>(digits.size() - 1);
        for (const char digit : digits) within(place).draw(sprite_of(art::digit(digit - '0'), {x, 0})), x += 42;
    }
};
