# A toolchain file for `zig cc`. ZIG_TARGET is a target such as aarch64-linux-musl, x86_64-windows-gnu,
# aarch64-macos or thumb-freestanding-eabi. ZIG is the program, unless that is on the PATH.
find_program(ZIG NAMES zig python-zig REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG ZIG_TARGET)
set(CMAKE_C_COMPILER ${ZIG} cc --target=${ZIG_TARGET})
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

if(ZIG_TARGET MATCHES "-linux")
  set(CMAKE_SYSTEM_NAME Linux)
elseif(ZIG_TARGET MATCHES "-windows")
  set(CMAKE_SYSTEM_NAME Windows)
elseif(ZIG_TARGET MATCHES "-macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL false) # CMake wants one, though only a shared library would use it
elseif(ZIG_TARGET MATCHES "-freestanding")
  set(CMAKE_SYSTEM_NAME Generic)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
else()
  message(FATAL_ERROR "Set ZIG_TARGET to a target for Linux, Windows or macOS, or a freestanding one.")
endif()
