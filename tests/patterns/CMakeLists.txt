shmup_add_tests()
target_include_directories(test-patterns PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
