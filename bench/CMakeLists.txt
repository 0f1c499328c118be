file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench ${sources})
target_link_libraries(bench PRIVATE dungeon_internal m)
