# The .deb and the source archive.
set(CPACK_GENERATOR DEB)
# Debian wants an address, and the project has none: .invalid is the domain that is kept for that.
set(DUNGEON_CONTACT "The dungeon authors <dungeon@authors.invalid>" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_CONTACT ${DUNGEON_CONTACT})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_SOURCE_DIR}/build/dist)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# If CPack wrote the first, it would add scripts that call ldconfig, which is the trigger's job.
file(WRITE ${PROJECT_BINARY_DIR}/shlibs "libdungeon ${PROJECT_VERSION_MAJOR} dungeon (>= ${PROJECT_VERSION})\n")
file(WRITE ${PROJECT_BINARY_DIR}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/shlibs ${PROJECT_BINARY_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "least starting health that crosses a grid of gains and losses")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A command and a C library for the Dungeon Game problem, with walls and a
health cap. The command also explains the methods, draws levels, and finds
the smallest grid that breaks a solution.")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME dungeon-${PROJECT_VERSION})
string(REGEX REPLACE "[^A-Za-z0-9/]" "." root "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${root}/(build|[.]git)/" "/node_modules/" "/__pycache__/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
