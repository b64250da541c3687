# The Python extension: cffi writes it from the public headers, against the stable ABI.
find_package(Python REQUIRED COMPONENTS Interpreter Development.SABIModule)

file(GLOB headers ${PROJECT_SOURCE_DIR}/include/winterleaf/*.h)
add_custom_command(OUTPUT native.c
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py native.c
  DEPENDS generate.py levels.h pair.h signed_files.h ${headers})

python_add_library(_native MODULE WITH_SOABI USE_SABI 3.11 native.c levels.c pair.c signed_files.c)
target_include_directories(_native PRIVATE ${PROJECT_SOURCE_DIR} .)
target_link_libraries(_native PRIVATE winterleaf_static)
install(TARGETS _native DESTINATION winterleaf)

# What `winterleaf hw` builds and exports. An editable installation reads the checkout instead.
if(NOT SKBUILD_STATE STREQUAL editable)
  foreach(folder hardware include core device engines examples docs)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} DESTINATION winterleaf/sources
      PATTERN __pycache__ EXCLUDE PATTERN *.py EXCLUDE)
  endforeach()
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION winterleaf/sources)
endif()
