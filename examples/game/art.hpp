// Where each picture is in atlas.png, and how sprites of them are drawn.
#pragma once

#include <SFML/Graphics.hpp>

/// The game's own units, whatever the size of the window.
inline const sf::Vector2f screen_size{1280, 800};

namespace art {

inline sf::IntRect gem(int kind) { return {96 * kind, 0, 96, 96}; }
inline sf::IntRect digit(int number) { return {48 * number, 100, 48, 72}; }
inline sf::IntRect face(int mood) { return {240 + 160 * mood, 180, 160, 80}; }

inline const sf::IntRect coin{576, 0, 96, 96};
inline const sf::IntRect ring{672, 0, 96, 96};
inline const sf::IntRect white{776, 8, 80, 80};
inline const sf::IntRect star{872, 4, 144, 144};
inline const sf::IntRect mascot{0, 180, 240, 196};
inline const sf::IntRect pause{900, 180, 80, 80};
inline const sf::IntRect play{240, 270, 300, 100};
inline const sf::IntRect resume{540, 270, 300, 100};
inline const sf::IntRect quit{840, 270, 300, 100};
inline const sf::IntRect title{0, 380, 720, 180};
inline const sf::IntRect paused{740, 380, 440, 80};
inline const sf::IntRect well_done{740, 470, 440, 80};
inline const sf::IntRect best{1100, 1140, 160, 40};
inline const sf::IntRect board{2, 570, 704, 704};
inline const sf::IntRect panel{720, 560, 540, 450};
inline const sf::IntRect scores{720, 1020, 360, 250};
inline const sf::IntRect sky{1104, 1024, 160, 100};

}  // namespace art

/// It gets its texture only when it is drawn, so the game can run with no display.
inline sf::Sprite sprite_of(const sf::IntRect& picture, sf::Vector2f middle = {}) {
    sf::Sprite made;
    made.setTextureRect(picture);
    made.setOrigin(static_cast<float>(picture.width) / 2, static_cast<float>(picture.height) / 2);
    made.setPosition(middle);
    return made;
}

inline sf::Sprite full_screen(const sf::IntRect& picture, sf::Color tint = sf::Color::White) {
    sf::Sprite made = sprite_of(picture, screen_size / 2.0F);
    made.setScale(screen_size.x / static_cast<float>(picture.width),
                  screen_size.y / static_cast<float>(picture.height));
    made.setColor(tint);
    return made;
}

/// A dark cover for the whole screen, to fade in.
inline sf::Sprite clear_shade() { return full_screen(art::white, {12, 9, 34, 0}); }

struct canvas {
    sf::RenderTarget& target;
    const sf::Texture& atlas;
    sf::Transform transform{};

    void draw(sf::Sprite sprite) const {
        sprite.setTexture(atlas);
        target.draw(sprite, transform);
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
