# The target CPU's engines: adds their sources to wlf_objects, and their kernels to `objects`.
include(${CMAKE_CURRENT_LIST_DIR}/lanes.cmake)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(wlf_objects PRIVATE WLF_X86)
  target_sources(wlf_objects PRIVATE engines/x86/x86.c engines/x86/shani_absorb.c)
  set_source_files_properties(engines/x86/shani_absorb.c PROPERTIES COMPILE_OPTIONS "-msha;-msse4.1")
  wlf_add_vector_kernels(objects avx2 32 -mavx2)
  wlf_add_vector_kernels(objects avx512 64 -mavx512f -mavx512vl)
  wlf_add_kernel(objects shani_sha2_256 engines/x86/shani_lanes.h
    DEFINES WLF_N=32 FLAGS -msha -msse4.1)
endif()
