// All that the code in the manual takes for granted.
#pragma once

#include <docs/game.hpp>
#include <ez/aseprite.hpp>
#if __has_include(<tiny_gltf.h>)
#include <ez/gltf.hpp>
#endif
#include <ez/imgui.hpp>
#include <ez/json.hpp>
#include <ez/task.hpp>

inline ez::graph graph;
