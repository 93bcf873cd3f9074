shmup_add_tests()
target_include_directories(test-world PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
