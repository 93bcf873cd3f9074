if(TARGET libshmup::formats)
    find_package(hwy REQUIRED)
    shmup_add_tests(LIBRARIES libshmup::formats hwy::hwy)
    target_sources(test-script_lanes PRIVATE ../projectiles/simd/instruction_sets.cpp)
    # So that the tests ask Highway for only those instruction sets that the library was compiled for.
    target_compile_definitions(test-script_lanes PRIVATE $<TARGET_PROPERTY:shmup_core,COMPILE_DEFINITIONS>)
endif()
