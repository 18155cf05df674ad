# Installs the headers and sources with a CMake package and a pkg-config file, both free to be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/ez)
install(DIRECTORY include/ez TYPE INCLUDE)
install(DIRECTORY src debuggers docs/schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/ez)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY tools/editor DESTINATION ${CMAKE_INSTALL_DATADIR}/ez/tools PATTERN main.cpp EXCLUDE PATTERN theme.hpp EXCLUDE)
install(TARGETS ez ez_editor EXPORT ez)
install(EXPORT ez NAMESPACE ez:: FILE ezTargets.cmake DESTINATION ${package_dir})
file(CONFIGURE OUTPUT package/ezConfig.cmake @ONLY CONTENT [[
include("${CMAKE_CURRENT_LIST_DIR}/ezTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/compiled.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/gltf.cmake")
]])
install(FILES ${PROJECT_BINARY_DIR}/package/ezConfig.cmake cmake/compiled.cmake cmake/gltf.cmake DESTINATION ${package_dir})
# Every later release keeps what an earlier one had.
write_basic_package_version_file(ezConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT ez.pc @ONLY CONTENT [[
sourcedir=${pcfiledir}/../ez/src

Name: ez
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${pcfiledir}/@to_headers@
]])
install(FILES ${PROJECT_BINARY_DIR}/ezConfigVersion.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/ez.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME ez-${PROJECT_VERSION})
  include(CPack)
endif()
