if(TARGET libshmup::formats)
    shmup_add_tests(LIBRARIES libshmup::formats)
    target_include_directories(test-formats PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
endif()
