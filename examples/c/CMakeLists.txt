# A project of its own, on an installed Winterleaf. docs/usage.md has the commands.
cmake_minimum_required(VERSION 3.22...3.30)
project(winterleaf_examples LANGUAGES C)

find_package(winterleaf 0.1 REQUIRED)

add_executable(signer signer.c)
target_link_libraries(signer PRIVATE winterleaf::winterleaf)

add_executable(verifier verifier.c)
target_link_libraries(verifier PRIVATE winterleaf::static)
