// The game that the code in the manual takes for granted.
#pragma once

#include <ez/glm.hpp>
#include <ez/imgui.hpp>
#include <ez/json.hpp>
#include <ez/task.hpp>

struct sprite {
    glm::vec2 position{};
    glm::vec2 scale{1};
    float rotation = 0;
    ez::color color;
};

inline float x, y, alpha, height, dt;
inline int score;
inline bool clicked;
inline glm::vec2 cursor;
inline sprite hero, coin, panel, camera;
inline std::vector<sprite> cards;
inline std::string_view shown;
inline ez::graph graph;

void play_sound(const char* name);
