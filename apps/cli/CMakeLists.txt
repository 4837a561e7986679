if(NOT TARGET carom_scene)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(carom_cli ${sources})
target_compile_definitions(carom_cli PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(carom_cli PRIVATE carom_formats carom_scene carom::carom)
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
