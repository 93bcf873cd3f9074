# A project of its own, which `run` configures once for each platform. It takes core as a user would, so the
# flags under test are the library's own.
cmake_minimum_required(VERSION 3.25)
project(shmup_cross LANGUAGES C CXX)

option(CONTRACTION "Let the compiler fuse multiplications and additions, to show that the test notices" OFF)

if(CMAKE_CROSSCOMPILING)
    # Only the host's packages are installed. Their headers serve, but not the folder that they lie in.
    set(headers ${PROJECT_BINARY_DIR}/headers)
    file(MAKE_DIRECTORY ${headers})
    foreach(entry glm tl hwy xxhash.h utf8 fast_float)
        file(CREATE_LINK /usr/include/${entry} ${headers}/${entry} SYMBOLIC)
    endforeach()
    set(XXHASH_INCLUDE_DIR ${headers})
    set(UTFCPP_INCLUDE_DIR ${headers})
    set(FAST_FLOAT_INCLUDE_DIR ${headers})
    foreach(package glm tl-expected hwy)
        file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
    endforeach()
    foreach(target glm::glm tl::expected hwy::hwy)
        add_library(${target} INTERFACE IMPORTED)
        target_include_directories(${target} INTERFACE ${headers})
    endforeach()
    target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
    if(EMSCRIPTEN)
        # Without -fexceptions, Emscripten 3.1 leaves out a helper that its own runtime calls.
        add_link_options(-sSINGLE_FILE=1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1 -O1 -fexceptions)
    else()
        add_link_options(-static)
    endif()
endif()

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(SHMUP_BUILD_FORMATS OFF CACHE BOOL "")
add_subdirectory(../.. libshmup)
if(CONTRACTION)
    target_compile_options(shmup_core PUBLIC -ffp-contract=fast)
endif()

include(programs.cmake)
