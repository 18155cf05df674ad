# Builds the manual's code and the examples of the release in the folder RELEASE on today's ez, and loads its files.
cmake_minimum_required(VERSION 3.21)
project(ez_compat CXX)
enable_testing()

include(../../cmake/adapters.cmake)
add_subdirectory(../.. ez)

add_executable(files files.cpp)
target_link_libraries(files PRIVATE ez::compiled nlohmann_json::nlohmann_json)
add_test(NAME files COMMAND files WORKING_DIRECTORY ${RELEASE})

# What the release's own CMake files take from the project around them.
find_package(PkgConfig REQUIRED)
find_package(TinyGLTF REQUIRED)
set(PROJECT_SOURCE_DIR ${RELEASE})
set(EZ_BUILD_TESTS ON)
set(ez_under_test ez::compiled)
add_library(ez_test_support INTERFACE)
add_subdirectory(${RELEASE}/examples examples)
add_subdirectory(${RELEASE}/tests/docs docs)

# The changelog's upgrade step for a game that embeds the editor.
target_link_libraries(demo PRIVATE ez::editor)

# The release's test of the recipes looks inside the engine, so they are only compiled.
set_target_properties(test_recipes PROPERTIES EXCLUDE_FROM_ALL ON)
file(CONFIGURE OUTPUT recipes.cpp CONTENT "#include <docs/game.hpp>\n#include <ez/ez.hpp>\n#include <docs/recipes.inc>\n")
add_library(recipes OBJECT ${PROJECT_BINARY_DIR}/recipes.cpp)
target_include_directories(recipes PRIVATE ${RELEASE}/tests ${PROJECT_BINARY_DIR})
target_link_libraries(recipes PRIVATE ez::compiled glm::glm)
