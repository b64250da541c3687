# Installs the C library, with a CMake package and a pkg-config file. Both can move with the prefix.
include(CMakePackageConfigHelpers)

if(WLF_FREESTANDING)
  set(libraries winterleaf_static)
  set(left_out "")
  set(pthread "")
else()
  set(libraries winterleaf winterleaf_static)
  set(left_out REGEX "/(boot|device|flash)\\.h$" EXCLUDE) # this library lacks device/
  set(pthread -pthread)
endif()
install(TARGETS ${libraries} EXPORT winterleaf-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/winterleaf TYPE INCLUDE ${left_out})

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/winterleaf)
install(EXPORT winterleaf-targets NAMESPACE winterleaf:: DESTINATION ${package})
write_basic_package_version_file(winterleaf-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/winterleaf-config.cmake.in winterleaf-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/winterleaf-config.cmake
  ${PROJECT_BINARY_DIR}/winterleaf-config-version.cmake DESTINATION ${package})

file(RELATIVE_PATH includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/winterleaf.pc.in winterleaf.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/winterleaf.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
