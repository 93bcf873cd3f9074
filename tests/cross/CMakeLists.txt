# A project of its own, which `run` configures once for each platform. It adds the library as a user would,
# so the compiler flags and the instruction sets under test are the ones that users get.
cmake_minimum_required(VERSION 3.25)
project(shmup_cross LANGUAGES C CXX)

set(HIGHWAY_SOURCE "" CACHE PATH "The source of Highway, when building for another platform")
option(CONTRACTION "Let the compiler fuse multiplications and additions, to show that the test notices" OFF)

if(CMAKE_CROSSCOMPILING)
    # The host's header-only libraries suit any platform, but /usr/include as a whole does not: it holds the
    # host's C library too. So they are linked into a folder of their own.
    set(headers ${PROJECT_BINARY_DIR}/headers)
    file(MAKE_DIRECTORY ${headers})
    foreach(entry glm tl xxhash.h utf8 fast_float)
        file(CREATE_LINK /usr/include/${entry} ${headers}/${entry} SYMBOLIC)
    endforeach()
    set(XXHASH_INCLUDE_DIR ${headers})
    set(UTFCPP_INCLUDE_DIR ${headers})
    set(FAST_FLOAT_INCLUDE_DIR ${headers})
    foreach(package glm tl-expected)
        file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
    endforeach()
    foreach(target glm::glm tl::expected)
        add_library(${target} INTERFACE IMPORTED)
        target_include_directories(${target} INTERFACE ${headers})
    endforeach()

    # Highway has a compiled part, which picks the instruction set at run time, so it is built for the platform.
    foreach(part CONTRIB EXAMPLES TESTS)
        set(HWY_ENABLE_${part} OFF CACHE BOOL "")
    endforeach()
    add_subdirectory(${HIGHWAY_SOURCE} highway EXCLUDE_FROM_ALL SYSTEM)
    add_library(hwy::hwy ALIAS hwy)
    file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/hwy-config.cmake)

    if(EMSCRIPTEN)
        # Without -fexceptions, Emscripten 3.1 leaves out a helper that its own runtime calls.
        # NODERAWFS lets it read standard input from a file.
        add_link_options(-sSINGLE_FILE=1 -sNODERAWFS=1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1 -O1 -fexceptions)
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
