cmake_minimum_required(VERSION 3.22...3.30)
project(winterleaf VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Hash-based signatures: XMSS, LMS and SLH-DSA")

option(WLF_WERROR "Treat compiler warnings as errors" OFF)
option(WLF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(WLF_TESTS "Build the C tests" OFF)
if(CMAKE_SYSTEM_NAME MATCHES "^Generic")
  set(bare_metal ON)
endif()
option(WLF_FREESTANDING "Build only what needs no operating system" ${bare_metal})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)

include(GNUInstallDirs)

if(WLF_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# How the project's own C is compiled.
add_library(wlf_internal INTERFACE)
target_include_directories(wlf_internal INTERFACE include .)
target_compile_options(wlf_internal INTERFACE
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Wstrict-prototypes -Wmissing-prototypes
  $<$<BOOL:${WLF_WERROR}>:-Werror>)

file(GLOB freestanding CONFIGURE_DEPENDS core/*.c engines/portable/*.c engines/mmio/*.c)
if(WLF_FREESTANDING)
  include(cmake/freestanding.cmake)
else()
  include(cmake/hosted.cmake)
endif()
add_library(winterleaf::static ALIAS winterleaf_static)
set_target_properties(winterleaf_static PROPERTIES OUTPUT_NAME winterleaf EXPORT_NAME static)

if(SKBUILD)
  add_subdirectory(src/winterleaf/native/binding)
else()
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL AND NOT WLF_FREESTANDING)
    add_subdirectory(host/verify)
  endif()
endif()

if(UNIX AND PROJECT_IS_TOP_LEVEL AND NOT WLF_FREESTANDING)
  add_subdirectory(host/pkcs11)
endif()

if(WLF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
