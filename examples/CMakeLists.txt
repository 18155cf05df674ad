# Each example checks its own outcome, so running it is a test.
function(ez_add_example name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE ez::ez)
  if(EZ_BUILD_TESTS)
    add_test(NAME example.${name} COMMAND ${name} ${ARGN})
  endif()
endfunction()

ez_add_example(victory_screen --fast)
foreach(name coins dent door ycbcr heartbeat roulette dialogue)
  ez_add_example(${name})
endforeach()

add_executable(easing_chart easing_chart.cpp)
target_link_libraries(easing_chart PRIVATE ez::ez)

find_package(nlohmann_json QUIET)
if(nlohmann_json_FOUND)
  ez_add_example(zoo ${CMAKE_CURRENT_SOURCE_DIR}/data)
  target_link_libraries(zoo PRIVATE nlohmann_json::nlohmann_json)
endif()
