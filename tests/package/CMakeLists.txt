if(NOT SHMUP_BUILD_APP OR NOT SHMUP_INSTALL)
    return()
endif()

shmup_add_tests(SOURCES package_test.cpp)
add_dependencies(test-package shmup_app)
target_compile_definitions(test-package PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}" CMAKE="${CMAKE_COMMAND}"
                           COMPILER="${CMAKE_CXX_COMPILER}" COMPILER_FLAGS="${CMAKE_CXX_FLAGS}")

# A program that the tests build, here only so that the warnings and the linter reach it.
add_library(shmup_package_programs OBJECT EXCLUDE_FROM_ALL own_entities/main.cpp)
set_target_properties(shmup_package_programs PROPERTIES UNITY_BUILD OFF)
shmup_set_warnings(shmup_package_programs)
target_link_libraries(shmup_package_programs PRIVATE libshmup::shmup)
