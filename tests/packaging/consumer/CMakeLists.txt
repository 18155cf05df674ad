# A game that gets ez in the way that WAY names, from FROM.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

if(WAY STREQUAL find_package)
  find_package(ez 0.1 REQUIRED PATHS ${FROM} NO_DEFAULT_PATH)
elseif(WAY STREQUAL fetch)
  include(FetchContent)
  FetchContent_Declare(ez GIT_REPOSITORY file://${FROM} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(ez)
else()
  macro(find_package name)
    message(FATAL_ERROR "ez looked for ${name}")
  endmacro()
  add_subdirectory(${FROM} ez)
  get_directory_property(folders DIRECTORY ${FROM} SUBDIRECTORIES)
  if(folders)
    message(FATAL_ERROR "ez added ${folders}")
  endif()
endif()

add_executable(game ${MAIN})
target_link_libraries(game PRIVATE ez::ez)

add_executable(game_compiled EXCLUDE_FROM_ALL ${MAIN})
target_link_libraries(game_compiled PRIVATE ez::compiled)

# It finds nlohmann/json after ez, which must not matter.
if(ADAPTERS)
  find_package(nlohmann_json REQUIRED)
  add_executable(loader EXCLUDE_FROM_ALL ../loader.cpp)
  target_link_libraries(loader PRIVATE ez::compiled)
endif()
