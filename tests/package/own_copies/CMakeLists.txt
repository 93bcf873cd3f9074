cmake_minimum_required(VERSION 3.25)
project(own_copies C CXX)
find_package(libshmup REQUIRED)
find_package(glfw3 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_program(GLAD_EXECUTABLE glad REQUIRED)

# Another version than the library's, so that neither could work with the other's loader.
add_custom_command(OUTPUT glad/src/gl.c COMMAND ${GLAD_EXECUTABLE} --quiet --reproducible --api gl:core=2.0
                   --extensions= --out-path glad c --mx)
add_executable(own_copies main.cpp glad/src/gl.c)
target_include_directories(own_copies SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/glad/include ${STB_INCLUDE_DIR})
target_link_libraries(own_copies PRIVATE libshmup::shmup glfw)
