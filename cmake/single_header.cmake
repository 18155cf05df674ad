# Joins the headers that need only the standard library into one file.
#     cmake -DOUTPUT=ez.hpp -P cmake/single_header.cmake
set(root ${CMAKE_CURRENT_LIST_DIR}/..)

function(append_header name)
  get_property(seen GLOBAL PROPERTY "seen ${name}")
  if(seen)
    return()
  endif()
  set_property(GLOBAL PROPERTY "seen ${name}" TRUE)
  file(READ ${root}/include/${name} text)
  string(REGEX MATCHALL "#include <ez/[^>]+>\n" includes "${text}")
  foreach(line ${includes})
    string(REGEX REPLACE "#include <(.+)>\n" "\\1" needed "${line}")
    append_header(${needed})
  endforeach()
  string(REGEX REPLACE "#pragma once\n|#include <ez/[^>]+>\n" "" text "${text}")
  file(APPEND ${OUTPUT} "\n// ${name}\n${text}")
endfunction()

file(READ ${root}/LICENSE licence)
file(WRITE ${OUTPUT} "/* ez with tasks and graphs, generated as one header.\n\n${licence}*/\n#pragma once\n")
append_header(ez/task.hpp)
append_header(ez/graph.hpp)
