if(NOT TARGET libshmup::app)
    return()
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(SndFile REQUIRED)

# Opening a display and a window is slow, so these suites share them, and CTest runs them as one process.
set(window_suites Cameras Controls EffectPresets Gamepad Interruptions Joysticks Levels Mappings OwnGl Panels
                  PixelArt ReadyShaders Shaders Shapes Settings Sheets Sorting Sprites Targets TerrainLooks Text Window Worlds)
list(TRANSFORM window_suites APPEND ".*")
list(JOIN window_suites ":" window_suites)
shmup_add_tests(LIBRARIES libshmup::app glfw SndFile::sndfile FILTER "-${window_suites}")
add_test(NAME app.SharedWindow COMMAND test-app "--gtest_filter=${window_suites}")
set_tests_properties(app.SharedWindow PROPERTIES TIMEOUT 600)

target_include_directories(test-app PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
target_compile_definitions(test-app PRIVATE GLFW_INCLUDE_NONE)
# See fake_gamepads.cpp.
foreach(function GetGamepadState GetJoystickAxes GetJoystickButtons GetJoystickHats GetJoystickName
                 UpdateGamepadMappings)
    target_link_options(test-app PRIVATE LINKER:--wrap=glfw${function})
endforeach()
# See render/test_gl.hpp.
target_link_libraries(test-app PRIVATE shmup_glad)
