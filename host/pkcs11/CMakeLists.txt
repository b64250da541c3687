# The PKCS #11 module. It holds its own copy of the verifier, and exports only the standard's entries.
file(GLOB parts CONFIGURE_DEPENDS *.c)
add_library(winterleaf-pkcs11 MODULE ${parts})
set_target_properties(winterleaf-pkcs11 PROPERTIES PREFIX "" SUFFIX .so
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(winterleaf-pkcs11 PRIVATE wlf_internal winterleaf_static Threads::Threads)
target_compile_definitions(winterleaf-pkcs11 PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64
  WLF_MAJOR=${PROJECT_VERSION_MAJOR} WLF_MINOR=${PROJECT_VERSION_MINOR})
if(NOT APPLE)
  target_link_options(winterleaf-pkcs11 PRIVATE LINKER:--exclude-libs,ALL)
endif()

if(SKBUILD)
  install(TARGETS winterleaf-pkcs11 DESTINATION winterleaf)
else()
  install(TARGETS winterleaf-pkcs11 DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkcs11)
endif()
