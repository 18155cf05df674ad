"""A Conan 2 recipe. Use with: conan create packaging -s compiler.cppstd=20"""

import os

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy, save

# What CMakeLists.txt gives its targets, which Conan's own do not get from it.
TARGETS = """if(NOT TARGET ez::editor)
  target_compile_options(ez::ez INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/bigobj>
    $<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<PLATFORM_ID:Windows,CYGWIN,MSYS>>:-Wa,-mbig-obj>)
  add_library(ez::editor INTERFACE IMPORTED)
  target_link_libraries(ez::editor INTERFACE ez::ez)
  target_sources(ez::editor INTERFACE "${CMAKE_CURRENT_LIST_DIR}/../src/editor.cpp")
endif()
"""


class Ez(ConanFile):
    name = "ez"
    version = "0.2.0"
    description = "A header-only C++20 tweening library for games"
    license = "MIT"
    package_type = "header-library"
    settings = "compiler"
    no_copy_source = True

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def package_id(self) -> None:
        self.info.clear()

    def export_sources(self) -> None:
        for pattern in ("include/*", "src/*", "tools/editor/*", "debuggers/*", "cmake/compiled.cmake", "cmake/gltf.cmake", "LICENSE"):
            copy(self, pattern, os.path.join(self.recipe_folder, ".."), self.export_sources_folder)

    def package(self) -> None:
        for pattern in ("include/*", "src/*", "tools/*", "debuggers/*", "cmake/*"):
            copy(self, pattern, self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))
        save(self, os.path.join(self.package_folder, "cmake", "targets.cmake"), TARGETS)

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        self.cpp_info.srcdirs = ["src"]
        self.cpp_info.builddirs = ["cmake"]
        self.cpp_info.set_property("cmake_build_modules", ["cmake/compiled.cmake", "cmake/gltf.cmake", "cmake/targets.cmake"])
