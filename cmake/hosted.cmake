# The static and the shared library for an operating system, with threads and the CPU's engines.
find_package(Threads REQUIRED)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

file(GLOB hosted CONFIGURE_DEPENDS host/*.c)
add_library(wlf_objects OBJECT ${freestanding} ${hosted})
target_link_libraries(wlf_objects PRIVATE wlf_internal)
set(objects $<TARGET_OBJECTS:wlf_objects>)
include(cmake/engines.cmake)

add_library(winterleaf_static STATIC ${objects})
add_library(winterleaf SHARED ${objects})
add_library(winterleaf::winterleaf ALIAS winterleaf)
set_target_properties(winterleaf PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 2)
foreach(library winterleaf winterleaf_static)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE Threads::Threads)
endforeach()
