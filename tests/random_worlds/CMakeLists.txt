shmup_add_tests()
if(NOT MSVC)
    # The judge's slow geometry takes most of the time, so this test is worth optimising.
    target_compile_options(test-random_worlds PRIVATE -O2)
    set_target_properties(test-random_worlds PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
