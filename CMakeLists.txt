cmake_minimum_required(VERSION 3.21)

file(READ include/ez/core/config.hpp config)
string(REGEX MATCH "MAJOR ([0-9]+).*MINOR ([0-9]+).*PATCH ([0-9]+)" version "${config}")
project(ez VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3} LANGUAGES CXX
        DESCRIPTION "A header-only C++20 tweening library for games")

include(GNUInstallDirs)

add_library(ez INTERFACE)
add_library(ez::ez ALIAS ez)
target_compile_features(ez INTERFACE cxx_std_20)
target_include_directories(ez INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Unoptimised, a file that uses ez has more sections than a plain object file of Windows holds. Clang widens it by itself.
target_compile_options(ez INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/bigobj>
                                    $<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<PLATFORM_ID:Windows,CYGWIN,MSYS>>:-Wa,-mbig-obj>)
include(cmake/compiled.cmake)
include(cmake/gltf.cmake)

# The editor is compiled as a part of the target that links it, with that target's Dear ImGui and flags.
add_library(ez_editor INTERFACE)
add_library(ez::editor ALIAS ez_editor)
set_target_properties(ez_editor PROPERTIES EXPORT_NAME editor)
target_link_libraries(ez_editor INTERFACE ez)
target_sources(ez_editor INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/editor.cpp>
                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/ez/src/editor.cpp>)

option(EZ_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(EZ_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(EZ_BUILD_EDITOR "Build ez-editor, where its libraries are found" ${EZ_BUILD_EXAMPLES})
option(EZ_BUILD_BENCH "Build the benchmarks" OFF)
option(EZ_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(EZ_TEST_ENGINES "Also test with the libraries that ./dev engines installs" OFF)
option(EZ_TEST_HEADER_ONLY "Build the tests, examples and benchmarks on ez::ez rather than ez::compiled" OFF)

if(EZ_TEST_HEADER_ONLY)
  set(ez_under_test ez::ez)
else()
  set(ez_under_test ez_compiled)
endif()
if(EZ_BUILD_TESTS OR EZ_BUILD_EXAMPLES OR EZ_BUILD_EDITOR)
  include(cmake/adapters.cmake)
endif()
set(ez_editor_under_test ez::editor)
if(TARGET imgui::imgui AND nlohmann_json_FOUND AND NOT EZ_TEST_HEADER_ONLY)
  # Our own programs and tests share one build of it.
  add_library(ez_editor_built STATIC EXCLUDE_FROM_ALL)
  target_link_libraries(ez_editor_built PRIVATE ez::editor ez_compiled imgui::imgui nlohmann_json::nlohmann_json)
  set(ez_editor_under_test ez_editor_built)
  ez_skip_optimising(ez_editor_built)
endif()

if(EZ_INSTALL)
  include(cmake/install.cmake)
endif()
if(EZ_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(EZ_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(EZ_BUILD_EDITOR)
  add_subdirectory(tools)
endif()
if(EZ_BUILD_BENCH)
  add_subdirectory(bench)
endif()
