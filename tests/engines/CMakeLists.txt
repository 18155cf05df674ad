# The tests with other libraries' real headers. ./dev engines installs those.
find_package(PkgConfig REQUIRED)
pkg_check_modules(engines REQUIRED IMPORTED_TARGET sfml-graphics sdl2 Qt5Widgets eigen3 OGRE)
find_package(EnTT REQUIRED)
find_path(BULLET_INCLUDE LinearMath/btVector3.h PATH_SUFFIXES bullet REQUIRED)
find_path(IRRLICHT_INCLUDE irrlicht.h PATH_SUFFIXES irrlicht REQUIRED)
find_library(IRRLICHT_LIBRARY Irrlicht REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_engines ${sources})
target_include_directories(test_engines SYSTEM PRIVATE ${BULLET_INCLUDE} ${IRRLICHT_INCLUDE})
target_link_libraries(test_engines PRIVATE ez_test_support PkgConfig::engines EnTT::EnTT glm::glm ${IRRLICHT_LIBRARY})
target_compile_options(test_engines PRIVATE -fPIC)
add_test(NAME engines COMMAND test_engines)
