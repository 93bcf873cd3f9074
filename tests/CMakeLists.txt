# The suite drives programs through sh and Xvfb. Off Linux, the games play the released replays instead.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    if(SHMUP_BUILD_DEMOS AND NOT CMAKE_CROSSCOMPILING)
        add_test(NAME released.Replays COMMAND ${CMAKE_COMMAND} -DPROGRAM_FOLDER=$<TARGET_FILE_DIR:shmup-shooter>
                 -DOUTPUT=closing_lines.txt -P ${CMAKE_CURRENT_SOURCE_DIR}/released/play_replays.cmake)
    endif()
    return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

add_library(shmup_test_support STATIC)
shmup_add_folder(shmup_test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
shmup_compile_separately(support/allocations.cpp)
shmup_set_warnings(shmup_test_support)
target_include_directories(shmup_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(shmup_test_support PUBLIC libshmup::core GTest::gmock GTest::gtest_main)

shmup_precompile(shmup_test_headers <filesystem> <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(shmup_test_headers PRIVATE GTest::gmock)
target_compile_options(shmup_test_headers PRIVATE -Og)

# Makes test-FOLDER from SOURCES, or else from all the current folder's. Its tests are named
# FOLDER.Suite.Case, and find their own files under TEST_FOLDER. FILTER is a GoogleTest filter, which
# chooses the tests that CTest runs one by one.
function(shmup_add_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "FILTER" "LIBRARIES;SOURCES")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    set(target test-${folder})
    add_executable(${target} ${arg_SOURCES})
    if(NOT arg_SOURCES)
        shmup_add_folder(${target} ${CMAKE_CURRENT_SOURCE_DIR})
    endif()
    shmup_set_warnings(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${target} PRIVATE shmup_test_support ${arg_LIBRARIES})
    target_compile_definitions(${target} PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
                               SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
    if(NOT MSVC)
        # Optimising the tests' own code takes longer than it saves.
        target_compile_options(${target} PRIVATE -Og)
    endif()
    shmup_use_precompiled(${target} shmup_test_headers)
    gtest_discover_tests(${target} TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         NO_PRETTY_VALUES TEST_FILTER "${arg_FILTER}" PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/(benchmarks|cross)/CMakeLists.txt$")
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
