# The static library for a CPU with no operating system: the core, the portable engine, the driver,
# secure boot and the signer in flash. A program links only what it calls.
set(WLF_BATCH 1 CACHE STRING "The most chains in one call, a power of two. More take more stack")

file(GLOB device CONFIGURE_DEPENDS device/*.c)
add_library(winterleaf_static STATIC ${freestanding} ${device})
target_link_libraries(winterleaf_static PRIVATE $<BUILD_INTERFACE:wlf_internal>)
target_include_directories(winterleaf_static PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(winterleaf_static PRIVATE WLF_BATCH=${WLF_BATCH})
target_compile_options(winterleaf_static PRIVATE -ffreestanding -ffunction-sections -fdata-sections)
