# Adds the target ez::compiled beside ez::ez. Its library is built in the project that uses it, and only if that does,
# so it has that project's compiler and flags, and that project's nlohmann/json and Dear ImGui.
if(TARGET ez::compiled OR NOT CMAKE_CXX_COMPILER_LOADED)
  return()
endif()

option(EZ_COMPILE_ADAPTERS "Have ez::compiled include JSON and the panels, where their libraries' headers are found" ON)

# One file for each part, so that they build side by side and a program links only those that it uses.
function(ez_add_compiled_part name condition)
  string(TOUPPER ${name} macro)
  set(text "#define EZ_DETAIL_COMPILES_${macro}\n#if ${condition}\n")
  foreach(header ${ARGN})
    string(APPEND text "#include <ez/${header}.hpp>\n")
  endforeach()
  set(part ${CMAKE_CURRENT_BINARY_DIR}/ez_compiled/${name}.cpp)
  file(GENERATE OUTPUT ${part} CONTENT "${text}#endif\n")
  target_sources(ez_compiled PRIVATE ${part})
endfunction()

if(NOT TARGET ez_compiled)
  add_library(ez_compiled STATIC EXCLUDE_FROM_ALL)
  target_link_libraries(ez_compiled PUBLIC ez::ez)
  target_compile_features(ez_compiled PUBLIC cxx_std_20)
  target_compile_definitions(ez_compiled PUBLIC EZ_SEPARATE_COMPILATION)
  set_target_properties(ez_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  # Without this, GCC inlines no body into another in position-independent code.
  target_compile_options(ez_compiled PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  ez_add_compiled_part(core 1 ez timeline/view)
  ez_add_compiled_part(tasks "__has_include(<coroutine>)" task)
  ez_add_compiled_part(graphs 1 graph)
  if(EZ_COMPILE_ADAPTERS)
    ez_add_compiled_part(json "__has_include(<nlohmann/json.hpp>)" aseprite)
    ez_add_compiled_part(panels "__has_include(<imgui.h>)" imgui)
    foreach(library nlohmann_json::nlohmann_json imgui::imgui imgui)
      target_link_libraries(ez_compiled PRIVATE $<TARGET_NAME_IF_EXISTS:${library}>)
    endforeach()
  endif()
endif()

# It is imported, so that a library which links it can be exported.
add_library(ez::compiled INTERFACE IMPORTED GLOBAL)
target_link_libraries(ez::compiled INTERFACE ez_compiled)
