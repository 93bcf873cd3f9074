if(TARGET libshmup::formats)
    shmup_add_tests(LIBRARIES libshmup::formats)
endif()
