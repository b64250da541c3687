# Builds of engines/lanes/lanes.c: one for each instruction set and hash family.

# Compiles lanes.c as the levels `wlf_<name>`, and appends its object to the list that `list_name` names.
function(wlf_add_kernel list_name name kernel)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "DEFINES;FLAGS")
  add_library(lanes_${name} OBJECT ${PROJECT_SOURCE_DIR}/engines/lanes/lanes.c)
  target_link_libraries(lanes_${name} PRIVATE wlf_internal)
  target_compile_definitions(lanes_${name} PRIVATE
    WLF_LANES=wlf_${name} WLF_KERNEL="${kernel}" ${arg_DEFINES})
  # The rounds add their operands in the order in which they become ready. GCC must keep it.
  target_compile_options(lanes_${name} PRIVATE ${arg_FLAGS} $<$<C_COMPILER_ID:GNU>:-fno-tree-reassoc>)
  set(${list_name} ${${list_name}} $<TARGET_OBJECTS:lanes_${name}> PARENT_SCOPE)
endfunction()

# family:kernel:n:the kernel's own definition
set(WLF_FAMILIES
  sha2_192:sha2:24:WLF_SHA2_BITS=256
  sha2_256:sha2:32:WLF_SHA2_BITS=256
  sha2_512:sha2:64:WLF_SHA2_BITS=512
  shake_256:shake:32:WLF_RATE=168
  shake_512:shake:64:WLF_RATE=136
  shake256_192:shake:24:WLF_RATE=136
  shake256_256:shake:32:WLF_RATE=136
  keccak400_256:keccak400:32:WLF_KECCAK_BITS=400)

# Compiles every family on vectors of `bytes` bytes. Further arguments are compiler flags.
function(wlf_add_vector_kernels list_name isa bytes)
  # The kernels are vectors already. Compilers would also turn a lane's bytes into slow shuffles.
  list(APPEND ARGN -fno-tree-vectorize -fno-tree-slp-vectorize)
  foreach(row IN LISTS WLF_FAMILIES)
    string(REPLACE ":" ";" row ${row})
    list(POP_FRONT row family kernel n definition)
    wlf_add_kernel(${list_name} ${isa}_${family} engines/lanes/xmss_${kernel}.h
      DEFINES WLF_VECTOR_BYTES=${bytes} WLF_N=${n} ${definition} FLAGS ${ARGN})
  endforeach()
  # Its 16 lanes' numbers fill two vectors, and pass only between static functions.
  target_compile_options(lanes_${isa}_keccak400_256 PRIVATE -Wno-psabi)
  set(${list_name} ${${list_name}} PARENT_SCOPE)
endfunction()

# Compiles SHA-256 on a CPU's instructions for it, as `wlf_<isa>_sha2_256` and `wlf_<isa>_absorb`.
# `primitives` is the header that reaches them. Further arguments are compiler flags.
function(wlf_add_stream_kernels list_name isa primitives)
  wlf_add_kernel(${list_name} ${isa}_sha2_256 engines/streams/xmss_sha256.h
    DEFINES WLF_N=32 WLF_PRIMITIVES="${primitives}"
      WLF_ABSORB=wlf_${isa}_absorb WLF_ABSORB_PAIR=wlf_${isa}_absorb_pair
    FLAGS ${ARGN})
  target_sources(lanes_${isa}_sha2_256 PRIVATE ${PROJECT_SOURCE_DIR}/engines/streams/absorb.c)
  set(${list_name} ${${list_name}} PARENT_SCOPE)
endfunction()
