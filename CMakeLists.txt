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
include(cmake/compiled.cmake)

option(EZ_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(EZ_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(EZ_BUILD_BENCH "Build the benchmarks" OFF)
option(EZ_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(EZ_TEST_HEADER_ONLY "Build the tests, examples and benchmarks on ez::ez rather than ez::compiled" OFF)

if(EZ_TEST_HEADER_ONLY)
  set(ez_under_test ez::ez)
else()
  set(ez_under_test ez_compiled)
endif()
if(EZ_BUILD_TESTS OR EZ_BUILD_EXAMPLES)
  include(cmake/adapters.cmake)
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
if(EZ_BUILD_BENCH)
  add_subdirectory(bench)
endif()
