# Installs the C library, with a CMake package and a pkg-config file. Both can move with the prefix.
include(CMakePackageConfigHelpers)

install(TARGETS winterleaf winterleaf_static EXPORT winterleaf-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
# The headers of device/ stay out, as firmware compiles that from its sources.
install(DIRECTORY include/winterleaf TYPE INCLUDE REGEX "/(boot|device|flash)\\.h$" EXCLUDE)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/winterleaf)
install(EXPORT winterleaf-targets NAMESPACE winterleaf:: DESTINATION ${package})
write_basic_package_version_file(winterleaf-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/winterleaf-config.cmake ${PROJECT_BINARY_DIR}/winterleaf-config-version.cmake
  DESTINATION ${package})

file(RELATIVE_PATH includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/winterleaf.pc.in winterleaf.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/winterleaf.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
