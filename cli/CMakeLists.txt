file(GLOB harnesses CONFIGURE_DEPENDS run/harness/*)
list(FILTER harnesses EXCLUDE REGEX "\\.md$|__pycache__")
add_custom_command(OUTPUT harness_files.c DEPENDS ${harnesses} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${harnesses}" -DOUTPUT=harness_files.c
                           -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(main|manuals)\\.c$|/harness/|/optional/|${DUNGEON_OTHER_SYSTEM}")
add_library(dungeon_cli STATIC ${sources} harness_files.c)
target_include_directories(dungeon_cli PUBLIC .)
target_link_libraries(dungeon_cli PUBLIC dungeon_internal)

find_package(PNG QUIET)
find_package(Freetype QUIET)
add_optional(dungeon_cli io/optional png PNG::PNG Freetype::Freetype)

add_executable(dungeon_command main.c)
target_link_libraries(dungeon_command PRIVATE dungeon_cli)
set_target_properties(dungeon_command PROPERTIES OUTPUT_NAME dungeon
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  enable_language(RC)
  target_sources(dungeon_command PRIVATE io/os/windows.rc)
  set_source_files_properties(io/os/windows.rc PROPERTIES OBJECT_DEPENDS
                              ${CMAKE_CURRENT_SOURCE_DIR}/io/os/windows.manifest)
endif()

if(NOT DUNGEON_MANUALS)
  return()
endif()
add_executable(generate_manuals args/manuals.c)
target_link_libraries(generate_manuals PRIVATE dungeon_cli)
add_custom_command(TARGET generate_manuals POST_BUILD COMMAND generate_manuals)
