find_package(hwy REQUIRED)
shmup_add_tests(LIBRARIES hwy::hwy)
