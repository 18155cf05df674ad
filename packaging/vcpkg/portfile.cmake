# Use with: cmake -P packaging/vcpkg/pin.cmake && vcpkg install ez --overlay-ports=packaging/vcpkg
set(CHECK ON)
include("${CMAKE_CURRENT_LIST_DIR}/pin.cmake")

get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(VCPKG_BUILD_TYPE release)
vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}" OPTIONS -DEZ_BUILD_TESTS=OFF -DEZ_BUILD_EXAMPLES=OFF)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH share/cmake/ez)
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
