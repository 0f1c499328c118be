# What `make install` puts in place. The pkg-config and CMake files find it wherever it is moved.
include(CMakePackageConfigHelpers)

install(FILES include/dungeon.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS dungeon_static dungeon_shared EXPORT dungeon-targets)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/dungeon)
install(EXPORT dungeon-targets NAMESPACE dungeon:: DESTINATION ${package_dir})
write_basic_package_version_file(dungeon-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/dungeon-config.cmake ${PROJECT_BINARY_DIR}/dungeon-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/dungeon.pc.in dungeon.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/dungeon.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(DUNGEON_COMMAND)
  install(TARGETS dungeon_command)
endif()
