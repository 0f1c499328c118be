add_library(test_samples STATIC support/samples.c support/reading.c support/pages.c support/plain.c)
target_include_directories(test_samples PUBLIC .)
target_link_libraries(test_samples PUBLIC dungeon_internal m)

add_executable(kernels_agree solve/kernels_agree.c solve/sixteen_lanes.c)
set_source_files_properties(solve/sixteen_lanes.c PROPERTIES COMPILE_OPTIONS "-O1;-fno-inline;-Wno-psabi")
target_link_libraries(kernels_agree PRIVATE test_samples)
if(CMAKE_CROSSCOMPILING OR DUNGEON_SANITIZE)
  set(fewer_rounds 400)
endif()
add_test(NAME solve/kernels_agree COMMAND kernels_agree ${fewer_rounds})
add_executable(staging_agrees solve/staging_agrees.c)
target_link_libraries(staging_agrees PRIVATE test_samples)
add_test(NAME solve/staging_agrees COMMAND staging_agrees)
if(WIN32)
  add_subdirectory(windows)
endif()
if(WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_library(test_support INTERFACE)
target_link_libraries(test_support INTERFACE test_samples PkgConfig::cmocka)
target_compile_definitions(test_support INTERFACE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.c)
if(APPLE) # these two need --wrap, which its linker lacks
  list(REMOVE_ITEM sources read/test_work.c solve/test_resources.c)
endif()
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  string(REGEX REPLACE "test_(.*)\\.c$" "\\1" title ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${title} COMMAND ${name})
endforeach()
target_link_libraries(test_answers PRIVATE leetcode)

function(add_script title script)
  add_test(NAME ${title} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(${title} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "SANITIZED=${DUNGEON_SANITIZE}")
endfunction()

file(GLOB transcripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.md)
foreach(transcript ${transcripts})
  string(REGEX REPLACE "test_(.*)\\.md$" "\\1" title ${transcript})
  add_script(${title} support/transcript.sh ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${transcript})
endforeach()
file(GLOB manual CONFIGURE_DEPENDS ../README.md ../docs/*.md)
add_script(docs support/transcript.sh --manual ${PROJECT_BINARY_DIR} ${manual})
add_script(support/transcript support/test_transcript.sh)
add_script(cli/cases cli/cases.sh ${PROJECT_BINARY_DIR})
add_script(check/solutions check/solutions.sh ${PROJECT_BINARY_DIR})
set_tests_properties(check/solutions check/checker PROPERTIES COST 100) # the longest, so they start first

# Programs that the transcripts run.
add_executable(bare_command ../cli/main.c ../src/files/optional/no_gzip.c
               ../src/files/optional/no_editors.c ../cli/io/optional/no_png.c)
target_link_libraries(bare_command PRIVATE dungeon_cli)
set_target_properties(bare_command PROPERTIES OUTPUT_NAME dungeon RUNTIME_OUTPUT_DIRECTORY bare)
find_package(PNG REQUIRED)
add_executable(colours draw/colours.c)
target_link_libraries(colours PRIVATE PNG::PNG)

if(APPLE) # the rest takes GNU's linker and tools
  return()
endif()

file(GLOB_RECURSE readers CONFIGURE_DEPENDS ../src/read/*.c ../src/base/text.c ../src/base/lexer.c)
list(FILTER readers EXCLUDE REGEX /kernels/)
add_library(counted_readers OBJECT ${readers})
target_link_libraries(counted_readers PRIVATE dungeon_internal)
target_compile_options(counted_readers PRIVATE -O1 -fsanitize-coverage=trace-pc)
set_target_properties(counted_readers PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or they are linted twice
target_link_libraries(test_work PRIVATE counted_readers)
target_link_options(test_work PRIVATE LINKER:--wrap=memchr)
target_link_options(test_resources PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=pthread_create
                    LINKER:--wrap=dg_solve_portably)

if(DUNGEON_INSTALL AND NOT DUNGEON_SANITIZE)
  add_script(released released/run.sh ${PROJECT_BINARY_DIR})
  add_script(install install.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(install PROPERTIES COST 50)
endif()
