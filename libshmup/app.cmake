find_package(Unibreak REQUIRED)
find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)

shmup_add_library(app app)
shmup_compile_separately(src/app/text/truetype.cpp)
shmup_optimise_lightly(shmup_app src/app/audio/*.cpp src/app/input/*.cpp src/app/platform/*.cpp
                       src/app/settings/*.cpp src/app/ui/*.cpp)
target_include_directories(shmup_app SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_compile_definitions(shmup_app PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(shmup_app PUBLIC shmup_formats PRIVATE Unibreak::unibreak)

include(audio.cmake)
if(EMSCRIPTEN)
    include(web.cmake)
else()
    find_package(glfw3 3.3 REQUIRED)
    find_package(Threads REQUIRED)
    include(glad.cmake)
    target_link_libraries(shmup_app PRIVATE glfw Threads::Threads $<$<PLATFORM_ID:Windows>:winmm>)
    # It includes windows.h.
    shmup_compile_separately(src/app/desktop/sleep.cpp)
    # Not linked, since the installed package would then name it.
    target_include_directories(shmup_app SYSTEM PRIVATE $<TARGET_PROPERTY:shmup_glad,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(shmup_app PRIVATE $<TARGET_PROPERTY:shmup_glad,INTERFACE_COMPILE_DEFINITIONS>)
    add_dependencies(shmup_app shmup_glad)
endif()
