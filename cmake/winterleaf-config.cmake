# find_package(winterleaf) gives winterleaf::winterleaf, which is shared, and winterleaf::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/winterleaf-targets.cmake)
