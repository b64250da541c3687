# Builds of the engines' sources for instructions that not every CPU has.

# Compiles `source` by itself as the target `name`, and appends its object to the caller's `objects`.
function(wlf_add_build name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "DEFINES;FLAGS")
  add_library(${name} OBJECT ${PROJECT_SOURCE_DIR}/${source})
  target_link_libraries(${name} PRIVATE wlf_internal)
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  # The rounds add their operands in the order in which they become ready. GCC must keep it.
  target_compile_options(${name} PRIVATE ${arg_FLAGS} $<$<C_COMPILER_ID:GNU>:-fno-tree-reassoc>)
  set(objects ${objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

# family:scheme:hash:n:the hash's own definition. engines/lanes/lanes.h has the same lists.
set(WLF_SHA256_FAMILIES
  sha2_192:xmss:sha2:24:WLF_SHA2_BITS=256
  sha2_256:xmss:sha2:32:WLF_SHA2_BITS=256
  lms_sha256_m24:lms:sha2:24:WLF_SHA2_BITS=256
  lms_sha256_m32:lms:sha2:32:WLF_SHA2_BITS=256
  slh_dsa_sha2_128:slh_dsa:sha2:16:WLF_SHA2_BITS=256
  slh_dsa_sha2_192:slh_dsa:sha2:24:WLF_SHA2_BITS=256
  slh_dsa_sha2_256:slh_dsa:sha2:32:WLF_SHA2_BITS=256)
set(WLF_TWO_HASHES_FAMILIES # the second build of each
  slh_dsa_sha2_192:slh_dsa:sha2:24:WLF_SHA2_BITS=512
  slh_dsa_sha2_256:slh_dsa:sha2:32:WLF_SHA2_BITS=512)
set(WLF_SHAKE_FAMILIES
  shake_256:xmss:shake:32:WLF_RATE=168
  shake_512:xmss:shake:64:WLF_RATE=136
  shake256_192:xmss:shake:24:WLF_RATE=136
  shake256_256:xmss:shake:32:WLF_RATE=136
  lms_shake_m24:lms:shake:24:WLF_RATE=136
  lms_shake_m32:lms:shake:32:WLF_RATE=136
  slh_dsa_shake_128:slh_dsa:shake:16:WLF_RATE=136
  slh_dsa_shake_192:slh_dsa:shake:24:WLF_RATE=136
  slh_dsa_shake_256:slh_dsa:shake:32:WLF_RATE=136)
set(WLF_ALL_FAMILIES ${WLF_SHA256_FAMILIES} ${WLF_SHAKE_FAMILIES}
  sha2_512:xmss:sha2:64:WLF_SHA2_BITS=512
  keccak400_256:xmss:keccak400:32:WLF_KECCAK_BITS=400)

# Compiles lanes.c as the levels `wlf_<isa>_<family>`, for a list of families and with the kernels
# in `folder`. Further arguments are those of wlf_add_build.
function(wlf_add_lanes isa which folder)
  foreach(row IN LISTS WLF_${which}_FAMILIES)
    string(REPLACE ":" ";" row ${row})
    list(POP_FRONT row family scheme hash n definition)
    set(kernel WLF_KERNEL="engines/${folder}/xmss_${hash}.h")
    if(NOT scheme STREQUAL xmss) # the others have one kernel each, on any layout of its input
      set(kernel WLF_KERNEL="engines/lanes/${scheme}.h" WLF_INPUT="engines/${folder}/input_${hash}.h")
    endif()
    wlf_add_build(lanes_${isa}_${family} engines/lanes/lanes.c ${ARGN}
      DEFINES WLF_LANES=wlf_${isa}_${family} ${kernel} WLF_N=${n} ${definition}
      # The kernels are vectors already. Compilers would also turn a lane's bytes into slow shuffles.
      # The 16 lanes' numbers may fill two vectors, but pass only between static functions.
      FLAGS -fno-tree-vectorize -fno-tree-slp-vectorize -Wno-psabi)
    if(folder STREQUAL lanes AND (hash STREQUAL sha2 OR isa STREQUAL sliced) AND CMAKE_C_COMPILER_ID STREQUAL GNU)
      # GCC would compute each term just before its use, where the round has to wait for it.
      target_compile_options(lanes_${isa}_${family} PRIVATE -fno-tree-ter)
    endif()
  endforeach()
  set(objects ${objects} PARENT_SCOPE)
endfunction()

# Compiles a list of families on vectors of `bytes` bytes. Further arguments are compiler flags.
macro(wlf_add_vector_kernels isa which bytes)
  wlf_add_lanes(${isa} ${which} lanes DEFINES WLF_VECTOR_BYTES=${bytes} FLAGS ${ARGN})
endmacro()

# Compiles SHA-256's families on a CPU's instructions for it, which the header `primitives` reaches.
# Further arguments are compiler flags.
macro(wlf_add_stream_kernels isa primitives)
  # GCC must keep the streams in turn, and must not copy their vectors through memcpy.
  wlf_add_lanes(${isa} SHA256 streams DEFINES WLF_PRIMITIVES="${primitives}" FLAGS ${ARGN}
    $<$<C_COMPILER_ID:GNU>:-fno-schedule-insns2>
    $<$<C_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns>)
endmacro()

# The same for the hash level, as `wlf_<isa>_absorb` and `wlf_<isa>_absorb_pair`.
macro(wlf_add_stream_absorb isa primitives)
  wlf_add_build(${isa}_absorb engines/streams/absorb.c FLAGS ${ARGN} DEFINES
    WLF_PRIMITIVES="${primitives}" WLF_ABSORB=wlf_${isa}_absorb WLF_ABSORB_PAIR=wlf_${isa}_absorb_pair)
endmacro()
