if(NOT SHMUP_BUILD_APP OR NOT SHMUP_INSTALL)
    return()
endif()

find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
shmup_add_tests(LIBRARIES libshmup::shmup glfw OpenGL::GL)
target_compile_definitions(test-examples PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}" CMAKE="${CMAKE_COMMAND}"
                           COMPILER="${CMAKE_CXX_COMPILER}" COMPILER_FLAGS="${CMAKE_CXX_FLAGS}"
                           EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/demos/examples")
# rules_test.cpp includes each example in a namespace, where its main is a function with no return.
target_compile_options(test-examples PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/wd4716,-Wno-return-type>)
