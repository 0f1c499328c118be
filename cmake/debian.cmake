# Run by CPack before and after it packs: does what Debian's policy asks for beyond an install.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

if(CPACK_PACKAGE_FILES) # after: CPack has added scripts that call ldconfig, which is the trigger's job
  set(unpacked ${CPACK_TOPLEVEL_DIRECTORY}/unpacked)
  execute_process(COMMAND dpkg-deb --raw-extract ${CPACK_PACKAGE_FILES} ${unpacked} COMMAND_ERROR_IS_FATAL ANY)
  file(REMOVE ${unpacked}/DEBIAN/postinst ${unpacked}/DEBIAN/postrm)
  execute_process(COMMAND chmod 755 ${unpacked} ${unpacked}/DEBIAN COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND dpkg-deb --root-owner-group --build ${unpacked} ${CPACK_PACKAGE_FILES}
                  COMMAND_ERROR_IS_FATAL ANY)
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(ENV{LC_ALL} C)
execute_process(COMMAND date -Ru OUTPUT_VARIABLE date COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${share}/doc/dungeon/changelog "dungeon (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Version ${CPACK_PACKAGE_VERSION}, as README.md and docs/ in this folder describe it.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}")
file(WRITE ${share}/lintian/overrides/dungeon "# One package holds the command, the library and its header, for one architecture.
dungeon: package-name-doesnt-match-sonames
dungeon: link-to-shared-library-in-wrong-package
dungeon: pkg-config-unavailable-for-cross-compilation
")
execute_process(COMMAND gzip -9n ${share}/doc/dungeon/changelog ${share}/man/man1/dungeon.1
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}/usr
                COMMAND_ERROR_IS_FATAL ANY) # whatever the umask is
