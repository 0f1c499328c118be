find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(dungeon_command ${sources})
target_include_directories(dungeon_command PRIVATE .)
target_link_libraries(dungeon_command PRIVATE dungeon_internal ZLIB::ZLIB)
set_target_properties(dungeon_command PROPERTIES OUTPUT_NAME dungeon
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
