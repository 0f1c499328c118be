# The library. `dungeon_internal` is for the faces in this tree, which may use its private headers.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c grid/*.c solve/*.c read/*.c)
list(FILTER sources EXCLUDE REGEX "/kernels/(avx2|avx512|neon)\\.c$|${DUNGEON_OTHER_SYSTEM}")
if(DUNGEON_X86)
  foreach(isa avx2 avx512)
    string(TOUPPER ${isa} name)
    set(kernels solve/sweep/kernels/${isa}.c read/fast/kernels/${isa}.c)
    set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "${DUNGEON_${name}_FLAGS}")
    list(PREPEND sources ${kernels})
  endforeach()
elseif(DUNGEON_ARM)
  list(APPEND sources solve/sweep/kernels/neon.c)
endif()

add_library(dungeon_headers INTERFACE)
target_include_directories(dungeon_headers INTERFACE . ../include)
target_compile_definitions(dungeon_headers INTERFACE ${DUNGEON_POSIX_FLAGS})

add_library(dungeon_objects OBJECT ${sources})
target_link_libraries(dungeon_objects PRIVATE dungeon_headers Threads::Threads)
if(NOT CMAKE_BUILD_TYPE) # under a parent project that chose none
  target_compile_options(dungeon_objects PRIVATE -O3)
endif()

function(add_face target kind export_name)
  add_library(${target} ${kind} $<TARGET_OBJECTS:dungeon_objects>)
  add_library(dungeon::${export_name} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE Threads::Threads)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME dungeon EXPORT_NAME ${export_name}
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

add_face(dungeon_static STATIC dungeon)
if(DUNGEON_INSTALL OR BUILD_SHARED_LIBS)
  add_face(dungeon_shared SHARED shared)
  set_target_properties(dungeon_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(WIN32) # a DLL exports what is on a list: here, the functions of the header
    set(header ${PROJECT_SOURCE_DIR}/include/dungeon.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} declarations)
    string(REGEX MATCHALL "\nDUNGEON_API[^(]*" exports "${declarations}")
    list(TRANSFORM exports REPLACE ".*[^a-z0-9_]" "")
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT dungeon.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(dungeon_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/dungeon.def)
  endif()
endif()

# Lessons, pictures, reports, the checker and files are no part of the installed library.
file(GLOB_RECURSE extras CONFIGURE_DEPENDS explain/*.c draw/*.c check/*.c verify/*.c)
if(EMSCRIPTEN) # the page has no files to verify
  list(FILTER extras EXCLUDE REGEX "/verify/[^/]*$")
endif()
add_library(dungeon_internal STATIC EXCLUDE_FROM_ALL ${extras})
target_link_libraries(dungeon_internal PUBLIC dungeon_headers dungeon_static Threads::Threads m)
if(EMSCRIPTEN OR NOT (top_level OR DUNGEON_COMMAND)) # nothing will open a file
  return()
endif()

# Builds FOLDER/PART.c or FOLDER/PART/ with some libraries or, if one is missing, FOLDER/no_PART.c.
function(add_optional target folder part)
  foreach(library ${ARGN})
    if(NOT TARGET ${library})
      if(DUNGEON_COMMAND)
        message(NOTICE "dungeon is built without ${part}, for want of ${library}.")
      endif()
      target_sources(${target} PRIVATE ${folder}/no_${part}.c)
      return()
    endif()
  endforeach()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/${part}.c ${folder}/${part}/*.c)
  target_sources(${target} PRIVATE ${sources})
  target_link_libraries(${target} PRIVATE ${ARGN})
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS files/*.c)
list(FILTER sources EXCLUDE REGEX "/optional/|${DUNGEON_OTHER_SYSTEM}")
target_sources(dungeon_internal PRIVATE ${sources})
if(WIN32) # Python looks for no DLL on the PATH
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()
find_package(ZLIB QUIET)
add_optional(dungeon_internal files/optional gzip ZLIB::ZLIB)
find_package(EXPAT QUIET)
find_path(JANSSON_HEADERS jansson.h)
find_library(JANSSON_LIBRARY jansson)
if(JANSSON_HEADERS AND JANSSON_LIBRARY)
  add_library(Jansson INTERFACE IMPORTED)
  target_include_directories(Jansson INTERFACE ${JANSSON_HEADERS})
  target_link_libraries(Jansson INTERFACE ${JANSSON_LIBRARY})
endif()
add_optional(dungeon_internal files/optional editors EXPAT::EXPAT Jansson ZLIB::ZLIB)
