// The part of <ez/imgui.hpp> that is compiled once. It needs Dear ImGui, src/json.cpp and src/ez.cpp.
#if !defined(EZ_SEPARATE_COMPILATION)
#define EZ_SEPARATE_COMPILATION
#endif
#define EZ_DETAIL_COMPILES_BODIES

#include <ez/imgui/imgui_impl.hpp>
