# The target CPU's engines: adds their sources to wlf_objects, and their kernels to `objects`.
include(CheckCCompilerFlag)
include(CheckSymbolExists)
include(${CMAKE_CURRENT_LIST_DIR}/lanes.cmake)

# Compiles a hash level for AVX2 and BMI2, with its function renamed wlf_bmi_<hash>_absorb.
macro(wlf_add_bmi_absorb hash source function)
  add_library(bmi_${hash} OBJECT ${source})
  target_link_libraries(bmi_${hash} PRIVATE wlf_internal)
  target_compile_definitions(bmi_${hash} PRIVATE ${function}=wlf_bmi_${hash}_absorb ${ARGN})
  target_compile_options(bmi_${hash} PRIVATE
    -mavx2 -mbmi -mbmi2 -fno-tree-slp-vectorize $<$<C_COMPILER_ID:GNU>:-fno-tree-reassoc>)
  list(APPEND objects $<TARGET_OBJECTS:bmi_${hash}>)
endmacro()

# Ask the compiler: CMAKE_SYSTEM_PROCESSOR names the host where flags alone choose the target.
if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  check_symbol_exists(__x86_64__ "" WLF_FOR_X86)
  check_symbol_exists(__AARCH64EL__ "" WLF_FOR_ARM)
endif()

if(WLF_FOR_X86)
  target_compile_definitions(wlf_objects PRIVATE WLF_CPU_ENGINES)
  target_sources(wlf_objects PRIVATE engines/x86/x86.c)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # Keep the rounds in the order written, and load constants: building them takes vector units.
    set(tuning -fno-schedule-insns2 -mtune-ctrl=^inter_unit_moves_to_vec)
    check_c_compiler_flag(-mtune-ctrl=^inter_unit_moves_to_vec WLF_TAKES_TUNING)
    if(NOT WLF_TAKES_TUNING)
      list(POP_BACK tuning)
    endif()
  endif()
  wlf_add_vector_kernels(objects avx2 32 -mavx2 ${tuning})
  wlf_add_vector_kernels(objects avx512 64 -mavx512f -mavx512vl ${tuning})
  wlf_add_stream_kernels(objects shani engines/x86/shani.h -msha -msse4.1)
  wlf_add_bmi_absorb(sha256 engines/x86/sha2_absorb.c WLF_ABSORB WLF_SHA2_BITS=256)
  wlf_add_bmi_absorb(sha512 engines/x86/sha2_absorb.c WLF_ABSORB WLF_SHA2_BITS=512)
  wlf_add_bmi_absorb(keccak engines/portable/keccak.c wlf_keccak_absorb)
elseif(WLF_FOR_ARM)
  set(sha2_flag -march=armv8-a+crypto)
  check_c_compiler_flag(${sha2_flag} WLF_TAKES_MARCH)
  if(NOT WLF_TAKES_MARCH)
    set(sha2_flag -mcpu=generic+sha2) # zig cc
  endif()
  target_compile_definitions(wlf_objects PRIVATE WLF_CPU_ENGINES)
  target_sources(wlf_objects PRIVATE engines/arm/arm.c)
  wlf_add_vector_kernels(objects neon 16)
  wlf_add_stream_kernels(objects armsha engines/arm/sha2.h ${sha2_flag})
endif()
