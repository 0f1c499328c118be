# One HTML file that holds the library as WebAssembly, the scripts and the style.
add_executable(library bridge.c reading.c reply.c strokes.c)
target_link_libraries(library PRIVATE dungeon_internal)
target_compile_options(library PRIVATE -Wno-missing-prototypes) # for what only JavaScript calls
target_link_options(library PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=loadLibrary
                    -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH
                    -sTOTAL_STACK=1048576 -sEXPORTED_FUNCTIONS=_malloc,_free
                    -sEXPORTED_RUNTIME_METHODS=addFunction)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
set(page ${PROJECT_BINARY_DIR}/../web/index.html)
add_custom_command(OUTPUT ${page} DEPENDS library ${sources} assemble.js VERBATIM
  COMMAND esbuild ${CMAKE_CURRENT_SOURCE_DIR}/src/main.js ${CMAKE_CURRENT_SOURCE_DIR}/src/worker.js
          --bundle --minify --outdir=. --log-level=warning
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/assemble.js ${CMAKE_CURRENT_SOURCE_DIR}/src ${page})
add_custom_target(page ALL DEPENDS ${page})
