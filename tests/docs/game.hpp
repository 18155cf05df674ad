// The objects that the code in the manual takes for granted.
#pragma once

#include <ez/glm.hpp>
#include <map>
#include <optional>

struct sprite {
    glm::vec2 position{};
    glm::vec2 scale{1};
    float rotation = 0;
    ez::color color;
};

struct sound {
    float level = 0.5F;
    double played = 0;

    [[nodiscard]] float volume() const { return level; }
    [[nodiscard]] double seconds() const { return played; }
    void set_volume(float to) { level = to; }
};

/// It keeps its angle from 0 to 360, as SFML's sprites do.
struct pointer {
    float angle = 0;

    [[nodiscard]] float rotation() const { return angle; }
    void set_rotation(float to) { angle = std::fmod(to + 360, 360.0F); }
};

inline pointer needle;
inline sound music;
inline std::map<int, float> health;
inline float x, y, alpha, height, dt;
inline int score, frame;
inline bool clicked, visible;
inline glm::vec2 cursor, lens;
inline sprite hero, coin, panel, menu, camera;
inline std::vector<sprite> cards;
inline std::string shown;
inline ez::time_group enemies;

void play_sound(const char* name);
