// All the bodies of <ez/imgui.hpp>.
#pragma once

#include <ez/imgui/animator_panel_impl.hpp>
#include <ez/imgui/easing_editor_impl.hpp>
#include <ez/imgui/editor_impl.hpp>
#include <ez/imgui/graph_editor_impl.hpp>
#include <ez/imgui/scheduler_panel_impl.hpp>
