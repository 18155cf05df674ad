# vcpkg finds a package in its binary cache by the files of the port alone. So the port holds a digest of the sources
# that it installs, and changes when they do. After an edit, bring that up to date with:
#     cmake -P packaging/vcpkg/pin.cmake
# With CHECK set, this fails if it is out of date, and changes nothing.
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
file(GLOB_RECURSE sources RELATIVE "${root}" "${root}/include/*.hpp" "${root}/src/*.cpp" "${root}/cmake/*.cmake"
     "${root}/docs/schemas/*.json" "${root}/debuggers/ez*")
list(SORT sources)

set(digests "")
foreach(source CMakeLists.txt LICENSE ${sources})
  file(READ "${root}/${source}" text)
  # A checkout on Windows may have other line ends.
  string(REPLACE "\r" "" text "${text}")
  string(SHA256 digest "${text}")
  string(APPEND digests "${source} ${digest}\n")
endforeach()
string(SHA256 digest "${digests}")

set(pin_file "${CMAKE_CURRENT_LIST_DIR}/sources.sha256")
if(NOT CHECK)
  file(WRITE "${pin_file}" "${digest}\n")
else()
  file(STRINGS "${pin_file}" pinned)
  if(NOT pinned STREQUAL digest)
    message(FATAL_ERROR "The sources of ez have changed since its vcpkg port was pinned to them. "
                        "Run: cmake -P ${CMAKE_CURRENT_LIST_FILE}")
  endif()
endif()
