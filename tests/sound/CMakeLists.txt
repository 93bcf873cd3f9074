if(TARGET libshmup::app)
    find_package(SndFile REQUIRED)
    shmup_add_tests(LIBRARIES libshmup::app SndFile::sndfile)
endif()
