# Adds the target ez::gltf, which gives <ez/gltf.hpp> meshoptimizer if the project has a target for that. It is apart
# from ez::ez, so that no other game comes to depend on that library.
if(TARGET ez::gltf)
  return()
endif()

add_library(ez::gltf INTERFACE IMPORTED GLOBAL)
target_link_libraries(ez::gltf INTERFACE ez::ez)
foreach(library meshoptimizer::meshoptimizer meshoptimizer)
  target_link_libraries(ez::gltf INTERFACE $<TARGET_NAME_IF_EXISTS:${library}>)
  target_compile_definitions(ez::gltf INTERFACE $<$<TARGET_EXISTS:${library}>:EZ_USE_MESHOPTIMIZER>)
endforeach()
