# Adds the target ez::gltf, which gives <ez/gltf.hpp> meshoptimizer where that is found. It is apart from ez::ez, so
# that no other game comes to depend on that library.
if(TARGET ez::gltf)
  return()
endif()

add_library(ez::gltf INTERFACE IMPORTED GLOBAL)
target_link_libraries(ez::gltf INTERFACE ez::ez)
if(NOT TARGET meshoptimizer::meshoptimizer AND NOT TARGET meshoptimizer)
  find_package(meshoptimizer QUIET)
endif()
foreach(library meshoptimizer::meshoptimizer meshoptimizer)
  if(TARGET ${library})
    target_link_libraries(ez::gltf INTERFACE ${library})
    target_compile_definitions(ez::gltf INTERFACE EZ_USE_MESHOPTIMIZER)
    break()
  endif()
endforeach()
