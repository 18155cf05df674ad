// Inspectors and editors for Dear ImGui. Saving graphs needs nlohmann/json too.
#pragma once

#include <imgui.h>

#include <ez/imgui/animator_panel.hpp>
#include <ez/imgui/easing_editor.hpp>
#include <ez/imgui/editor.hpp>
#include <ez/imgui/graph_editor.hpp>
#include <ez/imgui/scheduler_panel.hpp>
#include <ez/json.hpp>

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_PANELS)
#include <ez/imgui/animator_panel_impl.hpp>
#include <ez/imgui/easing_editor_impl.hpp>
#include <ez/imgui/editor_impl.hpp>
#include <ez/imgui/graph_editor_impl.hpp>
#include <ez/imgui/scheduler_panel_impl.hpp>
#endif
