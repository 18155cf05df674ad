add_executable(ez-editor editor/main.cpp)
target_link_libraries(ez-editor PRIVATE ${ez_editor_under_test} ${ez_under_test} nlohmann_json::nlohmann_json
                                        imgui::imgui SDL2::SDL2 TinyGLTF::TinyGLTF)
if(EZ_INSTALL)
  # The headers can be installed without building anything.
  install(TARGETS ez-editor OPTIONAL COMPONENT editor)
endif()
if(EZ_BUILD_TESTS)
  add_test(NAME editor.record COMMAND ez-editor ${PROJECT_SOURCE_DIR}/examples/data/walker.json --record recording --size 900x600)
  add_test(NAME editor.refuses COMMAND ez-editor ${PROJECT_SOURCE_DIR}/LICENSE --record recording)
  set_tests_properties(editor.refuses PROPERTIES PASS_REGULAR_EXPRESSION "LICENSE: line 1")
endif()
