# The extension module. setup.py says which Python it is for, and gives the file its name.
file(GLOB sources CONFIGURE_DEPENDS core/*.c)
add_library(core MODULE ${sources})
target_link_libraries(core PRIVATE dungeon_internal ${DUNGEON_PYTHON_LIBRARY})
target_include_directories(core SYSTEM PRIVATE ${DUNGEON_PYTHON_HEADERS})
target_compile_definitions(core PRIVATE $<$<BOOL:${WIN32}>:MS_WIN64>
  $<IF:$<BOOL:${DUNGEON_FREE_THREADED}>,Py_GIL_DISABLED=1,Py_LIMITED_API=0x030b0000>)
set_target_properties(core PROPERTIES PREFIX "" SUFFIX .module
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(APPLE)
  target_link_options(core PRIVATE LINKER:-undefined,dynamic_lookup)
endif()
