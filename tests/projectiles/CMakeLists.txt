find_package(hwy REQUIRED)
shmup_add_tests(LIBRARIES hwy::hwy)
shmup_compile_separately(simd/instruction_sets.cpp)
# So that the tests ask Highway for only those instruction sets that the library was compiled for.
target_compile_definitions(test-projectiles PRIVATE $<TARGET_PROPERTY:shmup_core,COMPILE_DEFINITIONS>)
# The test of the lists of fields names private types.
target_include_directories(test-projectiles PRIVATE ${PROJECT_SOURCE_DIR}/libshmup/src)
