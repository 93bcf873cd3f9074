if(TARGET shmup_formats)
    shmup_add_tests(LIBRARIES libshmup::formats)
endif()
