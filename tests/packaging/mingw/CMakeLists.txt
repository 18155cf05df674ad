# The largest files that a game can have, in a Debug build for Windows. Each is too large for a plain object file.
cmake_minimum_required(VERSION 3.21)
project(game CXX)
add_subdirectory(../../.. ez)

add_executable(header_only ../loader.cpp)
target_include_directories(header_only SYSTEM PRIVATE ${JSON_INCLUDE})
target_link_libraries(header_only PRIVATE ez::ez)

add_library(compiled_once OBJECT ../../../src/ez.cpp)
target_compile_definitions(compiled_once PRIVATE EZ_SEPARATE_COMPILATION)
target_link_libraries(compiled_once PRIVATE ez::ez)
