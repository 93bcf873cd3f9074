if(NOT SHMUP_BUILD_APP OR NOT SHMUP_INSTALL)
    return()
endif()

shmup_add_tests(SOURCES package_test.cpp ship_test.cpp starter_test.cpp)
add_dependencies(test-package shmup_installed)
target_compile_definitions(test-package PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}" CMAKE="${CMAKE_COMMAND}"
                           CTEST="${CMAKE_CTEST_COMMAND}" COMPILER="${CMAKE_CXX_COMPILER}"
                           COMPILER_FLAGS="${CMAKE_CXX_FLAGS}")
if(SHMUP_BUILD_NET)
    target_compile_definitions(test-package PRIVATE WITH_NET)
endif()
if(SHMUP_BUILD_DEMOS)
    target_sources(test-package PRIVATE archive_test.cpp)
    target_compile_definitions(test-package PRIVATE CPACK="${CMAKE_CPACK_COMMAND}")
    add_dependencies(test-package shmup-shooter shmup-sidescroller shmup-tanks shmup-lab)
endif()

# The programs that the tests build, here only so that the warnings and the linter reach them.
add_library(shmup_package_programs OBJECT EXCLUDE_FROM_ALL own_entities/main.cpp own_copies/main.cpp
            networked/main.cpp shipped/main.cpp shipped/inner.cpp shipped/outer.cpp)
set_target_properties(shmup_package_programs PROPERTIES UNITY_BUILD OFF)
shmup_set_warnings(shmup_package_programs)
target_link_libraries(shmup_package_programs PRIVATE libshmup::shmup glfw)
target_include_directories(shmup_package_programs SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/glad/include
                           ${STB_INCLUDE_DIR})
# The loader that own_copies generates for itself.
add_custom_target(shmup_package_glad VERBATIM
    COMMAND glad --quiet --reproducible --api gl:core=2.0 --extensions= --out-path glad c --mx)
add_dependencies(shmup_package_programs shmup_package_glad)

set(starter ${PROJECT_SOURCE_DIR}/demos/starter)
file(GLOB starter_sources CONFIGURE_DEPENDS ${starter}/src/*.cpp ${starter}/tests/*.cpp)
add_library(shmup_starter_sources OBJECT EXCLUDE_FROM_ALL ${starter_sources})
set_target_properties(shmup_starter_sources PROPERTIES UNITY_BUILD OFF)
shmup_set_warnings(shmup_starter_sources)
target_include_directories(shmup_starter_sources PRIVATE ${starter}/src)
target_link_libraries(shmup_starter_sources PRIVATE libshmup::shmup)
