# winterleaf-verify, on the core and its portable engine. The linker drops all that signs.
include(CheckLinkerFlag)

set(core ${freestanding})
list(FILTER core EXCLUDE REGEX "/engines/mmio/")
add_executable(winterleaf-verify ${core} armour.c files.c keys.c main.c report.c text.c
  $<IF:$<BOOL:${WIN32}>,windows.c,posix.c>)
set_target_properties(winterleaf-verify PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(winterleaf-verify PRIVATE wlf_internal)
target_compile_definitions(winterleaf-verify PRIVATE WLF_VERSION="${PROJECT_VERSION}"
  WLF_FIXED_ENGINE="engines/portable/fixed.h" WLF_BATCH=1
  _POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64)
target_compile_options(winterleaf-verify PRIVATE -ffunction-sections -fdata-sections)

if(APPLE) # it has no static C library, and every Mac has the shared one
  target_link_options(winterleaf-verify PRIVATE LINKER:-dead_strip)
elseif(NOT WLF_SANITIZE)
  check_linker_flag(C -static WLF_LINKS_STATICALLY)
  if(NOT WLF_LINKS_STATICALLY)
    message(WARNING "There is no static C library, so winterleaf-verify will need the shared one.")
  endif()
  target_link_options(winterleaf-verify PRIVATE LINKER:--gc-sections
    $<$<BOOL:${WLF_LINKS_STATICALLY}>:-static> $<$<BOOL:${WIN32}>:-municode>)
endif()

install(TARGETS winterleaf-verify)
