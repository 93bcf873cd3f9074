# A program that needs a library that needs another. The tests set SHIP_ARGUMENTS.
cmake_minimum_required(VERSION 3.25)
project(shipped CXX)
find_package(libshmup REQUIRED COMPONENTS formats)

add_library(inner SHARED inner.cpp)
set_target_properties(inner PROPERTIES VERSION 1.2.3 SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "far away")
add_library(outer SHARED outer.cpp)
target_link_libraries(outer PRIVATE inner)

add_executable(game main.cpp)
shmup_ship_game(${SHIP_ARGUMENTS})
target_link_libraries(game PRIVATE outer libshmup::formats ${STATIC_LIBRARY})
