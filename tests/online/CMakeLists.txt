shmup_add_tests()
# The tests of bad packets write them with the protocol's own code.
target_include_directories(test-online PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
