# The tests with other libraries' real headers. ./dev engines installs those.
find_package(PkgConfig REQUIRED)
pkg_check_modules(engines REQUIRED IMPORTED_TARGET sfml-graphics sdl2 Qt5Widgets eigen3 OGRE)
find_package(EnTT REQUIRED)
find_path(JOLT_INCLUDE Jolt/Jolt.h REQUIRED)
find_path(SDL3_INCLUDE SDL3/SDL.h REQUIRED)
find_path(BULLET_INCLUDE LinearMath/btVector3.h PATH_SUFFIXES bullet REQUIRED)
find_path(IRRLICHT_INCLUDE irrlicht.h PATH_SUFFIXES irrlicht REQUIRED)
find_library(IRRLICHT_LIBRARY Irrlicht REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_engines ${sources})
target_include_directories(test_engines SYSTEM PRIVATE ${BULLET_INCLUDE} ${IRRLICHT_INCLUDE} ${JOLT_INCLUDE})
target_link_libraries(test_engines PRIVATE ez_test_support PkgConfig::engines EnTT::EnTT glm::glm ${IRRLICHT_LIBRARY})
target_compile_options(test_engines PRIVATE -fPIC)
add_test(NAME engines COMMAND test_engines)

# SDL3 has the names of SDL2, so it needs a program of its own. Only its headers are used.
add_executable(test_sdl3 sdl3/types.cpp)
target_include_directories(test_sdl3 SYSTEM PRIVATE ${SDL3_INCLUDE})
target_link_libraries(test_sdl3 PRIVATE ez_test_support)
add_test(NAME engines.sdl3 COMMAND test_sdl3)

# The manual's loop must compile with both.
foreach(program test_engines test_sdl3)
  target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/../docs)
endforeach()
