// All that differs between SFML 2 and 3.
#pragma once

#include <SFML/Graphics.hpp>
#include <optional>

/// What the player has done.
struct input {
    bool closes = false;
    bool escapes = false;
    std::optional<sf::Vector2i> click{};
};

#if SFML_VERSION_MAJOR >= 3

inline sf::Angle in_degrees(float angle) { return sf::degrees(angle); }
inline sf::VideoMode video_mode(sf::Vector2u size) { return sf::VideoMode{size}; }
inline bool resize(sf::RenderTexture& picture, sf::Vector2u size) { return picture.resize(size); }

inline std::optional<input> next_input(sf::Window& window) {
    const std::optional<sf::Event> event = window.pollEvent();
    if (!event) return {};
    const auto* key = event->getIf<sf::Event::KeyPressed>();
    input done{event->is<sf::Event::Closed>(), key != nullptr && key->code == sf::Keyboard::Key::Escape};
    if (const auto* press = event->getIf<sf::Event::MouseButtonPressed>();
        press != nullptr && press->button == sf::Mouse::Button::Left)
        done.click = press->position;
    return done;
}

#else

inline float in_degrees(float angle) { return angle; }
inline sf::VideoMode video_mode(sf::Vector2u size) { return {size.x, size.y}; }
inline bool resize(sf::RenderTexture& picture, sf::Vector2u size) { return picture.create(size.x, size.y); }

inline std::optional<input> next_input(sf::Window& window) {
    sf::Event event{};
    if (!window.pollEvent(event)) return {};
    input done{event.type == sf::Event::Closed,
               event.type == sf::Event::KeyPressed && event.key.code == sf::Keyboard::Escape};
    if (event.type == sf::Event::MouseButtonPressed && event.mouseButton.button == sf::Mouse::Left)
        done.click = sf::Vector2i{event.mouseButton.x, event.mouseButton.y};
    return done;
}

#endif
