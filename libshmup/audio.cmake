# What libshmup::app needs for sound.

if(EMSCRIPTEN)
    # libsndfile is under the LGPL, and a page cannot link it as a shared library.
    set(SHMUP_WITH_SNDFILE OFF CACHE INTERNAL "")
    # The script is compiled in, so that a game links no file but the library.
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/src/app/audio/web/web_audio.js)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
    file(READ ${script} web_audio)
    configure_file(src/app/audio/web/web_audio.hpp.in web_audio/web_audio.hpp @ONLY)
    target_include_directories(shmup_app SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/web_audio)
else()
    option(SHMUP_WITH_SNDFILE "Decode sounds with libsndfile, rather than with miniaudio and stb_vorbis" ON)
    find_package(OpenALSoft REQUIRED)
    target_link_libraries(shmup_app PRIVATE OpenAL::OpenAL)
endif()

set(header_codecs src/app/audio/codecs/miniaudio_codec.cpp src/app/audio/codecs/stb_vorbis_codec.cpp)
if(SHMUP_WITH_SNDFILE)
    find_package(SndFile REQUIRED)
    target_link_libraries(shmup_app PRIVATE SndFile::sndfile)
    set(unused_codecs ${header_codecs})
else()
    find_path(MINIAUDIO_INCLUDE_DIR miniaudio.h REQUIRED)
    target_include_directories(shmup_app SYSTEM PRIVATE ${MINIAUDIO_INCLUDE_DIR})
    shmup_compile_separately(${header_codecs})
    set(unused_codecs src/app/audio/codecs/sndfile_codec.cpp)
endif()
set_source_files_properties(${unused_codecs} PROPERTIES HEADER_FILE_ONLY ON)
