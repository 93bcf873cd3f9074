find_package(hwy REQUIRED)
shmup_add_tests(LIBRARIES hwy::hwy)
shmup_compile_separately(instruction_sets.cpp)
