// All that the code in the manual takes for granted.
#pragma once

#include <docs/game.hpp>
#include <ez/aseprite.hpp>
#include <ez/gltf.hpp>
#include <ez/imgui.hpp>
#include <ez/immediate.hpp>
#include <ez/json.hpp>
#include <ez/task.hpp>

inline ez::graph graph;
