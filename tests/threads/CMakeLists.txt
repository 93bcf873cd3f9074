find_package(Threads REQUIRED)
shmup_add_tests(LIBRARIES Threads::Threads)
