# What the project's own targets have in common.

function(shmup_set_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /Zc:__cplusplus)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                               -Wno-sign-conversion)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR "${SHMUP_WARNINGS_AS_ERRORS}")
endfunction()

# Adds the sources under a folder. A unity build compiles them as one file, so file-local names must
# be unique in the folder and those below it. Folders named `web` are only for the browser, and those named
# `desktop` only for the other platforms.
function(shmup_add_folder target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
    if(EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "(^|/)desktop/")
    else()
        list(FILTER sources EXCLUDE REGEX "(^|/)web/")
    endif()
    list(TRANSFORM sources PREPEND ${folder}/)
    target_sources(${target} PRIVATE ${sources})
    cmake_path(GET folder FILENAME group)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
endfunction()

# Keeps sources out of the unity build: those that define a dependency's macros.
function(shmup_compile_separately)
    file(GLOB sources ${ARGN})
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Compiles sources once for each instruction set. They share one translation unit in every build, since Highway's
# headers take longer to read than the loops take to compile. So their file-local names must differ.
function(shmup_compile_with_highway target)
    file(GLOB sources ${ARGN})
    set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
    list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"")
    list(JOIN sources "\n" includes)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/${target}_simd.cpp)
    file(CONFIGURE OUTPUT ${unit} @ONLY CONTENT [[
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "@unit@"
#include <hwy/foreach_target.h>
@includes@
]])
    target_sources(${target} PRIVATE ${unit})
    set_source_files_properties(${unit} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# shmup_optimise_lightly(TARGET [SOURCE...]) is for code that runs once, or does little in a tick. At -O1 it compiles
# in two thirds of the time, which a first `./run` waits for. The sources are globs that reach into subfolders, and
# become one unit of the unity build, so their file-local names must differ. Without any, it is the whole target.
function(shmup_optimise_lightly target)
    if(MSVC OR EMSCRIPTEN OR NOT CMAKE_UNITY_BUILD OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
        return()
    endif()
    if(NOT ARGN)
        target_compile_options(${target} PRIVATE -O1)
        return()
    endif()
    file(GLOB_RECURSE sources ${ARGN})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP light)
    # A source with options of its own would leave the unity build, so the option goes on the file that CMake makes.
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_light_cxx.cxx
                                PROPERTIES COMPILE_OPTIONS -O1)
endfunction()

# shmup_precompile(NAME HEADER...) makes a target that holds a precompiled header: the given headers, and the standard
# ones that most files need. Only GCC gets one, since it lets targets with other macros share it, and reads the headers
# themselves where it cannot. GCC takes some of the optimiser's settings from it, so give it the options of the
# most optimised target that uses it.
function(shmup_precompile name)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_compile_features(${name} PRIVATE cxx_std_20)
    shmup_set_warnings(${name})  # -Wpedantic changes a predefined macro.
    if(PROJECT_IS_TOP_LEVEL AND LINUX AND NOT CMAKE_CROSSCOMPILING AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Each of GCC's garbage collections walks the whole header, so the first waits for 600 MB, and not 128.
        target_compile_options(${name} PRIVATE -ffp-contract=off --param=ggc-min-heapsize=600000)
        target_precompile_headers(${name} PRIVATE <algorithm> <array> <bit> <chrono> <cmath> <cstring> <functional>
            <map> <memory> <numeric> <optional> <set> <span> <string> <unordered_map> <variant> <vector> ${ARGN})
    endif()
endfunction()

# Lets a target use the header of `shmup_precompile`, and gives it the options that must match.
function(shmup_use_precompiled target name)
    get_target_property(headers ${name} PRECOMPILE_HEADERS)
    if(headers AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM ${name} PCH_WARN_INVALID OFF)
        target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:${name},COMPILE_OPTIONS>)
    endif()
endfunction()

# shmup_add_library(NAME MODULE...) makes libshmup::NAME from the modules' source folders.
function(shmup_add_library name)
    set(target shmup_${name})
    add_library(${target} STATIC)
    add_library(libshmup::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                          CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
    shmup_set_warnings(${target})
    shmup_use_precompiled(${target} shmup_standard_headers)
    if(MSVC)
        # Debug and Release cannot be linked together there, so a prefix may hold both.
        set_target_properties(${target} PROPERTIES DEBUG_POSTFIX d)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL)
        # Whatever the parent's flags: readers catch exceptions inside, and results must not change.
        if(MSVC)
            target_compile_options(${target} PRIVATE /EHsc)
        else()
            target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fexceptions> -fno-fast-math)
        endif()
    endif()
    # In a browser every call that may throw goes through JavaScript, so only the readers that catch pay for it.
    if(EMSCRIPTEN AND name STREQUAL "formats")
        target_compile_options(${target} PRIVATE -fexceptions)
        target_link_options(${target} INTERFACE -fexceptions)
    endif()
    foreach(module IN LISTS ARGN)
        shmup_add_folder(${target} ${PROJECT_SOURCE_DIR}/libshmup/src/${module})
    endforeach()
endfunction()
