foreach(name levels rover)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE dungeon::dungeon)
endforeach()

add_library(leetcode OBJECT leetcode.c)
target_compile_options(leetcode PRIVATE -Wno-missing-prototypes)
