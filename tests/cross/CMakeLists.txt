# The scenes that `run` builds for each platform. They link the same core as the games, so the compiler flags
# and the instruction sets under test are the ones that users get.

add_library(scene_objects OBJECT)
shmup_add_folder(scene_objects ${CMAKE_CURRENT_SOURCE_DIR}/scenes)
shmup_set_warnings(scene_objects)
target_link_libraries(scene_objects PUBLIC libshmup::core)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_executable(scenes)
target_link_libraries(scenes PRIVATE scene_objects)
if(EMSCRIPTEN)
    # Without -fexceptions, Emscripten 3.1 leaves out a helper that its own runtime calls.
    # NODERAWFS lets it read standard input from a file.
    target_link_options(scenes PRIVATE -sSINGLE_FILE=1 -sNODERAWFS=1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1 -O1
                        -fexceptions)
endif()

# The same objects, with the linker taking std_sine.cpp's definition in place of the library's.
add_executable(scenes_with_std_sin std_sine.cpp)
target_link_libraries(scenes_with_std_sin PRIVATE scene_objects)
target_link_options(scenes_with_std_sin PRIVATE LINKER:--allow-multiple-definition)

# Lets the compiler fuse multiplications and additions, to show that the test notices.
if(SHMUP_TEST_CONTRACTION)
    target_compile_options(shmup_core PUBLIC -ffp-contract=fast)
endif()
