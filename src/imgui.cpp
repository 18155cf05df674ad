// The inspectors of <ez/imgui.hpp>, compiled once. They need Dear ImGui and src/ez.cpp.
#if !defined(EZ_SEPARATE_COMPILATION)
#define EZ_SEPARATE_COMPILATION
#endif
#define EZ_DETAIL_COMPILES_PANELS

#include <ez/imgui.hpp>
