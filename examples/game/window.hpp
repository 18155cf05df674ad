// Runs a screen in a window, or draws it into files.
#pragma once

#include <algorithm>
#include <cstdio>
#include <ez/ez.hpp>
#include <filesystem>
#include <functional>

#include "art.hpp"

template <class S>
concept screen = requires(S shown, sf::Vector2f mouse, float dt, const canvas& onto) {
    shown.point_at(mouse);
    shown.click(mouse);
    shown.update(dt);
    shown.draw(onto);
};

/// Says so if there is none.
bool has_display();

inline bool load_atlas(sf::Texture& atlas) {
    atlas.setSmooth(true);
    return atlas.loadFromFile(EZ_EXAMPLES_DIR "/game/atlas.png");
}

template <screen S>
void draw_frame(const S& shown, sf::RenderTarget& target, const sf::Texture& atlas) {
    // Bars at the sides keep the picture's shape in any window.
    const sf::Vector2f window{target.getSize()};
    const float scale = std::min(window.x / screen_size.x, window.y / screen_size.y);
    const sf::Vector2f part{screen_size.x * scale / window.x, screen_size.y * scale / window.y};
    sf::View view{screen_size / 2.0F, screen_size};
    view.setViewport({(sf::Vector2f{1, 1} - part) / 2.0F, part});
    target.setView(view);
    target.clear();
    const canvas onto{target, atlas};
    onto.draw(full_screen(art::sky));
    shown.draw(onto);
}

/// Gives the program's exit code.
template <screen S>
int run_in_window(S& shown, const char* title) {
    if (!has_display()) return 3;
    sf::RenderWindow window{video_mode({1024, 640}), title};
    window.setFramerateLimit(120);
    sf::Texture atlas;
    if (!load_atlas(atlas)) return 1;
    ez::max_dt(0.1F);
    for (sf::Clock clock;;) {
        while (const std::optional<input> done = next_input(window)) {
            if (done->closes) return 0;
            if (done->click) shown.click(window.mapPixelToCoords(*done->click));
            if constexpr (requires { shown.escape(); }) {
                if (done->escapes) shown.escape();
            }
        }
        shown.point_at(window.mapPixelToCoords(sf::Mouse::getPosition(window)));

        const float dt = clock.restart().asSeconds();
        shown.update(dt);
        ez::update(dt);

        draw_frame(shown, window, atlas);
        window.display();
    }
}

/// Draws `frames` pictures into `folder`, 25 to the second. `act` is given each one's number, and stands for the
/// player.
template <screen S>
int record(S& shown, const std::filesystem::path& folder, int frames, const std::function<void(int)>& act) {
    if (!has_display()) return 3;
    sf::RenderTexture picture;
    sf::Texture atlas;
    if (!resize(picture, {1280, 800}) || !load_atlas(atlas)) return 1;
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    for (int frame = 0; frame < frames; ++frame) {
        act(frame);
        shown.update(0.04F);
        ez::update(0.04F);
        draw_frame(shown, picture, atlas);
        picture.display();
        const std::filesystem::path file = folder / (std::to_string(10000 + frame).substr(1) + ".bmp");
        if (!picture.getTexture().copyToImage().saveToFile(file.string())) return 1;
    }
    return 0;
}
