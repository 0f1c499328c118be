# Cross-builds for macOS with zig, which has Apple's C headers. MACOS_CPU is aarch64 or x86_64.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR ${MACOS_CPU})
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MACOS_CPU ZIG)

# CMake wants each tool as a program of its own.
function(use_zig variable name arguments)
  set(tool ${CMAKE_BINARY_DIR}/tools/${name})
  if(NOT EXISTS ${tool})
    file(WRITE ${tool} "#!/bin/sh\nexec \"${ZIG}\" ${arguments} \"$@\"\n")
    file(CHMOD ${tool} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endif()
  set(${variable} ${tool} CACHE FILEPATH "")
endfunction()

if(MACOS_CPU STREQUAL x86_64)
  set(features -mevex512) # which clang takes -mavx512f to imply, and zig does not
endif()
use_zig(CMAKE_C_COMPILER cc "cc -target ${MACOS_CPU}-macos.11.0 ${features}")
use_zig(CMAKE_AR ar ar)
use_zig(CMAKE_RANLIB ranlib ranlib)
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "") # only an install would run it

# This machine's own libraries are not for macOS.
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/tools)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
