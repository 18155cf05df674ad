# Finds the libraries of ez's own tests, examples and editor. Any may be missing.
find_package(nlohmann_json QUIET)
find_package(glm QUIET)
find_package(SDL2 QUIET)
find_package(Fontconfig QUIET)

# vcpkg and conda-forge give Dear ImGui a package. Debian has only the library, and its makers only the sources.
find_package(imgui QUIET)
if(NOT TARGET imgui::imgui)
  find_path(IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui)
  find_library(IMGUI_LIBRARY imgui)
  find_library(STB_LIBRARY stb)
  if(EXISTS ${IMGUI_INCLUDE}/imgui.cpp)
    add_library(ez_imgui STATIC EXCLUDE_FROM_ALL ${IMGUI_INCLUDE}/imgui.cpp ${IMGUI_INCLUDE}/imgui_draw.cpp
                                                 ${IMGUI_INCLUDE}/imgui_tables.cpp ${IMGUI_INCLUDE}/imgui_widgets.cpp)
    target_include_directories(ez_imgui SYSTEM PUBLIC ${IMGUI_INCLUDE})
    add_library(imgui::imgui ALIAS ez_imgui)
  elseif(IMGUI_INCLUDE AND IMGUI_LIBRARY)
    add_library(imgui::imgui INTERFACE IMPORTED)
    target_include_directories(imgui::imgui INTERFACE ${IMGUI_INCLUDE})
    target_link_libraries(imgui::imgui INTERFACE ${IMGUI_LIBRARY} $<$<BOOL:${STB_LIBRARY}>:${STB_LIBRARY}>)
  endif()
endif()

# What tools/platform.hpp needs. Where SDL renames `main`, SDL2main has the real one.
set(ez_window_libraries SDL2::SDL2 imgui::imgui Fontconfig::Fontconfig)
if(TARGET SDL2::SDL2main)
  list(PREPEND ez_window_libraries SDL2::SDL2main)
endif()

# ez_missing(RESULT TARGETS...): sets RESULT to the end of a message that names the packages of those that do not exist.
function(ez_missing result)
  set(packages "")
  foreach(library ${ARGN})
    if(NOT TARGET ${library})
      string(REGEX REPLACE "::.*" "" package ${library})
      list(APPEND packages ${package})
    endif()
  endforeach()
  list(JOIN packages ", " packages)
  if(packages)
    set(packages "what CMake did not find: ${packages}. Install it, or add its folder to CMAKE_PREFIX_PATH.")
  endif()
  set(${result} "${packages}" PARENT_SCOPE)
endfunction()

# The tests run the large programs only briefly, so optimising them would take longer than it saves.
function(ez_skip_optimising target)
  if(EZ_BUILD_TESTS AND NOT CMAKE_BUILD_TYPE AND NOT MSVC)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# ez_add_program(NAME SOURCES ... NEEDS ...). If a library is missing, the target says which, and is not built by default.
# Sets NAME_added to whether it is a program.
function(ez_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;NEEDS")
  ez_missing(missing ${given_NEEDS})
  if(missing)
    set(text "${name} needs ${missing}")
    message(STATUS ${text})
    add_custom_target(${name} COMMAND ${CMAKE_COMMAND} -E echo ${text} COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
    return()
  endif()
  add_executable(${name} ${given_SOURCES})
  target_link_libraries(${name} PRIVATE ${ez_under_test} ${given_NEEDS})
  ez_skip_optimising(${name})
  set(${name}_added ON PARENT_SCOPE)
endfunction()
