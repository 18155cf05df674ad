# vcpkg finds a package in its binary cache by the files of the port alone. So the port holds a digest of the sources
# that it installs, and changes when they do. Git ignores the digest, so write it before installing, with:
#     cmake -P packaging/vcpkg/pin.cmake
# With CHECK set, this fails if it is missing or out of date, and changes nothing.
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
file(GLOB_RECURSE sources RELATIVE "${root}" "${root}/include/*.hpp" "${root}/src/*.cpp" "${root}/cmake/*.cmake"
     "${root}/tools/editor/*pp" "${root}/docs/schemas/*.json" "${root}/debuggers/ez*")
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
  set(pinned "")
  if(EXISTS "${pin_file}")
    file(STRINGS "${pin_file}" pinned)
  endif()
  if(NOT pinned STREQUAL digest)
    message(FATAL_ERROR "The vcpkg port of ez is not pinned to these sources. Run: cmake -P ${CMAKE_CURRENT_LIST_FILE}")
  endif()
endif()
