shmup_add_tests()
target_include_directories(test-script PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
