if(NOT SHMUP_BUILD_APP)
    return()
endif()

shmup_add_tests(LIBRARIES libshmup::shmup)
# The test includes the example in a namespace, where its main is a function with no return.
target_compile_options(test-rooms_example PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/wd4716,-Wno-return-type>)
