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
  install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
  # The manual, and what it links to, each where it lies in the source.
  install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN CMakeLists.txt EXCLUDE)
  install(DIRECTORY src/solve/teaching DESTINATION ${CMAKE_INSTALL_DOCDIR}/src/solve)
  install(FILES include/dungeon.h DESTINATION ${CMAKE_INSTALL_DOCDIR}/include)
  install(FILES tests/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests)
  install(FILES cli/run/harness/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/cli/run/harness)
endif()
if(DUNGEON_MANUALS)
  set(made ${PROJECT_BINARY_DIR}/cli)
  set(share ${CMAKE_INSTALL_DATADIR})
  install(FILES ${made}/dungeon.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${made}/dungeon.bash DESTINATION ${share}/bash-completion/completions RENAME dungeon)
  install(FILES ${made}/dungeon.fish DESTINATION ${share}/fish/vendor_completions.d)
  # zsh looks in the first under a prefix, and Debian's in the second under /usr.
  install(FILES ${made}/_dungeon DESTINATION ${share}/zsh/site-functions)
  install(FILES ${made}/_dungeon DESTINATION ${share}/zsh/vendor-completions)
endif()
