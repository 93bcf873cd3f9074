if(NOT TARGET libshmup::formats)
    return()
endif()

add_library(shmup_fuzz_targets STATIC)
shmup_add_folder(shmup_fuzz_targets ${CMAKE_CURRENT_SOURCE_DIR}/targets)
shmup_set_warnings(shmup_fuzz_targets)
target_include_directories(shmup_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
target_link_libraries(shmup_fuzz_targets PUBLIC libshmup::formats)
if(TARGET libshmup::app)
    target_sources(shmup_fuzz_targets PRIVATE app_targets/sounds.cpp)
    target_link_libraries(shmup_fuzz_targets PUBLIC libshmup::app)
    target_compile_definitions(shmup_fuzz_targets PUBLIC FUZZ_SOUND)
endif()
if(NOT MSVC)
    target_compile_options(shmup_fuzz_targets PRIVATE -Og)
endif()

shmup_add_tests(SOURCES saves_test.cpp seeds_test.cpp LIBRARIES shmup_fuzz_targets)

# Only the fuzz preset can link this. Elsewhere it is for the linter to see.
add_executable(shmup-fuzz EXCLUDE_FROM_ALL entry.cpp)
shmup_set_warnings(shmup-fuzz)
target_link_libraries(shmup-fuzz PRIVATE shmup_fuzz_targets)
target_link_options(shmup-fuzz PRIVATE -fsanitize=fuzzer)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer")
    # Instrumenting the kernels for every instruction set takes minutes.
    target_compile_definitions(shmup_core PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()
