shmup_add_tests()
target_include_directories(test-collision PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
