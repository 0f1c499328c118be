# How everything in this project is compiled.
include(CheckCCompilerFlag)

if(MSVC)
  message(FATAL_ERROR "dungeon is C11 with GNU extensions, so it takes gcc or clang. On Windows, use MinGW-w64's.")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# The POSIX calls that every file may count on.
# The BSDs show all their calls by default, and hide their own for good once a standard is named.
set(DUNGEON_POSIX_FLAGS -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64)
if(CMAKE_SYSTEM_NAME MATCHES "BSD|DragonFly")
  set(DUNGEON_POSIX_FLAGS "")
endif()

# Each os/ folder has a file for Windows, and one for the rest.
if(WIN32)
  set(DUNGEON_OTHER_SYSTEM "/os/posix\\.c$")
else()
  set(DUNGEON_OTHER_SYSTEM "/os/windows\\.c$")
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wno-missing-field-initializers)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  add_compile_options(-Wno-enum-float-conversion) # in C, an enum's constant is just an int
endif()
# The first lets float cells be converted in vectors. The second keeps them the same on every CPU.
add_compile_options(-fno-trapping-math -ffp-contract=off)
add_compile_options(-falign-loops=32) # or a short loop's speed depends on where the linker puts it
if(DUNGEON_WERROR)
  add_compile_options(-Werror)
endif()
if(DUNGEON_SANITIZE)
  add_compile_options(-fsanitize=${DUNGEON_SANITIZE} -fno-sanitize-recover=all -g1)
  add_compile_definitions(DG_SANITIZED)
  add_link_options(-fsanitize=${DUNGEON_SANITIZE})
endif()

# The compiler, not the host, decides: this is what the sources' own #if tests see.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" DUNGEON_X86)
check_symbol_exists(__aarch64__ "" DUNGEON_ARM)

if(WIN32)
  # Windows 10, and a printf that follows the standard.
  add_compile_options(-D_WIN32_WINNT=0x0a00 -D__USE_MINGW_ANSI_STDIO=1)
  # No DLL of MinGW's has to go along, and the stack is as deep as on the other systems.
  add_link_options(-static -Wl,--stack,8388608)
endif()
if(WIN32 AND DUNGEON_X86 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # It spills vectors with moves that need 32 or 64 bytes' alignment, to a stack that has 16.
  add_compile_options(-Wa,-muse-unaligned-vector-move) # which takes binutils 2.38 or later
endif()

if(DUNGEON_X86)
  set(DUNGEON_AVX2_FLAGS -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(DUNGEON_AVX512_FLAGS -mbmi -mbmi2 -mpopcnt -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  # On Skylake and its kin, a loop whose branch straddles 32 bytes runs up to twice as slowly.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(aligned_branches -Wa,-mbranches-within-32B-boundaries)
  else()
    set(aligned_branches -mbranches-within-32B-boundaries)
  endif()
  check_c_compiler_flag(${aligned_branches} DUNGEON_ALIGNS_BRANCHES)
  if(DUNGEON_ALIGNS_BRANCHES)
    add_compile_options(${aligned_branches})
  endif()
endif()
