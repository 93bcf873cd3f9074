if(TARGET libshmup::app)
    shmup_add_tests(LIBRARIES libshmup::app)
endif()
