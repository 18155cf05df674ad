if(NOT EZ_TEST_HEADER_ONLY)
  set(mode -DEZ_SEPARATE_COMPILATION)
endif()
set(number 0)
foreach(cure "the duration comes first" "takes the progress" "pass its address" "needs a duration" "Specialise ez::traits"
             "setter must take one value" "setter must take one value" "gives a pointer" "pointer to const"
             "takes only integers" "Specialise ez::traits" "Specialise ez::parts" "no such component" "can follow"
             "cannot be computed" "the duration comes first" "is a vector" "takes no easing" "its own duration"
             "Take it by reference" "Take it by reference")
  math(EXPR number "${number} + 1")
  add_test(NAME mistake.${number} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DMISTAKE=${number}
                                          ${mode} -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cpp)
  set_tests_properties(mistake.${number} PROPERTIES PASS_REGULAR_EXPRESSION "error: [^\n]*${cure}"
                                                    FAIL_REGULAR_EXPRESSION "error: .*error: ")
endforeach()

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  set(no_limit -ferror-limit=0)
endif()
add_test(NAME mistake.durations COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${CMAKE_CXX_COMPILER};-std=c++20;-fsyntax-only;${mode};${no_limit};-I${PROJECT_SOURCE_DIR}/include"
                                        -P ${CMAKE_CURRENT_SOURCE_DIR}/durations.cmake)
