find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(Freetype REQUIRED)

file(GLOB harnesses CONFIGURE_DEPENDS check/harness/*)
list(FILTER harnesses EXCLUDE REGEX "\\.md$|__pycache__")
add_custom_command(OUTPUT harness_files.c DEPENDS ${harnesses} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${harnesses}" -DOUTPUT=harness_files.c
                           -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c check/*.c)
add_executable(dungeon_command ${sources} harness_files.c)
target_include_directories(dungeon_command PRIVATE .)
target_link_libraries(dungeon_command PRIVATE dungeon_internal ZLIB::ZLIB PNG::PNG Freetype::Freetype m)
set_target_properties(dungeon_command PROPERTIES OUTPUT_NAME dungeon
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
