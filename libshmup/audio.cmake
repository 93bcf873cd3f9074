# What libshmup::app needs for sound.

if(NOT EMSCRIPTEN)
    # Apple's own OpenAL framework lacks OpenAL Soft's extensions.
    set(CMAKE_FIND_FRAMEWORK LAST)
    find_package(OpenAL REQUIRED)
    target_link_libraries(shmup_app PRIVATE OpenAL::OpenAL)
endif()
if(NOT EMSCRIPTEN AND (SHMUP_WITH_SNDFILE OR NOT DEFINED SHMUP_WITH_SNDFILE))
    find_package(SndFile REQUIRED)
    target_link_libraries(shmup_app PRIVATE SndFile::sndfile)
endif()
