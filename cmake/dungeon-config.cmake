# Gives dungeon::dungeon (static) and dungeon::shared.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/dungeon-targets.cmake")
