if(NOT TARGET libshmup::app)
    return()
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(SndFile REQUIRED)

# Opening a display and a window is slow, so these suites share them, and CTest runs them as one process.
set(window_suites "Controls.*:EffectPresets.*:Gamepad.*:Levels.*:Shapes.*:Sprites.*:Text.*:Window.*:Worlds.*")
shmup_add_tests(LIBRARIES libshmup::app glfw SndFile::sndfile FILTER "-${window_suites}")
add_test(NAME app.SharedWindow COMMAND test-app "--gtest_filter=${window_suites}")
set_tests_properties(app.SharedWindow PROPERTIES TIMEOUT 600)

target_include_directories(test-app PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
target_compile_definitions(test-app PRIVATE GLFW_INCLUDE_NONE)
# See fake_gamepads.cpp.
target_link_options(test-app PRIVATE LINKER:--wrap=glfwGetGamepadState)
