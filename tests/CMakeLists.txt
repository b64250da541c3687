# Each test runs against the library as it ships, and against the core alone as a device builds it:
# freestanding, in batches of one, with a cache small enough that leaves are rebuilt below it.
add_library(wlf_narrow STATIC ${freestanding})
target_link_libraries(wlf_narrow PUBLIC wlf_internal)
target_compile_definitions(wlf_narrow PUBLIC WLF_BATCH=1 WLF_SMALL_CPU=1 WLF_KEPT_LEVELS=2)
target_compile_options(wlf_narrow PRIVATE -ffreestanding)

# Under the sanitizers the portable hashes take most of the time to run, and the kernels most of the
# time to compile. So the Makefile asks for little optimisation, and these files alone get more.
if(WLF_SANITIZE)
  set_source_files_properties(${freestanding} DIRECTORY . .. PROPERTIES COMPILE_OPTIONS -O2)
endif()

function(wlf_add_test name source)
  add_executable(${name} ${source} support/fixture.c ${ARGN})
  target_link_libraries(${name} PRIVATE wlf_internal)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# An emulator has no loader for a shared library.
set(shipped $<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,winterleaf_static,winterleaf>)

foreach(source core/test_signing.c core/test_cache.c engines/test_mmio.c)
  string(REGEX REPLACE ".*test_(.*).c" "\\1" name ${source})
  wlf_add_test(${name} ${source})
  target_link_libraries(${name} PRIVATE ${shipped})
  wlf_add_test(${name}_narrow ${source})
  target_link_libraries(${name}_narrow PRIVATE wlf_narrow)
endforeach()

wlf_add_test(lms core/test_lms.c)
target_link_libraries(lms PRIVATE winterleaf_static)

wlf_add_test(slh_dsa core/test_slh_dsa.c)
target_link_libraries(slh_dsa PRIVATE winterleaf_static)
wlf_add_test(slh_dsa_narrow core/test_slh_dsa.c)
target_link_libraries(slh_dsa_narrow PRIVATE wlf_narrow)

wlf_add_test(traversal core/test_traversal.c)
target_link_libraries(traversal PRIVATE wlf_narrow)

set(shared_core ${freestanding})
list(FILTER shared_core EXCLUDE REGEX "xmss_|lms_|slh_dsa_|schemes|device_key|/mmio/")
add_executable(other_scheme core/test_other_scheme.c ${shared_core})
target_link_libraries(other_scheme PRIVATE wlf_internal)
target_compile_definitions(other_scheme PRIVATE WLF_SMALL_CPU=0 WLF_KEPT_LEVELS=2)
add_test(NAME other_scheme COMMAND other_scheme)

# The driver as firmware builds it, for a design with the compression function or the keyed hashes.
set(one_hash ${freestanding})
list(FILTER one_hash EXCLUDE REGEX "sha512|keccak|slh_dsa|merkle_(bds|cache|traversal)")
foreach(level 1 2)
  add_executable(short_cuts_${level} engines/test_short_cuts.c ${one_hash})
  target_link_libraries(short_cuts_${level} PRIVATE wlf_internal)
  target_compile_definitions(short_cuts_${level} PRIVATE WLF_FIXED_FAMILY=WLF_SHA2_256 WLF_FIXED_H=4
    WLF_BATCH=1 WLF_FIXED_ENGINE="engines/mmio/fixed.h" WLF_MMIO_FEATURES=${level})
  add_test(NAME short_cuts_${level} COMMAND short_cuts_${level})
endforeach()

# What lives in flash runs on a model of each kind of part.
file(GLOB device CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/device/*.c)
set(plain "")
set(erased_to_zero WLF_FLASH_ERASED=0)
set(wide_words WLF_FLASH_UNIT=32)
set(ecc WLF_FLASH_READ_FAULTS)
set(lpc55 WLF_FLASH_UNIT=512 WLF_FLASH_READ_FAULTS ERASED_READ_FAULTS)
foreach(part plain erased_to_zero wide_words ecc lpc55)
  add_library(wlf_${part} STATIC ${device} device/flash_model.c device/device_fixture.c)
  target_compile_definitions(wlf_${part} PUBLIC ${${part}}
    PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
  target_link_libraries(wlf_${part} PUBLIC wlf_internal winterleaf_static)
  foreach(name flash boot device nodes provision)
    wlf_add_test(${name}_${part} device/test_${name}.c)
    target_link_libraries(${name}_${part} PRIVATE wlf_${part})
  endforeach()
endforeach()
foreach(name device_faults device_formats)
  wlf_add_test(${name} device/test_${name}.c)
  target_link_libraries(${name} PRIVATE wlf_plain)
endforeach()

wlf_add_test(engines engines/test_engines.c)
target_link_libraries(engines PRIVATE winterleaf_static)

foreach(name verify_many sharing)
  wlf_add_test(${name} host/test_${name}.c)
  target_link_libraries(${name} PRIVATE winterleaf_static)
endforeach()

# The kernels of AVX-512 and of the SHA extensions without their instructions, for any x86 CPU.
if(WLF_FOR_X86)
  set(objects "")
  wlf_add_vector_kernels(wide ALL 64)
  wlf_add_stream_kernels(modelled tests/engines/shani_model.h -mssse3)
  wlf_add_stream_absorb(modelled tests/engines/shani_model.h -mssse3)
  target_sources(engines PRIVATE ${objects})
  target_compile_definitions(engines PRIVATE WLF_STAND_INS)
endif()

wlf_add_test(choice host/test_choice.c ${PROJECT_SOURCE_DIR}/host/engines.c)
target_link_libraries(choice PRIVATE winterleaf_static)
target_compile_definitions(choice PRIVATE WLF_CPU_ENGINES)
