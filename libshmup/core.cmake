find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_package(hwy REQUIRED)
# These are only headers, compiled in. Finding them by path keeps them out of the installed package's targets.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)

shmup_precompile(shmup_standard_headers <glm/common.hpp> <glm/geometric.hpp> <glm/trigonometric.hpp> <glm/vec2.hpp>
                 <tl/expected.hpp>)
target_link_libraries(shmup_standard_headers PRIVATE glm::glm tl::expected)
target_compile_options(shmup_standard_headers PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:-fPIC;-fvisibility=hidden;-fvisibility-inlines-hidden;-fno-math-errno>")

shmup_add_library(core base math input collision script platformer projectiles ai timeline online patterns world)
shmup_compile_with_highway(shmup_core src/script/simd/*.cpp src/world/crowd/crowd_simd.cpp src/projectiles/simd/*.cpp)
shmup_optimise_lightly(shmup_core src/script/compiler/*.cpp src/timeline/*.cpp src/online/*.cpp)
target_compile_features(shmup_core PUBLIC cxx_std_20)
target_include_directories(shmup_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(shmup_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR}
                           ${FAST_FLOAT_INCLUDE_DIR})
target_link_libraries(shmup_core PUBLIC glm::glm tl::expected PRIVATE hwy::hwy)

# Public, because a game's own arithmetic, and GLM's inlined into it, is part of the state.
# /fp:precise stops contraction from Visual Studio 2022 on. clang-cl takes clang's flags after /clang:.
target_compile_options(shmup_core PUBLIC
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:$<$<BOOL:${MSVC}>:/clang:>-ffp-contract=off>
    $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/fp:precise>)
# The SIMD loops keep vectors in structs and arrays, which the sizeless vectors of SVE and RISC-V do not allow.
# Arm processors that have SVE use NEON instead.
target_compile_definitions(shmup_core PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(NOT MSVC)
    # Lets a square root be one instruction; no result changes.
    target_compile_options(shmup_core PRIVATE -fno-math-errno)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    # GCC would copy and clear structs of a few hundred bytes with `rep` instructions, which are slow to start.
    foreach(target shmup_core shmup_standard_headers)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-mstringop-strategy=libcall>)
    endforeach()
endif()
