# The target CPU's engines: adds their sources to wlf_objects, and their kernels to `objects`.
include(CheckCCompilerFlag)
include(CheckSymbolExists)
include(${CMAKE_CURRENT_LIST_DIR}/lanes.cmake)

# Compiles a hash level for AVX2 and BMI2, with its function renamed wlf_bmi_<hash>_absorb.
macro(wlf_add_bmi_absorb hash source function)
  wlf_add_build(bmi_${hash} ${source} DEFINES ${function}=wlf_bmi_${hash}_absorb ${ARGN}
    FLAGS -mavx2 -mbmi -mbmi2 -fno-tree-slp-vectorize)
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
  wlf_add_vector_kernels(avx2 ALL 32 -mavx2 ${tuning})
  wlf_add_vector_kernels(avx512 ALL 64 -mavx512f -mavx512vl ${tuning})
  wlf_add_vector_kernels(avx2_sha512 TWO_HASHES 32 -mavx2 ${tuning})
  wlf_add_vector_kernels(avx512_sha512 TWO_HASHES 64 -mavx512f -mavx512vl ${tuning})
  wlf_add_lanes(sliced SHAKE lanes DEFINES WLF_SLICED FLAGS -mavx2 ${tuning})
  wlf_add_build(avx2_pair engines/lanes/keccak_pair.c FLAGS -mavx2 ${tuning}
    DEFINES WLF_VECTOR_BYTES=32 WLF_ABSORB_PAIR=wlf_avx2_absorb_pair)
  wlf_add_stream_kernels(shani engines/x86/shani.h -msha -msse4.1)
  # The SHA instructions have no AVX encoding, and would stall after a wider register was written.
  wlf_add_stream_kernels(shani_avx engines/x86/shani.h -msha -mavx -mprefer-vector-width=128)
  wlf_add_stream_absorb(shani engines/x86/shani.h -msha -msse4.1)
  wlf_add_bmi_absorb(sha256 engines/x86/sha2_absorb.c WLF_ABSORB WLF_SHA2_BITS=256)
  wlf_add_bmi_absorb(sha512 engines/x86/sha2_absorb.c WLF_ABSORB WLF_SHA2_BITS=512)
  wlf_add_bmi_absorb(keccak engines/portable/keccak.c wlf_keccak_absorb)
elseif(WLF_FOR_ARM)
  set(sha2_flag -march=armv8-a+crypto)
  set(sha3_flag -march=armv8.2-a+sha3)
  check_c_compiler_flag(${sha2_flag} WLF_TAKES_MARCH)
  if(NOT WLF_TAKES_MARCH)
    set(sha2_flag -mcpu=generic+sha2) # zig cc
    set(sha3_flag -mcpu=generic+sha3)
  endif()
  target_compile_definitions(wlf_objects PRIVATE WLF_CPU_ENGINES)
  target_sources(wlf_objects PRIVATE engines/arm/arm.c)
  wlf_add_vector_kernels(neon ALL 16)
  wlf_add_vector_kernels(armsha3 SHAKE 16 ${sha3_flag})
  wlf_add_stream_kernels(armsha engines/arm/sha2.h ${sha2_flag})
  wlf_add_stream_absorb(armsha engines/arm/sha2.h ${sha2_flag})
endif()
