# `cmake --install build` and `cpack --config build/CPackConfig.cmake`.
include(GNUInstallDirs)
install(TARGETS gridhall)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES docker/nginx.conf DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES web/static/notices.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/gridhall.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/gridhall.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The gridhall maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game server for Life, Gomoku and Möbius crosswords")
set(CPACK_PACKAGE_DESCRIPTION
    "Hosts shared Life worlds, Gomoku and Renju matches and Möbius-strip\ncrosswords, for browsers and over a REST API.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The first three are loaded at run time, so no scan of the binary finds them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libwebsockets-evlib-uv, libcurl4, libpq5, adduser, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/postinst
    ${PROJECT_SOURCE_DIR}/packaging/prerm)
include(CPack)
