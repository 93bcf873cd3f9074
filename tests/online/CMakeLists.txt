shmup_add_tests()
