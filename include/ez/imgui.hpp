// Inspectors for Dear ImGui, and the editor as a panel. To use the editor, also link ez::editor.
#pragma once

#include <imgui.h>

#include <ez/graph.hpp>
#include <ez/imgui/editor.hpp>
#include <ez/imgui/inspectors.hpp>

#if !defined(EZ_SEPARATE_COMPILATION) || defined(EZ_DETAIL_COMPILES_PANELS)
#include <ez/detail/imgui/inspectors_impl.hpp>
#endif
